"""Explaining, hinting and grading."""

from collections import Counter
from statistics import correlation, median, quantiles

import bsolve
from bench.solving import machine_scale
from bench.timing import heading, ms, require, row, spread, timed, turned
from bsolve.deduce.step import total_steps
from bsolve.deduce.trial import TRIAL_LEVEL
from corpus import SHARED
from making import counts_only

GRADES = list(bsolve.Grade)


def _texts(steps):
    for step in steps:
        yield step.text
        yield from _texts(step.steps)


def _require_right(puzzle, result):
    require(result.complete and bsolve.validate(result.marks, puzzle=puzzle).valid, puzzle.name)
    require(all(result.marks[r][c] == "X" for step in result.steps for r, c in step.ship), puzzle.name)
    require(all(result.marks[r][c] == "." for step in result.steps for r, c in step.water), puzzle.name)


def explaining(seed):
    times = "Median ms", "95% ms", "Longest ms", "Target median ms"
    heading("Explain", *times, "Median steps", "Most steps", "Median trials, where needed", "Longest step, characters")
    for name, target, stride in (("janko", 0.020, 1), ("csplib", 1.0, 2)):
        puzzles = [puzzle for puzzle, _ in turned(name, seed)][seed % stride :: stride]
        results, seconds = timed(bsolve.explain, puzzles)
        for puzzle, result in zip(puzzles, results, strict=True):
            _require_right(puzzle, result)
        sizes = [total_steps(result.steps) for result in results]
        trials = [sum(step.level == TRIAL_LEVEL for step in result.steps) for result in results]
        longest = max(len(text) for result in results for text in _texts(result.steps))
        lengths = f"{median(sizes):.0f}", max(sizes), f"{median(filter(None, trials)):g}", longest
        row(name, *spread(seconds), ms(target * machine_scale(seed)), *lengths)


def waiting(seed):
    """The requests that keep a player waiting longest."""
    heading("Request", "Median ms", "95% ms", "Longest ms", "Target ms")
    drafts = [counts_only(layout) for layout in bsolve.random_layouts(4, 20, seed=seed)]
    explanations, seconds = timed(bsolve.explain, drafts)
    require(all(explanation.complete for explanation in explanations), "20x20")
    row("`explain`, 20x20 with no hints", *spread(seconds), ms(10))
    advice, seconds = timed(bsolve.hint, drafts)
    pairs = zip(advice, explanations, strict=True)
    require(all(bool(given.steps) == bool(explanation.steps) for given, explanation in pairs), "20x20")
    for has_step, what, target in ((True, "with a first step", 1), (False, "where one must choose", 10)):
        if chosen := [time for given, time in zip(advice, seconds, strict=True) if bool(given.steps) == has_step]:
            row(f"`hint`, the same, {what}", *spread(chosen), ms(target))
    if SHARED.is_dir():
        tiling = bsolve.load(SHARED / "samples/puzzlink/noqx_9x9.url")
        [explanation], seconds = timed(bsolve.explain, [tiling])
        _require_right(tiling, explanation)
        row("`explain`, noqx's 9x9 tiling", *spread(seconds), ms(10))


def grades(seed):
    graded = [(puzzle, answer, bsolve.grade(puzzle)) for puzzle, answer in turned("janko", seed)]
    heading("Boats's level on `janko`", *GRADES)
    tally = Counter((answer.get("boats_level"), grading.grade) for _, answer, grading in graded)
    for level in ("easy", "normal", "tricky", "hard", None):
        row(level or "unfinished", *(tally[level, grade] for grade in GRADES))
    heading("Scores on `janko`", "Puzzles", "10%", "Median", "90%", "Rank correlation with steps")
    for grade in GRADES:
        scored = [(grading.score, puzzle) for puzzle, _, grading in graded if grading.grade is grade]
        if len(scored) >= 10:
            scores = [score for score, _ in scored]
            steps = [total_steps(bsolve.explain(puzzle).steps) for _, puzzle in scored]
            deciles = [f"{score:.2f}" for score in quantiles(scores, n=10)[::4]]
            row(grade, len(scores), *deciles, f"{correlation(scores, steps, method='ranked'):.2f}")
