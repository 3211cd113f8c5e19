"""The order of a book's pages, and the references between them."""

from collections.abc import Iterator, Sequence
from itertools import batched, groupby

from bsolve.publish.book.design import BookDesign
from bsolve.publish.book.front import Chapter, contents_page, copyright_page, title_page
from bsolve.publish.book.how_to_play import rules_blocks
from bsolve.publish.book.plan import ANSWER_GAP, Plan
from bsolve.publish.book.proving import Proved
from bsolve.publish.book.sheet import Heading
from bsolve.publish.book.slots import Numbered, answer_rows, puzzle_page
from bsolve.publish.drawing.lettering import printable
from bsolve.publish.drawing.pdf import Bookmark, pdf_bytes
from bsolve.publish.drawing.scene import Figure, space
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade
from bsolve.puzzle.words import counted

_CONTENTS_PAGE = 3
_RULES, _ANSWERS = "How to play", "Answers"


class Pagination:
    """Every page's place is settled first. The pages of puzzles are then drawn one at a time."""

    def __init__(self, design: BookDesign, plan: Plan, proved: Sequence[Proved]) -> None:
        self._design, self._plan = design, plan
        self._title = " ".join(printable(design.title, "the title").split())
        rules = rules_blocks(design, plan.sheet, [each.puzzle for each in proved])
        self._rules = [plan.sheet.body(blocks) for blocks in plan.sheet.paged(rules)]
        self.sections = self._numbered(proved, _CONTENTS_PAGE + len(self._rules) + 1)
        self.entries = [entry for section in self.sections.values() for entry in section]
        self._answers_start = self.entries[-1].page + 1
        self._answers: list[Figure] = []
        self.answer_pages: list[int] = []
        for rows in plan.sheet.paged(answer_rows(plan, self.entries), ANSWER_GAP):
            self.answer_pages += [self._answers_start + len(self._answers)] * sum(len(r.figure.marks) for r in rows)
            self._answers.append(plan.sheet.body(rows))
        # A leaf has two sides.
        self.page_count = self.answer_pages[-1] + self.answer_pages[-1] % 2

    def pdf(self) -> bytes:
        sheet = self._plan.sheet
        pages = (sheet.page(number, *content, self._title) for number, content in enumerate(self._bodies(), 1))
        author = " ".join(printable(self._design.author, "the author").split())
        return pdf_bytes(pages, self._title, author, self._bookmarks())

    def _numbered(self, proved: Sequence[Proved], page: int) -> dict[Grade | None, list[Numbered]]:
        sections: dict[Grade | None, list[Numbered]] = {}
        number = 0
        for grade in (*Grade, None):
            for on_page in batched((each for each in proved if each.grade == grade), self._plan.per_page, strict=False):
                for each in on_page:
                    number += 1
                    name = printed_name(self._design, each.puzzle, "a puzzle")
                    sections.setdefault(grade, []).append(Numbered(each, number, name, page))
                page += 1
        return sections

    def _bodies(self) -> Iterator[tuple[Figure, Heading | None]]:
        sheet = self._plan.sheet
        yield title_page(self._design, sheet, self._subtitle()), None
        yield copyright_page(self._design, sheet), None
        yield contents_page(sheet, self._chapters()), Heading("Contents", opens=True)
        yield from ((body, Heading(_RULES, index == 0)) for index, body in enumerate(self._rules))
        for grade, section in self.sections.items():
            for page, entries in groupby(section, lambda entry: entry.page):
                heading = Heading(_section_title(grade), page == section[0].page, grade)
                yield puzzle_page(self._plan, list(entries), self.answer_pages), heading
        yield from ((body, Heading(_ANSWERS, index == 0)) for index, body in enumerate(self._answers))
        if self.page_count > self.answer_pages[-1]:
            yield space(0), None

    def _subtitle(self) -> str:
        if None in self.sections:
            return counted(len(self.entries), "puzzle")
        first, *others = self.sections
        if others:
            return f"{len(self.entries):,} puzzles, from {first} to {others[-1]}"
        return counted(len(self.entries), f"{first} puzzle")

    def _chapters(self) -> Iterator[Chapter]:
        yield Chapter(_RULES, _CONTENTS_PAGE + 1)
        for grade, section in self.sections.items():
            first, last = section[0].number, section[-1].number
            numbers = f"Puzzle {first}" if first == last else f"Puzzles {first}\N{EN DASH}{last}"
            yield Chapter(_section_title(grade), section[0].page, numbers)
        yield Chapter(_ANSWERS, self._answers_start)

    def _bookmarks(self) -> list[Bookmark]:
        chapters = [Bookmark(chapter.title, chapter.page) for chapter in self._chapters()]
        puzzles = [Bookmark(f"Puzzle {e.number}: {e.name}".removesuffix(": "), e.page, 1) for e in self.entries]
        return sorted([Bookmark("Contents", _CONTENTS_PAGE), *chapters, *puzzles], key=lambda bookmark: bookmark.page)


def _section_title(grade: Grade | None) -> str:
    return grade.title() if grade else "Ungraded"


def printed_name(design: BookDesign, puzzle: Puzzle, label: str) -> str:
    """The generator names a puzzle for its seed and index, which mean nothing to a reader."""
    name, meta = puzzle.name or "", puzzle.meta or {}
    if not design.names or name.endswith(f"-{meta.get('seed')}-{meta.get('index')}"):
        return ""
    return " ".join(printable(name, f"the name of {label}").split())
