"""Inputs, the timer and tables."""

from functools import cache
from random import Random
from statistics import median
from time import perf_counter

import bsolve
from corpus import SHARED, corpus
from making import counts_only, orientations


def turned(name, seed):
    """(puzzle, answer) for a set, each puzzle in an orientation of the seed's choosing."""
    random = Random(f"{name}/{seed}")
    cases = corpus(name) if SHARED.is_dir() else stand_ins(name, seed)
    return [(random.choice(list(orientations(puzzle))), answer) for puzzle, answer in cases]


@cache
def stand_ins(name, seed):
    """New puzzles of the same kind as a set that is not here."""
    if name in ("minizinc", "frontier"):
        side, fleet = (40, None) if name == "frontier" else (13, {6: 1, 5: 2, 4: 3, 3: 4, 2: 3, 1: 2})
        layouts = bsolve.random_layouts(12, side, fleet, seed=seed)
        return [(counts_only(layout), {"status": "solvable"}) for layout in layouts]
    size, grades = {"csplib": (10, ["extreme"]), "large": (30, ["hard"])}.get(
        name, (10, ["easy", "medium", "hard", "expert"])
    )
    puzzles = [puzzle for grade in grades for puzzle in bsolve.generate_many(20, size, difficulty=grade, seed=seed)]
    return [(puzzle, {"status": "unique"}) for puzzle in puzzles]


def timed(function, items):
    """The results, and the wall-clock seconds that each took."""
    results, seconds = [], []
    for item in items:
        start = perf_counter()
        results.append(function(item))
        seconds.append(perf_counter() - start)
    return results, seconds


def ms(seconds):
    value = 1000 * seconds
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spread(seconds):
    """Median, 95th percentile and longest, in milliseconds."""
    ordered = sorted(seconds)
    return ms(median(ordered)), ms(ordered[len(ordered) * 95 // 100]), ms(ordered[-1])


def heading(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def require(condition, what):
    if not condition:
        raise SystemExit(f"Wrong answer: {what}")
