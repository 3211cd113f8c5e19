// Where ships may touch, a finished grid does not show where one ends. This cuts its ship cells into the fleet.

import { SHIP, cellFrom, cellsWhere, span } from "./puzzle.js";
import { piecesOn, placesIn } from "./ships.js";

// Cutting is an exact cover, which can take any time. This many looks at a cell keep the page responsive.
const CUTTING_BUDGET = 1_500_000;

/** `valid` is true, with the `ships`; false if there is no way; or null if the budget ran out first. */
export function cutIntoShips(puzzle, marks, budget = CUTTING_BUDGET) {
  const left = puzzle.fleet && new Map(puzzle.fleet);
  // With any fleet, a cell that need be no other piece can always be a single, so it needs no ship found for it.
  const needed = cellsWhere(marks, (mark, cell) => mark === SHIP && (left || puzzle.required[cell].length > 0));
  const used = new Uint8Array(marks.length);
  const ships = [];
  const spend = (looks) => (budget -= looks) >= 0;

  function take({ kind, cells }, change) {
    for (const cell of cells) used[cell] += change;
    left?.set(kind, left.get(kind) - change);
  }

  function cover(candidates) {
    const open = needed.filter((cell) => !used[cell]);
    if (open.length === 0) return !left || [...left.values()].every((number) => number === 0);
    const live = candidates.filter(({ kind, cells }) => (!left || left.get(kind)) && !cells.some((cell) => used[cell]));
    const ways = new Map(open.map((cell) => [cell, 0]));
    for (const { cells } of live) {
      if (!spend(cells.length)) return null;
      for (const cell of cells) ways.set(cell, ways.get(cell) + 1);
    }
    if (!spend(needed.length + candidates.length)) return null;
    if (left && [...left].some(([kind, number]) => number && !live.some((ship) => ship.kind === kind))) return false;
    const tightest = open.reduce((best, cell) => (ways.get(cell) < ways.get(best) ? cell : best));
    for (const ship of live.filter(({ cells }) => cells.includes(tightest))) {
      take(ship, 1);
      ships.push(ship.cells);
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
  const { fleet, required } = puzzle;
  const shipCells = cellsWhere(marks, (mark) => mark === SHIP);
  const ships = [];
  // Large ships are the hardest to fit, and with any fleet, short ones are the least in the way.
  for (const kind of fleet?.keys() ?? span(1, Math.max(puzzle.height, puzzle.width), 1)) {
    for (const places of waysToLie(puzzle, kind)) {
      const pieces = piecesOn(places);
      for (const first of shipCells) {
        const cells = [];
        for (const [down, across] of places) {
          const cell = cellFrom(puzzle, first, down, across - places[0][1]);
          if (marks[cell] !== SHIP || required[cell].some((piece) => piece !== pieces[cells.length])) break;
          cells.push(cell);
        }
        if (!spend(cells.length)) return null;
        const isOfUse = fleet || cells.some((cell) => required[cell].length > 0);
        if (cells.length === places.length && isOfUse) ships.push({ kind, cells });
      }
    }
  }
  return ships;
}

function waysToLie({ turns }, kind) {
  if (kind in turns) return turns[kind].map(placesIn);
  return kind === 1 ? [placesIn(1)] : [placesIn(kind), placesIn(kind).map((place) => place.toReversed())];
}
