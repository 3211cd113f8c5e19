"""One puzzle as an SVG, PNG or PDF picture."""

from dataclasses import dataclass
from pathlib import PurePath

from bsolve.files import OutputFile, PathName
from bsolve.publish import views
from bsolve.publish.drawing.card import card
from bsolve.publish.drawing.lettering import printable
from bsolve.publish.drawing.scene import Figure
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle

_FORMATS = ("svg", "png", "pdf")
_LONGEST_TITLE = 300


@dataclass(frozen=True, slots=True)
class Picture:
    """`data` is the file's content. `warning` is also written on the picture; `cut_short` means that time ran out."""

    data: bytes
    format: str
    warning: str | None
    cut_short: bool


def render(
    puzzle: Puzzle,
    path: PathName | None = None,
    *,
    format: str | None = None,
    solution: bool = False,
    step: int | None = None,
    heat_map: bool = False,
    limit: int | None = None,
    title: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Picture:
    """Draws the puzzle, or its `solution`, a `step` of its explanation (from 1), or a `heat_map` of `limit` solutions.

    The picture is written to `path` if there is one. `format` is svg, png or pdf, and defaults to the path's ending.
    `title` defaults to the puzzle's name.
    """
    format = picture_format(path, format)
    check_view(solution, step, heat_map, limit)
    output = None if path is None else OutputFile(path)
    what, title = ("the name", puzzle.name or "") if title is None else ("the title", title)
    title = " ".join(printable(title, what, any_font=format == "svg").split())
    if solution:
        view = views.solution_view(puzzle, time_limit)
    elif step:
        view = views.step_view(puzzle, step, time_limit)
    else:
        view = views.heat_view(puzzle, limit, time_limit) if heat_map else views.puzzle_view(puzzle)
    heading = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…"
    figure = card(puzzle, view.board, heading, view.warning, view.caption)
    data = _encoded(figure, format, title or f"Solitaire Battleship, {puzzle.height}x{puzzle.width}")
    if output:
        output.write(data)
    return Picture(data, format, view.warning or None, view.cut_short)


def picture_format(path: PathName | None, format: str | None) -> str:
    if format is None:
        format = "svg" if path is None else PurePath(path).suffix.removeprefix(".")
        if format.lower() not in _FORMATS:
            raise InputError(f"cannot tell what kind of picture {path} is: end its name with .svg, .png or .pdf")
    if format.lower() not in _FORMATS:
        raise InputError(f"{format!r} is not a picture format: choose svg, png or pdf")
    return format.lower()


def check_view(solution: bool, step: int | None, heat_map: bool, limit: int | None) -> None:
    if solution + (step is not None) + heat_map > 1:
        raise InputError("a picture shows the solution, a step or a heat map: choose one")
    if step is not None and step < 1:
        raise InputError(f"there is no step {step}: steps count from 1")
    if limit is not None and not heat_map:
        raise InputError("a limit on the number of solutions is for a heat map")


def _encoded(figure: Figure, format: str, title: str) -> bytes:
    if format == "svg":
        from bsolve.publish.drawing.svg import svg_bytes

        return svg_bytes(figure, title)
    from bsolve.publish.drawing.pdf import pdf_bytes, png_bytes

    return png_bytes(figure, title) if format == "png" else pdf_bytes([figure], title)
