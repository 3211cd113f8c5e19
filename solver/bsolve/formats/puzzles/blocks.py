"""Everything but JSON: cutting the input into puzzles, and recognising each one's format from its content."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from bsolve.formats import EXAMPLE
from bsolve.formats.lines import Counts, TextLine
from bsolve.formats.puzzles.titles import refuse_clues
from bsolve.formats.reading import (
    EMPTY,
    TOO_LONG,
    Entry,
    LineError,
    ReadingRequest,
    checked_puzzle,
    checked_text,
    label,
    located,
)
from bsolve.formats.registry import FORMATS, READABLE, Reader, module_of
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import default_fleet
from bsolve.puzzle.limits import MAX_PUZZLE_BYTES, MAX_PUZZLE_LINES
from bsolve.puzzle.terms import HintKind

_TOO_MANY_LINES = f"one puzzle is longer than the limit of {MAX_PUZZLE_LINES:,} lines"
_LINKS = [name for name, format in FORMATS.items() if format.one_line and name != "json"]
_BLOCKS = [name for name, format in FORMATS.items() if not format.one_line]
_LINES_TO_RECOGNISE = 40
_SEPARATOR = re.compile(r"\s*+={3,}+\s*+")
# A row of our text form may start with `#` too, so a comment goes on with a word that is not a hint's kind.
_COMMENT = re.compile(rf"\s*+(?:```|//|#++\s*+(?!(?i:{'|'.join(HintKind)})\b)[A-Za-z][a-z]{{2}})")


def entries(chunks: Iterable[str], request: ReadingRequest) -> Iterator[Entry]:
    lines = _whole_lines(chunks)
    head = list(islice(lines, _LINES_TO_RECOGNISE))
    return (_link_entries if _holds_links(head, request.format) else _block_entries)(chain(head, lines), request)


def collection_entries(collection: dict[str, Any], source: str) -> Iterator[Entry]:
    """The puzzlekit data set, which maps each name to an object whose `problem` is puzzlekit text."""
    for name, item in collection.items():
        place = f"{source}, {label(name)}"
        problem = item.get("problem") if isinstance(item, dict) else None
        lines = list(_whole_lines([problem])) if isinstance(problem, str) else []
        entry = (
            _entry(lines, ReadingRequest(place, "puzzlekit")) if lines else Entry(place, error=f'{place}: no "problem"')
        )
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


def _link_entries(lines: Iterable[TextLine], request: ReadingRequest) -> Iterator[Entry]:
    begun = False
    title = None
    for line in lines:
        if not line.words or _SEPARATOR.fullmatch(line.text) or line.text.lstrip().startswith(("#", "```")):
            continue
        # Even a badly damaged link or ID keeps some of its punctuation, so it is not mistaken for a title.
        if not begun and not re.search(r"://|/.*/.*/|\?\S|[0-9-],[0-9-]|[0-9]x[0-9]+[f:#]|[0-9]f[0-9]", line.text):
            refuse_clues([line])
            title = title or line
            continue
        begun = True
        yield _entry([line], request, f"{request.source}, line {line.number}", _LINKS)
    if title and not begun:
        yield _entry([title], request, request.source, _LINKS)


def _block_entries(lines: Iterable[TextLine], request: ReadingRequest) -> Iterator[Entry]:
    blocks = _blocks(lines)
    first, second = next(blocks, None), next(blocks, None)
    if first and second and _is_heading(first):
        # The file of Fathom It! boards opens with prose about them.
        refuse_clues(() if _recognised(second, ["fathomit"]) else first)
        first, second = second, next(blocks, None)
    if first and not second:
        yield _entry(first, request)
    elif first and second:
        for block in chain([first, second], blocks):
            yield _entry(block, request, f"{request.source}, line {block[0].number}")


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
    block: list[TextLine], request: ReadingRequest, place: str | None = None, choices: Iterable[str] = READABLE[1:]
) -> Entry:
    source, format, _ = request
    place, note = place or source, None
    try:
        lines = [line for line in block if not _COMMENT.match(checked_text(line.text, line.number))]
        format = _format_of(lines, format, choices)
        reader: Reader = module_of(format)
        rows, cols, fleet, hints, dialect, more = reader.read(lines)
        if fleet is None and (fleet := request.fleet) is None:
            refuse_clues(line for line in block if _COMMENT.match(line.text))
            fleet = _usual_fleet(rows, cols, FORMATS[format].one_line)
            note = f"no fleet is given, so the usual one is assumed: {','.join(map(str, fleet))}"
        in_order = sorted(hints, key=lambda hint: (hint.row, hint.col))
        puzzle = checked_puzzle({"rows": rows, "cols": cols, "fleet": fleet, "hints": in_order, **more})
    except InputError as error:
        cause, example, _ = located(error, source, place).partition(EXAMPLE)
        return Entry(place, error=f"{cause} (read as {format}){example}" if format else cause + example)
    return Entry(place, puzzle, None, puzzle.name, dialect, note)


def _format_of(lines: list[TextLine], format: str | None, choices: Iterable[str]) -> str:
    if not lines:
        raise InputError(EMPTY)
    if lines[0].text.lower().startswith("pzprv3"):
        raise InputError("this is a saved game of puzz.link (pzprv3): open it there, and export the puzzle as a URL")
    if format := format or _recognised(lines, choices):
        return format
    advice = '; label lists of counts "rows:" and "cols:"' if re.search(r"[0-9][\s,;]++[0-9]", lines[-1].text) else ""
    raise lines[0].fault(f"this is not a puzzle in a known format ({', '.join(READABLE)}){advice}{EXAMPLE}")


def _usual_fleet(rows: Counts, cols: Counts, is_link: bool) -> list[int]:
    fleet = default_fleet(len(rows), len(cols))
    totals = [sum(filter(None, counts)) for counts in (rows, cols) if None not in counts]
    # A link has no line to add the fleet to, so there it is enough that hidden counts leave room for it.
    has_room = is_link and not totals and all(0 < sum(filter(None, counts)) <= sum(fleet) for counts in (rows, cols))
    if has_room or sum(fleet) in totals:
        return fleet
    usual = f"the usual fleet for {len(rows)}x{len(cols)} has {sum(fleet)} cells"
    cause = f"the counts add up to {totals[0]} and {usual}" if totals else "hidden counts leave the total open"
    advice = "give it as in --fleet 3,2,2,1 (fleet= in Python)" if is_link else 'add a line such as "fleet: 3 2 2 1"'
    raise InputError(f"the fleet is not given, and {cause}: {advice}")
