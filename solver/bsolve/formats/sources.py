"""Reading puzzle arguments: paths, standard input, URLs and game IDs. A URL is decoded, never visited."""

import os
import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import chain, islice
from typing import BinaryIO

from bsolve.formats.puzzles import json_form
from bsolve.formats.puzzles.json_split import BOM
from bsolve.formats.reading import Entry, label, opened, unreadable
from bsolve.formats.registry import READABLE, chosen
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_PUZZLE_BYTES, MAX_PUZZLE_LINES

__all__ = ["Entry", "read_puzzles", "read_text"]

_CHUNK_BYTES = 2**18
# A title may start with a bracket too, so the bracket must be followed by something that JSON allows.
_OPENS_ARRAY = rb"""\[\s*(?:$|[\[\]{"']|(?:-?[0-9]+|null|true|false)\s*(?:,|\]$))"""
_TYPED_PUZZLE = r"(?i)\s*(?:[a-z]+://|[\[{]|\S*\?\S*/|battleship\w*/[0-9v]|[0-9]+(?:x[0-9]+)?(?:f[0-9]\w*)?[0-9,]*[:#])"


def read_puzzles(argument: str, format: str | None = None) -> Iterator[Entry]:
    """Each puzzle of the argument, as soon as it has been read. Bad input becomes an Entry with an error."""
    source = label(argument)
    if argument != "-" and not os.path.lexists(argument) and re.match(_TYPED_PUZZLE, argument):
        yield from read_text(argument, format, source, numbered=False)
        return
    try:
        with opened(argument) as stream:
            yield from _read_stream(stream, format, source)
    except (OSError, ValueError) as error:
        yield Entry(source, error=unreadable(source, error))


def read_text(text: str, format: str | None, source: str, *, numbered: bool = True) -> Iterator[Entry]:
    for entry in _read_stream(BytesIO(text.encode(errors="surrogatepass")), format, source):
        if not numbered and "\n" not in text:
            entry.place = entry.place.replace(f"{source}, line 1", source, 1)
            entry.error = entry.error and entry.error.replace(f"{source}, line 1", source, 1)
        yield entry


def _read_stream(stream: BinaryIO, format: str | None, source: str) -> Iterator[Entry]:
    try:
        format = format and chosen(format, READABLE, "a format that can be read")
    except InputError as error:
        yield Entry(source, error=f"{source}: {error}")
        return
    chunks = iter(partial(stream.readline, _CHUNK_BYTES), b"")
    head, is_json = _sniff(chunks)
    everything = chain(iter(partial(BytesIO(head).readline, _CHUNK_BYTES), b""), chunks)
    if format == "json" or (is_json and format in (None, "puzzlekit")):
        entries = json_form.entries(everything, source)
    else:
        from bsolve.formats.puzzles import blocks

        entries = blocks.entries(everything, format, source)
    first = next(entries, None)
    yield first or Entry(source, error=f"{source}: it is empty: there is no puzzle in it")
    yield from entries


def _sniff(chunks: Iterator[bytes]) -> tuple[bytes, bool]:
    """The input's start, and whether it is JSON. The first lines of JSON Lines may be damaged, so look past them."""
    head = bytearray()
    lines_seen = 0
    for chunk in islice(chunks, MAX_PUZZLE_LINES):
        head += chunk
        if line := chunk.removeprefix(BOM).strip():
            if line.startswith(b"{") and (not lines_seen or line[1:].lstrip()[:1] in b'"'):
                return bytes(head), True
            if not lines_seen and re.match(_OPENS_ARRAY, line):
                return bytes(head), True
            lines_seen += 1
        if lines_seen > 100 or len(head) > MAX_PUZZLE_BYTES:
            break
    return bytes(head), False
