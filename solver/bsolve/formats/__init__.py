"""Reading and writing: `puzzles` and finished `boards`, with one module a format."""
