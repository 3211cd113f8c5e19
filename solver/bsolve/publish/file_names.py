"""File names for a batch of pictures, from a pattern such as `day-{n}.pdf`."""

import re
import unicodedata

from bsolve.puzzle.errors import InputError

_FIELD = re.compile(r"\{(?:(?P<name>name)|n(?::0?(?P<digits>[1-9])d?)?|(?P<unknown>[^{}/\\]*))\}")
_LONGEST_NAME_BYTES = 120
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)")


def file_name(pattern: str, number: int, name: str | None) -> str:
    """`{n}` is the number, `{n:03}` pads it with zeros, and `{name}` is the name, or the number for want of one."""

    def value(field: re.Match[str]) -> str:
        if field["unknown"] is not None:
            raise InputError(f"{field[0]} is not known in a file name: use {{n}}, {{n:03}} or {{name}}")
        return (field["name"] and _safe(name or "")) or str(number).zfill(int(field["digits"] or 0))

    return _FIELD.sub(value, pattern)


def _safe(name: str) -> str:
    """One harmless part of a path, on any system."""
    words = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFC", name))
    words = words.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip("-.")
    return f"_{words}" if _WINDOWS_DEVICE.match(words) else words
