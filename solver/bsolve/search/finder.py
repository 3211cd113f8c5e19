"""Finding the solutions of one position: with the model, and with guesses between its stages on a large board."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, islice

from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position
from bsolve.cpsat.model import BoardModel, branch_largest_first, check_size
from bsolve.cpsat.stages import FIRST_STAGE, IN_ORDER, LEARNING, Found, Stage, add_grids, later_stages
from bsolve.deduce.closure import remaining_spots
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.terms import Spacing

# With no more ships than this to place, the model is quicker alone.
_FEW_SHIPS = 20
# The share of ship cells from which the fixed order is the slower. The usual fleets take a fifth.
_CROWDED = 0.26
# Guesses come in growing rounds, as the stages do, and a poor one is dropped after very little search.
_FIRST_GUESSES = 25
_GUESS_GROWTH = 8
_GUESS_STAGE = Stage(IN_ORDER, 0.005)
# A stage that found this many before its budget ran out is worth more budget.
_FRUITFUL = 8


class Finder:
    """`found` grows with each call of `extend`. `build` makes a model as `build_model` does.

    With `techniques`, the position must be deduced already. They then shrink the model, and guide the guesses.
    """

    def __init__(
        self, position: Position, found: Found, deadline: Deadline, techniques: bool, build: Callable[..., BoardModel]
    ) -> None:
        self.position, self.found = position, found
        self._deadline, self._techniques, self._build = deadline, techniques, build
        self._attempts = self._plan()
        self._attempt: tuple[BoardModel, Stage] | None = None
        # Whether the first attempt has been enough so far.
        self.is_easy = True

    def extend(self, limit: int) -> bool:
        """Searches until `found` holds `limit`, or is proved to hold them all (true). Raises OutOfTime."""
        while (before := len(self.found)) < limit:
            board, stage = self._attempt = self._attempt or next(self._attempts)
            exhausted = add_grids(board, stage, self.found, limit)
            if exhausted and board.position is self.position:
                return True
            if len(self.found) < limit:
                self._deadline.check()
                if len(self.found) - before >= _FRUITFUL and not exhausted:
                    self._attempt = board, stage._replace(budget=4 * stage.budget)
                else:
                    self._attempt, self.is_easy = None, False
        return False

    def shared_cells(self) -> int:
        """The open cells on which all solutions agree. Some solution must be known.

        Each round asks for a solution that differs on one of the cells still in doubt.
        """
        known, doubtful, read = next(iter(self.found)), self.position.open, 0
        while True:
            for cells in islice(self.found, read, None):
                doubtful &= ~(cells ^ known)
            if not doubtful:
                return 0
            self.board.model.any_of(self.board.differs(known, doubtful))
            self._attempts, self._attempt = self._in_stages(), None
            if self.extend((read := len(self.found)) + 1) and len(self.found) == read:
                return doubtful

    @cached_property
    def board(self) -> BoardModel:
        return self._model_of(self.position)

    def _model_of(self, position: Position) -> BoardModel:
        board = self._build(position, self._deadline, spots=remaining_spots(position) if self._techniques else None)
        branch_largest_first(board)
        return board

    def _plan(self) -> Iterator[tuple[BoardModel, Stage]]:
        position = self.position
        guessable = self._techniques and position.fleet_known and position.spacing is not Spacing.TOUCHING
        if guessable and position.straight and sum(position.missing.values()) > _FEW_SHIPS:
            return self._with_guesses()
        return self._in_stages()

    def _in_stages(self) -> Iterator[tuple[BoardModel, Stage]]:
        stages = chain([FIRST_STAGE], chain.from_iterable(later_stages(LEARNING, IN_ORDER)))
        return ((self.board, stage) for stage in stages)

    def _with_guesses(self) -> Iterator[tuple[BoardModel, Stage]]:
        from bsolve.search.guessing import guesses

        position, number = self.position, _FIRST_GUESSES
        check_size(legal_groups(position))
        self.is_easy = False
        crowded = position.fleet_cells > _CROWDED * position.frame.full.bit_count()
        guessed = guesses(position, self._deadline)
        for stages in later_stages(LEARNING, IN_ORDER) if crowded else later_stages(IN_ORDER, LEARNING):
            for guess in filter(None, islice(guessed, number)):
                yield self._model_of(guess), _GUESS_STAGE
            for stage in stages:
                yield self.board, stage
            number *= _GUESS_GROWTH
