"""Solving and proving."""

from functools import cache, partial
from itertools import product
from random import Random
from statistics import mean

import bsolve
from bench.timing import heading, require, row, spread, timed, turned
from corpus import SHARED
from making import counts_only, with_hints

LIMIT = 10
# puzzlekit's mean on `janko`, on the core where Boats was timed. Targets in milliseconds are scaled by it.
YARDSTICK_SECONDS = 0.074


@cache
def puzzlekit_run(name, seed):
    """Seconds for each puzzle, and the number of time-outs. It uses its defaults, which take every core."""
    import puzzlekit

    def solve(text):
        return puzzlekit.solve(text, "battleship", solver_options={"time_limit_sec": LIMIT}).solution_data

    puzzles = [puzzle for puzzle, _ in turned(name, seed)]
    texts = [bsolve.dumps(puzzle, "puzzlekit") for puzzle in puzzles]
    solve(bsolve.dumps(bsolve.generate(seed=0), "puzzlekit"))
    results, seconds = timed(solve, texts)
    time_outs = 0
    for puzzle, result in zip(puzzles, results, strict=True):
        if result["status"] in ("Optimal", "Feasible"):
            grid = ["".join("." if cell in "-x" else "X" for cell in line) for line in result["solution_grid"].matrix]
            require(bsolve.validate(grid, puzzle=puzzle).valid, "puzzlekit's grid")
        else:
            time_outs += 1
    return seconds, time_outs


def machine_scale(seed):
    return mean(puzzlekit_run("janko", seed)[0]) / YARDSTICK_SECONDS


def checked_run(job, cases):
    """Our seconds for each puzzle, and the number of time-outs."""
    job(bsolve.generate(seed=0), deduce=False)
    results, seconds = timed(partial(job, time_limit=LIMIT), [puzzle for puzzle, _ in cases])
    for (puzzle, answer), result in zip(cases, results, strict=True):
        if result.status != "undecided":
            grids = [result.grid] if job is bsolve.solve else result.solutions
            require(result.status == answer["status"].replace("solvable", "solved"), answer)
            require(all(bsolve.validate(grid, puzzle=puzzle).valid for grid in grids), answer)
    return seconds, sum(result.status == "undecided" for result in results)


def beside_puzzlekit(seed):
    heading("Set", "Program and job", "Total s", "Median ms", "95% ms", "Longest ms", "Time-outs", "Ratio", "Target")
    for name, job, target in (("csplib", "unique", 50), ("janko", "unique", 150), ("minizinc", "solve", 80)):
        ours, our_outs = checked_run(bsolve.solve if job == "solve" else bsolve.check_unique, turned(name, seed))
        theirs, their_outs = puzzlekit_run(name, seed)
        ratio = f"{sum(theirs) / sum(ours):.0f}x"
        row(f"{name} ({len(ours)})", f"bsolve, {job}", f"{sum(ours):.2f}", *spread(ours), our_outs, ratio, f"{target}x")
        row("", "puzzlekit, solve", f"{sum(theirs):.1f}", *spread(theirs), their_outs, "", "")


def sizes(seed):
    heading("Prove unique, or not", "Puzzles", "Median ms", "95% ms", "Longest ms", "Time-outs")
    sets = {name: turned(name, seed) for name in ("small", "large", "tight") if SHARED.is_dir()}
    for size, fleet, grade in (
        (10, None, "extreme"),
        (10, "hasbro", "hard"),
        (15, None, "expert"),
        (30, None, "hard"),
        (50, None, "medium"),
    ):
        puzzles = bsolve.generate_many(10, size, fleet, difficulty=grade, seed=seed, certify=False)
        sets[f"new {size}x{size}, {fleet or 'usual'} fleet, {grade}"] = [(p, {"status": "unique"}) for p in puzzles]
    for name, cases in sets.items():
        seconds, time_outs = checked_run(bsolve.check_unique, cases)
        row(name, len(cases), *spread(seconds), time_outs)


def drafts(seed):
    """Puzzles with some of their hints, as a setter has them part-way."""
    heading("Settle uniqueness", "Puzzles", "Within 3 s", f"Within {LIMIT} s", "Median ms", "95% ms", "Longest ms")
    random, sets = Random(seed), {"drafts": lambda: [puzzle for puzzle, _ in turned("drafts", seed)]}
    for side, share in product((20, 30, 50), (0.25, 0.5, 0.8, 0.9)):
        sets[f"new {side}x{side}, {share:.0%} of the hints"] = lambda side=side, share=share: [
            with_hints(puzzle, random.sample(puzzle.hints, int(share * len(puzzle.hints))))
            for puzzle in bsolve.generate_many(20, side, seed=seed, certify=False)
        ]
    for name, puzzles in list(sets.items())[not SHARED.is_dir() :]:
        results, seconds = timed(partial(bsolve.check_unique, time_limit=LIMIT), puzzles())
        require(all(result.status != "none" for result in results), name)
        decided = sum(result.status != "undecided" for result in results)
        row(name, len(results), sum(each < 3 for each in seconds), decided, *spread(seconds))


def frontier(seed):
    heading("Solve", f"Solved in {LIMIT} s", "Median ms", "95% ms", "Longest ms")
    sets = {"frontier": turned("frontier", seed)}
    for side in (15, 20, 30, 50, 100):
        layouts = bsolve.random_layouts(10 if side < 100 else 3, side, seed=seed)
        sets[f"new {side}x{side}, no hints"] = [(counts_only(layout), {"status": "solvable"}) for layout in layouts]
    for name, cases in sets.items():
        seconds, time_outs = checked_run(bsolve.solve, cases)
        row(name, f"{len(cases) - time_outs} of {len(cases)}", *spread(seconds))
