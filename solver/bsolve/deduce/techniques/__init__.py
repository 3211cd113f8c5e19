"""The techniques of levels 1 to 4, easiest first. To add one, write its class in the module of its level."""

from bsolve.deduce.techniques import counts, one_length, one_ship, run_ends, singles, starving, whole_lines
from bsolve.deduce.techniques.base import REGISTRY

_EASIEST_FIRST = [
    module.__name__ for module in (counts, run_ends, one_ship, one_length, whole_lines, starving, singles)
]
TECHNIQUES = sorted(REGISTRY, key=lambda technique: _EASIEST_FIRST.index(technique.__module__))
