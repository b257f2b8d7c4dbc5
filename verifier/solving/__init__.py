"""From a question to a checked outcome."""
