"""The typeface, Lato: which text it can print, how wide that is, and where lines break."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from bsolve.publish.drawing.scene import BLACK, Anchor, Figure, Text
from bsolve.puzzle.errors import InputError

CAP_HEIGHT = 0.72
LEADING = 1.35
# Lato draws a soft hyphen wherever it stands, and has no glyph of its own for a non-breaking one.
_HYPHENS = str.maketrans({"\N{SOFT HYPHEN}": "", "\N{NON-BREAKING HYPHEN}": "-"})
_WORD = re.compile(r"[\S\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")


@cache
def font(bold: bool) -> TTFont:
    name = "Lato-Bold" if bold else "Lato-Regular"
    loaded = TTFont(f"bsolve-{name}", BytesIO(files(__package__).joinpath("lato", f"{name}.ttf").read_bytes()))
    registerFont(loaded)
    return loaded


def printable(text: str, what: str, *, any_font: bool = False) -> str:
    """`text` with its accents composed. `any_font` is for SVG, whose viewer finds the characters that Lato lacks."""
    text = unicodedata.normalize("NFC", text).translate(_HYPHENS)
    glyphs = font(False).face.charToGlyph
    for character in text:
        is_text = unicodedata.category(character) not in ("Cc", "Cs", "Cn")
        if not (character.isspace() or (is_text and (any_font or ord(character) in glyphs))):
            label = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            raise InputError(f"{what} holds {character!r} ({label}), which the font cannot print")
    return text


def one_line(text: str, what: str, *, any_font: bool = False) -> str:
    return " ".join(printable(text, what, any_font=any_font).split())


def text_width(text: str, size: float, bold: bool = False) -> float:
    widths = font(bold).face.charWidths
    # A character from some other font is taken to be as wide as a Chinese one.
    return sum(widths.get(ord(character), 1000) for character in text) * size / 1000


def centred(text: str, x: float, y: float, size: float, ink: float, *, bold: bool = False) -> Text:
    return Text(text, x, y + size * CAP_HEIGHT / 2, size, bold, "middle", ink)


def text_lines(
    text: str, width: float, size: float, *, bold: bool = False, anchor: Anchor = "start", ink: float = BLACK
) -> list[Figure]:
    """A paragraph as one figure for each line, so that a page can end anywhere in it."""
    x = {"start": 0, "middle": width / 2, "end": width}[anchor]
    lines = _wrapped(text, width, size, bold)
    return [Figure(width, size * LEADING, [Text(line, x, size, size, bold, anchor, ink)]) for line in lines]


def _wrapped(text: str, room: float, size: float, bold: bool = False) -> list[str]:
    """The lines of one paragraph. A word is broken only if it is longer than a line."""
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
            continue
        while word:
            end = max(1, _fitting(word, room, size, bold))
            lines.append(word[:end])
            word = word[end:]
    return lines


def shortened(text: str, room: float, size: float) -> str:
    """One line, which ends in an ellipsis if it had to be cut."""
    text = " ".join(text.split())
    if text_width(text, size) <= room:
        return text
    return text[: _fitting(text, room - text_width("…", size), size, False)].rstrip() + "…"


def _fitting(text: str, room: float, size: float, bold: bool) -> int:
    for index, character in enumerate(text):
        room -= text_width(character, size, bold)
        if room < 0:
            return index
    return len(text)
