"""Handing a position to the model, with guesses between its stages where the board is large."""

from itertools import islice

from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import survey
from bsolve.cpsat.model import BoardModel, build_model, check_size
from bsolve.cpsat.search import IN_ORDER, LEARNING, Found, Stage, add_grids, find_grids, later_stages
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime

# With no more ships than this to place, the model is quicker alone.
_FEW_SHIPS = 20
# The share of ship cells from which the fixed order is the slower. The usual fleets take a fifth.
_CROWDED = 0.26
# Guesses come in growing rounds, as the stages do, and a poor one is dropped after very little search.
_FIRST_GUESSES = 25
_GUESS_GROWTH = 8
_GUESS_STAGE = Stage(IN_ORDER, 0.005)


def model_of(position: Position, deadline: Deadline, deduced: bool) -> BoardModel:
    """After deducing, the spots are already worked out, and fewer if some were found to starve a line."""
    if not deduced or position.spacing == "touching":
        return build_model(position, deadline)
    return build_model(position, deadline, spots=survey(survey(position).fed or position).spots)


def search_model(position: Position, limit: int, deadline: Deadline, deduced: bool) -> tuple[Found, bool]:
    """Up to `limit` solutions, and whether there are proved to be no others."""
    guessable = deduced and position.fleet_known and position.spacing != "touching"
    if not guessable or sum(position.missing.values()) <= _FEW_SHIPS:
        return find_grids(model_of(position, deadline, deduced), limit)
    check_size(survey(position).spots)
    found: Found = {}
    try:
        return found, _search_with_guesses(position, found, limit, deadline)
    except OutOfTime:
        return found, False


def _search_with_guesses(position: Position, found: Found, limit: int, deadline: Deadline) -> bool:
    from bsolve.search.guessing import guesses

    crowded = position.fleet_cells > _CROWDED * position.frame.full.bit_count()
    rounds = later_stages(LEARNING, IN_ORDER) if crowded else later_stages(IN_ORDER, LEARNING)
    guessed = guesses(position, deadline)
    board, number = None, _FIRST_GUESSES
    while True:
        for guess in filter(None, islice(guessed, number)):
            add_grids(model_of(guess, deadline, deduced=True), _GUESS_STAGE, found, limit)
            if len(found) == limit:
                return False
        board = board or model_of(position, deadline, deduced=True)
        for stage in next(rounds):
            deadline.check()
            if (exhausted := add_grids(board, stage, found, limit)) or len(found) == limit:
                return exhausted
        number *= _GUESS_GROWTH
