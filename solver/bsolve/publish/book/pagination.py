"""The order of a book's pages, and the references between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bsolve.publish.book.design import BookDesign
from bsolve.publish.book.front import Chapter, contents_lines, copyright_page, title_page
from bsolve.publish.book.how_to_play import rules_blocks
from bsolve.publish.book.plan import ANSWER_GAP, Plan
from bsolve.publish.book.proving import Proved
from bsolve.publish.book.sheet import Heading
from bsolve.publish.book.slots import Numbered, answer_rows, puzzle_page
from bsolve.publish.book.techniques import technique_blocks
from bsolve.publish.drawing.fleet import Footprint
from bsolve.publish.drawing.lettering import one_line
from bsolve.publish.drawing.pdf import Bookmark, pdf_bytes, press_pdf_bytes
from bsolve.publish.drawing.scene import Figure, space
from bsolve.publish.language import Language, message
from bsolve.publish.names import chosen_name
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade

_CONTENTS_PAGE = 3
_SECTION_TITLES = {
    Grade.EASY: message("Easy"),
    Grade.MEDIUM: message("Medium"),
    Grade.HARD: message("Hard"),
    Grade.EXPERT: message("Expert"),
    Grade.EXTREME: message("Extreme"),
    None: message("Ungraded"),
}
_GRADES = {
    # Translators: the grades as they stand within the title page's line, such as "40 puzzles, from easy to hard".
    Grade.EASY: message("easy"),
    Grade.MEDIUM: message("medium"),
    Grade.HARD: message("hard"),
    Grade.EXPERT: message("expert"),
    Grade.EXTREME: message("extreme"),
}

type Page = tuple[Figure, Heading | None]


class Pagination:
    """Every page's place is settled first. The pages of puzzles are then drawn one at a time.

    Each grade is a section. `by_size` makes one of each run of a size within a grade.
    """

    def __init__(self, design: BookDesign, plan: Plan, proved: Sequence[Proved], *, by_size: bool) -> None:
        self._design, self._plan, self._sheet = design, plan, plan.sheet
        self._language = language = plan.sheet.language
        self._chapters: list[Chapter] = []
        self.entries: list[Numbered] = []
        self._headings: dict[int, Heading] = {}
        sections = list(_sections(proved, language, by_size))
        puzzles = [each.puzzle for each in proved]
        guides = {
            language.say("How to play"): rules_blocks(design, plan.sheet, puzzles),
            language.say("Techniques"): technique_blocks(plan.sheet, proved) if design.techniques else [],
        }
        # The contents come first, yet list what follows: count their pages from stand-ins for their lines.
        lines = [Chapter("", 0)] * (sum(map(bool, guides.values())) + len(sections) + 1)
        self._next_page = _CONTENTS_PAGE + len(list(plan.sheet.paged(contents_lines(plan.sheet, lines))))
        self._guides = [page for title, blocks in guides.items() if blocks for page in self._add(title, blocks)]
        for heading, section in sections:
            self._add_section(heading, section)
        rows = list(answer_rows(plan, self.entries))
        pages = enumerate(plan.sheet.paged(rows, ANSWER_GAP), self._next_page)
        self.answer_pages = [number for number, page in pages for row in page for _ in row.figure.marks]
        self._answers = self._add(language.say("Answers"), rows, ANSWER_GAP)
        # A leaf has two sides.
        self.page_count = self.answer_pages[-1] + self.answer_pages[-1] % 2

    def pdf(self) -> bytes:
        pages = (self._sheet.page(number, *content) for number, content in enumerate(self._pages(), 1))
        if self._design.for_print:
            return press_pdf_bytes(pages)
        author = one_line(self._design.author, "the author")
        return pdf_bytes(pages, self._sheet.title, self._language, author, self._bookmarks())

    def _add(self, title: str, blocks: Sequence[Figure], gap: float = 0) -> list[Page]:
        self._chapters.append(Chapter(title, self._next_page))
        pages = self._flowed(title, blocks, gap)
        self._next_page += len(pages)
        return pages

    def _flowed(self, title: str, blocks: Sequence[Figure], gap: float = 0) -> list[Page]:
        pages = enumerate(self._sheet.paged(blocks, gap))
        return [(self._sheet.body(marks), Heading(title, opens=index == 0)) for index, marks in pages]

    def _add_section(self, heading: Heading, section: Sequence[Proved]) -> None:
        first, last = len(self.entries) + 1, len(self.entries) + len(section)
        numbers = self._language.say("Puzzles {first}\u2013{last}", first=first, last=last)
        self._chapters.append(Chapter(heading.text, self._next_page, numbers if last > first else self._called(first)))
        for index, on_page in enumerate(self._filled_pages(section)):
            self._headings[self._next_page] = replace(heading, opens=index == 0)
            for each in on_page:
                name = printed_name(self._design, each.puzzle, "a puzzle")
                self.entries.append(Numbered(each, len(self.entries) + 1, name, self._next_page))
            self._next_page += 1

    def _filled_pages(self, section: Sequence[Proved]) -> Iterator[list[Proved]]:
        """A page takes as many as its largest puzzle allows."""
        page, room = list[Proved](), 0
        for each in section:
            own_room = self._plan.per_page[Footprint.of(each.puzzle)]
            if page and len(page) >= min(room, own_room):
                yield page
                page = []
            room = min(room, own_room) if page else own_room
            page.append(each)
        yield page

    def _pages(self) -> Iterator[Page]:
        yield title_page(self._design, self._sheet, self._subtitle()), None
        yield copyright_page(self._design, self._sheet), None
        yield from self._flowed(self._language.say("Contents"), contents_lines(self._sheet, self._chapters))
        yield from self._guides
        for page, entries in groupby(self.entries, lambda entry: entry.page):
            yield puzzle_page(self._plan, list(entries), self.answer_pages), self._headings[page]
        yield from self._answers
        if self.page_count > self.answer_pages[-1]:
            yield space(0), None

    def _subtitle(self) -> str:
        language, count = self._language, len(self.entries)
        first, last = self.entries[0].proved.grade, self.entries[-1].proved.grade
        if not (first and last):
            return language.say_counted("{count} puzzle", "{count} puzzles", count)
        easiest, hardest = (language.say(_GRADES[grade]) for grade in (first, last))
        if first == last:
            return language.say_counted("{count} {grade} puzzle", "{count} {grade} puzzles", count, grade=easiest)
        return language.say_counted(
            "{count} puzzle, from {easiest} to {hardest}",
            "{count} puzzles, from {easiest} to {hardest}",
            count,
            easiest=easiest,
            hardest=hardest,
        )

    def _called(self, number: int) -> str:
        return self._language.say("Puzzle {number}", number=number)

    def _bookmarks(self) -> list[Bookmark]:
        chapters = [Chapter(self._language.say("Contents"), _CONTENTS_PAGE), *self._chapters]
        marks = [Bookmark(chapter.title, chapter.page) for chapter in chapters]
        marks += [Bookmark(f"{self._called(e.number)}: {e.name}".removesuffix(": "), e.page, 1) for e in self.entries]
        return sorted(marks, key=lambda bookmark: bookmark.page)


def _sections(proved: Sequence[Proved], language: Language, by_size: bool) -> Iterator[tuple[Heading, list[Proved]]]:
    def size(each: Proved) -> str:
        return f" {each.puzzle.height}\N{MULTIPLICATION SIGN}{each.puzzle.width}" if by_size else ""

    for grade, title in _SECTION_TITLES.items():
        for suffix, section in groupby((each for each in proved if each.grade == grade), size):
            yield Heading(language.say(title) + suffix, grade=grade), list(section)


def printed_name(design: BookDesign, puzzle: Puzzle, label: str) -> str:
    return one_line(chosen_name(puzzle), f"the name of {label}") if design.names else ""
