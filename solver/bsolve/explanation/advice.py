"""The next thing that a player should know."""

from dataclasses import dataclass
from functools import reduce
from operator import and_
from threading import Event

from bsolve.bitboard.frame import Frame, union
from bsolve.bitboard.position import Position
from bsolve.check.rows import BoardRows
from bsolve.deduce import phrases
from bsolve.deduce.explainer import first_step, tell
from bsolve.deduce.grading import grade_of_steps
from bsolve.deduce.moves import is_news
from bsolve.deduce.proof import NoProof
from bsolve.deduce.step import Step
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.trial import case_split
from bsolve.explanation.walkthrough import VERDICTS, forced_marks, why_no_proof
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.results import Result
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import Grade, HintKind, Status
from bsolve.puzzle.values import plain
from bsolve.puzzle.words import counted, line_name, listed, sentence
from bsolve.search.problem import Problem

_MARKS = {1: SHIP, 0: WATER, -1: UNKNOWN, None: UNKNOWN, "1": SHIP, "0": WATER}
_COPYING_SLIP = "Check that its counts, fleet and hints were copied correctly."
_DOT_IS_WATER = f"Note that `{WATER}` means water: write `{UNKNOWN}` for a cell that you have not decided."


@dataclass(frozen=True, slots=True)
class Advice(Result):
    """Help for a player. `text` is the whole message, and `nudge` is the same with the answer held back.

    `status` is the puzzle's. `wrong` lists the marks that no solution has. If there are none, `steps` holds the easiest
    next step, or nothing when the board is finished or no step was found. `grade` is that step's.
    """

    status: Status
    text: str
    nudge: str
    grade: Grade | None
    steps: list[Step]
    wrong: list[Cell]

    def __bool__(self) -> bool:
        return self.status is Status.UNIQUE and not self.wrong


def hint(
    puzzle: Puzzle, board: BoardRows | None = None, *, time_limit: float = DEFAULT_TIME_LIMIT, stop: Event | None = None
) -> Advice:
    """Advice for a player whose marks are `board`, rows of `X` (ship), `.` (water) and `?` (unknown), or 1, 0 and -1.

    An impossible or ambiguous puzzle is reported first, then any wrong marks, and otherwise the easiest next step.
    """
    deadline, problem = Deadline(time_limit, stop), Problem(puzzle)
    frame = problem.frame
    ship, water = (0, 0) if board is None else _read_marks(frame, board)
    proof = problem.prove(deadline)
    status = proof.verdict
    notice = {Status.UNIQUE: "", Status.UNDECIDED: f"{VERDICTS[status]} "}.get(
        status, f"{VERDICTS[status]} {_COPYING_SLIP} "
    )
    if status in (Status.NONE, Status.UNDECIDED):
        return _plain(status, f"{notice}{sentence(proof.reason or '')}")
    solutions = [cells for cells in proof.layouts if not (ship & ~cells or water & cells)]
    marked = Problem(_with_marks(puzzle, frame, ship, water)) if status is Status.MULTIPLE and ship | water else problem
    try:
        if not solutions and marked is not problem:
            found = marked.search(1, deadline)
            if not (solutions := list(found.layouts)) and not found.exhausted:
                raise OutOfTime
        if not solutions:
            return _against_marks(problem, notice, (ship, water), deadline)
        position = Position.of(puzzle)
        position.settle(ship, water)
        if not position.open:
            return _plain(status, f"{notice}The board is finished, and it is right.")
        step = _next_step(marked, position, solutions, deadline)
    except OutOfTime:
        return _plain(Status.UNDECIDED, notice + sentence(f"no step was found: {deadline.message}"))
    except NoProof:
        return _plain(status, notice + sentence(f"your marks are right, but no step was found: {why_no_proof(puzzle)}"))
    if step is None:
        return _plain(status, f"{notice}Logic settles no more cells: you will have to choose.")
    return Advice(status, notice + step.text, f"{notice}Look at {step.where}.", grade_of_steps([step]), [step], [])


def _next_step(problem: Problem, position: Position, solutions: list[int], deadline: Deadline) -> Step | None:
    """Only a case split needs to know all that the solutions share, which can take long to find."""
    maybe_shared = reduce(and_, solutions), position.frame.full ^ union(solutions)
    if step := first_step(position, maybe_shared, deadline):
        return step
    certain = forced_marks(problem, deadline)
    return tell(position, case_split(position, certain, deadline), deadline) if is_news(position, certain) else None


def _against_marks(problem: Problem, notice: str, marks: Marks, deadline: Deadline) -> Advice:
    """For marks that no solution has."""
    frame, status, (ship, water) = problem.frame, problem.prove(deadline).verdict, marks
    certain_ship, certain_water = forced_marks(problem, deadline)
    footnote = f" {_DOT_IS_WATER}" if ship | water == frame.full else ""
    if not (wrong := ship & certain_water | water & certain_ship):
        return _plain(status, f"{notice}Each of your marks is in some solution, but none has them all.{footnote}")
    text = _name_wrong_marks(Position.of(problem.puzzle), ship & wrong, water & wrong)
    nudge = f"Look again at {_rows_of(frame, wrong)}: {counted(wrong.bit_count(), 'mark')} must change."
    return Advice(status, notice + text + footnote, notice + nudge + footnote, None, [], frame.cells(wrong))


def _plain(status: Status, text: str) -> Advice:
    return Advice(status, text, text, None, [], [])


def _read_marks(frame: Frame, board: BoardRows) -> tuple[int, int]:
    lines = board.split() if isinstance(board, str) else plain(board)
    rows = ["".join(_MARKS.get(cell) or str(cell).upper() for cell in plain(row)) for row in lines]
    if len(rows) != frame.height or any(len(row) != frame.width for row in rows):
        widths = listed([str(width) for width in sorted({len(row) for row in rows})], "or") or "no"
        size = f"{frame.height}x{frame.width}"
        raise InputError(f"the puzzle is {size}, but the marks have {counted(len(rows), 'row')} of {widths} cells")
    if strange := set().union(*rows) - {SHIP, WATER, UNKNOWN}:
        raise InputError(
            f"{min(strange)!r} is not a mark: use {SHIP} for ship, {WATER} for water, {UNKNOWN} for unknown"
        )
    return frame.read(rows, SHIP), frame.read(rows, WATER)


def _name_wrong_marks(position: Position, ship: int, water: int) -> str:
    parts = [
        f"{phrases.cells(position, cells, 'and')} cannot be {mark}"
        for cells, mark in ((ship, "ship"), (water, "water"))
        if cells
    ]
    number = (ship | water).bit_count()
    return f"{counted(number, 'mark')} {'is' if number == 1 else 'are'} wrong: {', and '.join(parts)}."


def _rows_of(frame: Frame, cells: int) -> str:
    return listed([line_name(True, row) for row, mask in enumerate(frame.rows) if mask & cells])


def _with_marks(puzzle: Puzzle, frame: Frame, ship: int, water: int) -> Puzzle:
    marks = [
        Hint(row=row, col=col, kind=kind)
        for cells, kind in ((ship, HintKind.SHIP), (water, HintKind.WATER))
        for row, col in frame.cells(cells)
    ]
    return puzzle.model_copy(update={"hints": [*puzzle.hints, *marks]})
