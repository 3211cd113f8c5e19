"""Cutting a stream of JSON into one piece a puzzle, without parsing it.

A parser stops at the first fault and holds the whole array. Cutting first keeps memory flat, and lets a bad line or
element cost only itself.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bsolve.formats.reading import TOO_DEEP, TOO_LONG, TOO_MANY_LINES
from bsolve.puzzle.limits import MAX_JSON_DEPTH, MAX_PUZZLE_BYTES, MAX_PUZZLE_LINES

BOM = b"\xef\xbb\xbf"
# Parsing refuses anything past MAX_JSON_DEPTH. Far past it, even finding the value's end is not worth the time.
_HOPELESS_DEPTH = 100 * MAX_JSON_DEPTH
_STRING = rb'"(?:[^"\\\n]++|\\.)*+"'
_FLAT = rb'(?:[^"\[\]{}]++|%s)' % _STRING
_UP_TO_BRACKET = rb"(?:%s|\[%s*+\]|\{%s*+\})*+" % (_FLAT, _FLAT, _FLAT)
_UP_TO_COMMA = rb'(?:%s|".*+|[^,\]\n])++' % _STRING
# A line that carries on with a value: not prose, and no object but a hint.
_CARRIES_ON = rb"""(?i)\s*(?:$|["'\[\]},:0-9-]|null|true|false|\w+\s*:|//|\{\s*(?:$|"(?:row|col|kind)"))"""

# Patterns are compiled on first use: a file of one-line puzzles needs none.
_compiled = cache(re.compile)


class Piece(NamedTuple):
    """The bytes of one value, or a `fault`. `position` counts from 1 in an array, and is 0 outside one."""

    line: int
    position: int
    data: bytes
    fault: str | None = None


def split_values(chunks: Iterable[bytes]) -> Iterator[Piece]:
    """`chunks` are lines, of which a long one comes in several parts."""
    splitter = _Splitter()
    for chunk in chunks:
        if splitter.idle and _is_one_object(chunk):
            yield Piece(splitter.line, 0, chunk)
            splitter.value_line = splitter.line
            splitter.line += 1
        elif splitter.skipping and chunk.endswith(b"\n") and b"{" not in chunk:
            splitter.line += 1
            splitter.at_line_start = True
        else:
            yield from splitter.feed(chunk)
    yield from splitter.finish()


def _is_one_object(chunk: bytes) -> bool:
    return (
        chunk.startswith(b"{")
        and chunk.endswith((b"}\n", b"}\r\n"))
        and chunk.count(b"{") == chunk.count(b"}")
        and b"}{" not in chunk
        and b"} {" not in chunk
    )


class _Splitter:
    def __init__(self) -> None:
        self.idle = True  # at the start of a line, outside any array or value
        self.line = 1
        self.at_line_start = True
        self._indent = 0
        self._position: int | None = None  # elements begun in the array that is open
        self._held = b""  # the end of a part of a line, which cannot be judged without the next part
        self._value = bytearray()
        self._open = bytearray()  # the value's unclosed brackets
        self.value_line = self._value_indent = 0
        self.skipping = False

    def feed(self, chunk: bytes, *, last: bool = False) -> Iterator[Piece]:
        ends_line = last or chunk.endswith(b"\n")
        if self.at_line_start:
            chunk = chunk.removeprefix(BOM)
            self._indent = len(chunk) - len(chunk.lstrip())
            if self._indent <= self._value_indent:
                yield from self._resume_at(chunk)
        chunk, self._held = self._held + chunk, b""
        at = 0
        while at < len(chunk) and not self.skipping:
            at = self._extend(chunk, at, ends_line) if self._open else self._begin(chunk, at, ends_line)
            if len(self._value) + len(self._held) > MAX_PUZZLE_BYTES:
                yield self._abandon(TOO_LONG)
            elif len(self._open) > _HOPELESS_DEPTH:
                yield self._abandon(TOO_DEEP)
            elif self._open and self.line - self.value_line > MAX_PUZZLE_LINES:
                yield self._abandon(TOO_MANY_LINES)
            elif self._value and not self._open:
                yield self._piece()
        self.line += ends_line
        self.at_line_start = ends_line
        self.idle = ends_line and not self._open and not self.skipping and self._position is None

    def finish(self) -> Iterator[Piece]:
        last_line = self.line - self.at_line_start
        yield from self.feed(b"", last=True)
        if self._value:
            yield self._piece()
        elif self._position is not None and not self.skipping:
            yield Piece(last_line, 0, b"", "the array has no closing ]: the file may have been cut short")

    def _resume_at(self, line: bytes) -> Iterator[Piece]:
        """Give up on a broken value if this line, which is no further indented than it, starts afresh."""
        if not (self._open or self.skipping):
            return
        opens_object = line.lstrip().startswith(b"{")
        if self.skipping:
            self.skipping = not opens_object
        elif not _compiled(_CARRIES_ON).match(line) and not self._value[-40:].rstrip().endswith(b'"meta":'):
            yield self._piece()

    def _begin(self, chunk: bytes, at: int, ends_line: bool) -> int:
        """Between values: step over punctuation, or start the next value."""
        at = _end_of(rb"[\s,]*+", chunk, at)
        char = chunk[at : at + 1]
        if not char:
            return at
        if self._position is None:
            if char == b"[" and self._opens_array(chunk, at):
                self._position = 0
                return at + 1
        elif char == b"]":
            self._position = None
            return at + 1
        self.value_line, self._value_indent = self.line, self._indent
        if char in b"[{":
            self._open += char
            end = at + 1
        else:
            end = len(chunk) if self._position is None else _end_of(_UP_TO_COMMA, chunk, at)
            if end == len(chunk) and not ends_line:
                self._held = chunk[at:]
                return end
        self._value += chunk[at:end]
        if self._position is not None:
            self._position += 1
        return end

    def _opens_array(self, chunk: bytes, at: int) -> bool:
        """Whether this `[` holds puzzles, and is not just one bad line."""
        if _compiled(rb"\[\s*+(?:\{|\]?\s*+$)").match(chunk, at):
            return True
        return not self.value_line and not _compiled(rb"\[%s*+\]|[^{]*+(?<!,\n)(?<!,\r\n)$" % _FLAT).match(chunk, at)

    def _extend(self, chunk: bytes, at: int, ends_line: bool) -> int:
        """Inside a value: take everything up to the next bracket that changes the depth, and that bracket."""
        stop = _end_of(_UP_TO_BRACKET, chunk, at)
        char, end = chunk[stop : stop + 1], stop + 1
        if char == b'"' and not ends_line:
            self._value += chunk[at:stop]
            self._held = chunk[stop:]
            return len(chunk)
        if char in (b"[", b"{"):
            self._open += char
        elif char in (b"]", b"}"):
            # Closing back to the matching bracket confines a missing or surplus one to this value.
            opener = self._open.rfind(b"[" if char == b"]" else b"{")
            if opener >= 0:
                del self._open[opener:]
            else:
                end = _end_of(rb"(?:\%s\s*+)++" % char, chunk, stop)
            if not self._open and self._position is None and not _compiled(rb"[\s,]*+(?:$|\{)").match(chunk, end):
                end = len(chunk)
        elif self._position is None:
            end = len(chunk)
        self._value += chunk[at:end]
        return end

    def _piece(self, fault: str | None = None) -> Piece:
        piece = Piece(self.value_line, self._position or 0, b"" if fault else bytes(self._value), fault)
        self._value.clear()
        self._open.clear()
        return piece

    def _abandon(self, fault: str) -> Piece:
        self.skipping, self._held = True, b""
        return self._piece(f"{fault}; the rest of its line is not read" if self._position else fault)


def _end_of(pattern: bytes, chunk: bytes, at: int) -> int:
    match = _compiled(pattern).match(chunk, at)
    return match.end() if match else at
