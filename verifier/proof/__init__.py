"""Building, writing and following certificates."""
