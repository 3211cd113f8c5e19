"""The techniques of levels 1 to 4, easiest first. To add one, write its class in a module listed here."""

from importlib import import_module

from bsolve.deduce.techniques.base import REGISTRY

_EASIEST_FIRST = [
    import_module(f"{__name__}.{module}").__name__
    for module in (
        *("counts", "sums", "pieces", "run_ends", "one_ship", "whole_lines", "one_length"),
        *("starving", "spoiling", "singles", "counting", "area", "ownership"),
    )
]
TECHNIQUES = sorted(REGISTRY, key=lambda technique: (technique.level, _EASIEST_FIRST.index(technique.__module__)))
