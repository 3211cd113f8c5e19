"""Moves and proofs as steps with sentences. Nothing is worded until it gets here."""

from collections.abc import Sequence
from dataclasses import replace

from bsolve.bitboard.forms import starts_of
from bsolve.bitboard.frame import union
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import ban, place_count, places
from bsolve.deduce import phrases
from bsolve.deduce.cases import RULING_OUT, Supposition, cover_all, suppositions, untried_places
from bsolve.deduce.moves import Move, finds, is_news, joined, marks_of
from bsolve.deduce.proof import Case, Proof, Prover, splits
from bsolve.deduce.ruling_out import Ruling, rule_out
from bsolve.deduce.step import Step
from bsolve.deduce.techniques.base import BROKEN, NOTHING, Marks
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.deduce.techniques.one_length import OnlyPlaces
from bsolve.deduce.techniques.one_ship import NothingFits
from bsolve.deduce.trial import CASE_SPLIT, TRIAL_LEVEL, Trial
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.words import sentence

CONTRADICTION = "contradiction"
SUPPOSE = "suppose"


def _worded(text: str) -> str:
    return sentence(phrases.brief(text))


def tell_move(position: Position, move: Move, marks: Marks) -> list[Step]:
    """The step for a move that is about to be made, after any that rule out spots for it. Those spots stay out."""
    technique, subject = move
    if not isinstance(technique, Narrowing):
        return [_direct_step(position, move, marks)]
    rulings = rule_out(position, technique, lambda after: finds(after, subject, marks))
    step = _direct_step(position, subject, subject[0].apply(position, subject[1]))
    if not rulings or step.technique == CONTRADICTION:
        return [*_ruling_steps(position, rulings), step]
    step = replace(step, technique=rulings[-1].technique.name, level=technique.level)
    if len(rulings) == 1 and isinstance(subject[0], NothingFits):
        water = position.frame.mask(step.water)
        text = rulings[0].text
        if rulings[0].subject != f"any ship at {step.where}":
            text += f". No other fits over {phrases.any_of(position, water)}"
        text += f", so {phrases.they_are(water, 'water')}"
        if len(text) < phrases.LONGEST_STEP:
            return [replace(step, text=sentence(text))]
    return [*_ruling_steps(position, rulings), step]


def _direct_step(position: Position, move: Move, marks: Marks) -> Step:
    technique, subject = move
    ship, water = marks
    name = CONTRADICTION
    if marks == BROKEN:
        text, ship, water = technique.refute(position, subject), 0, 0
    elif clash := ship & position.water | water & position.ship:
        cell = clash & -clash
        claim = technique.say(position, subject, ship & cell & position.water, water & cell & position.ship)
        text = f"{claim}. But {phrases.are(position, cell, 'ship' if cell & position.ship else 'water')}"
        ship = water = 0
    elif clash := ship & water:
        claim = technique.say(position, subject, ship & position.open, 0)
        text, ship, water = f"{claim}. But that also makes {phrases.cells(position, clash)} water", 0, 0
    else:
        ship, water = ship & position.open, water & position.open
        name, text = technique.name, technique.say(position, subject, ship, water)
        if len(phrases.brief(text)) >= phrases.LONGEST_STEP:
            text = f"look at {technique.place(position, subject)[0]}: {phrases.outcome(position, ship, water)}"
    where, focus = technique.place(position, subject)
    cells = position.frame.cells
    return Step(name, technique.level, _worded(text), cells(ship), cells(water), where, cells(focus), [])


def tell_proof(position: Position, proof: Proof, deadline: Deadline) -> list[Step]:
    """The steps from a position, which they use up, to its contradiction."""
    steps = []
    for move in joined(position, proof.moves):
        deadline.check()
        if is_news(position, marks := marks_of(position, move)):
            steps += tell_move(position, move, marks)
            if not position.settle(*marks):
                return steps
    if not splits(position, proof.cases):
        # Spots that were ruled out on the way let the moves get further than planned, where the rest do not fit.
        return steps + tell_proof(position, Prover(deadline).refute(position), deadline)
    guesses = [guess for guess, _ in proof.cases]
    conclusion = "both fail"
    if ship := guesses[0].ship:
        steps += _ruling_steps(position, rule_out(position, RULING_OUT, lambda after: cover_all(after, guesses)))
        left = untried_places(position, guesses)
        conclusion = f"all but {_survivors(position, left)} fail, which is too few" if left else "every case fails"
        if not place_count(position, ship) - len(left):
            return steps + tell_move(position, (OnlyPlaces(), ship), BROKEN)
    return [*steps, _split_step(position, Trial(CASE_SPLIT, proof.cases, NOTHING), conclusion, [], deadline)]


