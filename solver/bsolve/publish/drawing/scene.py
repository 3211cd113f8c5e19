"""What a drawing is made of. x runs right and y runs down; inks are greys, so a press needs only its black plate."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

BLACK = 0.0
DARK = 0.33
GREY = 0.55
PALE = 0.87
WHITE = 1.0
INCH = 72
MM = INCH / 25.4
_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1}

type Point = tuple[float, float]
# A start, then one point for each straight line and three for each Bezier curve.
type Contour = Sequence[Sequence[Point]]
type Anchor = Literal["start", "middle", "end"]
type Mark = Linework | Text | Placed | Link


@dataclass(frozen=True, slots=True)
class Linework:
    """Contours that share their ink. One that ends where it starts is closed."""

    contours: Sequence[Contour]
    fill: float | None = None
    stroke: float | None = None
    weight: float = 0


@dataclass(frozen=True, slots=True)
class Text:
    """One line, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float
    bold: bool = False
    anchor: Anchor = "start"
    ink: float = BLACK


@dataclass(frozen=True, slots=True)
class Link:
    """An area that leads to a page of the same PDF, counted from 1."""

    page: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """Marks in a box. A PDF stores a `shared` figure once, however often that same object is placed."""

    width: float
    height: float
    marks: Sequence[Mark]
    shared: bool = False

    def at(self, x: float, y: float, scale: float = 1) -> Placed:
        return Placed(self, x, y, scale)

    def scaled(self, scale: float) -> Figure:
        return Figure(self.width * scale, self.height * scale, [self.at(0, 0, scale)])


@dataclass(frozen=True, slots=True)
class Placed:
    figure: Figure
    x: float
    y: float
    scale: float


def parse_length(text: str, usual_unit: str = "") -> float | None:
    """Points, from such as "80mm" or "3.5 in"."""
    found = re.fullmatch(r"\s*([0-9]{1,6}(?:[.,][0-9]{1,6})?)\s*([a-z]*)\s*", text.lower())
    unit = _UNITS.get(found[2] or usual_unit) if found else None
    return float(found[1].replace(",", ".")) * unit if found and unit else None


def space(height: float) -> Figure:
    return Figure(0, height, [])


def stacked(figures: Iterable[Figure]) -> Figure:
    marks, width, height = [], 0.0, 0.0
    for figure in figures:
        marks.append(figure.at(0, height))
        width, height = max(width, figure.width), height + figure.height
    return Figure(width, height, marks)


def side_by_side(figures: Iterable[Figure], pitch: float) -> Figure:
    marks = [figure.at(index * pitch, 0) for index, figure in enumerate(figures)]
    return Figure(marks[-1].x + marks[-1].figure.width, max(mark.figure.height for mark in marks), marks)


def flattened(placed: Placed, *, keep_shared: bool = False) -> Iterator[Mark]:
    """The marks in painting order, moved and scaled to where they fall. Only a kept shared figure stays `Placed`."""
    left, top, scale = placed.x, placed.y, placed.scale
    for mark in placed.figure.marks:
        match mark:
            case Text(text, x, y, size, bold, anchor, ink):
                yield Text(text, left + x * scale, top + y * scale, size * scale, bold, anchor, ink)
            case Placed(figure, x, y, inner_scale):
                inner = Placed(figure, left + x * scale, top + y * scale, inner_scale * scale)
                yield from [inner] if keep_shared and figure.shared else flattened(inner, keep_shared=keep_shared)
            case Linework(contours, fill, stroke, weight):
                moved = [[[(left + x * scale, top + y * scale) for x, y in part] for part in o] for o in contours]
                yield Linework(moved, fill, stroke, weight * scale)
            case Link(page, x, y, width, height):
                yield Link(page, left + x * scale, top + y * scale, width * scale, height * scale)


def is_closed(contour: Contour) -> bool:
    return contour[0][0] == contour[-1][-1]


def polyline(*points: Point) -> Contour:
    return [[point] for point in points]


def rectangle(x: float, y: float, width: float, height: float) -> Contour:
    return polyline((x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y))


def rounded_square(x: float, y: float, side: float, radii: Sequence[float]) -> Contour:
    """`radii` run clockwise from the top left corner."""
    corners = ((x, y), (x + side, y), (x + side, y + side), (x, y + side))
    headings = ((0, -1), (1, 0), (0, 1), (-1, 0), (0, -1))
    contour: list[list[Point]] = []
    for index, ((corner_x, corner_y), radius) in enumerate(zip(corners, radii, strict=True)):
        (in_x, in_y), (out_x, out_y) = headings[index : index + 2]
        handle = radius * 0.4477  # This makes a Bezier curve a quarter circle.
        before = [(corner_x - in_x * back, corner_y - in_y * back) for back in (radius, handle)]
        after = [(corner_x + out_x * on, corner_y + out_y * on) for on in (handle, radius)]
        contour += [before[:1], [before[1], *after]]
    return [*contour, contour[0]]


def wave(x: float, y: float, width: float, crests: int) -> Contour:
    step = width / crests / 2
    rise = step * 0.26
    contour = [[(x, y + rise)]]
    for index in range(crests * 2):
        start, height = x + index * step, rise * (-1) ** index
        contour.append(
            [(start + step * 0.42, y + height), (start + step * 0.58, y - height), (start + step, y - height)]
        )
    return contour
