"""Making the puzzle at one index of a seed's stream. It depends on nothing else, so any worker can make it."""

from dataclasses import dataclass
from random import Random
from typing import Any

from bsolve.bitboard.frame import Frame, frame_of
from bsolve.bitboard.position import Position
from bsolve.generation.givens import Given, choose_hints
from bsolve.generation.layouts import stream
from bsolve.generation.planting import plant
from bsolve.puzzle.clues import LineCount
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Spacing
from bsolve.puzzle.words import counted
from bsolve.search.problem import Problem

_NEAREST_TO_MEDIUM = (Grade.MEDIUM, Grade.EASY, Grade.HARD, Grade.EXPERT, Grade.EXTREME)
# Fewer than `place` makes, since a puzzle may take many layouts.
_SWEEPS = 1
# Giving up goes by tries, not by time, so that a seed gives the same result on any machine. These are for 100 cells.
_MOST_TRIES = {Grade.EASY: 5000, Grade.MEDIUM: 2000, Grade.HARD: 1500, Grade.EXPERT: 400, Grade.EXTREME: 400}
_FEWEST_TRIES = 100
_TRIES_A_LAYOUT = 5

type Counts = list[int | None]


@dataclass(frozen=True, slots=True)
class Recipe:
    """A checked request. `layout` is the setter's own ship cells, if the fleet is not to be planted at random."""

    height: int
    width: int
    fleet: list[int]
    grade: Grade | None
    seed: int
    max_hints: int | None
    hide_counts: int
    certify: bool
    layout: int | None
    time_limit: float

    def make(self, index: int) -> tuple[Puzzle, int]:
        """The puzzle and its solution's ship cells."""
        deadline = Deadline(self.time_limit)
        try:
            for grade in (self.grade,) if self.grade else _NEAREST_TO_MEDIUM:
                if made := self._at_grade(grade, index, deadline):
                    if self.certify:
                        Problem(made[0]).certify(deadline, made[1])
                    return made
        except OutOfTime:
            raise OutOfTime(f"{deadline.message} before {self._wanted()} was ready") from None
        raise InputError(f"could not make {self._wanted()}: {self._advice()}")

    def _at_grade(self, grade: Grade, index: int, deadline: Deadline) -> tuple[Puzzle, int] | None:
        frame = frame_of(self.height, self.width)
        random = stream(self.seed, index)
        most_tries = max(_FEWEST_TRIES, _MOST_TRIES[grade] * 100 // max(100, self.height * self.width))
        layouts: set[int] = set()
        for tries in range(most_tries):
            # A small board or a tight fleet has few layouts, and there is no point in trying them for ever.
            if tries > _FEWEST_TRIES + _TRIES_A_LAYOUT * len(layouts):
                break
            deadline.check()
            ship = self.layout
            if ship is None:
                ship = sum(plant(frame, self.fleet, Spacing.APART, random, deadline, _SWEEPS))
            layouts.add(ship)
            rows, cols = self._counts(frame, ship, random)
            sides = (True, rows), (False, cols)
            lines = [
                LineCount(is_row, *line) for is_row, side in sides for line in enumerate(side) if line[1] is not None
            ]
            hints = choose_hints(Position(frame, self.fleet, Spacing.APART, lines), ship, grade, random, deadline)
            if hints is not None and (self.max_hints is None or len(hints) <= self.max_hints):
                return self._puzzle(frame, rows, cols, hints, grade, index), ship
        return None

    def _counts(self, frame: Frame, ship: int, random: Random) -> tuple[Counts, Counts]:
        counts: Counts = [(ship & line).bit_count() for line in frame.rows + frame.columns]
        if self.hide_counts:
            for line in random.sample(range(len(counts)), self.hide_counts):
                counts[line] = None
        return counts[: self.height], counts[self.height :]

    def _puzzle(self, frame: Frame, rows: Counts, cols: Counts, hints: list[Given], grade: Grade, index: int) -> Puzzle:
        meta: dict[str, Any] = {"grade": grade.value, "seed": self.seed, "index": index}
        if self.max_hints is not None:
            meta["max_hints"] = self.max_hints
        if self.hide_counts:
            meta["hide_counts"] = self.hide_counts
        if self.layout is not None:
            meta["from_board"] = True
        given = []
        for cell, kind in sorted(hints):
            row, col = divmod(cell.bit_length() - 1, frame.stride)
            given.append({"row": row, "col": col, "kind": kind})
        name = f"{grade}-{self.height}x{self.width}-{self.seed}-{index}"
        return Puzzle.model_validate(
            {"name": name, "rows": rows, "cols": cols, "fleet": self.fleet, "hints": given, "meta": meta}
        )

    def _wanted(self) -> str:
        kind = "a puzzle" if self.grade is None else f"a puzzle of grade {self.grade}"
        source = "from this board" if self.layout is not None else f"on {self.height}x{self.width} with this fleet"
        return f"{kind} {source}" + (
            "" if self.max_hints is None else f" and at most {counted(self.max_hints, 'hint')}"
        )

    def _advice(self) -> str:
        if self.max_hints is not None:
            return "no try met the request. Allow more hints, or ask for another grade"
        return "every try came out easier. Ask for a lower grade, hide some counts, or use a larger board"
