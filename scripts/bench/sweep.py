"""Looking for cliffs: every job, over sizes, shares of hints, fleets, hidden counts, spacings and variants."""

import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import bsolve
from bench.timing import heading, ms, require, row, timed
from bsolve.puzzle.fleet import default_fleet
from making import counts_only, with_hints

LIMIT = 10
SHOWN = 25
# Each command, with its function and its options.
JOBS = {
    "solve": (bsolve.solve, {}, []),
    "unique": (bsolve.check_unique, {}, []),
    "count-solutions": (bsolve.count_solutions, {"limit": 1000}, ["--limit", "1000"]),
    "grade": (bsolve.grade, {}, []),
    "hint": (bsolve.hint, {}, []),
    "explain": (bsolve.explain, {}, []),
    "diagnose": (bsolve.diagnose, {}, []),
    "render": (bsolve.render, {"solution": True}, ["--solution", "-o", "out.svg"]),
    "play": (bsolve.play_page, {}, ["-o", "out.html"]),
}


def puzzles(seed):
    random = Random(seed)

    def drafts(title, puzzle, shares):
        for share in shares:
            hints = random.sample(puzzle.hints, round(share * len(puzzle.hints)))
            yield f"{title}, {share:.0%} of its hints", with_hints(puzzle, hints)

    for side in (6, 10, 15, 20, 30, 50):
        yield from drafts(f"{side}x{side}", bsolve.generate(side, seed=seed, certify=False), (0, 0.5, 1))
    for side in (10, 20):
        yield from drafts(f"{side}x{side}, hidden counts", bsolve.generate(side, hide_counts=side, seed=seed), (0.5, 1))
    for side in (10, 15):
        crowded = default_fleet(side + 1, side + 5)
        yield f"{side}x{side}, crowded", counts_only(bsolve.random_layout(side, crowded, seed=seed))
        for spacing in ("corners", "touching"):
            puzzle = counts_only(bsolve.random_layout(side, spacing=spacing, seed=seed))
            yield f"{side}x{side}, {spacing}", puzzle.model_copy(update={"spacing": spacing})
    for variant in ("digital", "minesweeper", "lighthouses", "regions", "retrograde"):
        yield f"12x12, {variant}", bsolve.generate(12, variant=variant, seed=seed)
    for fleet in ("tetrominoes", "pentominoes"):
        yield from drafts(fleet, bsolve.generate(fleet=fleet, seed=seed), (0.5, 1))


def call(job, puzzle):
    function, options, _ = JOBS[job]
    try:
        result = function(puzzle, time_limit=LIMIT, **options)
    except bsolve.OutOfTime:
        return "undecided"
    require(getattr(result, "status", None) != "none", puzzle.to_json())
    return getattr(result, "status", "done") if getattr(result, "complete", True) else "cut short"


def command_seconds(job, puzzle):
    with TemporaryDirectory() as folder:
        Path(folder, "puzzle.json").write_text(puzzle.to_json())
        line = [sys.executable, "-m", "bsolve", job, "puzzle.json", "--time-limit", str(LIMIT), *JOBS[job][2]]
        [ran], [seconds] = timed(lambda _: subprocess.run(line, cwd=folder, capture_output=True), [None])
    require(ran.returncode in (0, 1, 3), ran.stderr)
    return seconds


def sweep(seed):
    """Each job runs through Python. Those under a second run as commands too: in the rest, start-up is lost."""
    runs = []
    for title, puzzle in puzzles(seed):
        outcomes, seconds = timed(lambda job, puzzle=puzzle: call(job, puzzle), JOBS)
        for job, outcome, taken in zip(JOBS, outcomes, seconds, strict=True):
            runs.append((taken, job, title, outcome, command_seconds(job, puzzle) - taken if taken < 1 else 0))
    heading("Job", "Runs", "Under 1 s", f"At the {LIMIT} s limit", "Longest ms", "Most that the command adds, ms")
    for job in JOBS:
        seconds, extra = zip(*((run[0], run[4]) for run in runs if run[1] == job), strict=True)
        quick, late = sum(each < 1 for each in seconds), sum(each > 0.95 * LIMIT for each in seconds)
        row(job, len(seconds), quick, late, ms(max(seconds)), ms(max(extra)))
    heading("Slowest", "Puzzle", "Outcome", "ms")
    for taken, job, title, outcome, _ in sorted(runs, reverse=True)[:SHOWN]:
        row(job, title, outcome, ms(taken))
