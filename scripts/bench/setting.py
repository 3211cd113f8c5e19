"""Explaining, grading and the evenness of layouts."""

from collections import Counter
from statistics import mean, median

import bsolve
from bench.solving import machine_scale
from bench.timing import heading, ms, require, row, spread, timed, turned
from making import cells_of, make
from oracle import brute_force

GRADES = list(bsolve.Grade)


def _size(steps):
    return len(steps) + sum(_size(step.steps) for step in steps)


def explaining(seed):
    titles = "Median ms", "95% ms", "Longest ms", "Target median ms", "Median steps", "Most steps", "No case split"
    heading("Explain", *titles)
    for name, target in (("janko", 0.020), ("csplib", 1.0)):
        puzzles = [puzzle for puzzle, _ in turned(name, seed)]
        results, seconds = timed(bsolve.explain, puzzles)
        for puzzle, result in zip(puzzles, results, strict=True):
            require(result.complete and bsolve.validate(result.marks, puzzle=puzzle).valid, name)
            require(all(result.marks[r][c] == "X" for step in result.steps for r, c in step.ship), name)
            require(all(result.marks[r][c] == "." for step in result.steps for r, c in step.water), name)
        sizes = [_size(result.steps) for result in results]
        unsplit = f"{mean(result.grade != 'extreme' for result in results):.1%}"
        row(name, *spread(seconds), ms(target * machine_scale(seed)), f"{median(sizes):.0f}", max(sizes), unsplit)


def grades(seed):
    heading("Boats's level on `janko`", *GRADES)
    tally = Counter((answer["boats_level"], bsolve.grade(puzzle).grade) for puzzle, answer in turned("janko", seed))
    for level in ("easy", "normal", "tricky", "hard", None):
        row(level or "unfinished", *(tally[level, grade] for grade in GRADES))


def layouts(seed):
    """Against every layout of 3,2,1 on 5x5: how far any cell's chance of being ship is from the uniform one."""
    draws = 20_000
    every = brute_force(make(5, 5, [3, 2, 1]))
    made = (bsolve.generate(5, [3, 2, 1], difficulty="easy", seed=seed, index=i, certify=False) for i in range(draws))
    sources = {
        "`place`": [layout.grid for layout in bsolve.random_layouts(draws, 5, [3, 2, 1], seed=seed)],
        "`generate`, easy": [bsolve.solve(puzzle).grid for puzzle in made],
    }
    uniform = Counter(cell for grid in every for cell in cells_of(grid, "X"))
    heading(f"{draws:,} layouts of 3,2,1 on 5x5", f"Distinct, of {len(every):,}", "Largest gap in a cell's share")
    for name, grids in sources.items():
        ours = Counter(cell for grid in grids for cell in cells_of(grid, "X"))
        gap = max(abs(ours[cell] / draws - uniform[cell] / len(every)) for cell in uniform)
        row(name, f"{len(set(map(tuple, grids))):,}", f"{gap:.3f}")
