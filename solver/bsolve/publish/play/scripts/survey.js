// What a player's marks show at a glance: how the counts stand, the ships' shapes, and the rules that they break.

import { BLANK, SHIP, isShape, placeOf, span } from "./puzzle.js";

const [UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8];
const SIDES = [
  [UP, -1, 0],
  [DOWN, 1, 0],
  [LEFT, 0, -1],
  [RIGHT, 0, 1],
];
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
// The sides on which each shape joins the rest of its ship.
const JOINS = [
  ["single", 0],
  ["top", DOWN],
  ["bottom", UP],
  ["left", RIGHT],
  ["right", LEFT],
  ["middle", UP | DOWN],
  ["middle", LEFT | RIGHT],
];

/**
 * `lines` holds each line's `ships`, `blanks` and `state`. `shapes` maps each ship cell to its shape ("ship" while
 * that is open), `faults` maps a cell to the rule that it breaks, and `finished` lists the whole ships.
 */
export function survey(puzzle, marks) {
  const lines = puzzle.lines.map((line) => surveyLine(line, marks));
  const found = { lines, shapes: new Map(), faults: new Map(), finished: [] };
  const sides = new Map();
  marks.forEach((mark, cell) => {
    if (mark !== SHIP) return;
    sides.set(cell, sidesOf(puzzle, marks, lines, cell));
    found.shapes.set(cell, puzzle.given[cell] ?? "ship");
  });
  if (puzzle.spacing === "touching") {
    findLoneCells(puzzle, sides, found);
  } else {
    findContacts(puzzle, marks, sides, found.faults);
    for (const run of runsOf(puzzle, sides)) shapeRun(puzzle, run, sides, found);
  }
  findSpareShips(puzzle, found);
  return found;
}

function surveyLine({ count, cells }, marks) {
  let [ships, blanks] = [0, 0];
  for (const cell of cells) {
    if (marks[cell] === SHIP) ships++;
    else if (marks[cell] === BLANK) blanks++;
  }
  let state = "open";
  if (count === null) state = "hidden";
  else if (ships === count) state = "met";
  else if (ships > count) state = "over";
  else if (ships + blanks < count) state = "short";
  return { ships, blanks, state };
}

function markAt({ height, width }, marks, row, col) {
  return row >= 0 && row < height && col >= 0 && col < width ? marks[row * width + col] : null;
}

/** The sides with a ship cell, and those where one could still go. A full line is shut even with its water unmarked. */
function sidesOf(puzzle, marks, lines, cell) {
  const [row, col] = placeOf(puzzle, cell);
  const isFull = (line) => lines[line].state === "met" || lines[line].state === "over";
  let [joined, open] = [0, 0];
  for (const [side, down, across] of SIDES) {
    const mark = markAt(puzzle, marks, row + down, col + across);
    if (mark === SHIP) joined |= side;
    else if (mark === BLANK && !isFull(row + down) && !isFull(puzzle.height + col + across)) open |= side;
  }
  return { joined, open };
}

function findContacts(puzzle, marks, sides, faults) {
  for (const [cell, { joined }] of sides) {
    const [row, col] = placeOf(puzzle, cell);
    const bent = joined & (UP | DOWN) && joined & (LEFT | RIGHT);
    const meets = ([down, across]) => markAt(puzzle, marks, row + down, col + across) === SHIP;
    if (bent || (puzzle.spacing === "apart" && CORNERS.some(meets))) faults.set(cell, "touches another ship");
  }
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

function shapeRun(puzzle, run, sides, { shapes, faults, finished }) {
  const longest = puzzle.fleet ? (puzzle.fleet.keys().next().value ?? 0) : Infinity;
  let closed = true;
  for (const cell of run) {
    const { joined, open } = sides.get(cell);
    const room = run.length < longest ? joined | open : joined;
    const given = isShape(puzzle.given[cell]) ? puzzle.given[cell] : null;
    const fits = JOINS.filter(([shape, joins]) => (given ?? shape) === shape && !(joined & ~joins) && !(joins & ~room));
    if (fits.length === 1) shapes.set(cell, fits[0][0]);
    closed &&= fits.length === 1 && fits[0][1] === joined;
    if (faults.has(cell)) continue;
    if (run.length > longest) faults.set(cell, "is in a ship that is too long");
    else if (fits.length === 0) faults.set(cell, "does not keep its given shape");
  }
  if (closed && !run.some((cell) => faults.has(cell))) finished.push(run);
}

/** Where ships may touch, a line of cells can be one ship or several. Only a cell on its own has a certain shape. */
function findLoneCells(puzzle, sides, { shapes, finished }) {
  if (!puzzle.fleet) return;
  for (const [cell, { joined, open }] of sides) {
    const given = puzzle.given[cell];
    if (given === "single" || (!isShape(given) && !(joined | open))) {
      shapes.set(cell, "single");
      finished.push([cell]);
    }
  }
}

function findSpareShips({ fleet }, { faults, finished }) {
  if (!fleet) return;
  for (const [length, ships] of Map.groupBy(finished, (ship) => ship.length)) {
    if (ships.length <= (fleet.get(length) ?? 0)) continue;
    const fault = fleet.has(length)
      ? `is in one of too many ships of length ${length}`
      : "is in a ship that the fleet lacks";
    for (const cell of ships.flat()) faults.set(cell, fault);
  }
}
