"""Splitting a position with many solutions: small models enumerate faster, and what they found can be forgotten."""

from collections.abc import Collection

from bsolve.bitboard.frame import bits
from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position
from bsolve.puzzle.terms import Spacing

# The ship cells and the water cells that one part has. Every solution is in exactly one part.
type Part = tuple[int, int]

_SAMPLED = 32


def places_of_largest(position: Position) -> list[Part]:
    """A part for each place of the largest ship. None, unless it has no twin and a grid shows where it lies."""
    if position.spacing is Spacing.TOUCHING or not position.fleet_known or not (groups := legal_groups(position)):
        return []
    if position.missing_fleet[ship := groups[0][0].ship] > 1:
        return []
    covers = [form.cover * start for form, starts in groups if form.ship == ship for start in bits(starts)]
    places = [(cover, position.frame.halo(cover, position.spacing) ^ cover) for cover in covers]
    # A ship that is placed but not yet crossed off would be split on for ever.
    return places if all((cover | ring) & position.open for cover, ring in places) else []


def halves(position: Position, known: Collection[int]) -> list[Part]:
    """Ship and water, at the cell that parts a sample of the known solutions most evenly."""
    sample = list(known)[:: len(known) // _SAMPLED or 1]
    cell = min(bits(position.open), key=lambda cell: abs(sum([1 if cells & cell else -1 for cells in sample])))
    return [(cell, 0), (0, cell)]
