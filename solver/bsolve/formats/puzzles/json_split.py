"""Cutting a stream of JSON into one piece a puzzle.

The standard decoder finds where a sound value ends. After a damaged one, reading goes on at whatever next looks like a
puzzle, so that a bad line or element costs only itself. A streaming parser would stop for good at the first fault.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from bsolve.puzzle.limits import MAX_JSON_DEPTH, MAX_PUZZLE_BYTES

# Patterns are compiled on first use: a file of sound lines needs few.
_compiled = cache(re.compile)
_ARRAY_START = r"\[[ \t]*+(?:[{\n]|\][ \t]*+\n)"
# At the very start, any bracket opens an array unless its line is some other list.
_FIRST_ARRAY_START = rf"""{_ARRAY_START}|\[(?!(?:"[^"\n]*+"|[^"\[\]{{\n])*+(?:\]|(?<!,)\n))"""
_ARRAY_END = r"\][ \t]*+[\n\[]"
_CUT_TOKEN = r'(?:"(?:[^"\\\n]++|\\.)*+\\?|[\w.+\\-]*+[ \t,]*+)\Z'
# An object that is not a clue, once enough of it has come to tell.
_PUZZLE = r"""(?=\{(?!\s*+["']?(?:\w*+\Z|(?i:row|col|kind|cells|count)\b)))"""
_FRESH_LINE = rf"\n(?:[ \t\ufeff]*+{_PUZZLE}|(?=[^\W\d]\w*+[^:])(?!null|true|false))"
_raw_decode = json.JSONDecoder().raw_decode


class Piece(NamedTuple):
    """The text of one value, or a `fault`. `position` counts from 1 in an array, and is 0 outside one."""

    line: int
    position: int
    text: str
    fault: str | None = None


def split_values(chunks: Iterable[str]) -> Iterator[Piece]:
    text, line, position = "", 1, 0
    has_begun = in_array = is_skipping = False
    for chunk in chain(chunks, ["\n", None]):
        if chunk and not (text or in_array or is_skipping) and _is_one_object(chunk):
            yield Piece(line, 0, chunk)
            line, has_begun = line + 1, True
            continue
        text, at = text + (chunk or ""), 0
        while at < len(text):
            bracket = _ARRAY_END if in_array else _ARRAY_START if has_begun else _FIRST_ARRAY_START
            if not is_skipping and (gap := _compiled(r"[\s,\ufeff]++").match(text, at)):
                end = gap.end()
            elif not is_skipping and text[at] in "[]" and _compiled(bracket).match(text, at):
                end, position, in_array, has_begun = at + 1, 0, not in_array, True
            else:
                found = _resumption(text, at, in_array) if is_skipping else _value_end(text, at, in_array, not chunk)
                end = found or len(text)
                if not found and chunk and end - at <= MAX_PUZZLE_BYTES:
                    break
                if not is_skipping:
                    position += in_array
                    yield Piece(line, position, text[at:end])
                has_begun, is_skipping = True, not found
            line, at = line + text.count("\n", at, end), end
        text = text[at:]
    if in_array and not is_skipping:
        yield Piece(line - 1, 0, "", "the array has no closing ]: the file may have been cut short")


def _is_one_object(chunk: str) -> bool:
    """A usual line of JSON Lines, which need not be decoded here as well as by its reader."""
    is_line = chunk.startswith("{") and chunk.find("\n") == len(chunk) - 1 and chunk.endswith("}\n")
    return is_line and chunk.count("{") == chunk.count("}") and not _compiled(r'\}[\s,]*+\{(?!\s*+"row")').search(chunk)


def _value_end(text: str, at: int, in_array: bool, is_whole: bool) -> int | None:
    """None if it takes more text to tell."""
    try:
        stop: int = _raw_decode(text, at)[1]
        if _compiled(r"[ \t]*+[\n,\]{]" if in_array else r"[ \t,]*+[\n{]").match(text, stop):
            return stop
    except json.JSONDecodeError as error:
        stop = error.pos
    except ValueError:
        stop = at
    except RecursionError:
        return None
    if not is_whole and _compiled(_CUT_TOKEN).match(text, stop):
        return None
    # Trying again inside each of thousands of open brackets would take quadratic time.
    is_deep = text.count("{", at, stop) - text.count("}", at, stop) > MAX_JSON_DEPTH
    return _resumption(text, stop if is_deep else at, in_array)


def _resumption(text: str, at: int, in_array: bool) -> int | None:
    """Where reading goes on after the damage that starts here."""
    line = "" if in_array else text[at : text.find("\n", at) + 1]
    if line and line.count("{") <= line.count("}"):
        return at + len(line)
    fresh = _compiled(rf"{_FRESH_LINE}|,\s*+{_PUZZLE}" if in_array else _FRESH_LINE).search(text, at + 1)
    return fresh.start() if fresh else None
