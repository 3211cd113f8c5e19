"""Boards and results as text for a terminal. Colour only repeats what the characters already show."""

import re
from textwrap import wrap
from typing import NamedTuple, Self

from bsolve.puzzle.terms import HintKind

# In the order of HintKind: water, ship, single, middle, top, bottom, left, right, and the corners.
_SYMBOLS = dict(zip(HintKind, "·□●■▲▼◀▶◢◣◥◤", strict=True))
_ASCII_SYMBOLS = dict(zip(HintKind, r".XO#^v<>/\LJ", strict=True))
_STYLES = {"bold": "1", "faint": "2", "good": "32", "bad": "31", "doubt": "33", "water": "34", "hint": "1;36"}
_STYLES["marked"] = "1;30;43"
# Controls, line and paragraph separators, the marks that reorder text, and bytes that were not text.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NARROWEST_TEXT = 40


class Look(NamedTuple):
    """What the output can show. Without `columns`, a sentence stays on one line."""

    color: bool = False
    unicode: bool = True
    columns: int | None = None

    @classmethod
    def for_encoding(cls, encoding: str, *, color: bool, columns: int | None = None) -> Self:
        return cls(color, b"?" not in "".join(_SYMBOLS.values()).encode(encoding, "replace"), columns)

    @property
    def symbols(self) -> dict[HintKind, str]:
        return _SYMBOLS if self.unicode else _ASCII_SYMBOLS

    def paint(self, text: str, style: str) -> str:
        """`style` is bold, faint, good, bad, doubt, water, hint or marked."""
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.color else text

    def paragraph(self, text: str, lead: str = "") -> str:
        """`lead`, then `text` wrapped to the width and hanging under its own start."""
        if self.columns is None:
            return lead + text
        lines = wrap(text, max(_NARROWEST_TEXT, self.columns - len(lead)), break_on_hyphens=False)
        return lead + f"\n{' ' * len(lead)}".join(lines)


PLAIN = Look()


def inert(text: str) -> str:
    """Someone else's text on one line, with whatever a terminal would obey spelt out, as in `\\x1b`."""
    return text if text.isprintable() else _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def titled(title: str | None, line: str) -> str:
    return f"{inert(title)}: {line}" if title else line
