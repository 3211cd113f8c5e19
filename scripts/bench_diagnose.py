"""Measures `diagnose` on the corpus in ../shared, and prints Markdown tables.

Usage: python scripts/bench_diagnose.py [hints] [repairs] [times] [--time-limit SECONDS] [--most PUZZLES]
"""

import argparse
import json
import statistics
import time
from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random

from bsolve import Hint, HintKind, Puzzle, check_unique, diagnose

CORPUS = Path(__file__).parent.parent.parent / "shared" / "corpus"
SPOILT = 100
TIMED = {10: 50, 20: 4}


def corpus(name):
    """(puzzle, published grid) for each puzzle of a set that is known to be unique."""
    puzzles, answers = ((CORPUS / f"{name}{end}.jsonl").read_text().splitlines() for end in ("", ".answers"))
    pairs = [(Puzzle.model_validate_json(p), json.loads(a)) for p, a in zip(puzzles, answers, strict=True)]
    return [(puzzle, answer["grid"]) for puzzle, answer in pairs if answer["status"] == "unique" and answer.get("grid")]


def edited(puzzle, **changes):
    return puzzle.model_copy(update=changes)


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
        kind = random.choice([other for other in HintKind if other not in (kind, HintKind.SHIP)])
    else:
        beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        row, col = random.choice([(r, c) for r, c in beside if 0 <= r < puzzle.height and 0 <= c < puzzle.width])
    hints[index] = Hint(row=row, col=col, kind=kind)
    return edited(puzzle, hints=hints)


def broken(pairs, spoil, number):
    """(original, its grid, spoilt) for `number` puzzles drawn at random that the mistake makes impossible."""
    random = Random(1)
    usable = [pair for pair in pairs if pair[0].hints or spoil is not spoil_hint]
    for puzzle, grid in random.sample(usable, len(usable)):
        if number and check_unique(spoilt := spoil(puzzle, random), time_limit=10).status == "none":
            number -= 1
            yield puzzle, grid, spoilt


def table(head, rows):
    for row in chain([head, ["---"] * len(head)], rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def hints(options):
    tally = Counter()
    for puzzle, grid in corpus("csplib")[: options.most]:
        found = diagnose(edited(puzzle, hints=[]), intended=grid, time_limit=options.time_limit)
        ours, theirs = len(found.add_hints), len(puzzle.hints)
        outcome = "not fixed" if not found.fixed else "fewer" if ours < theirs else "more" if ours > theirs else "same"
        tally.update({"puzzles": 1, outcome: 1, "proved": found.proved or not ours, "ours": ours, "theirs": theirs})
    head = ["csplib puzzles", "Fewer hints", "As many", "More", "Not fixed", "Proved fewest", "Our hints", "Author's"]
    table(head, [[tally[key] for key in ("puzzles", "fewer", "same", "more", "not fixed", "proved", "ours", "theirs")]])


def repairs(options):
    tallies = {}
    for name, spoil in (("One count", mistype_count), ("One hint", spoil_hint)):
        tally = tallies[name] = Counter()
        for puzzle, grid, spoilt in broken(corpus("janko"), spoil, min(SPOILT, options.most)):
            found = diagnose(spoilt, time_limit=options.time_limit)
            offered = [repair.puzzle for repair in found.repairs]
            same = bool(found.solution and found.solution.grid == grid)
            tally.update(puzzles=1, first=offered[:1] == [puzzle], listed=puzzle in offered, grid=same)
    head = ["Changed in janko", "Puzzles", "First repair undoes it", "Some repair does", "Same solution"]
    table(head, [[name, *(t[key] for key in ("puzzles", "first", "listed", "grid"))] for name, t in tallies.items()])


def time_cases(side, number):
    for name in ("janko", "csplib") if side == 10 else ("large",):
        pairs = [(puzzle, grid) for puzzle, grid in corpus(name) if puzzle.height == puzzle.width == side]
        some = Random(1).sample(pairs, min(number, len(pairs)))
        yield name, "unique", [(puzzle, None) for puzzle, _ in some]
        yield name, "hints dropped, `--intended`", [(edited(puzzle, hints=[]), grid) for puzzle, grid in some]
        yield name, "hints dropped", [(edited(puzzle, hints=[]), None) for puzzle, _ in some]
        for case, spoil in (
            ("count mistyped", mistype_count),
            ("counts swapped", swap_counts),
            ("bad hint", spoil_hint),
        ):
            yield name, case, [(spoilt, None) for _, _, spoilt in broken(pairs, spoil, number)]


def times(options):
    def rows():
        for side, number in TIMED.items():
            for name, case, work in time_cases(side, min(number, options.most)):
                seconds, cut_short = [], 0
                for puzzle, grid in work:
                    start = time.perf_counter()
                    cut_short += not diagnose(puzzle, intended=grid, time_limit=options.time_limit).complete
                    seconds.append(time.perf_counter() - start)
                if seconds:
                    figures = statistics.median(seconds), sorted(seconds)[len(seconds) * 9 // 10], max(seconds)
                    yield f"{name} {side}x{side}", case, len(seconds), *(f"{s:.3f}" for s in figures), cut_short

    table(["Set", "Case", "Puzzles", "Median s", "90% s", "Worst s", "Cut short"], rows())


if __name__ == "__main__":
    parts = {part.__name__: part for part in (hints, repairs, times)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", choices=parts)
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--most", type=int, default=1000, help="puzzles for each figure, for a quick look")
    arguments = parser.parse_args()
    if not CORPUS.is_dir():
        parser.error(f"there is no corpus at {CORPUS}")
    diagnose(Puzzle(rows=[1, 1], cols=[1, 1], fleet="any", spacing="corners"))  # Loads the engine, outside the timings.
    for name in arguments.parts or parts:
        parts[name](arguments)
