"""Inputs, the timer and tables."""

from random import Random
from statistics import median
from time import perf_counter

from corpus import corpus
from making import orientations


def turned(name, seed):
    """(puzzle, answer) for a published set, each puzzle in an orientation of the seed's choosing."""
    random = Random(f"{name}/{seed}")
    return [(random.choice(list(orientations(puzzle))), answer) for puzzle, answer in corpus(name)]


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
