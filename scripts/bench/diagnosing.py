"""Diagnosing published puzzles that have been spoilt."""

from collections import Counter
from functools import partial
from random import Random

from bench.solving import LIMIT
from bench.timing import heading, require, row, spread, timed
from bsolve import Hint, Placement, Puzzle, check_unique, diagnose, generate, solve
from bsolve.diagnosis.slips import edited
from bsolve.puzzle.grid import grid_of, shapes_of
from bsolve.puzzle.terms import STRAIGHT_PIECES, HintKind
from corpus import corpus

SPOILT = 100
# (set, side, puzzles for each case)
TIMED = (("janko", 10, 20), ("csplib", 10, 15), ("large", 20, 1), ("large", 30, 1))
SWAPS_AT_EACH_SIZE = 4


def solved(name):
    """(puzzle, published grid) for each puzzle of a set that is known to be unique."""
    return [
        (puzzle, known["grid"]) for puzzle, known in corpus(name) if known["status"] == "unique" and known.get("grid")
    ]


def mistype_count(puzzle, random):
    side = random.choice(["rows", "cols"])
    counts = list(getattr(puzzle, side))
    index = random.choice([index for index, count in enumerate(counts) if count is not None])
    counts[index] += random.choice([step for step in (-2, -1, -1, 1, 1, 2) if counts[index] + step >= 0])
    return edited(puzzle, **{side: counts})


def swap_counts(puzzle, random):
    side = random.choice(["rows", "cols"])
    counts = list(getattr(puzzle, side))
    index = random.randrange(len(counts) - 1)
    counts[index : index + 2] = counts[index + 1], counts[index]
    return edited(puzzle, **{side: counts})


def spoil_hint(puzzle, random):
    """Moves a hint by one cell or gives it another kind, with equal chances."""
    hints = list(puzzle.hints)
    index = random.randrange(len(hints))
    row, col, kind = hints[index].row, hints[index].col, hints[index].kind
    if random.random() < 0.5:
        kind = random.choice([other for other in (HintKind.WATER, *STRAIGHT_PIECES) if other is not kind])
    else:
        beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        row, col = random.choice([(r, c) for r, c in beside if 0 <= r < puzzle.height and 0 <= c < puzzle.width])
    hints[index] = Hint(row=row, col=col, kind=kind)
    return edited(puzzle, hints=hints)


def broken(pairs, spoil, number, seed):
    """(original, its grid, spoilt) for `number` puzzles drawn at random that the mistake makes impossible."""
    random = Random(seed)
    usable = [pair for pair in pairs if pair[0].hints or spoil is not spoil_hint]
    # A small set is gone through several times, as not every mistake makes a puzzle impossible.
    for puzzle, grid in random.sample(usable, len(usable)) * 10:
        if number and check_unique(spoilt := spoil(puzzle, random), time_limit=LIMIT).status == "none":
            number -= 1
            yield puzzle, grid, spoilt


def fewest_hints(_seed):
    heading("`csplib` puzzles", "Fewer hints", "As many", "More", "Proved fewest", "Our hints", "Author's")
    tally = Counter()
    for puzzle, grid in solved("csplib"):
        found = diagnose(edited(puzzle, hints=[]), intended=grid)
        require(found.fixed and check_unique(found.fixed).solutions == [grid], puzzle.name)
        ours, theirs = len(found.add_hints), len(puzzle.hints)
        tally.update(puzzles=1, fewer=ours < theirs, same=ours == theirs, more=ours > theirs)
        tally.update(proved=found.proved or not ours, ours=ours, theirs=theirs)
    row(*map(int, tally.values()))


def repairs(seed):
    heading("Changed in `janko`", "Puzzles", "First repair undoes it", "Some repair does", "Same solution")
    for name, spoil in (("One count", mistype_count), ("One hint", spoil_hint)):
        tally = Counter()
        for puzzle, grid, spoilt in broken(solved("janko"), spoil, SPOILT, seed):
            found = diagnose(spoilt)
            offered = [repair.puzzle for repair in found.repairs]
            same = bool(found.solution and found.solution.grid == grid)
            tally.update(puzzles=1, first=offered[:1] == [puzzle], listed=puzzle in offered, same=same)
        row(name, *map(int, tally.values()))


def _cases(pairs, number, seed):
    """Each kind of diagnosis, with its calls."""
    some = Random(seed).sample(pairs, min(number, len(pairs)))
    bare = [(edited(puzzle, hints=[]), grid) for puzzle, grid in some]
    yield "unique", [partial(diagnose, puzzle) for puzzle, _ in some]
    yield "hints dropped, `--intended`", [partial(diagnose, puzzle, intended=grid) for puzzle, grid in bare]
    yield "hints dropped", [partial(diagnose, puzzle) for puzzle, _ in bare]
    for case, spoil in (("count mistyped", mistype_count), ("counts swapped", swap_counts), ("bad hint", spoil_hint)):
        yield case, [partial(diagnose, spoilt) for _, _, spoilt in broken(pairs, spoil, number, seed)]


def _timed_row(label, calls):
    results, seconds = timed(lambda call: call(), calls)
    for found in results:
        require(not found.fixed or check_unique(found.fixed).solutions == [found.solution.grid], label)
    cut_short, unfixed = sum(not found.complete for found in results), sum(not found.fixed for found in results)
    row(label, len(calls), *spread(seconds), cut_short, unfixed)


def _every_cell_hinted(side):
    ships = [Placement(row, col, 1 + (row + col) % 4) for row in range(0, side, 2) for col in range(0, side, 5)]
    grid, pieces = grid_of(ships, side, side), shapes_of(ships)
    return Puzzle(
        rows=[line.count("X") for line in grid],
        cols=[line.count("X") for line in zip(*grid, strict=True)],
        fleet=[ship.length for ship in ships],
        hints=[Hint(row=r, col=c, kind=pieces.get((r, c), "water")) for r in range(side) for c in range(side)],
    )


def times(seed):
    """Under the default options, apart from the last rows."""
    heading("Diagnose", "Puzzles", "Median ms", "95% ms", "Longest ms", "Cut short", "Not fixed")
    for name, side, number in TIMED:
        pairs = [(puzzle, grid) for puzzle, grid in solved(name) if puzzle.height == puzzle.width == side]
        for case, calls in _cases(pairs, number, seed):
            _timed_row(f"`{name}` {side}x{side}, {case}", calls)
    for side in (20, 30):
        puzzle = generate(side, difficulty="hard", seed=seed)
        swapped = broken([(puzzle, solve(puzzle).grid)] * SWAPS_AT_EACH_SIZE, swap_counts, SWAPS_AT_EACH_SIZE, seed)
        _timed_row(f"New hard {side}x{side}, counts swapped", [partial(diagnose, spoilt) for *_, spoilt in swapped])
    puzzle, random = _every_cell_hinted(200), Random(seed)
    versions = [puzzle, *(spoil(puzzle, random) for spoil in (mistype_count, swap_counts, spoil_hint))]
    _timed_row(
        "200x200, every cell hinted, `--time-limit 1`", [partial(diagnose, each, time_limit=1) for each in versions]
    )
