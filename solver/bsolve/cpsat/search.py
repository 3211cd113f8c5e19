"""Running the model in stages: lean first, and heavier only when a fixed amount of work has not been enough."""

from collections.abc import Callable
from dataclasses import dataclass

from bsolve.cpsat.engine import LEAN, Outcome, Settings, Values
from bsolve.cpsat.model import BoardModel
from bsolve.puzzle.placement import Placement


@dataclass(frozen=True, slots=True)
class Stage:
    """`budget` is in CP-SAT's deterministic time, so the same puzzle takes the same path on any machine."""

    settings: Settings
    budget: float | None
    fixed_order: bool = False


STAGES = (
    Stage(LEAN, 0.03),
    Stage(LEAN | {"linearization_level": 2}, 0.5),
    Stage(LEAN, 3),
    Stage({"linearization_level": 2}, 3),
    Stage(LEAN, None),
)


def in_stages(board: BoardModel, attempt: Callable[[Stage], bool]) -> None:
    """Calls `attempt` with each stage until it returns true or time runs out."""
    for stage in STAGES:
        if attempt(stage) or not board.deadline.remaining:
            return


def find_grids(board: BoardModel, limit: int) -> tuple[dict[int, list[Placement]], bool]:
    """Up to `limit` solutions, as ship cells with their ships, and whether there are proved to be no others."""
    found: dict[int, list[Placement]] = {}
    excluded: set[int] = set()
    exhausted = repeated = False

    def keep(value: Values) -> bool:
        nonlocal repeated
        cells = board.ship_cells(value)
        repeated = cells in found
        found[cells] = board.ships(value, cells)
        return len(found) < limit and not repeated

    def attempt(stage: Stage) -> bool:
        nonlocal exhausted, repeated
        # Where ships may touch, one grid can be cut into ships in very many ways: exclude it, and start again.
        repeated = True
        while repeated:
            repeated = False
            for cells in found.keys() - excluded:
                board.model.any_of(board.differs(cells))
                excluded.add(cells)
            exhausted = run_stage(board, stage, keep).exhausted
        return exhausted or len(found) == limit

    in_stages(board, attempt)
    return found, exhausted


def run_stage(board: BoardModel, stage: Stage, on_solution: Callable[[Values], bool] | None = None) -> Outcome:
    return board.model.run(
        board.deadline, stage.settings, budget=stage.budget, fixed_order=stage.fixed_order, on_solution=on_solution
    )


def optimise(board: BoardModel) -> Outcome:
    """One solution, or the best if the model has an objective, or a core if it has assumptions that cannot hold."""
    outcomes: list[Outcome] = []

    def attempt(stage: Stage) -> bool:
        outcomes.append(run_stage(board, stage))
        return outcomes[-1].exhausted

    in_stages(board, attempt)
    return outcomes[-1]
