"""Every limit on input. Each is checked before anything is allocated in proportion to the input's claim."""

MAX_PUZZLE_SIDE = 200
MAX_BOARD_SIDE = 10_000
MAX_SHIPS = 10_000
# Legal placements times their lengths. A 50x50 board without hints comes to about 300,000.
MAX_MODEL_SIZE = 5_000_000
MAX_PUZZLE_BYTES = 4 * 2**20
MAX_PUZZLE_LINES = 50_000
MAX_JSON_DEPTH = 64
# Room for the largest board as bare lines, or for about 5,000x5,000 as JSON.
MAX_BOARD_BYTES = 128 * 2**20
# The lengths in a list of ships, added up: a few bytes can claim a long ship.
MAX_LISTED_CELLS = 1_000_000
MAX_BOOK_PUZZLES = 20_000
MAX_RULES_BYTES = 100_000
MAX_CATALOGUE_BYTES = 2**20
MAX_WEIGHT = 1_000_000
MAX_SHAPE_CELLS = 100
MAX_DIFFERENT_SHAPES = 200
MAX_REGIONS = 10_000
# The cells of all the regions, or of all the lighthouses' rows and columns, added up.
MAX_CLUE_CELLS = 1_000_000
