"""The publisher's choices for a book."""

from dataclasses import dataclass
from enum import StrEnum

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.terms import choose


class Paper(StrEnum):
    A4 = "a4"
    A5 = "a5"
    LETTER = "letter"
    TRADE = "6x9"


# Puzzles on a page: how many across, and how many down.
PAGE_GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
DEFAULT_TITLE = "Solitaire Battleship"


@dataclass(frozen=True, slots=True, kw_only=True)
class BookDesign:
    """`copyright` is the text of the copyright page, and `rules` replaces the standard rules.

    Without `per_page`, a page takes as many puzzles, up to 4, as leave their cells roomy.
    """

    title: str = DEFAULT_TITLE
    author: str = ""
    copyright: str = ""
    rules: str | None = None
    example: bool = True
    names: bool = True
    paper: Paper | str = Paper.A4
    per_page: int | None = None
    large_print: bool = False

    def __post_init__(self) -> None:
        choose(Paper, self.paper)
        if self.per_page is not None and self.per_page not in PAGE_GRIDS:
            raise InputError(f"a page holds 1, 2, 4 or 6 puzzles, not {self.per_page}")
        if not self.title.strip():
            raise InputError("the title is empty")
        if self.rules is not None and not self.rules.strip():
            raise InputError("the rules are empty")
