"""Making things at random: layouts, the clues to give, and streams of puzzles."""
