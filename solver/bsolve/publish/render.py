"""One puzzle or grid as an SVG, PNG or PDF picture."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath

from bsolve.files import OutputFile, PathName
from bsolve.publish.drawing.card import card
from bsolve.publish.drawing.lettering import one_line, printable
from bsolve.publish.drawing.scene import MM, Figure, parse_length
from bsolve.publish.language import PUZZLE_NAME, Language, language_of
from bsolve.publish.views import Artist
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle

_LONGEST_TITLE = 300
_NARROWEST, _WIDEST = 20 * MM, 2000 * MM


class PictureFormat(StrEnum):
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"


@dataclass(frozen=True, slots=True)
class Picture:
    """`data` is the file's content. `warning` is also written on the picture; `cut_short` means that time ran out."""

    data: bytes
    format: PictureFormat
    warning: str | None
    cut_short: bool


def render(
    puzzle: Puzzle,
    path: PathName | None = None,
    *,
    format: str | None = None,
    solution: bool = False,
    compact: bool = False,
    step: int | None = None,
    heat_map: bool = False,
    limit: int | None = None,
    title: str | None = None,
    width: str | None = None,
    fleet_below: bool = False,
    blank_hidden: bool = False,
    language: PathName | Language = "en",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Picture:
    """Draws the puzzle, or its `solution`, a `step` of its explanation (from 1), or a `heat_map` of `limit` solutions.

    The picture is written to `path` if there is one. `format` is svg, png or pdf, and defaults to the path's ending.
    `title` defaults to the puzzle's name, and `width` is such as "80mm". `compact` draws the solution's ships alone.
    """
    format, points, language = picture_format(path, format), picture_width(width), language_of(language)
    check_view(solution or compact, step, heat_map, limit)
    output = None if path is None else OutputFile(path)
    what, title = ("the name", puzzle.name or "") if title is None else ("the title", title)
    title = one_line(title, what, any_font=format == PictureFormat.SVG)
    printable(language.characters, "the translation", any_font=format == PictureFormat.SVG)
    artist = Artist(puzzle, language, fleet_below, blank_hidden)
    if solution or compact:
        view = artist.solution(time_limit, compact=compact)
    elif step:
        view = artist.step(step, time_limit)
    else:
        view = artist.heat_map(limit, time_limit) if heat_map else artist.as_set()
    heading = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…"
    captions = {view.warning: True} | dict.fromkeys(view.captions, False)
    description = title or f"{language.say(PUZZLE_NAME)}, {puzzle.height}x{puzzle.width}"
    data = _encoded(card(view.drawing, heading, captions, points), format, description, language)
    if output:
        output.write(data)
    return Picture(data, format, view.warning or None, view.cut_short)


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


def check_view(solution: bool, step: int | None, heat_map: bool, limit: int | None) -> None:
    if solution + (step is not None) + heat_map > 1:
        raise InputError("a picture shows the solution, a step or a heat map: choose one")
    if step is not None and step < 1:
        raise InputError(f"there is no step {step}: steps count from 1")
    if limit is not None and not heat_map:
        raise InputError("a limit on the number of solutions is for a heat map")


def _encoded(figure: Figure, format: PictureFormat, title: str, language: Language) -> bytes:
    if format == PictureFormat.SVG:
        from bsolve.publish.drawing.svg import svg_bytes

        return svg_bytes(figure, title)
    from bsolve.publish.drawing.pdf import pdf_bytes, png_bytes

    return png_bytes(figure) if format == PictureFormat.PNG else pdf_bytes([figure], title, language)
