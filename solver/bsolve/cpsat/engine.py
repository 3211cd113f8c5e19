"""The only module that touches CP-SAT's internal binding, which loads four times as quickly as `cp_model`.

A literal is a variable's index, and `~literal` is its negation.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any

from ortools.sat.python import cp_model_helper as binding

from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import Disagreement, OutOfTime

type Values = Callable[[int], int]
type Settings = dict[str, Any]

LEAN: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 0,
    "use_sat_inprocessing": False,
}
_BOOLEAN = binding.IntegerVariableProto()
_BOOLEAN.domain.extend((0, 1))
_ENUMS = {
    "FIXED_SEARCH": binding.SatParameters.SearchBranching.FIXED_SEARCH,
    "NO_BINARY_MINIMIZATION": binding.SatParameters.BinaryMinizationAlgorithm.NO_BINARY_MINIMIZATION,
}
# Ctrl-C waits for a solve on the calling thread, so only a solve this small runs there, saving a thread's start.
_BRIEF_BUDGET = 0.03
_BRIEF_VARIABLES = 3000
_POLL_SECONDS = 0.01
_WORD_BITS = 62


@dataclass(frozen=True, slots=True)
class Outcome:
    """`exhausted` is a proof that the search has seen every solution, or the best one if there is an objective."""

    exhausted: bool
    values: list[int] | None


class Model:
    """A CP-SAT model that is filled in bulk. It may wrap the proto of a caller's `CpModel`."""

    def __init__(self, proto: Any = None) -> None:
        self.proto = binding.CpModelProto() if proto is None else proto
        self._variables = self.proto.variables
        self._add = self.proto.constraints.add

    def copy(self) -> Model:
        twin = binding.CpModelProto()
        twin.copy_from(self.proto)
        return Model(twin)

    def booleans(self, number: int) -> range:
        first = len(self._variables)
        self._variables.extend([_BOOLEAN] * number)
        return range(first, first + number)

    def integer(self, least: int, most: int) -> int:
        self._variables.add().domain.extend((least, most))
        return len(self._variables) - 1

    def copy_of(self, literal: int | bool) -> int:
        """A new Boolean that equals the literal, or the constant."""
        if isinstance(literal, bool):
            return self.integer(literal, literal)
        [copy] = self.booleans(1)
        self.exactly_one([literal, ~copy])
        return copy

    def exactly_one(self, literals: Iterable[int]) -> None:
        self._add().exactly_one.literals.extend(literals)

    def at_most_one(self, literals: Iterable[int]) -> None:
        self._add().at_most_one.literals.extend(literals)

    def any_of(self, literals: Iterable[int]) -> None:
        self._add().bool_or.literals.extend(literals)

    def all_of(self, literals: Iterable[int], only_if: Sequence[int] = ()) -> None:
        constraint = self._add()
        constraint.bool_and.literals.extend(literals)
        if only_if:
            constraint.enforcement_literal.extend(only_if)

    def sum_between(
        self,
        variables: Sequence[int],
        least: int,
        most: int,
        weights: Sequence[int] | None = None,
        only_if: Sequence[int] = (),
    ) -> None:
        constraint = self._add()
        linear = constraint.linear
        linear.vars.extend(variables)
        linear.coeffs.extend(weights or [1] * len(variables))
        linear.domain.extend((least, most))
        if only_if:
            constraint.enforcement_literal.extend(only_if)

    def minimize(self, variables: Sequence[int]) -> None:
        self.proto.clear_objective()
        self.proto.objective.vars.extend(variables)
        self.proto.objective.coeffs.extend([1] * len(variables))

    def branch_on(self, variables: Iterable[int]) -> None:
        """The order of a fixed search: each variable in turn, true first."""
        strategy = self.proto.search_strategy.add()
        strategy.variables.extend(variables)
        strategy.domain_reduction_strategy = binding.DecisionStrategyProto.SELECT_MAX_VALUE

    def reader(self, variables: Mapping[int, int]) -> Callable[[Listener], int]:
        """Reads Booleans, keyed by bit number, as one int. Whole words at a time are many times as quick as each."""
        words: dict[int, dict[int, Any]] = defaultdict(dict)
        for index, variable in variables.items():
            words[index - index % _WORD_BITS][1 << index % _WORD_BITS] = binding.IntVar(self.proto, variable)
        sums = [(shift, binding.LinearExpr.weighted_sum([*word.values()], [*word])) for shift, word in words.items()]
        return lambda solution: sum([solution.Value(word) << shift for shift, word in sums])

    def run(
        self,
        deadline: Deadline,
        settings: Settings = LEAN,
        *,
        budget: float | None = None,
        on_solution: Callable[[Listener], bool] | None = None,
    ) -> Outcome:
        """Searches until the deadline, or for `budget` units of deterministic time.

        With `on_solution` it enumerates, for as long as that returns true.
        """
        parameters = binding.SatParameters()
        # More workers lose solutions while enumerating, and do not repeat.
        parameters.num_workers = 1
        # CP-SAT's own handler makes Ctrl-C look like a time-out, and outlives the solve.
        parameters.catch_sigint_signal = False
        parameters.max_time_in_seconds = deadline.remaining
        parameters.max_deterministic_time = deadline.work if budget is None else min(budget, deadline.work)
        apply_settings(parameters, settings)
        wrapper: Any = binding.SolveWrapper()
        listener = None
        if on_solution:
            parameters.enumerate_all_solutions = True
            listener = Listener(on_solution)
            wrapper.add_solution_callback(listener)
        wrapper.set_parameters(parameters)
        brief = budget is not None and budget <= _BRIEF_BUDGET and len(self._variables) <= _BRIEF_VARIABLES
        # The response must have a name: its repeated fields do not keep it alive (google/or-tools#5140).
        if brief and deadline.stop is None:
            response = wrapper.solve(self.proto)
        else:
            response = _solve_interruptibly(wrapper, self.proto, listener, deadline)
        deadline.spend(response.deterministic_time, len(self._variables))
        status = response.status.name
        if status == "MODEL_INVALID":
            raise Disagreement(f"CP-SAT refused the model: {response.solution_info}")
        if listener:
            return Outcome(status in ("OPTIMAL", "INFEASIBLE") and not listener.stopped, None)
        values = list(response.solution) if status in ("OPTIMAL", "FEASIBLE") else None
        return Outcome(status in ("OPTIMAL", "INFEASIBLE"), values)


