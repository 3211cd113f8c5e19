"""Pictures of puzzles: for the terminal, for print and for the browser."""
