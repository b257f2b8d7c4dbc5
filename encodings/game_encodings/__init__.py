"""Games as formulas, from plain integers. docs/encodings.md states each one and why it is right."""
