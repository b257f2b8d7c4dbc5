"""Users' text, made safe for a terminal."""


def printable(text: str) -> str:
    r"""Spell out control characters, so that a point's name cannot move the cursor or change colours.

    >>> printable("α₂ \x1b[31m")
    'α₂ \\x1b[31m'
    """
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)
