"""The public functions on boards, games and certificates. Each takes its arguments, and calls down."""
