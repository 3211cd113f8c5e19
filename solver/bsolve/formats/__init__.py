"""Reading and writing puzzles and boards: one module a format, listed in `registry`."""