def tell_trial(position: Position, trial: Trial, deadline: Deadline) -> Step:
    """The step for a trial whose marks are about to be settled. The places that it refutes stay out."""
    guesses = [guess for guess, _ in trial.cases]
    ship, water = (cells & position.open for cells in trial.marks)
    if not (kind := guesses[0].ship):
        wrong, right = ("water", "ship") if ship else ("ship", "water")
        if trial.name == CASE_SPLIT:
            return _split_step(position, trial, f"{wrong} fails in every case, so it is {right}", [], deadline)
        where, cells = phrases.cells(position, ship | water), position.frame.cells
        supposed = f"if {phrases.any_of(position, ship | water)} were {wrong}"
        text = _worded(f"{supposed}, a contradiction would follow, so {phrases.they_are(ship | water, right)}")
        cases = _tell_cases(position, trial.cases, deadline)
        return Step(trial.name, TRIAL_LEVEL, text, cells(ship), cells(water), where, cells(ship | water), cases)
    position.take_stock()
    left = untried_places(RULING_OUT.narrow(position), guesses)
    ruled_out = rule_out(position, RULING_OUT, lambda after: untried_places(after, guesses) == left)
    result = phrases.outcome(position, ship, water)
    if len(left) == position.number_missing(kind):
        result = f"{'it goes' if len(left) == 1 else 'they go'} there, with water all round"
    conclusion = f"all but {_survivors(position, left)} fail, so {result}"
    step = _split_step(position, trial, conclusion, [_as_case(position, ruling) for ruling in ruled_out], deadline)
    ban(position, {kind: starts_of(position.frame, kind, [cover for guess in guesses for cover in guess.covers])})
    return step


def _ruling_steps(position: Position, rulings: list[Ruling]) -> list[Step]:
    return [_ruling_step(position, ruling, ruling.technique.name, ruling.text) for ruling in rulings]


def _as_case(position: Position, ruling: Ruling) -> Step:
    failure = _ruling_step(position, ruling, CONTRADICTION, f"that would {ruling.objection}")
    subject = ruling.subject.replace("any other", "another").replace("any ", "a ")
    supposed = _ruling_step(position, ruling, SUPPOSE, f"suppose there is {subject}")
    return replace(supposed, level=TRIAL_LEVEL, steps=[failure])


def _ruling_step(position: Position, ruling: Ruling, name: str, text: str) -> Step:
    where, focus = phrases.cells(position, ruling.cells), position.frame.cells(ruling.cells)
    return Step(name, ruling.technique.level, _worded(text), [], [], where, focus, [])


def _survivors(position: Position, left: list[int]) -> str:
    return phrases.spans(position, left) if len(left) <= phrases.MOST_ALTERNATIVES else str(len(left))


def _split_step(position: Position, trial: Trial, conclusion: str, first: list[Step], deadline: Deadline) -> Step:
    guess, cells = trial.cases[0][0], position.frame.cells
    if guess.ship:
        covers = places(position, guess.ship)
        where, focus = f"the places left for a {phrases.ship(guess.ship)}", union(covers)
        who, lines = phrases.unplaced(position, guess.ship), phrases.lines_holding(position, covers)
        text = f"of the places for {who}, {conclusion}"
        if lines and not first:
            text = phrases.fitting(f"{who} can lie only {lines}, and {conclusion}", text)
    else:
        where = phrases.span(position, focus := union(guess.marks))
        text = f"{where} is ship or water, and {conclusion}"
    ship, water = (cells(mask & position.open) for mask in trial.marks)
    argument = first + _tell_cases(position, trial.cases, deadline)
    return Step(CASE_SPLIT, TRIAL_LEVEL, _worded(text), ship, water, where, cells(focus), argument)


def _tell_cases(position: Position, cases: Sequence[Case], deadline: Deadline) -> list[Step]:
    cells, unknown = position.frame.cells, position.open
    steps: list[Step] = []
    for trial, (guess, proof) in zip(suppositions(position, [guess for guess, _ in cases]), cases, strict=True):
        covers = [cover for cover in places(position, guess.ship) if cover in guess.covers] if guess.ship else []
        if not trial or (guess.ship and not covers):
            continue
        ship, water = guess.marks
        focus = union(covers) or ship | water
        text = _worded(_supposition(position, guess, covers, bool(steps)))
        assumed, where = (cells(ship & unknown), cells(water & unknown)), phrases.cells(position, focus)
        steps.append(
            Step(SUPPOSE, TRIAL_LEVEL, text, *assumed, where, cells(focus), tell_proof(trial, proof, deadline))
        )
    return steps


def _supposition(position: Position, guess: Supposition, covers: list[int], after_others: bool) -> str:
    ship, water = guess.marks
    if not guess.ship:
        return f"suppose {phrases.outcome(position, ship, water)}"
    is_last = position.number_missing(guess.ship) == 1
    who = phrases.unplaced(position, guess.ship) if is_last else f"a {phrases.ship(guess.ship)}"
    where = phrases.whereabouts(position, guess.ship, covers) or f"among {phrases.cells(position, union(covers))}"
    text = f"suppose {who} lies {where}"
    if after_others and not is_last:
        text += " (and none at the places already tried)"
    if len(guess.covers) == 1:
        return f"{text}, with water around it"
    outcome = phrases.outcome(position, ship & position.open, water & position.open)
    return phrases.fitting(f"{text}. Then {outcome}", text) if outcome else text
