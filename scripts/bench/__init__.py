"""The sections of benchmark.py."""

import sys
from pathlib import Path

# The tests' corpus reader, oracle and rotations serve here too.
sys.path.insert(0, str(Path(__file__).parent.parent.parent / "tests"))
