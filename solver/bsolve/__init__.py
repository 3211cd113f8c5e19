"""Solve, prove, explain, generate and print Solitaire Battleship puzzles."""

from importlib import import_module

# Names load on first use: start-up is most of a short command, and OR-Tools is slow to import.
_MODULES = {
    "board.counter": "count_ships BentShip",
    "board.rules": "Problem",
    "board.validator": "validate Validation",
    "cpsat.embed": "add_board EmbeddedBoard",
    "deduce.step": "Step",
    "formats.api": "load load_all load_board loads dumps",
    "publish.book.design": "BookDesign",
    "publish.book.order": "NewPuzzles",
    "publish.book.proving": "NotProved",
    "publish.book.writer": "write_book Book BookEntry",
    "publish.play": "play_page",
    "publish.render": "render Picture",
    "puzzle.errors": "BsolveError Disagreement InputError OutOfTime",
    "puzzle.placement": "Placement",
    "puzzle.schema": "Hint Puzzle",
    "puzzle.terms": "Direction Grade HintKind Spacing",
    "tasks.batch": "run_batch Failure",
    "tasks.count": "count_solutions",
    "tasks.diagnose": "diagnose",
    "tasks.diagnose.results": "Clue Diagnosis Repair Spare",
    "tasks.explain": "explain",
    "tasks.forced": "forced_cells",
    "tasks.generate": "generate generate_many",
    "tasks.grade": "grade",
    "tasks.hint": "hint",
    "tasks.place": "random_layout random_layouts",
    "tasks.reasoning": "Advice Explanation Grading",
    "tasks.reduce": "reduce_packing read_packing solve_packing Packing",
    "tasks.results": "ForcedCells Layout Solution SolutionCount Status Uniqueness",
    "tasks.solve": "check_unique solve",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'bsolve' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"bsolve.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
