"""Values as callers and files give them: whole numbers, keys and lists."""

import json
from collections.abc import Collection, Mapping
from typing import Any, NoReturn, SupportsIndex

from bsolve.puzzle.errors import InputError

_OTHER_WORDS = {
    "columns": "cols",
    "column": "col",
    "ships": "fleet",
    "boats": "fleet",
    "title": "name",
    "type": "kind",
    "givens": "hints",
    "mines": "minesweeper",
    "digital": "weights",
    "retrograde": "outlines",
    "circle": "single",
    "submarine": "single",
}
_MOST_KEYS_NAMED = 8


class FrozenList[Item](list[Item]):
    """A list that cannot be changed, so that what was checked stays checked."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a puzzle is frozen: use puzzle.model_copy(update={...}) to get a changed one")

    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (self.copy(),)


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's, and 3.0 as 3: data frames write that in a column that has a null."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def whole(number: SupportsIndex, what: str, least: int | None = 0) -> int:
    """A caller's number as an `int`. `what` names it in the error."""
    value = plain(number)
    if type(value) is not int or (least is not None and value < least):
        bound = "" if least is None else f", {least} or more"
        raise InputError(f"{what} must be a whole number{bound}, not {quoted(value)}")
    return value


def folded(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def known_keys(data: Mapping[Any, Any], known: Collection[str], where: str = "") -> dict[str, Any]:
    """`data` with its keys in lower case. A key that is unknown, or then comes twice, is an error."""
    if unknown := [key for key in data if folded(key) not in known]:
        raise InputError(_unknown_keys(unknown, known, where))
    tidy = {}
    for key, value in data.items():
        if (name := folded(key)) in tidy:
            raise InputError(f"the key {quoted(name)} comes twice{where}")
        tidy[name] = value
    return tidy


def _unknown_keys(keys: list[Any], known: Collection[str], where: str) -> str:
    if len(keys) == 1:
        return f"unknown key {quoted(keys[0])}{where}: {suggestion(folded(keys[0]), known)}"
    named = [
        f'{quoted(key)} (for "{meant}"?)' if (meant := _nearest(folded(key), known)) else quoted(key)
        for key in keys[:_MOST_KEYS_NAMED]
    ]
    more = f" and {len(keys) - len(named):,} more" if len(keys) > len(named) else ""
    return f"unknown keys {', '.join(named)}{more}{where}: the keys are {', '.join(known)}"


def suggestion(word: object, known: Collection[str]) -> str:
    """The nearest known word as a question, or else the list of them."""
    return f'did you mean "{meant}"?' if (meant := _nearest(word, known)) else f"use one of {', '.join(known)}"


def _nearest(word: object, known: Collection[str]) -> str | None:
    from difflib import get_close_matches

    typed = str(word)[:40]
    if _OTHER_WORDS.get(typed) in known:
        return _OTHER_WORDS[typed]
    return next(iter(get_close_matches(typed, known, n=1, cutoff=0.7)), None)


def escape_unprintable(json_text: str) -> str:
    """The same JSON without the controls that it allows raw, such as U+009B, which starts a terminal sequence."""
    if json_text.isprintable():
        return json_text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in json_text)


def quoted(value: object) -> str:
    """A user's value for a message: spelled as JSON, short, and free of control characters."""
    if isinstance(value, Mapping | list):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value[:60] if isinstance(value, str) else value, ensure_ascii=False, default=repr)
    return escape_unprintable(text if len(text) <= 50 else f"{text[:47]}...")
