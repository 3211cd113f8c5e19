"""Generating: its speed beside Boats, the hints that it gives, the variants and the largest boards."""

from collections import Counter
from functools import partial
from statistics import mean

import bsolve
from bench.solving import machine_scale
from bench.timing import heading, ms, require, row, timed

# Mean milliseconds and mean hints of Boats, the generator in C, at the levels that match easy, medium and hard.
BOATS = {
    10: ((0.31, 6.3), (1.1, 5.1), (2.6, 5.0)),
    15: ((2.0, 13.3), (6.5, 11.0), (17, 11.1)),
    20: ((10, 31), (39, 27), (71, 27)),
    30: ((83, 73), (381, 59), (715, 58)),
}
GRADES = list(bsolve.Grade)
_GRADED = 20
VARIANTS = ["digital", "minesweeper", "lighthouses", "regions", "retrograde"]


def _made(number, seed, **options):
    """Puzzles and their seconds. The indices lie apart, as an unlucky one gives way to the next."""
    make_one = partial(bsolve.generate, seed=seed, **options)
    puzzles, seconds = timed(lambda index: make_one(index=10 * index), range(number))
    require(all(bsolve.grade(puzzle).grade == puzzle.meta["grade"] for puzzle in puzzles[:_GRADED]), options)
    return puzzles, seconds


def _warm_up():
    bsolve.generate(seed=0)


def beside_boats(seed):
    heading("Generate", "Mean ms", "Boats ms", "Ratio", "Target", "Hints", "Boats hints", "Certified ms")
    _warm_up()
    for side in (10, 15, 20, 30, 50):
        for level, grade in enumerate(GRADES[: 5 if side == 10 else 3]):
            number = 20 if level > 2 else max(3, 300_000 // side**3)
            puzzles, quick = _made(number, seed, size=side, difficulty=grade, certify=False)
            certified, slow = _made(number, seed, size=side, difficulty=grade)
            require(puzzles == certified, grade)
            peer, peer_hints = ["", "", ""], ""
            if side in BOATS and level < 3:
                peer_ms, peer_hints = BOATS[side][level]
                scaled = peer_ms / 1000 * machine_scale(seed)
                peer = [ms(scaled), f"{scaled / mean(quick):.2f}x", "" if side == 10 else "2x"]
            hints = f"{mean(len(puzzle.hints) for puzzle in puzzles):.1f}"
            row(f"{side}x{side} {grade}", ms(mean(quick)), *peer, hints, peer_hints, ms(mean(slow)))


def givens(seed):
    """The goals at 10x10, easy and medium: at most 3.7 hints, 20% water or more, and 15% singles or fewer."""
    heading("Hints given", "Hints", "Water", "Singles", "Ships touched", "Two on a ship", "Zeros", "Most what-ifs")
    cases = [(10, grade, 200) for grade in GRADES[:3]] + [(10, "expert", 50)]
    for side, grade, number in cases + [(15, grade, 60) for grade in GRADES[:3]] + [(20, "medium", 30)]:
        puzzles, _ = _made(number, seed, size=side, difficulty=grade, certify=False)
        kinds = Counter(hint.kind for puzzle in puzzles for hint in puzzle.hints)
        on_ships = [
            sum((hint.row, hint.col) in ship.cells for hint in puzzle.hints)
            for puzzle in puzzles
            for ship in bsolve.solve(puzzle).ships
        ]
        what_ifs = [sum(step.level == 5 for step in bsolve.explain(p).steps) for p in puzzles if grade == "expert"]
        row(
            f"{side}x{side} {grade}",
            f"{kinds.total() / number:.1f}",
            *(f"{kinds[kind] / kinds.total():.0%}" for kind in ("water", "single")),
            f"{sum(map(bool, on_ships)) / number:.1f}",
            sum(hints > 1 for hints in on_ships),
            f"{mean((puzzle.rows + puzzle.cols).count(0) for puzzle in puzzles):.1f}",
            max(what_ifs, default=""),
        )


def requests(seed):
    """Certified, with 1 s as the goal for each 10x10."""
    heading("Request", "Mean ms", "Longest ms", "Hints")
    _warm_up()
    cases = {f"No hints, {grade}": {"max_hints": 0, "difficulty": grade} for grade in GRADES[:4]}
    for name in VARIANTS:
        cases |= {f"{name}, {grade}": {"variant": name, "difficulty": grade} for grade in ("easy", "medium", "expert")}
    cases |= {name: {"fleet": name} for name in ("tetrominoes", "pentominoes")}
    for name, options in cases.items():
        puzzles, seconds = _made(4, seed, **options)
        row(name, ms(mean(seconds)), ms(max(seconds)), f"{mean(len(puzzle.hints) for puzzle in puzzles):.1f}")


def largest(seed):
    """Certified, with 10 s as the goal for each."""
    heading("Large board", "Seconds", "Hints")
    for side, grade in ((100, "medium"), (30, "expert"), (30, "extreme")):
        [puzzle], [seconds] = _made(1, seed, size=side, difficulty=grade)
        row(f"{side}x{side} {grade}", f"{seconds:.1f}", len(puzzle.hints))
