// Where ships may touch, a finished grid does not show where one ends. This cuts its ship cells into the fleet.

import { SHIP, cellsWhere, isShape, piecesOf, placeOf, span } from "./puzzle.js";

// Cutting is an exact cover, which can take any time. This many looks at a cell keep the page responsive.
const CUTTING_BUDGET = 1_500_000;

/** `valid` is true, with the `ships`; false if there is no way; or null if the budget ran out first. */
export function cutIntoShips(puzzle, marks, budget = CUTTING_BUDGET) {
  const left = puzzle.fleet && new Map(puzzle.fleet);
  // With any fleet, a cell without a given shape can always be a single, so it needs no ship found for it.
  const needed = cellsWhere(marks, (mark, cell) => mark === SHIP && (left || isShape(puzzle.given[cell])));
  const used = new Uint8Array(marks.length);
  const ships = [];
  const spend = (looks) => (budget -= looks) >= 0;

  function take(ship, change) {
    for (const cell of ship) used[cell] += change;
    left?.set(ship.length, left.get(ship.length) - change);
  }

  function cover(candidates) {
    const open = needed.filter((cell) => !used[cell]);
    if (open.length === 0) return !left || [...left.values()].every((number) => number === 0);
    const live = candidates.filter((ship) => (!left || left.get(ship.length)) && !ship.some((cell) => used[cell]));
    const ways = new Map(open.map((cell) => [cell, 0]));
    for (const ship of live) {
      if (!spend(ship.length)) return null;
      for (const cell of ship) ways.set(cell, ways.get(cell) + 1);
    }
    if (!spend(needed.length + candidates.length)) return null;
    if (left && [...left].some(([length, number]) => number && !live.some((ship) => ship.length === length)))
      return false;
    const tightest = open.reduce((best, cell) => (ways.get(cell) < ways.get(best) ? cell : best));
    for (const ship of live.filter((ship) => ship.includes(tightest))) {
      take(ship, 1);
      ships.push(ship);
      const covered = cover(live);
      if (covered !== false) return covered;
      ships.pop();
      take(ship, -1);
    }
    return false;
  }

  const candidates = needed.length ? shipsWithin(puzzle, marks, spend) : [];
  return { valid: candidates && cover(candidates), ships };
}

/** The ships that could lie on these cells, the likeliest first; null if there are too many to list. */
function shipsWithin(puzzle, marks, spend) {
  const { fleet, given, height, width } = puzzle;
  const ships = [];
  for (const first of cellsWhere(marks, (mark) => mark === SHIP)) {
    const [row, col] = placeOf(puzzle, first);
    for (const [upright, stride, room] of [
      [false, 1, width - col],
      [true, width, height - row],
    ]) {
      for (let length = upright ? 2 : 1; length <= room && marks[first + (length - 1) * stride] === SHIP; length++) {
        if (fleet && !fleet.has(length)) continue;
        if (!spend(length)) return null;
        const ship = span(first, length, stride);
        const pieces = piecesOf(ship, upright);
        const shown = ship.filter((cell) => isShape(given[cell]));
        if ((fleet || shown.length) && shown.every((cell) => given[cell] === pieces[(cell - first) / stride]))
          ships.push(ship);
      }
    }
  }
  // Long ships are the hardest to fit, and with any fleet, short ones are the least in the way.
  return ships.sort((a, b) => (fleet ? b.length - a.length : a.length - b.length));
}
