"""The page that puzzles are played on."""
