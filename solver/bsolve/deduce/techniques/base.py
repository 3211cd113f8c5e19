"""What a technique is, and the three kinds of thing that one looks at: a line, some cells, or a kind of ship."""

from collections.abc import Iterable
from typing import Any, ClassVar

from bsolve.bitboard.frame import union
from bsolve.bitboard.position import Line, Position, PuzzleKind
from bsolve.bitboard.survey import places, survey
from bsolve.deduce import phrases
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing

# The cells that must be (ship, water). They may repeat what is known, and they contradict it on an impossible board.
type Marks = tuple[int, int]

NOTHING: Marks = (0, 0)
BROKEN: Marks = (-1, -1)
ALL_CELLS = -1
ANY_SPACING = (Spacing.APART, Spacing.CORNERS, Spacing.TOUCHING)
REGISTRY: list[Technique[Any]] = []


def merged(found: Iterable[Marks]) -> Marks:
    ship = water = 0
    for more_ship, more_water in found:
        ship |= more_ship
        water |= more_water
    return ship, water


class Technique[Subject]:
    """One way to reason. It is sound in any position, and what it finds it still finds when more is known.

    That second property makes the cells that a level can reach independent of the order of the steps.
    """

    name: ClassVar[str]
    level: ClassVar[int]
    spacings: ClassVar[tuple[Spacing, ...]] = (Spacing.APART, Spacing.CORNERS)
    needs_fleet: ClassVar[bool] = False
    needs_straight: ClassVar[bool] = False
    # From this level on, a more general technique finds all that it does. Only explaining and grading then try it.
    covered_at: ClassVar[int | None] = None
    # False for one that costs more than it saves the model.
    before_model: ClassVar[bool] = True
    # So many of its moves may be told as one step, by `join`.
    most_joined: ClassVar[int] = 1
    sweeps_at_once: ClassVar[bool]

    def __init_subclass__(cls) -> None:
        cls.sweeps_at_once = cls.sweep is not Technique.sweep
        if "name" in vars(cls) and all(cls.name != known.name for known in REGISTRY):
            REGISTRY.append(cls())

    def suits(self, rules: PuzzleKind) -> bool:
        return (
            rules.spacing in self.spacings
            and (rules.fleet_known or not self.needs_fleet)
            and (rules.straight or not self.needs_straight)
        )

    def subjects(self, position: Position) -> Iterable[Subject]:
        """The things to look at, one for each step of an explanation."""
        raise NotImplementedError

    def apply(self, position: Position, subject: Subject, /) -> Marks:
        raise NotImplementedError

    def sweep(self, position: Position, /) -> Marks:
        """What follows from all the subjects at once."""
        return merged([self.apply(position, subject) for subject in self.subjects(position)])

    def join(self, first: Subject, second: Subject) -> Subject:
        raise NotImplementedError

    def say(self, position: Position, subject: Subject, ship: int, water: int) -> str:
        """The step as a sentence, with neither capital nor full stop."""
        return f"{self.reason(position, subject, ship | water)}, so {phrases.outcome(position, ship, water)}"

    def reason(self, position: Position, subject: Subject, settled: int) -> str:
        raise NotImplementedError

    def refute(self, position: Position, subject: Subject) -> str:
        """Why `apply` returned BROKEN."""
        raise NotImplementedError

    def place(self, position: Position, subject: Subject) -> tuple[str, int]:
        """Where to look, in words and as cells."""
        raise NotImplementedError


class LineTechnique(Technique[Line]):
    """It sees only the lines with plain counts."""

    def subjects(self, position: Position) -> Iterable[Line]:
        return position.lines

    def place(self, position: Position, subject: Line) -> tuple[str, int]:
        return phrases.line(subject), subject.mask


class CellTechnique(Technique[int]):
    """Its subject is a set of cells: unless it says otherwise, joined ship cells that are not yet a finished ship."""

    def subjects(self, position: Position) -> Iterable[int]:
        return position.frame.joined(position.ship ^ position.done)

    def join(self, first: int, second: int) -> int:
        return first | second

    def place(self, position: Position, subject: int) -> tuple[str, int]:
        return phrases.cells(position, subject), subject


class ShipTechnique(Technique[Ship]):
    """Its subject is a length or a shape that is missing."""

    needs_fleet = True

    def subjects(self, position: Position) -> Iterable[Ship]:
        return survey(position).spots

    def place(self, position: Position, subject: Ship) -> tuple[str, int]:
        return f"the places left for a {phrases.ship(subject)}", union(places(position, subject))
