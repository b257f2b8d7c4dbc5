"""From what a user gives to a board and a question."""
