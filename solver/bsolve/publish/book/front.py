"""The title page, the copyright page and the contents."""

from collections.abc import Sequence
from dataclasses import dataclass

from bsolve.publish.book.design import BookDesign
from bsolve.publish.book.sheet import Sheet
from bsolve.publish.drawing.lettering import printable, text_lines, text_width
from bsolve.publish.drawing.pieces import whole_ship
from bsolve.publish.drawing.scene import DARK, GREY, Figure, Linework, Link, Mark, Text, polyline, space, stacked, wave
from bsolve.puzzle.errors import InputError


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    page: int
    detail: str = ""


def title_page(design: BookDesign, sheet: Sheet, subtitle: str) -> Figure:
    # On paper that is wider than it is tall, the height sets the scale.
    span = min(sheet.width, sheet.height)
    size = max(span / 32, sheet.style.text)
    title = _display("the title", design.title or sheet.title, sheet, span / 9.5, 0.3, bold=True)
    author = _display("the author", design.author, sheet, size * 1.35, 0.14, bold=False)
    about = text_lines(subtitle, sheet.width, size, anchor="middle", ink=DARK)
    block = stacked([title, space(size * 0.8), *about, space(sheet.height * 0.07), _emblem(sheet.width, span / 15)])
    marks = [block.at(0, (sheet.height * 0.8 - block.height) / 2), author.at(0, sheet.height * 0.96 - author.height)]
    return sheet.body(marks)


def copyright_page(design: BookDesign, sheet: Sheet) -> Figure:
    """Line for line as given, at the foot of the page. Without a notice the page is blank."""
    size = sheet.style.small + 1
    lines = printable(design.copyright, "the copyright notice").strip().splitlines()
    block = stacked(figure for line in lines for figure in text_lines(line, sheet.width, size) or [space(size)])
    if block.height > sheet.height:
        raise InputError("the copyright notice is longer than a page")
    return sheet.body([block.at(0, sheet.height - block.height)])


def contents_lines(sheet: Sheet, chapters: Sequence[Chapter]) -> list[Figure]:
    size = max(sheet.style.text, 13)
    # Lines close up a little, if that keeps them on one page.
    pitch = max(size * 1.7, min(size * 2.6, sheet.height / (len(chapters) + 0.1)))
    indent = max(text_width(chapter.title, size, True) if chapter.detail else 0 for chapter in chapters) + size * 1.5
    has_room = all(indent + text_width(f"{each.detail}  0000", size) <= sheet.width for each in chapters)
    baseline, lines = pitch / 2 + size * 0.3, []
    for chapter in chapters:
        marks: list[Mark] = [
            Text(chapter.title, 0, baseline, size, bold=True),
            *([Text(chapter.detail, indent, baseline, size, ink=DARK)] if chapter.detail and has_room else []),
            Text(str(chapter.page), sheet.width, baseline, size, anchor="end"),
            Linework([polyline((0, pitch), (sheet.width, pitch))], stroke=GREY, weight=0.4),
            Link(chapter.page, 0, 0, sheet.width, pitch),
        ]
        lines.append(Figure(sheet.width, pitch, marks))
    return lines


def _display(what: str, text: str, sheet: Sheet, size: float, share_of_page: float, *, bold: bool) -> Figure:
    """Centred, and shrunk until it fits its share of the page with no word broken."""
    text = printable(text, what)
    longest_word = max((text_width(word, 1.01, bold) for word in text.split()), default=1)
    size = max(sheet.style.text, min(size, sheet.width / max(1, longest_word)))
    while size >= sheet.style.text:
        block = stacked(
            figure
            for line in text.splitlines()
            for figure in text_lines(line, sheet.width, size, bold=bold, anchor="middle")
        )
        if block.height <= sheet.height * share_of_page:
            return block
        size *= 0.95
    raise InputError(f"{what} is too long for the title page")


def _emblem(width: float, scale: float) -> Figure:
    """A small fleet under way."""
    marks: list[Mark] = []
    for row, lengths in enumerate(([4], [3, 3], [2, 1, 1, 2])):
        span = sum(lengths) + 0.6 * (len(lengths) - 1)
        x = -span / 2
        for length in lengths:
            marks.append(whole_ship(length).at(x, row * 1.75))
            x += length + 0.6
        crests = round(span / 0.6) + 2
        marks.append(Linework([wave(-crests * 0.3, row * 1.75 + 1.3, crests * 0.6, crests)], stroke=GREY, weight=0.06))
    return Figure(width, 5 * scale, [Figure(0, 5, marks).at(width / 2, 0, scale)])
