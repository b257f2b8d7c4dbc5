"""Running the checkers, and holding what they accept against the user's own question."""
