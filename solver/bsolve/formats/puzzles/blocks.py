"""Everything but JSON: cutting the input into puzzles, and recognising each one's format from its content."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from bsolve.formats.puzzles.lines import TextLine
from bsolve.formats.reading import NOT_UTF8, TOO_LONG, TOO_MANY_LINES, Entry, LineError, decoded, label, located
from bsolve.formats.registry import FORMATS, READABLE
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_PUZZLE_BYTES, MAX_PUZZLE_LINES
from bsolve.puzzle.terms import HintKind

type RawLine = tuple[int, bytes]

_LINKS = [name for name, format in FORMATS.items() if format.one_line and name != "json"]
_BLOCKS = [name for name, format in FORMATS.items() if not format.one_line]
_LINES_TO_RECOGNISE = 40
_SEPARATOR = re.compile(rb"\s*+={3,}+\s*+")
# A row of our text form may start with `#` too, so a comment goes on with a word that is not a hint's kind.
_COMMENT = re.compile(rf"\s*+(?:```|//|#++\s*+(?!(?i:{'|'.join(HintKind)})\b)[A-Za-z][a-z]{{2}})")


def entries(chunks: Iterable[bytes], format: str | None, source: str) -> Iterator[Entry]:
    lines = _whole_lines(chunks)
    try:
        head = list(islice(lines, _LINES_TO_RECOGNISE))
        if _holds_links(head, format):
            yield from _link_entries(chain(head, lines), format, source)
        else:
            yield from _block_entries(chain(head, lines), format, source)
    except InputError as error:
        yield Entry(source, error=located(error, source))


def collection_entries(collection: dict[str, Any], source: str) -> Iterator[Entry]:
    """The puzzlekit data set, which maps each name to an object whose `problem` is puzzlekit text."""
    for name, item in collection.items():
        place = f"{source}, {label(name)}"
        problem = item.get("problem") if isinstance(item, dict) else None
        lines = list(_whole_lines([problem.encode()])) if isinstance(problem, str) else []
        entry = _entry(lines, "puzzlekit", place, place) if lines else Entry(place, error=f'{place}: no "problem"')
        entry.name, entry.puzzle = name, entry.puzzle and entry.puzzle.model_copy(update={"name": name})
        yield entry


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[RawLine]:
    """The lines that are not blank, with their numbers."""
    number = last_filled = size = 0
    parts: list[bytes] = []
    for chunk in chain(chunks, [b"\n"]):
        parts.append(chunk)
        size += len(chunk)
        if size > MAX_PUZZLE_BYTES:
            raise LineError(number + 1, TOO_LONG)
        if chunk.endswith(b"\n"):
            for line in b"".join(parts).splitlines():
                number += 1
                if line.strip(b" \x0c\x1a"):
                    size, last_filled = 0, number
                    yield number, line
                elif number - last_filled > MAX_PUZZLE_LINES:
                    raise LineError(last_filled + 1, TOO_MANY_LINES)
            parts.clear()


def _decoded_lines(raw: Iterable[RawLine]) -> list[TextLine]:
    lines = (TextLine(number, decoded(data, number).replace("\xa0", " ")) for number, data in raw)
    return [line for line in lines if line.text.strip(" ") and not _COMMENT.match(line.text)]


def _recognised(lines: list[TextLine], names: Iterable[str]) -> str | None:
    return next((name for name in names if FORMATS[name].module.recognises(lines)), None)


def _holds_links(head: list[RawLine], format: str | None) -> bool:
    if any(data.startswith(b"SAVEFILE") for _, data in head[:1]):
        return False
    if format:
        return format in _LINKS
    lines = [TextLine(number, data.decode("utf-8-sig", "replace")) for number, data in head]
    return bool(_recognised(lines, _LINKS)) and (len(lines) == 1 or not _recognised(lines, _BLOCKS))


def _link_entries(lines: Iterable[RawLine], format: str | None, source: str) -> Iterator[Entry]:
    begun = False
    title = None
    for number, data in lines:
        if not data.strip(b"\t ,;") or _SEPARATOR.fullmatch(data) or data.lstrip().startswith((b"#", b"```")):
            continue
        # Even a badly damaged link or ID keeps some of its punctuation, so it is not mistaken for a title.
        if not begun and not re.search(rb"://|/.*/.*/|\?\S|[0-9-],[0-9-]|[0-9]x[0-9]+[f:#]|[0-9]f[0-9]", data):
            title = title or (number, data)
            continue
        begun = True
        yield _entry([(number, data)], format, source, f"{source}, line {number}", _LINKS)
    if title and not begun:
        yield _entry([title], format, source, source, _LINKS)


def _block_entries(lines: Iterable[RawLine], format: str | None, source: str) -> Iterator[Entry]:
    blocks = _blocks(lines)
    first, second = next(blocks, None), next(blocks, None)
    if first and second and _is_heading(first):
        first, second = second, next(blocks, None)
    if first and not second:
        yield _entry(first, format, source, source)
    elif first and second:
        for block in chain([first, second], blocks):
            yield _entry(block, format, source, f"{source}, line {block[0][0]}")


def _blocks(lines: Iterable[RawLine]) -> Iterator[list[RawLine]]:
    block: list[RawLine] = []
    size = 0
    for number, data in lines:
        is_separator = _SEPARATOR.fullmatch(data)
        if is_separator or data.startswith(b"Board ID:"):
            if any(data.strip() for _, data in block):
                yield block
            block, size = [], 0
        if not is_separator:
            block.append((number, data))
            size += len(data)
        if size > MAX_PUZZLE_BYTES:
            raise LineError(block[0][0], TOO_LONG)
        if len(block) > MAX_PUZZLE_LINES:
            raise LineError(block[0][0], TOO_MANY_LINES)
    if any(data.strip() for _, data in block):
        yield block


def _is_heading(block: list[RawLine]) -> bool:
    lines = [TextLine(number, data.decode(errors="replace")) for number, data in block]
    has_numbers = any(re.fullmatch(r"[0-9\s]++", line.text) and line.words for line in lines)
    return not has_numbers and not _recognised(lines, READABLE[1:])


def _entry(
    raw: list[RawLine], format: str | None, source: str, place: str, choices: Iterable[str] = READABLE[1:]
) -> Entry:
    try:
        lines = _decoded_lines(raw)
        if not lines:
            raise InputError("it is empty: there is no puzzle in it")
        if "\0" in lines[0].text:
            raise lines[0].fault(NOT_UTF8)
        format = format or _recognised(lines, choices)
        if format is None:
            raise lines[0].fault(f"this is not a puzzle in a known format ({', '.join(READABLE)})")
        module = FORMATS[format].module
        puzzle = module.read(lines)
    except InputError as error:
        return Entry(place, error=located(error, source, place) + (f" (read as {format})" if format else ""))
    dialect = module.dialect(lines) if hasattr(module, "dialect") else None
    return Entry(place, puzzle, None, puzzle.name, dialect)
