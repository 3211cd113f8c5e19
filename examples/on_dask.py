"""Generating and grading on a Dask cluster. For several machines, give `Client` the address of their scheduler."""

from distributed import Client

import bsolve

if __name__ == "__main__":
    with Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        executor = client.get_executor()
        puzzles = list(bsolve.generate_many(10, difficulty="hard", seed=1, executor=executor))
        for puzzle, grading in zip(puzzles, bsolve.run_batch(bsolve.grade, puzzles, executor=executor), strict=True):
            if isinstance(grading, bsolve.Failure):
                raise grading.error
            print(puzzle.name, grading.score)
