"""One try at a puzzle: a layout, and the clues that it can give. Each variant extends this classic draft."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

from bsolve.bitboard.position import Position
from bsolve.generation.hints import Hints
from bsolve.generation.planting import plant, plant_under
from bsolve.generation.recipe import Recipe
from bsolve.puzzle.clues import CellSum, Clue, LineCount
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Spacing
from bsolve.search.problem import Problem

# What may be given or held back as one: the cells of some hints, and some of a variant's numbers.
type Given = tuple[int, tuple[CellSum, ...]]
# Whether the grade's reasoning finishes a position, which it advances as far as it can.
type Finishes = Callable[[Position], bool]

# On more cells than this, extreme puzzles are common, and weak hints would only make the proofs long.
_WEAK_HINTS_UP_TO = 200
_line_count = lru_cache(maxsize=4096)(LineCount)


class Draft:
    """`shown` holds the lines, rows first, that have their counts whatever else is given."""

    # Without any of its numbers, the puzzle would be a classic one.
    needs_numbers: ClassVar[bool] = False

    def __init__(self, recipe: Recipe, grade: Grade | None, random: Random, deadline: Deadline, choices: int) -> None:
        self.recipe, self.frame, self.random, self.deadline = recipe, recipe.frame, random, deadline
        self.grade = grade
        self.prepare()
        self.ships = self._drawn() if recipe.drawn else self._planted(choices)
        self.ship = sum(self.ships)
        self.truth = self.ship, self.frame.full ^ self.ship
        self.hints = Hints(recipe, self.ships, weak=grade is Grade.EXTREME and self.frame.size <= _WEAK_HINTS_UP_TO)
        self.shown: Sequence[int] = recipe.countable_lines
        if recipe.hidden or recipe.hide_counts:
            lines = [line for line in self.shown if line not in recipe.hidden]
            self.shown = sorted(random.sample(lines, len(lines) - recipe.hide_counts))

    def hintless_tries(self) -> int:
        """How many tries go to a puzzle with no hints, where the published ones have none."""
        return 0

    def prepare(self) -> None:
        """Draws what does not depend on the layout, and a caller's rule may."""

    def layout(self, choices: int) -> list[int]:
        # Stirring would undo the choosing.
        sweeps = int(choices == 1)
        return plant(self.frame, self.recipe.fleet, Spacing.APART, self.random, self.deadline, sweeps, choices)

    def empty(self) -> Puzzle:
        """The board with no clues."""
        return Puzzle(rows=[None] * self.frame.height, cols=[None] * self.frame.width, fleet=self.recipe.fleet)

    def fixed_clues(self) -> Sequence[Clue]:
        """Those that the puzzle has, needed or not."""
        ship, height, masks = self.ship, self.frame.height, self.frame.rows + self.frame.columns
        return [
            _line_count(line < height, line if line < height else line - height, (ship & masks[line]).bit_count())
            for line in self.shown
        ]

    def blank(self) -> Position:
        """The fixed clues and the pinned hints."""
        position = Position(self.frame, self.recipe.fleet, Spacing.APART, self.fixed_clues())
        self.hints.show(position, self.recipe.pin)
        return position

    def tune(self, finishes: Finishes) -> None:
        """Redraws the variant's free choices, so that it needs no hints."""

    def numbers(self, position: Position) -> tuple[CellSum, ...]:
        """The variant's next numbers, which tell the position something new. Hints are for when there are none."""
        return ()

    def give(self, position: Position) -> Given | None:
        if numbers := self.numbers(position):
            return 0, numbers
        cells = self.hints.pick(position, self.random)
        return (cells, ()) if cells else None

    def show(self, position: Position, given: Given) -> Position:
        self.hints.show(position, given[0])
        if given[1]:
            position.add(given[1])
        return position

    def fields(self, numbers: Sequence[CellSum]) -> dict[str, Any]:
        """The puzzle's keys for its counts and its variant."""
        counts: list[int | None] = [None] * (self.frame.height + self.frame.width)
        masks = self.frame.rows + self.frame.columns
        for line in self.shown:
            counts[line] = (self.ship & masks[line]).bit_count()
        return {"rows": counts[: self.frame.height], "cols": counts[self.frame.height :]}

    def _planted(self, choices: int) -> list[int]:
        ships, rule = self.layout(choices), self.recipe.constraints
        return plant_under(rule, self.empty(), sum(ships), self.random, self.deadline) if rule else ships

    def _drawn(self) -> list[int]:
        if self.recipe.constraints:
            position = Position.of(empty := self.empty())
            position.settle(ship := sum(self.recipe.drawn), self.frame.full ^ ship)
            if not Problem(empty, self.recipe.constraints).search(1, self.deadline, position).layouts:
                self.deadline.check()
                raise InputError("the board does not meet the constraints")
        return self.recipe.drawn
