"""What a caller may ask of the generator, and the forms that each option takes. `Recipe` checks them together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from numbers import Real
from threading import Event
from typing import Any, SupportsIndex, TypedDict

from bsolve.bitboard.frame import Frame
from bsolve.check.rows import BoardRows
from bsolve.deduce.grading import TECHNIQUE_GRADES
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import FleetSpec, SizeSpec
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Cell
from bsolve.puzzle.terms import CORNER_PIECES, Grade, HintKind, Variant
from bsolve.puzzle.values import folded, plain, quoted, suggestion, whole
from bsolve.puzzle.words import column_name, listed
from bsolve.search.problem import Constraints

# Text may list several, with commas between. Lines and cells are named as printed, or numbered from 0.
type KindsSpec = str | Iterable[str]
type LinesSpec = str | Iterable[str | SupportsIndex]
type CellsSpec = str | Iterable[str | Iterable[SupportsIndex]]

_KINDS: dict[str, Iterable[HintKind]] = {
    **{kind: [kind] for kind in HintKind},
    "end": (HintKind.TOP, HintKind.BOTTOM, HintKind.LEFT, HintKind.RIGHT),
    "corner": CORNER_PIECES,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """The arguments of `generate`, which the manual's page on generating describes."""

    size: SizeSpec | None = None
    fleet: FleetSpec | None = None
    difficulty: Grade | str | None = None
    variant: Variant | str | None = None
    seed: SupportsIndex | None = None
    index: SupportsIndex = 0
    min_score: float | None = None
    max_score: float | None = None
    needs: str | None = None
    max_hints: SupportsIndex | None = None
    hint_kinds: KindsSpec | None = None
    symmetric: bool = False
    pin: CellsSpec = ()
    forbid: CellsSpec = ()
    hide_counts: SupportsIndex = 0
    hide_rows: LinesSpec = ()
    hide_cols: LinesSpec = ()
    from_board: BoardRows | None = None
    constraints: Constraints | None = None
    exclude: Iterable[Puzzle | Sequence[str]] = ()
    certify: bool = True
    time_limit: float = DEFAULT_TIME_LIMIT
    stop: Event | None = None


class Options(TypedDict, total=False):
    """The request's keywords, in the form that type checkers can follow through `**options`."""

    difficulty: Grade | str | None
    variant: Variant | str | None
    seed: SupportsIndex | None
    index: SupportsIndex
    min_score: float | None
    max_score: float | None
    needs: str | None
    max_hints: SupportsIndex | None
    hint_kinds: KindsSpec | None
    symmetric: bool
    pin: CellsSpec
    forbid: CellsSpec
    hide_counts: SupportsIndex
    hide_rows: LinesSpec
    hide_cols: LinesSpec
    from_board: BoardRows | None
    constraints: Constraints | None
    exclude: Iterable[Puzzle | Sequence[str]]
    certify: bool
    time_limit: float
    stop: Event | None


def parse_score(score: float | None) -> float | None:
    if score is not None and not (isinstance(score, Real) and abs(score) < inf):
        raise InputError(f"a score is a number such as 2.5, not {quoted(score)}")
    return None if score is None else float(score)


def parse_technique(name: str) -> str:
    def bare(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    for known in TECHNIQUE_GRADES:
        if bare(known) == bare(str(name)):
            return known
    raise InputError(f"{quoted(name)} is not a technique: {suggestion(folded(name), TECHNIQUE_GRADES)}")


def parse_kinds(spec: KindsSpec) -> list[HintKind]:
    kinds: set[HintKind] = set()
    for word in map(folded, _items(spec)):
        if word not in _KINDS:
            raise InputError(f"{quoted(word)} is not a kind of hint: {suggestion(word, _KINDS)}")
        kinds.update(_KINDS[word])
    if not kinds:
        raise InputError(f"name at least one kind of hint, from {listed(list(_KINDS))}")
    return [kind for kind in HintKind if kind in kinds]


def parse_lines(spec: LinesSpec, number: int, is_row: bool) -> list[int]:
    return sorted({_line(item, number, is_row) for item in _items(spec)})


def parse_cells(spec: CellsSpec, frame: Frame) -> int:
    return frame.mask({_cell(item, frame) for item in _items(spec)})


def _items(spec: object) -> Iterator[Any]:
    items = [spec] if isinstance(spec, str) else plain(spec)
    if not isinstance(items, Iterable):
        raise InputError(f"give a list, or text with commas, not {quoted(spec)}")
    for item in items:
        yield from item.replace(",", " ").split() if isinstance(item, str) else [plain(item)]


def _line(item: Any, number: int, is_row: bool) -> int:
    what = "row" if is_row else "column"
    names = [str(index + 1) if is_row else column_name(index) for index in range(number)]
    if not isinstance(item, str):
        if (index := whole(item, f"a {what}")) >= number:
            raise InputError(f"there is no {what} {index}: they are numbered 0 to {number - 1}")
        return index
    if item.upper() not in names:
        raise InputError(f"there is no {what} {quoted(item)}: they are {names[0]} to {names[-1]}")
    return names.index(item.upper())


def _cell(item: Any, frame: Frame) -> Cell:
    if isinstance(item, str) and (letters := item.rstrip("0123456789")) not in ("", item):
        item = item.removeprefix(letters), letters
    if not isinstance(item, tuple | list) or len(item) != 2:
        raise InputError(f"{quoted(item)} is not a cell: name one such as B3, or in Python give (row, col)")
    return _line(item[0], frame.height, True), _line(item[1], frame.width, False)
