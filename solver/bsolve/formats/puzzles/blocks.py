"""Everything but JSON: cutting the input into puzzles, and recognising each one's format from its content."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from bsolve.formats.puzzles.lines import TextLine
from bsolve.formats.reading import EMPTY, TOO_LONG, Entry, LineError, checked_puzzle, checked_text, label, located
from bsolve.formats.registry import FORMATS, READABLE, Reader, module_of
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_PUZZLE_BYTES, MAX_PUZZLE_LINES
from bsolve.puzzle.terms import HintKind

_TOO_MANY_LINES = f"one puzzle is longer than the limit of {MAX_PUZZLE_LINES:,} lines"
_LINKS = [name for name, format in FORMATS.items() if format.one_line and name != "json"]
_BLOCKS = [name for name, format in FORMATS.items() if not format.one_line]
_LINES_TO_RECOGNISE = 40
_SEPARATOR = re.compile(r"\s*+={3,}+\s*+")
# A row of our text form may start with `#` too, so a comment goes on with a word that is not a hint's kind.
_COMMENT = re.compile(rf"\s*+(?:```|//|#++\s*+(?!(?i:{'|'.join(HintKind)})\b)[A-Za-z][a-z]{{2}})")


def entries(chunks: Iterable[str], format: str | None, source: str) -> Iterator[Entry]:
    lines = _whole_lines(chunks)
    head = list(islice(lines, _LINES_TO_RECOGNISE))
    return (_link_entries if _holds_links(head, format) else _block_entries)(chain(head, lines), format, source)


def collection_entries(collection: dict[str, Any], source: str) -> Iterator[Entry]:
    """The puzzlekit data set, which maps each name to an object whose `problem` is puzzlekit text."""
    for name, item in collection.items():
        place = f"{source}, {label(name)}"
        problem = item.get("problem") if isinstance(item, dict) else None
        lines = list(_whole_lines([problem])) if isinstance(problem, str) else []
        entry = _entry(lines, "puzzlekit", place, place) if lines else Entry(place, error=f'{place}: no "problem"')
        entry.name, entry.puzzle = name, entry.puzzle and entry.puzzle.model_copy(update={"name": name})
        yield entry


def _whole_lines(chunks: Iterable[str]) -> Iterator[TextLine]:
    """The lines that are not blank, with their numbers."""
    number, last_filled, rest = 0, 0, ""
    for chunk in chain(chunks, "\n"):
        *lines, rest = (rest + chunk).split("\n")
        for line in lines:
            number += 1
            if line.strip(" \r\x0c\x1a\xa0\ufeff"):
                last_filled = number
                yield TextLine(number, line.strip("\r\ufeff").replace("\xa0", " "))
            elif number - last_filled > MAX_PUZZLE_LINES:
                raise LineError(last_filled + 1, _TOO_MANY_LINES)
        if len(rest) > MAX_PUZZLE_BYTES:
            raise LineError(number + 1, TOO_LONG)


def _recognised(lines: list[TextLine], names: Iterable[str]) -> str | None:
    return next((name for name in names if module_of(name).recognises(lines)), None)


def _holds_links(head: list[TextLine], format: str | None) -> bool:
    if any(text.startswith("SAVEFILE") for _, text in head[:1]):
        return False
    if format:
        return format in _LINKS
    return bool(_recognised(head, _LINKS)) and (len(head) == 1 or not _recognised(head, _BLOCKS))


def _link_entries(lines: Iterable[TextLine], format: str | None, source: str) -> Iterator[Entry]:
    begun = False
    title = None
    for number, text in lines:
        if not text.strip("\t ,;") or _SEPARATOR.fullmatch(text) or text.lstrip().startswith(("#", "```")):
            continue
        # Even a badly damaged link or ID keeps some of its punctuation, so it is not mistaken for a title.
        if not begun and not re.search(r"://|/.*/.*/|\?\S|[0-9-],[0-9-]|[0-9]x[0-9]+[f:#]|[0-9]f[0-9]", text):
            title = title or TextLine(number, text)
            continue
        begun = True
        yield _entry([TextLine(number, text)], format, source, f"{source}, line {number}", _LINKS)
    if title and not begun:
        yield _entry([title], format, source, source, _LINKS)


def _block_entries(lines: Iterable[TextLine], format: str | None, source: str) -> Iterator[Entry]:
    blocks = _blocks(lines)
    first, second = next(blocks, None), next(blocks, None)
    if first and second and _is_heading(first):
        first, second = second, next(blocks, None)
    if first and not second:
        yield _entry(first, format, source, source)
    elif first and second:
        for block in chain([first, second], blocks):
            yield _entry(block, format, source, f"{source}, line {block[0][0]}")


def _blocks(lines: Iterable[TextLine]) -> Iterator[list[TextLine]]:
    block: list[TextLine] = []
    size = 0
    for number, text in lines:
        is_separator = _SEPARATOR.fullmatch(text)
        if is_separator or text.startswith("Board ID:"):
            if any(text.strip() for _, text in block):
                yield block
            block, size = [], 0
        if not is_separator:
            block.append(TextLine(number, text))
            size += len(text)
        if size > MAX_PUZZLE_BYTES:
            raise LineError(block[0][0], TOO_LONG)
        if len(block) > MAX_PUZZLE_LINES:
            raise LineError(block[0][0], _TOO_MANY_LINES)
    if any(text.strip() for _, text in block):
        yield block


def _is_heading(lines: list[TextLine]) -> bool:
    has_numbers = any(re.fullmatch(r"[0-9\s]++", line.text) and line.words for line in lines)
    return not has_numbers and not _recognised(lines, READABLE[1:])


def _entry(
    raw: list[TextLine], format: str | None, source: str, place: str, choices: Iterable[str] = READABLE[1:]
) -> Entry:
    try:
        lines = [line for line in raw if not _COMMENT.match(checked_text(line.text, line.number))]
        if not lines:
            raise InputError(EMPTY)
        format = format or _recognised(lines, choices)
        if format is None:
            raise lines[0].fault(f"this is not a puzzle in a known format ({', '.join(READABLE)})")
        reader: Reader = module_of(format)
        rows, cols, fleet, hints, dialect, more = reader.read(lines)
        in_order = sorted(hints, key=lambda hint: (hint.row, hint.col))
        puzzle = checked_puzzle({"rows": rows, "cols": cols, "fleet": fleet, "hints": in_order, **more})
    except InputError as error:
        return Entry(place, error=located(error, source, place) + (f" (read as {format})" if format else ""))
    return Entry(place, puzzle, None, puzzle.name, dialect)
