"""Putting puzzles, styles and scripts together as one HTML file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from html import escape
from importlib.resources import files
from string import Template
from threading import Event

from bsolve.batch import Failure, run_batch
from bsolve.publish.names import chosen_name
from bsolve.publish.play.answers import work_out
from bsolve.publish.play.entry import PageEntry, compact_json, page_entry
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle, require_puzzle
from bsolve.puzzle.words import PIECE_NAMES, column_name

DEFAULT_TITLE = "Solitaire Battleship"
# In this order, as later rules win.
_STYLES = ("theme", "pieces", "board", "counts", "signs", "fleet", "note", "help", "controls", "layout")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
# Whole-line comments, indents and "export". No string in the scripts or styles spans lines, so none is touched.
_UNNEEDED = re.compile(r"^ *(?://.*|/\*(?s:.*?)\*/)\n|^ +|^export ", re.MULTILINE)


def play_page(
    puzzles: Puzzle | Iterable[Puzzle],
    *,
    title: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
    executor: Executor | None = None,
    jobs: int = 1,
) -> str:
    """A self-contained HTML page on which to play these puzzles. `time_limit` is for each one.

    Raises InputError for a puzzle with no solution, and OutOfTime for one whose solution was not found in time.
    """
    if isinstance(puzzles, Puzzle | str | Mapping) or not isinstance(puzzles, Iterable):
        require_puzzle(puzzles)
    numbered = enumerate([puzzles] if isinstance(puzzles, Puzzle) else puzzles, 1)
    task = partial(prepare, time_limit=time_limit, stop=stop)
    entries = []
    with closing(run_batch(task, numbered, executor=executor, jobs=jobs)) as results:
        for result in results:
            if isinstance(result, Failure):
                raise result.error
            entries.append(result)
    return page_of(entries, title)


def prepare(numbered: tuple[int, Puzzle], time_limit: float, stop: Event | None = None) -> PageEntry:
    number, puzzle = numbered
    require_puzzle(puzzle)
    numbered_name = f"Puzzle {number}"
    name = (puzzle.name or "").strip() or numbered_name
    entry = page_entry(puzzle, name, work_out(puzzle, name, Deadline(time_limit, stop)))
    return entry | {"heading": chosen_name(puzzle) or numbered_name}


def page_of(entries: Sequence[PageEntry], title: str | None = None) -> str:
    if not entries:
        raise InputError("a page needs at least one puzzle")
    letters = [column_name(col) for col in range(max(len(entry["cols"]) for entry in entries))]
    data = compact_json({"letters": letters, "pieces": PIECE_NAMES, "puzzles": entries})
    return Template(_asset("page.html")).substitute(
        # As references, other scripts survive a host that sends the wrong character set.
        title=escape((title or "").strip() or DEFAULT_TITLE).encode("ascii", "xmlcharrefreplace").decode(),
        styles="".join(_UNNEEDED.sub("", _asset(f"styles/{name}.css")) for name in _STYLES),
        scripts="".join(_script("main.js", set())),
        # Without a "<", no name can close the script element or open a comment in it.
        data=data.replace("<", "\\u003c"),
    )


def _script(name: str, included: set[str]) -> Iterator[str]:
    """A module after those that it imports, as parts of one plain script. Top-level names must differ among them."""
    if name in included:
        return
    included.add(name)
    source = _asset(f"scripts/{name}")
    for imported in _IMPORT.findall(source):
        yield from _script(imported, included)
    yield _UNNEEDED.sub("", _IMPORT.sub("", source))


def _asset(path: str) -> str:
    return files("bsolve.publish.play").joinpath(path).read_text(encoding="utf-8")
