"""The page on which a reader plays against a certificate."""
