"""What a puzzle is called in front of a player."""

from bsolve.puzzle.schema import Puzzle


def chosen_name(puzzle: Puzzle) -> str:
    """Empty if nobody chose one. The generator's names, from a seed and an index, mean nothing to a player."""
    name, meta = (puzzle.name or "").strip(), puzzle.meta or {}
    return "" if name.endswith(f"-{meta.get('seed')}-{meta.get('index')}") else name
