"""Reading puzzle arguments: paths, standard input, URLs and game IDs. A URL is decoded, never visited."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from bsolve.formats.puzzles import json_form
from bsolve.formats.reading import EMPTY, Entry, ReadingRequest, label, naming, text_chunks
from bsolve.formats.registry import READABLE, chosen
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import Fleet, fleet_name
from bsolve.puzzle.limits import MAX_PUZZLE_BYTES

__all__ = ["Entry", "read_puzzles", "read_text"]

# A title may start with a bracket too, so the bracket must be followed by something that JSON allows.
_JSON_START = r"""[\s\ufeff]*+(?:\{|\[[ \t]*+(?:[\n\[\]{"']|(?:-?[0-9]+|null|true|false) *+(?:,|\] *+(?:\n|\Z))))"""
# The first lines of JSON Lines may be damaged, so look past them.
_JSON_LINE = r'(?:\s*+.*+\n){1,100}?[\s\ufeff]*+\{[ \t]*+["\n]'
_TYPED_PUZZLE = (
    r"(?i)\s*(?:[a-z]+://|[\[{]|\S*\?\S*/|(?:battle|retro)ship\w*/[0-9v]|[0-9]+(?:x[0-9]+)?(?:f[0-9]\w*)?[0-9,]*[:#])"
)


def read_puzzles(argument: str, format: str | None = None, fleet: Fleet | None = None) -> Iterator[Entry]:
    """Each puzzle of the argument, as soon as it has been read. Bad input becomes an Entry with an error."""
    source = label(argument)
    if argument != "-" and not os.path.lexists(argument) and re.match(_TYPED_PUZZLE, argument):
        return read_text(argument, format, source, fleet, numbered=False)
    return _entries(text_chunks(argument), ReadingRequest(source, format, fleet))


def read_text(
    text: str, format: str | None, source: str, fleet: Fleet | None = None, *, numbered: bool = True
) -> Iterator[Entry]:
    for entry in _entries(iter([re.sub(r"\r\n?", "\n", text)]), ReadingRequest(source, format, fleet)):
        if not numbered and "\n" not in text:
            entry.place = entry.place.replace(f"{source}, line 1", source, 1)
            entry.error = entry.error and entry.error.replace(f"{source}, line 1", source, 1)
        yield entry


def _entries(chunks: Iterator[str], request: ReadingRequest) -> Iterator[Entry]:
    source, format, fleet = request
    try:
        with naming(source):
            format = format and chosen(format, READABLE, "a format that can be read")
            head, is_json = _sniff(chunks)
            if format == "json" or (is_json and format in (None, "puzzlekit")):
                entries = json_form.entries(chain([head], chunks), source)
            else:
                from bsolve.formats.puzzles import blocks

                entries = blocks.entries(chain([head], chunks), request._replace(format=format))
            first = next(entries, None) or Entry(source, error=f"{source}: {EMPTY}")
            for entry in chain([first], entries):
                yield entry if fleet is None else _with_fleet(entry, fleet)
    except InputError as error:
        yield Entry(source, error=str(error))


def _with_fleet(entry: Entry, fleet: Fleet) -> Entry:
    """A fleet that is given apart never overrides one that the puzzle states."""
    if entry.puzzle is None or fleet_name(entry.puzzle.fleet) == fleet_name(fleet):
        return entry
    cause = f"this puzzle states its own fleet, {fleet_name(entry.puzzle.fleet)[:200] or 'none'}, so give no other"
    return Entry(entry.place, error=f"{entry.place}: {cause}", name=entry.name)


def _sniff(chunks: Iterable[str]) -> tuple[str, bool]:
    """The input's start, and whether it is JSON."""
    head = ""
    for chunk in chunks:
        head += chunk
        if re.match(_JSON_START, head) or re.match(_JSON_LINE, head):
            return head, True
        if head.count("\n") > 100 or len(head) > MAX_PUZZLE_BYTES:
            break
    return head, False
