from bsolve.search.solving import check_unique as check_unique
from bsolve.search.solving import solve as solve
