"""Finding the solutions of one position: with the model, and with guesses between its stages on a large board."""

from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position
from bsolve.cpsat.model import BoardModel, branch_largest_first, check_size
from bsolve.cpsat.redundant import fill_the_area
from bsolve.cpsat.stages import FIRST_STAGE, LEARNING, Found, Stage, add_grids, rounds
from bsolve.deduce.closure import DEEPEST, deduce, remaining_spots
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import Spacing

# With no more ships than this to place, the model is quicker alone.
_FEW_SHIPS = 20
# Guesses come in growing rounds, as the stages do, and a poor one is dropped after very little search.
_FIRST_GUESSES = 3
_GUESS_STAGE = Stage(LEARNING, 0.02)
# Building a model takes as long as this many guesses for each placement, so a large one waits its turn.
_GUESSES_A_PLACEMENT = 1 / 800
# Guessing stops helping with the forced cells after this many cells in a row that it could not change.
_MOST_MISSES = 5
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

    def more(self, number: int) -> Generator[tuple[Position, int, Sequence[Placement]], None, bool]:
        """Yields up to this many new solutions, even if time then runs out. Returns whether they were the last."""
        known, late, exhausted = len(self.found), None, False
        try:
            exhausted = self.extend(known + number)
        except OutOfTime as error:
            late = error
        yield from [(self.position, *solution) for solution in islice(self.found.copy().items(), known, None)]
        if late:
            raise late
        return exhausted

    def shared_cells(self) -> int:
        """The open cells on which all solutions agree. Some solution must be known.

        Each round asks for a solution that differs on one of the cells still in doubt.
        """
        known, doubtful, read = next(iter(self.found)), self.position.open, 0
        if self._is_large:
            doubtful = self._guess_changes(known, doubtful, _FIRST_GUESSES)
            if doubtful.bit_count() <= _MOST_MISSES:
                doubtful = self._guess_changes(known, doubtful, 10 * _FIRST_GUESSES)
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
        fill_the_area(board)
        return board

    def _plan(self) -> Iterator[tuple[BoardModel, Stage]]:
        return self._with_guesses() if self._is_large else self._in_stages()

    @property
    def _is_large(self) -> bool:
        position = self.position
        guessable = position.fleet_known and position.straight and position.spacing is not Spacing.TOUCHING
        return self._techniques and guessable and sum(position.missing.values()) > _FEW_SHIPS

    def _in_stages(self) -> Iterator[tuple[BoardModel, Stage]]:
        for stages in rounds(self.board):
            yield from ((self.board, stage) for stage in stages)

    def _with_guesses(self) -> Iterator[tuple[BoardModel, Stage]]:
        check_size(groups := legal_groups(self.position))
        self.is_easy = False
        waiting = _GUESSES_A_PLACEMENT * sum(starts.bit_count() for _, starts in groups)
        guesses, number, stages = self._guesses(self.position, self.found), _FIRST_GUESSES, None
        if waiting < 1:
            yield self.board, FIRST_STAGE
        while True:
            before = len(self.found)
            for guess in filter(None, islice(guesses, number)):
                yield self._model_of(guess), _GUESS_STAGE
            if len(self.found) - before >= _FRUITFUL:
                continue
            if (waiting := waiting - number) <= 0:
                stages = stages or rounds(self.board)
                yield from ((self.board, stage) for stage in next(stages))
            number *= 3

    def _guesses(self, position: Position, known: Collection[int]) -> Iterator[Position | None]:
        from bsolve.search.guessing import Guesser

        return iter(Guesser(position, known, self._deadline))

    def _guess_changes(self, known: int, doubtful: int, guesses: int) -> int:
        """The doubtful cells that are left after guessing at solutions with some of them changed.

        More are changed at once while that works. A cell is given up only when it fails by itself.
        """
        untried, misses, at_once, random = doubtful, 0, 1.0, Random(0)
        while (untried := untried & doubtful) and misses < _MOST_MISSES:
            chosen = sum(random.sample(bits(untried), min(int(at_once), untried.bit_count())))
            is_alone = chosen.bit_count() == 1
            changed = self.position.copy()
            changed.settle(chosen & ~known, chosen & known)
            if is_alone:
                untried ^= chosen
            if not deduce(changed, DEEPEST, self._deadline):
                # Little time is lost this way, so the number falls slowly.
                at_once = max(1, at_once - 0.25)
            elif found := self._guess_solutions(changed, guesses if is_alone else 1):
                doubtful &= ~union(cells ^ known for cells in found)
                misses, at_once = 0, chosen.bit_count() * 1.25 + 1
            else:
                misses, at_once = misses + is_alone, max(1, at_once / 2)
        return doubtful

    def _guess_solutions(self, position: Position, guesses: int) -> Found:
        found: Found = {}
        for guess in filter(None, islice(self._guesses(position, ()), guesses)):
            add_grids(self._model_of(guess), _GUESS_STAGE, found, _FRUITFUL)
            if found:
                break
        return found
