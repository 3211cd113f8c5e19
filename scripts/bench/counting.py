"""Exact counts, odds, estimates and random layouts."""

import json
import resource
from collections import Counter
from functools import partial

import bsolve
from bench.timing import heading, ms, require, row, timed, turned
from corpus import SHARED, corpus
from making import cells_of, counts_only, with_hints
from tally.checks import estimated, is_covered, loose_cases

# In seconds, on a core where puzzlekit needs 74 ms a `janko` puzzle.
GOALS = {"empty-10x10-54332-apart": 0.3, "empty-10x10-54332-touching": 1, "empty-10x10-4332221111-apart": 2}
CASES = 200


def empty_boards(seed):
    heading("Count by ships", "Layouts", "ms", "Goal ms", "With a heat map ms", "Ratio (goal 3)")
    cases = corpus("counting")
    bsolve.count_solutions(cases[0][0])
    for puzzle, answer in cases:
        count = partial(bsolve.count_solutions, puzzle, by="ships")
        results, (plain, mapped) = timed(lambda heat_map, count=count: count(heat_map=heat_map), [False, True])
        require(all(found.exact and found.count == answer["layouts"] for found in results), puzzle.name)
        goal = ms(GOALS[puzzle.name]) if puzzle.name in GOALS else ""
        row(puzzle.name, f"{answer['layouts']:,}", ms(plain), goal, ms(mapped), f"{mapped / plain:.1f}")

    heading("`odds`", "Cells shot", "Layouts", "ms")
    for case in map(json.loads, (SHARED / "corpus/shots.jsonl").read_text().splitlines()):
        [found], [seconds] = timed(partial(bsolve.odds, fleet=case["fleet"], spacing=case["spacing"]), [case["board"]])
        share = found.heat_map[case["cell"][0]][case["cell"][1]]
        require((found.count, share) == (case["layouts"], case["layouts_with_cell"] / case["layouts"]), case["board"])
        shot = sum(mark != "?" for mark in "".join(case["board"]))
        row(f"{len(case['fleet'])} ships, {case['spacing']}", shot, f"{found.count:,}", ms(seconds))
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB, against a goal of 1 GB.")


def without_hints(seed):
    heading("Count without hints", "Puzzles", "Solutions", "Seconds", "Goal", "Slowest ms")
    cases = [(with_hints(puzzle, []), answer["count_without_hints"]) for puzzle, answer in turned("csplib", seed)]
    results, seconds = timed(bsolve.count_solutions, [puzzle for puzzle, _ in cases])
    require([(result.count, result.exact) for result in results] == [(count, True) for _, count in cases], "counts")
    total = sum(count for _, count in cases)
    row("`csplib`", len(cases), f"{total:,}", f"{sum(seconds):.1f}", 12, ms(max(seconds)))

    large = counts_only(bsolve.random_layout(30, seed=seed))
    results, seconds = timed(lambda limit: bsolve.count_solutions(large, limit=limit), limits := [32, 33, 100])
    require([found.count for found in results] == limits, "the limits")
    heading("30x30 with no hints", *(f"`--limit {limit}` ms" for limit in limits))
    row("", *map(ms, seconds))


def intervals(seed):
    heading("Counts and no hints, in 10 s", "Estimate", "95% margin (goal 5%)", "Worst cell", "Seconds")
    count = partial(bsolve.count_solutions, heat_map=True, time_limit=10)
    for side in range(12, 16):
        [found], [seconds] = timed(count, [counts_only(bsolve.random_layout(side, seed=seed))])
        require(found.exact or found.estimate, f"no estimate at {side}x{side}")
        margin = "exact" if found.exact else f"{found.high / found.estimate - 1:.1%}"
        row(
            f"{side}x{side}",
            f"{found.estimate or found.count:.3g}",
            margin,
            f"{found.heat_map_error or 0:.1%}",
            f"{seconds:.1f}",
        )


def coverage(seed):
    """The fewest runs of a small population, where an interval is the least to be trusted."""
    results = []
    for tried, (puzzle, truth) in enumerate(loose_cases(seed), 1):
        if found := estimated(puzzle, 800, tried):
            results.append(is_covered(found, truth))
        if len(results) == CASES:
            break
    counts, maps = (f"{sum(column) / CASES:.1%}" for column in zip(*results, strict=True))
    heading("Cases", "With a fair estimate", "Interval holds the count (goal 90%)", "Margin holds the whole map")
    row(tried, CASES, counts, maps)


def draws(seed):
    number = 2000
    heading(f"{number:,} layouts of 10x10", "First ms", "Mean ms", "Largest gap in a cell's share", "In deviations")
    for fleet, spacing in (("classic", "apart"), ("hasbro", "touching")):
        layouts = bsolve.random_layouts(number, 10, fleet, spacing=spacing, seed=seed)
        drawn, seconds = timed(next, [layouts] * number)
        truth = bsolve.odds(["?" * 10] * 10, fleet=fleet, spacing=spacing).heat_map
        seen = Counter(cell for layout in drawn for cell in cells_of(layout.grid, "X"))
        gap, share = max((abs(times / number - truth[at[0]][at[1]]), truth[at[0]][at[1]]) for at, times in seen.items())
        deviations = gap / (share * (1 - share) / number) ** 0.5
        require(deviations < 5 and all(layout.uniform for layout in drawn), f"{fleet} is not drawn uniformly")
        row(f"{fleet}, {spacing}", ms(seconds[0]), ms(sum(seconds) / number), f"{gap:.3f}", f"{deviations:.1f}")
