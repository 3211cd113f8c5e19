"""The publisher's choices for a book."""

from dataclasses import dataclass

from bsolve.files import PathName
from bsolve.publish.drawing.scene import INCH, MM, parse_length
from bsolve.puzzle.errors import InputError

# Puzzles on a page: how many across, and how many down.
PAGE_GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
_PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "b5": "176x250mm", "letter": "8.5x11"}
_SHORTEST_SIDE, _LONGEST_SIDE = 100 * MM, 24 * INCH


@dataclass(frozen=True, slots=True, kw_only=True)
class BookDesign:
    """`copyright` is the text of the copyright page, and `rules` replaces the standard rules.

    `language` is a code such as "de", or the path of a .po file. The default `title` is in that language.
    Without `per_page`, a page takes as many puzzles of each size, up to 4, as leave their cells roomy.
    `for_print` meets the rules of print-on-demand: no links, bookmarks, metadata or hairlines.
    """

    title: str | None = None
    author: str = ""
    copyright: str = ""
    rules: str | None = None
    example: bool = True
    techniques: bool = True
    names: bool = True
    language: PathName = "en"
    paper: str = "a4"
    per_page: int | None = None
    large_print: bool = False
    for_print: bool = False

    def __post_init__(self) -> None:
        trim_size(self.paper)
        if self.per_page is not None and self.per_page not in PAGE_GRIDS:
            raise InputError(f"a page holds 1, 2, 4 or 6 puzzles, not {self.per_page}")
        if self.title is not None and not self.title.strip():
            raise InputError("the title is empty")
        if self.rules is not None and not self.rules.strip():
            raise InputError("the rules are empty")


def trim_size(paper: str) -> tuple[float, float]:
    """Width and height in points, from a name or from such as "8x10", which is in inches, or "170x240mm"."""
    advice = f"give {', '.join(_PAPERS)}, or width x height: in inches such as 8x10, or with a unit such as 170x240mm"
    text = paper.strip().lower().replace("\N{MULTIPLICATION SIGN}", "x")
    across, _, down = _PAPERS.get(text, text).partition("x")
    unit = down.lstrip("0123456789., ") or "in"
    width, height = parse_length(across, unit), parse_length(down, unit)
    if not (width and height):
        raise InputError(f"{paper!r} is not a paper size: {advice}")
    if not _SHORTEST_SIDE <= min(width, height) <= max(width, height) <= _LONGEST_SIDE:
        raise InputError(f"{paper} paper is outside the limit of 100 mm to 24 inches a side: {advice}")
    return width, height
