"""A PDF book of puzzles, ready for the printer."""
