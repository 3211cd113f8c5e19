"""Explaining, grading and generating."""

from collections import Counter
from functools import partial
from statistics import mean, median

import bsolve
from bench.solving import machine_scale
from bench.timing import heading, ms, require, row, spread, timed, turned
from making import cells_of, make
from oracle import brute_force

# Mean milliseconds and mean hints of Boats, the generator in C, at the levels that match easy, medium and hard.
BOATS = {
    10: ((0.31, 6.3), (1.1, 5.1), (2.6, 5.0)),
    15: ((2.0, 13.3), (6.5, 11.0), (17, 11.1)),
    20: ((10, 31), (39, 27), (71, 27)),
    30: ((83, 73), (381, 59), (715, 58)),
}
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


def generating(seed):
    heading("Generate", "Mean ms", "Boats ms", "Ratio", "Target", "Hints", "Boats hints", "Certified ms")
    cases = [(side, grade) for side in (10, 15, 20, 30, 50) for grade in GRADES[: 5 if side == 10 else 3]]
    for side, grade in cases:
        number = 40 if grade in GRADES[3:] else max(5, 400_000 // side**3)
        make_one = partial(bsolve.generate, side, difficulty=grade, seed=seed)
        make_one(index=number)
        puzzles, quick = timed(lambda index, make_one=make_one: make_one(index=index, certify=False), range(number))
        certified, slow = timed(lambda index, make_one=make_one: make_one(index=index), range(number))
        require(puzzles == certified and all(bsolve.grade(puzzle).grade == grade for puzzle in puzzles), grade)
        peer, peer_hints = ["", "", ""], ""
        if side in BOATS and grade in GRADES[:3]:
            peer_ms, peer_hints = BOATS[side][GRADES.index(grade)]
            scaled = peer_ms / 1000 * machine_scale(seed)
            peer = [ms(scaled), f"{scaled / mean(quick):.2f}x", "1x" if side == 10 else "2x"]
        hints = f"{mean(len(puzzle.hints) for puzzle in puzzles):.1f}"
        row(f"{side}x{side} {grade}", ms(mean(quick)), *peer, hints, peer_hints, ms(mean(slow)))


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
