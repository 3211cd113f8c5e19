from bsolve.puzzle.terms import Status as Status
from bsolve.search.count import SolutionCount as SolutionCount
from bsolve.search.solving import Solution as Solution
from bsolve.search.solving import Uniqueness as Uniqueness
