// What a player's marks show at a glance: how the sums stand, the ships' shapes, and the rules that they break.

import { BLANK, SHIP, around, cellFrom, cellsWhere, joinedGroups, kindOf, span } from "./puzzle.js";
import { DOWN, LEFT, RIGHT, SIDES, UP, isBend, pieceJoining } from "./ships.js";

const ANY_JOINS = span(0, 16, 1);
const STRAIGHT_JOINS = ANY_JOINS.filter((sides) => !isBend(sides));
const TOUCHES = "touches another ship";

/**
 * `sums` holds each sum's `total`, the `most` that it can reach and its `state`. `shut` holds the cells that a full sum
 * keeps ships from. `shapes` maps each ship cell to its piece ("ship" while that is open), `faults` maps a cell to the
 * rule that it breaks, and `finished` lists the whole ships.
 */
export function survey(puzzle, marks) {
  const sums = puzzle.sums.map((sum) => surveySum(sum, marks));
  const full = puzzle.sums.filter((_, index) => ["met", "over"].includes(sums[index].state));
  const shut = new Set(full.flatMap(({ cells, weights }) => cells.filter((cell) => weights?.[cell] !== 0)));
  const found = { sums, shut, shapes: new Map(), faults: new Map(), finished: [] };
  const sides = new Map();
  for (const cell of cellsWhere(marks, (mark) => mark === SHIP)) {
    sides.set(cell, sidesOf(puzzle, marks, shut, cell));
    found.shapes.set(cell, puzzle.required[cell][0] ?? "ship");
  }
  if (puzzle.spacing === "touching") findLoneCells(puzzle, sides, found);
  else if (puzzle.bent) findBentShips(puzzle, sides, found);
  else findStraightShips(puzzle, sides, found);
  findSpareShips(puzzle, found);
  return found;
}

function surveySum({ count, cells, weights }, marks) {
  let [total, most] = [0, 0];
  for (const cell of cells) {
    if (marks[cell] === SHIP) total += weights?.[cell] ?? 1;
    if (marks[cell] === SHIP || marks[cell] === BLANK) most += weights?.[cell] ?? 1;
  }
  let state = "open";
  if (count === null) state = "hidden";
  else if (total === count) state = "met";
  else if (total > count) state = "over";
  else if (most < count) state = "short";
  return { total, most, state };
}

/** The sides with a ship cell, and those where one could still go. */
function sidesOf(puzzle, marks, shut, cell) {
  let [joined, open] = [0, 0];
  for (const [side, down, across] of SIDES) {
    const other = cellFrom(puzzle, cell, down, across);
    if (marks[other] === SHIP) joined |= side;
    else if (marks[other] === BLANK && !shut.has(other)) open |= side;
  }
  return { joined, open };
}

function findStraightShips(puzzle, sides, found) {
  for (const [cell, { joined }] of sides) {
    const meets = (down) => [-1, 1].some((across) => sides.has(cellFrom(puzzle, cell, down, across)));
    if (isBend(joined) || (puzzle.spacing === "apart" && [-1, 1].some(meets))) found.faults.set(cell, TOUCHES);
  }
  for (const run of runsOf(puzzle, sides)) {
    if (shapeShip(puzzle, run, sides, found)) finishUnlessFaulty(run, found);
  }
}

/** Cells that meet at a corner may yet join up as one bent ship, until one of their ships can grow no more. */
function findBentShips(puzzle, sides, found) {
  const whole = [...joinedGroups(puzzle, sides.keys())].filter((ship) => shapeShip(puzzle, ship, sides, found));
  for (const ship of puzzle.spacing === "apart" ? whole : []) {
    for (const cell of ship) {
      const others = around(puzzle, cell).filter((other) => sides.has(other) && !ship.includes(other));
      for (const other of others) found.faults.set(cell, TOUCHES).set(other, TOUCHES);
    }
  }
  for (const ship of whole) finishUnlessFaulty(ship, found);
}

function finishUnlessFaulty(ship, { faults, finished }) {
  if (!ship.some((cell) => faults.has(cell))) finished.push(ship);
}

/** Each longest straight line of ship cells. A bend lies in two. */
function* runsOf({ width }, sides) {
  for (const [cell, { joined }] of sides) {
    if (!joined) yield [cell];
    for (const [back, on, stride] of [
      [LEFT, RIGHT, 1],
      [UP, DOWN, width],
    ]) {
      if (joined & back || !(joined & on)) continue;
      let length = 1;
      while (sides.get(cell + (length - 1) * stride).joined & on) length++;
      yield span(cell, length, stride);
    }
  }
}

/** Give each cell its piece, if only one is left to it. Returns whether the ship can grow no more. */
function shapeShip({ bent, largest, required, outlines }, ship, sides, { shapes, faults }) {
  let whole = true;
  for (const cell of ship) {
    const { joined, open } = sides.get(cell);
    const room = ship.length < largest ? joined | open : joined;
    const fits = (bent ? ANY_JOINS : STRAIGHT_JOINS).filter(
      (joins) =>
        !(joined & ~joins) && !(joins & ~room) && required[cell].every((piece) => piece === pieceJoining(joins)),
    );
    if (new Set(fits.map(pieceJoining)).size === 1) shapes.set(cell, pieceJoining(fits[0]));
    whole &&= fits.length === 1 && fits[0] === joined;
    if (faults.has(cell)) continue;
    if (ship.length > largest) faults.set(cell, `is in a ship that is too ${bent ? "large" : "long"}`);
    else if (fits.length === 0)
      faults.set(cell, `does not keep its ${outlines[cell].length ? "outline" : "given shape"}`);
  }
  return whole;
}

/** Where ships may touch, a line of cells can be one ship or several. Only a cell on its own has a certain shape. */
function findLoneCells(puzzle, sides, { shapes, finished }) {
  if (!puzzle.fleet) return;
  for (const [cell, { joined, open }] of sides) {
    const [piece] = puzzle.required[cell];
    if (piece === "single" || (!piece && !(joined | open))) {
      shapes.set(cell, "single");
      finished.push([cell]);
    }
  }
}

function findSpareShips(puzzle, { faults, finished }) {
  const { fleet } = puzzle;
  if (!fleet) return;
  for (const [kind, ships] of Map.groupBy(finished, (ship) => kindOf(puzzle, ship))) {
    if (ships.length <= (fleet.get(kind) ?? 0)) continue;
    const alike = kind in puzzle.turns ? "of its shape" : `of length ${kind}`;
    const fault = fleet.has(kind) ? `is in one of too many ships ${alike}` : "is in a ship that the fleet lacks";
    for (const cell of ships.flat()) faults.set(cell, fault);
  }
}
