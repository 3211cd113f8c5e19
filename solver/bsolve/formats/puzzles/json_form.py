"""Our own form: one puzzle as JSON, an array of them, or JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import isinf
from typing import Any, NoReturn

from bsolve.formats.puzzles.json_split import Piece, split_values
from bsolve.formats.reading import TOO_LONG, Entry, LineError, checked_puzzle, checked_text, located
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_JSON_DEPTH, MAX_PUZZLE_BYTES
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.values import quoted

# It holds everything.
CAPACITY = None


def write(puzzle: Puzzle, dialect: str | None) -> str:
    return f"{puzzle.to_json()}\n"


def entries(chunks: Iterable[str], source: str) -> Iterator[Entry]:
    for piece in split_values(chunks):
        place = f"{source}, line {piece.line}"
        if piece.position:
            place = f"{place}, puzzle {piece.position}"
        data = None
        try:
            data = _value(piece)
            puzzle = checked_puzzle(data)
        except InputError as error:
            yield from _failures(error, data, source, place)
        else:
            yield Entry(place, puzzle, None, puzzle.name)


def _value(piece: Piece) -> Any:
    if piece.fault or len(piece.text) > MAX_PUZZLE_BYTES:
        raise InputError(piece.fault or TOO_LONG)
    try:
        return parse_json(checked_text(piece.text, piece.line), piece.line)
    except LineError as error:
        # On its first line, the piece's own place says more.
        raise InputError(str(error)) if error.line == piece.line else error from None


def _failures(error: InputError, data: Any, source: str, place: str) -> Iterator[Entry]:
    fields = data if isinstance(data, dict) else {}
    if "rows" not in fields and isinstance(fields.get("data"), dict):
        from bsolve.formats.puzzles.blocks import collection_entries

        yield from collection_entries(fields["data"], source)
    else:
        name = fields.get("name")
        yield Entry(place, None, located(error, source, place), name if isinstance(name, str) else None)


def parse_json(text: str, first_line: int = 1) -> Any:
    """The value, provided that it can be written back unchanged: no repeated key, infinity or half character."""
    if text.count("[") + text.count("{") > MAX_JSON_DEPTH:
        _check_depth(text)
    try:
        value = _DECODER.decode(text.rstrip())
        if "\\ud" in text or "\\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip().partition("\n")[0].strip()
        cause = f"{error.msg.removesuffix(' at')} at {quoted(rest[:20])}" if rest else "it ends too soon"
        raise LineError(first_line + error.lineno - 1, f"not valid JSON: {cause[0].lower()}{cause[1:]}") from None
    except InputError:
        raise
    except UnicodeEncodeError:
        raise InputError("a \\u escape in the JSON is half of a surrogate pair, not a character") from None
    except ValueError:
        raise InputError("a number in the JSON has too many digits") from None
    return value


def _check_depth(text: str) -> None:
    brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', "", text)
    steps = map({"[": 1, "{": 1, "]": -1, "}": -1}.__getitem__, brackets)
    if MAX_JSON_DEPTH + 1 in accumulate(steps):
        raise InputError(f"the JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        repeated = next(key for key, _ in pairs if value.pop(key, pairs) is pairs)
        raise InputError(f"the key {quoted(repeated)} comes twice")
    return value


def _finite(text: str) -> float:
    number = float(text)
    return _not_a_number(text) if isinf(number) else number


def _not_a_number(text: str) -> NoReturn:
    raise InputError(f"{text[:20]} is not a number that JSON can hold; a hidden count is null")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_finite, parse_constant=_not_a_number)
