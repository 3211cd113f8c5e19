"""Moves and proofs as steps with sentences. Nothing is worded until it gets here."""

from dataclasses import replace

from bsolve.bitboard.position import Position
from bsolve.deduce import phrases
from bsolve.deduce.moves import Move, finds, is_news, marks_of
from bsolve.deduce.proof import Proof, Split, spot_guesses, suppositions
from bsolve.deduce.ruling_out import tell_ruled_out
from bsolve.deduce.step import Step
from bsolve.deduce.techniques.base import BROKEN, Marks
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.deduce.trial import CASE_SPLIT, TRIAL_LEVEL
from bsolve.puzzle.words import sentence

CONTRADICTION = "contradiction"
SUPPOSE = "suppose"


def tell_move(position: Position, move: Move, marks: Marks) -> list[Step]:
    """The step for a move that is about to be made, after any that rule out spots for it. Those spots stay out."""
    technique, subject = move
    if not isinstance(technique, Narrowing):
        return [_direct_step(position, move, marks)]
    ruled_out = tell_ruled_out(position, technique, lambda after: finds(after, subject, marks))
    step = _direct_step(position, subject, marks_of(position, subject))
    if ruled_out and step.technique != CONTRADICTION:
        step = replace(step, technique=technique.name, level=technique.level)
    return [*ruled_out, step]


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
    where, focus = technique.place(position, subject)
    cells = position.frame.cells
    return Step(name, technique.level, sentence(text), cells(ship), cells(water), where, cells(focus), [])


def tell_proof(position: Position, proof: Proof) -> list[Step]:
    """The steps from a position, which they use up, to its contradiction."""
    steps = []
    for move in proof.moves:
        if is_news(position, marks := marks_of(position, move)):
            steps += tell_move(position, move, marks)
            if not position.settle(*marks):
                return steps
    assert proof.split
    position.take_stock()
    return [*steps, tell_split(position, proof.split, (0, 0), "every case fails")]


def tell_what_if(position: Position, name: str, guess: Marks, proof: Proof) -> Step:
    cell = guess[0] | guess[1]
    where = phrases.span(position, cell)
    wrong, right = ("ship", "water") if guess[0] else ("water", "ship")
    text = f"If {where} were {wrong}, a contradiction would follow, so it is {right}."
    cells = position.frame.cells
    cases = _tell_cases(position, Split(0, [(guess, proof)]))
    return Step(name, TRIAL_LEVEL, text, cells(guess[1]), cells(guess[0]), where, cells(cell), cases)


def tell_split(position: Position, split: Split, settled: Marks, conclusion: str) -> Step:
    length = split.length
    if length:
        places = [cover for cover, _ in spot_guesses(position, length)]
        which = f"{phrases.unplaced(position, length)} {'has' if position.number_missing(length) == 1 else 'have'}"
        opening, where = f"{which} {len(places)} possible places", f"the places left for a {phrases.ship(length)}"
        if not any(settled) and len(split.cases) < len(places):
            conclusion = f"{len(split.cases)} of them fail, which leaves too few"
    else:
        places = [split.cases[0][0][0] | split.cases[0][0][1]]
        where = phrases.span(position, places[0])
        opening = f"{where} is ship or water"
    focus = 0
    for cover in places:
        focus |= cover
    cells = position.frame.cells
    text = sentence(f"{opening}, and {conclusion}")
    ship, water = (cells(mask & position.open) for mask in settled)
    return Step(CASE_SPLIT, TRIAL_LEVEL, text, ship, water, where, cells(focus), _tell_cases(position, split))


def _tell_cases(position: Position, split: Split) -> list[Step]:
    cells, unknown = position.frame.cells, position.open
    trials = suppositions(position, split.length, [guess for guess, _ in split.cases])
    steps: list[Step] = []
    for ((ship, water), trial), (_, proof) in zip(trials, split.cases, strict=True):
        where = phrases.span(position, ship or water)
        if split.length:
            text = f"Suppose a {phrases.ship(split.length)} lies at {where}, with water around it"
            if steps and position.number_missing(split.length) > 1:
                text += ", and none at the places already tried"
        else:
            text = f"Suppose {where} is {'ship' if ship else 'water'}"
        assumed = cells(ship & unknown), cells(water & unknown)
        steps.append(
            Step(SUPPOSE, TRIAL_LEVEL, f"{text}.", *assumed, where, cells(ship or water), tell_proof(trial, proof))
        )
    return steps
