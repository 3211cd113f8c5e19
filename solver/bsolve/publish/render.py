"""One puzzle or grid as an SVG, PNG or PDF picture."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from threading import Event
from typing import TYPE_CHECKING, Any, cast

from bsolve.files import OutputFile, PathName
from bsolve.publish.drawing.card import card
from bsolve.publish.drawing.lettering import one_line, printable
from bsolve.publish.drawing.scene import MM, parse_length
from bsolve.publish.language import ENGLISH, PUZZLE_NAME, Language, language_of
from bsolve.publish.views import Artist, View
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, NoSolution
from bsolve.puzzle.fleet import parse_size
from bsolve.puzzle.grid import UNKNOWN, WATER, Board
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle, require_puzzle
from bsolve.puzzle.values import plain

if TYPE_CHECKING:
    from bsolve.search.count import SolutionCount
    from bsolve.search.solving import Solution

type Filling = Layout | Solution | Iterable[str | Iterable[Any]]

_PNG_WIDTH, _SCREEN_DPI = slice(16, 20), 96
_LONGEST_TITLE = 300
_NARROWEST, _WIDEST = 20 * MM, 2000 * MM


class PictureFormat(StrEnum):
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"


@dataclass(frozen=True, slots=True)
class Picture:
    """`data` is the file's content. `warning` is also written on the picture; `cut_short` means that time ran out."""

    data: bytes = field(repr=False)
    format: PictureFormat
    warning: str | None
    cut_short: bool

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == PictureFormat.SVG else None

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        """At its true size, and not a pixel for each dot."""
        if self.format == PictureFormat.SVG:
            return None
        from bsolve.publish.drawing.pdf import PNG_DPI, rasterised

        png = self.data if self.format == PictureFormat.PNG else rasterised(self.data)
        return png, {"width": int.from_bytes(png[_PNG_WIDTH]) * _SCREEN_DPI // PNG_DPI}


def render(
    puzzle: Puzzle | Filling,
    path: PathName | None = None,
    *,
    format: str | None = None,
    solution: bool = False,
    grid: Filling | None = None,
    step: int | None = None,
    heat_map: bool = False,
    limit: int | None = None,
    compact: bool = False,
    title: str | None = None,
    width: str | None = None,
    fleet_below: bool = False,
    blank_hidden: bool = False,
    rules: bool = True,
    language: PathName | Language = "en",
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Picture:
    """Draws the puzzle: as set, or with its `solution`, your own `grid`, a `step` of its explanation or a `heat_map`.

    A grid, a `Layout` or a `Solution` may also stand in place of the puzzle, to be drawn alone.
    The picture is written to `path` if there is one. `format` is svg, png or pdf, and defaults to the path's ending.
    `title` defaults to the puzzle's name, and `width` is such as "80mm". `compact` draws the ships alone.
    """
    format, points, language = picture_format(path, format), picture_width(width), language_of(language)
    if not isinstance(solution, bool | int):
        raise InputError("solution is True or False: give a grid of your own as grid=")
    given = None if grid is None else _board_of(grid)
    check_view(solution or (compact and not given), step, heat_map, limit, grid=bool(given))
    output = None if path is None else OutputFile(path)
    alone = None if isinstance(puzzle, Puzzle) else _board_of(puzzle)
    if alone and (solution or given or step or heat_map):
        raise InputError("a grid is drawn as it is: give a Puzzle for a solution, a step or a heat map")
    subject = puzzle if isinstance(puzzle, Puzzle) else _blank(alone or [])
    what, title = ("the name", subject.name or "") if title is None else ("the title", title)
    title = one_line(title, what, any_font=format == PictureFormat.SVG)
    printable(language.characters, "the translation", any_font=format == PictureFormat.SVG)
    hidden = "" if blank_hidden else "?"
    artist = Artist(subject, language, Deadline(time_limit, stop), compact, fleet_below, hidden, rules)
    if alone:
        view = artist.filled_in(alone)
    elif given:
        view = artist.attempt(given)
    elif solution or compact:
        view = artist.solution()
    else:
        view = artist.step(step) if step else artist.heat_map(limit) if heat_map else artist.as_set()
    picture = _picture(artist, view, format, title, points)
    if output:
        output.write(picture.data)
    return picture


def notebook_svg(thing: Puzzle | Layout | Solution | SolutionCount) -> str | None:
    """For `_repr_svg_`. None, for a result with nothing to draw, makes a notebook show its text."""
    if isinstance(thing, Puzzle | Layout) or getattr(thing, "grid", None):
        with suppress(InputError):  # A name may hold what no picture can.
            return render(cast("Puzzle | Filling", thing))._repr_svg_()
    elif shares := getattr(thing, "heat_map", None):
        artist = Artist(_blank(shares), ENGLISH, Deadline())
        return _picture(artist, artist.heat_of(cast("SolutionCount", thing)), PictureFormat.SVG)._repr_svg_()
    return None


def picture_format(path: PathName | None, format: str | None) -> PictureFormat:
    ending = "svg" if path is None else PurePath(path).suffix.removeprefix(".").lower()
    if format is None and ending not in PictureFormat:
        raise InputError(f"cannot tell what kind of picture {path} is: end its name with .svg, .png or .pdf")
    if format is not None and format.lower() not in PictureFormat:
        raise InputError(f"{format!r} is not a picture format: choose svg, png or pdf")
    return PictureFormat((format or ending).lower())


def picture_width(width: str | None) -> float | None:
    points = None if width is None else parse_length(str(width))
    if width is not None and not (points and _NARROWEST <= points <= _WIDEST):
        raise InputError(f"{width!r} is not a width: give 20mm to 2000mm, with a unit of mm, cm, in or pt")
    return points


def check_view(solution: bool, step: int | None, heat_map: bool, limit: int | None, *, grid: bool = False) -> None:
    if solution + grid + (step is not None) + heat_map > 1:
        raise InputError(f"a picture shows the solution, {'a grid, ' * grid}a step or a heat map: choose one")
    if step is not None and step < 1:
        raise InputError(f"there is no step {step}: steps count from 1")
    if limit is not None and not heat_map:
        raise InputError("a limit on the number of solutions is for a heat map")


def _board_of(filling: Filling) -> Board:
    """Rows as `validate` takes them, with `?` for a cell that is not filled in."""
    from bsolve.check.rows import clean_rows

    rows: Any = getattr(filling, "grid", filling)
    if rows is None:
        raise NoSolution(f"there is no solution to draw: {getattr(filling, 'reason', 'the grid is None')}")
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        require_puzzle(rows)
    rows = [row if isinstance(row, str) else plain(row) for row in rows]
    cleaned = clean_rows(row.replace(UNKNOWN, WATER) if isinstance(row, str) else row for row in rows)
    marks = [
        "".join(UNKNOWN if typed == UNKNOWN else mark for typed, mark in zip(row, clean, strict=True))
        for row, clean in zip(rows, cleaned, strict=True)
    ]
    return Board(marks, filling.shapes if isinstance(filling, Board) else None, getattr(filling, "ships", None))


def _blank(rows: Sequence[Sized]) -> Puzzle:
    """With no clues and no fleet, it draws a bare grid of this size."""
    height, width = parse_size((len(rows), len(rows[0])))
    return Puzzle(rows=[None] * height, cols=[None] * width, fleet=[])


def _picture(artist: Artist, view: View, format: PictureFormat, title: str = "", width: float | None = None) -> Picture:
    heading = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…"
    figure = card(view.drawing, heading, {view.warning: True} | dict.fromkeys(view.captions, False), width)
    title = title or f"{artist.language.say(PUZZLE_NAME)}, {artist.puzzle.height}x{artist.puzzle.width}"
    if format == PictureFormat.SVG:
        from bsolve.publish.drawing.svg import svg_bytes

        data = svg_bytes(figure, title)
    else:
        from bsolve.publish.drawing.pdf import pdf_bytes, rasterised

        data = pdf_bytes([figure], title, artist.language)
        data = rasterised(data) if format == PictureFormat.PNG else data
    return Picture(data, format, view.warning or None, view.cut_short)
