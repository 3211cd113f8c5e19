"""Solve, prove, explain, generate and print Solitaire Battleship puzzles."""

import lazy_loader

# As in pyproject.toml. Reading the package's metadata would slow every start.
__version__ = "0.2.0"

# The names in __init__.pyi load on first use: start-up is most of a short command, and OR-Tools is slow to import.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
