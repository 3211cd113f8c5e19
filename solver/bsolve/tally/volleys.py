"""Thousands of throws of a fleet at once."""

import numpy as np

from bsolve.puzzle.shapes import Ship
from bsolve.tally.boards import Sets, sets_from
from bsolve.tally.choices import Choices, Pick


class Volleys:
    def __init__(self, choices: Choices, spots: dict[Ship, list[Pick]], seed: int) -> None:
        frame, spacing = choices.frame, choices.position.spacing
        self._spots, self._random, self._words = spots, np.random.default_rng(seed), frame.size // 64 + 1
        self._tables: dict[Ship, tuple[Sets, Sets]] = {}
        for ship, picks in spots.items():
            covers = [form.cover << start for form, start in picks]
            halos = [frame.halo(cover, spacing) for cover in covers]
            self._tables[ship] = sets_from(covers, self._words).T.copy(), sets_from(halos, self._words).T.copy()

    def throw(self, ships: list[Ship], number: int) -> list[list[Pick]]:
        """The throws in which no ships clash."""
        blocked = np.zeros((self._words, number), np.uint64)
        rounds = []
        for ship in ships:
            covers, halos = self._tables[ship]
            chosen = self._random.integers(covers.shape[1], size=blocked.shape[1])
            clear = (~(covers.take(chosen, 1) & blocked).any(0)).nonzero()[0]
            rounds.append((self._spots[ship], clear, chosen := chosen.take(clear)))
            blocked = blocked.take(clear, 1) | halos.take(chosen, 1)
        throws = np.arange(blocked.shape[1])
        landed: list[list[Pick]] = [[] for _ in throws]
        for spots, clear, chosen in reversed(rounds):
            for picks, spot in zip(landed, chosen[throws].tolist(), strict=True):
                picks.append(spots[spot])
            throws = clear[throws]
        return landed