def apply_settings(parameters: Any, settings: Settings) -> None:
    for name, value in settings.items():
        setattr(parameters, name, _ENUMS.get(value, value))


class Listener(binding.SolutionCallback):
    """Passes itself to `on_solution`, which reads the solution from it."""

    def __init__(self, on_solution: Callable[[Listener], bool]) -> None:
        super().__init__()
        self.on_solution = on_solution
        self.stopped = False

    def OnSolutionCallback(self) -> None:
        if not self.stopped and not self.on_solution(self):
            self.stopped = True
            self.StopSearch()


def _solve_interruptibly(wrapper: Any, proto: Any, listener: Listener | None, deadline: Deadline) -> Any:
    """CP-SAT heeds no limit while it loads a large model. It is then left to end by itself, with nobody listening."""
    ended = Event()
    outcome: list[Any] = []

    def solve() -> None:
        try:
            outcome.append(wrapper.solve(proto))
        except BaseException as error:
            outcome.append(error)
        ended.set()

    (thread := Thread(target=solve)).start()
    try:
        while deadline.remaining and not ended.wait(_POLL_SECONDS):
            pass
    finally:
        wrapper.stop_search()
        if not ended.wait(3 * _POLL_SECONDS) and listener:
            listener.stopped = True
    if not ended.is_set():
        raise OutOfTime(deadline.message)
    thread.join()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]
