"""Every word in a book or a picture, by way of a gettext catalogue. The source is in English.

`scripts/update_languages.py` gathers the literals given to `message`, `say` and `say_counted` into the catalogues.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING

from bsolve.files import PathName
from bsolve.formats.reading import read_file
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_CATALOGUE_BYTES

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUES = Path(__file__).with_name("languages")
TEMPLATE = CATALOGUES / "en.po"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_plural_rule = cache(c2py)


@dataclass(frozen=True, slots=True)
class Language:
    """`translations` has each message's plural forms. `separators` part a number's thousands and its decimals."""

    code: str = "en"
    translations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    plural_rule: str = "n != 1"
    separators: tuple[str, str] = (",", ".")
    warning: str | None = None

    @property
    def characters(self) -> str:
        """All that a font needs to print it."""
        return "".join(form for forms in self.translations.values() for form in forms) + "".join(self.separators)

    def say(self, text: str, /, **values: object) -> str:
        return _filled(self.translations.get(text, (text,))[0], values)

    def say_counted(self, one: str, several: str, count: int, /, **values: object) -> str:
        """The form that suits `count`, which also fills `{count}`."""
        text = one if count == 1 else several
        if forms := self.translations.get(one):
            text = forms[min(_plural_rule(self.plural_rule)(count), len(forms) - 1)]
        return _filled(text, {"count": self.number(count), **values})

    def number(self, value: float) -> str:
        return f"{value:,}".translate(dict(zip(b",.", self.separators, strict=True)))


def message(text: str) -> str:
    """Marks a text for the catalogues, where it is to be said later."""
    return text


ENGLISH = Language()
# Translators: the puzzle's name, and a book's title if it is given none.
PUZZLE_NAME = message("Solitaire Battleship")


def language_of(choice: PathName | Language) -> Language:
    """From the code of a catalogue that comes with bsolve, or from the path of any other."""
    if isinstance(choice, Language):
        return choice
    codes = sorted(path.stem for path in CATALOGUES.glob("*.po"))
    if (code := str(choice).lower()) in codes:
        return ENGLISH if code == ENGLISH.code else _shipped(code)
    if Path(choice).suffix.lower() != ".po":
        raise InputError(
            f"{str(choice)!r} is not a language: choose from {', '.join(codes)}, "
            f"or give a .po file, translated from a copy of {TEMPLATE}"
        )
    return _read(Path(choice))


@cache
def _shipped(code: str) -> Language:
    return _read(CATALOGUES / f"{code}.po")


def _read(path: Path) -> Language:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    catalogue, translations = _parsed(path), {}
    wanted = [_forms(entry.id) for entry in _parsed(TEMPLATE) if entry.id]
    for english in wanted:
        entry = catalogue.get(english[0])
        if entry and not entry.fuzzy and all(forms := _forms(entry.string or "")):
            _check_placeholders(english[-1], forms, f"{path}, line {entry.lineno}")
            translations[english[0]] = forms
    locale, left = catalogue.locale, len(wanted) - len(translations)
    separators = (get_group_symbol(locale), get_decimal_symbol(locale)) if locale else ENGLISH.separators
    code = (catalogue.locale_identifier or "und").replace("_", "-")
    warning = f"{path} leaves {left} of its {len(wanted)} messages in English" if left else None
    return Language(code, translations, catalogue.plural_expr, separators, warning)


def _parsed(path: Path) -> Catalog:
    from babel.messages.pofile import PoFileError, read_po

    text = read_file(str(path), MAX_CATALOGUE_BYTES)
    try:
        catalogue = read_po(text.split("\n"), abort_invalid=True)
        _plural_rule(catalogue.plural_expr)(1)
    except (PoFileError, ValueError, LookupError, ArithmeticError) as error:
        raise InputError(f"{path} is not a gettext catalogue: {error}") from None
    return catalogue


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _check_placeholders(english: str, forms: tuple[str, ...], place: str) -> None:
    """One plural form may spell its number out, but a translation that loses a page number would mislead."""
    wanted, found = set(_PLACEHOLDER.findall(english)), set(_PLACEHOLDER.findall(" ".join(forms)))
    for name in sorted(wanted ^ found):
        raise InputError(
            f"{place}: the translation of {english!r} must {'' if name in wanted else 'not '}hold {{{name}}}"
        )


def _filled(text: str, values: Mapping[str, object]) -> str:
    return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), text)
