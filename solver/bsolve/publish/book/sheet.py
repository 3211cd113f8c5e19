"""The page: its size, margins, type sizes, running head and number. The unit is a point."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bsolve.publish.book.design import BookDesign, trim_size
from bsolve.publish.drawing.board import SMALL_TEXT
from bsolve.publish.drawing.clues import NUMBER_SIZE
from bsolve.publish.drawing.lettering import one_line, printable, shortened, text_width
from bsolve.publish.drawing.pieces import grade_pips
from bsolve.publish.drawing.scene import BLACK, DARK, MM, Figure, Linework, Mark, Placed, Text, polyline, space
from bsolve.publish.language import PUZZLE_NAME, Language, language_of
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.terms import Grade

_WIDE_PAPER, _WIDE_MARGIN, _NARROW_MARGIN = 200 * MM, 15 * MM, 11 * MM
# A thick book opens less flat. Past about 800 pages it has to be bound in volumes.
_BINDING, _BINDING_PER_PAGE, _THICKEST = 3 * MM, 0.015 * MM, 800


@dataclass(frozen=True, slots=True)
class Style:
    """Type sizes, and the sides of cells."""

    text: float
    small: float
    number: float
    heading: float
    least_cell: float
    roomy_cell: float
    largest_cell: float
    answer_cell: float
    least_board_text: float

    @property
    def clearance(self) -> float:
        """From a label's baseline down to the grid under it."""
        return self.small * 0.3 + 2.5


_REGULAR = Style(10.5, 8, 14, 20, 5 * MM, 7 * MM, 16 * MM, 2.55 * MM, 0)
# Cells of 9 mm have counts of 16 points.
_LARGE = Style(16, 16, 22, 26, 9 * MM, 12 * MM, 20 * MM, 4.8 * MM, 16)


@dataclass(frozen=True, slots=True)
class Heading:
    """What a page belongs to. It is set large on the page that `opens` it."""

    text: str
    opens: bool = False
    grade: Grade | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    paper_width: float
    paper_height: float
    margin: float
    gutter: float
    style: Style
    language: Language
    title: str

    @classmethod
    def of(cls, design: BookDesign) -> Self:
        width, height = trim_size(design.paper)
        margin = _WIDE_MARGIN if width >= _WIDE_PAPER else _NARROW_MARGIN
        language = language_of(design.language)
        printable(language.characters, str(design.language))
        title = one_line(design.title or language.say(PUZZLE_NAME), "the title")
        return cls(
            width, height, margin, margin + _BINDING, _LARGE if design.large_print else _REGULAR, language, title
        )

    def bound_for(self, pages: int) -> Self:
        return replace(self, gutter=self.margin + _BINDING + _BINDING_PER_PAGE * min(pages, _THICKEST))

    @property
    def width(self) -> float:
        """Of the body, which is the page less its margins, head and foot."""
        return self.paper_width - self.margin - self.gutter

    @property
    def height(self) -> float:
        return self.paper_height - self._top - self.margin - self.style.small - 12

    @property
    def _top(self) -> float:
        return self.margin + self.style.heading + 13

    def board_cell(self, ems: float) -> float:
        """For a board among the text. In large print, its counts keep their size."""
        return max(ems * self.style.text, self.style.least_board_text / NUMBER_SIZE + 0.01)

    def small_text(self, cell: float) -> float:
        return max(SMALL_TEXT, self.style.least_board_text / cell + 0.001)

    def page(self, number: int, body: Figure, heading: Heading | None) -> Figure:
        """Odd pages are right-hand ones. A page without a heading has no number on it either."""
        is_right = number % 2 == 1
        left = self.gutter if is_right else self.margin
        marks: list[Mark] = [body.at(left, self._top)]
        if heading:
            furniture = [*self._head(heading), *self._foot(number, is_right)]
            marks = [Figure(self.width, self.paper_height, furniture).at(left, 0), *marks]
        return Figure(self.paper_width, self.paper_height, marks)

    def paged(self, blocks: Iterable[Figure], gap: float = 0) -> Iterator[list[Placed]]:
        """The blocks of each page, from the top down. Space at the top of a page is dropped."""
        page: list[Placed] = []
        y = 0.0
        for block in blocks:
            if block.height > self.height + 0.01:
                raise InputError(
                    "the paper is too small for a picture of the example or the techniques: leave them out"
                )
            if block.marks and page and y + block.height > self.height:
                yield page
                page, y = [], 0
            if block.marks:
                page.append(block.at(0, y))
            y += block.height + gap if page else 0
        yield page

    def body(self, marks: Sequence[Mark]) -> Figure:
        return Figure(self.width, self.height, marks)

    def _head(self, heading: Heading) -> Iterator[Mark]:
        rule = self._top - 11
        size = self.style.heading if heading.opens else self.style.text
        pips = grade_pips(heading.grade, self.style.text * 0.7) if heading.grade else space(0)
        # A long heading on small paper shrinks, and then takes the room of the pips too.
        size = max(self.style.text, min(size, (self.width - pips.width) / (text_width(heading.text, 1, True) + 0.5)))
        yield Text(
            heading.text, 0, rule - 3 - self.style.heading * 0.2, size, bold=True, ink=BLACK if heading.opens else DARK
        )
        yield Linework([polyline((0, rule), (self.width, rule))], stroke=BLACK, weight=1.5 if heading.opens else 0.5)
        if text_width(heading.text, size, True) + pips.width < self.width:
            yield pips.at(self.width - pips.width, rule - 3 - self.style.heading * 0.2 - pips.height)

    def _foot(self, number: int, is_right: bool) -> Iterator[Mark]:
        y, size = self.paper_height - self.margin - self.style.small * 0.25, self.style.small
        outside, inside = (self.width, 0) if is_right else (0, self.width)
        yield Text(str(number), outside, y, size + 1, bold=True, anchor="end" if is_right else "start")
        title = shortened(self.title, self.width - 4 * size, size)
        yield Text(title, inside, y, size, anchor="start" if is_right else "end", ink=DARK)
