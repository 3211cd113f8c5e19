"""Reading and writing: `puzzles` and finished `boards`, with one module a format."""

# The end of a message about input that is not laid out as a puzzle.
EXAMPLE = """. A puzzle in the text form looks like this:
    < . . 2
    . . . 0
    . . . 1
    1 1 1
    fleet: 2 1"""
