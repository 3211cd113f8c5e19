// A puzzle as the page uses it. A cell is one number, row * width + column. Marks are an array with one entry a cell.

export const SHIP = "X";
export const WATER = ".";
export const BLANK = "?";

/** `letters` names the columns. A ship is the array of its cells, from the top or left end. */
export function readPuzzle(data, letters) {
  const height = data.rows.length;
  const width = data.cols.length;
  const given = Array(height * width).fill(null);
  for (const [cell, kind] of data.hints) given[cell] = kind;
  const start = given.map((kind) => (kind === null ? BLANK : kind === "water" ? WATER : SHIP));
  return {
    ...data,
    height,
    width,
    letters,
    given,
    start,
    // Null for a fleet of any ships; otherwise length -> how many, longest first.
    fleet: data.fleet === "any" ? null : tally(data.fleet),
    lines: [
      ...data.rows.map((count, row) => ({ name: `row ${row + 1}`, count, cells: span(row * width, width, 1) })),
      ...data.cols.map((count, col) => ({ name: `column ${letters[col]}`, count, cells: span(col, height, width) })),
    ],
    solutions: data.solutions.map((triples) => {
      const ships = triples.map((triple) => span(...triple));
      const marks = Array(height * width).fill(WATER);
      for (const cell of ships.flat()) marks[cell] = SHIP;
      return { ships, marks };
    }),
  };
}

/** Packed by steps.py. `walk` is the explanation, in order. A hint may be any of those steps, or of the `plain` ones. */
export async function unpackSteps(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const [walk, plain] = await new Response(stream).json();
  return { walk: walk.map(readTip), plain: plain.map(readTip) };
}

/** A step with its `premises`: the marks that it rests on. */
function readTip([step, level, where, ship, water]) {
  return { ...readStep(step), level, where, premises: readMarks(ship, water) };
}

/** `omitted` counts the steps of an argument too long to include. */
function readStep([technique, text, ship, water, focus, argument]) {
  const folded = typeof argument === "number";
  return {
    technique,
    text,
    settles: readMarks(ship, water),
    focus: runningSums(focus),
    steps: folded ? [] : argument.map(readStep),
    omitted: folded ? argument : 0,
  };
}

function readMarks(ship, water) {
  return new Map([
    ...runningSums(ship).map((cell) => [cell, SHIP]),
    ...runningSums(water).map((cell) => [cell, WATER]),
  ]);
}

function runningSums(gaps) {
  let sum = 0;
  return gaps.map((gap) => (sum += gap));
}

export function span(first, length, stride) {
  return Array.from({ length }, (_, offset) => first + offset * stride);
}

export function tally(values) {
  const numbers = new Map();
  for (const value of values) numbers.set(value, (numbers.get(value) ?? 0) + 1);
  return numbers;
}

export function cellsWhere(marks, test) {
  const cells = [];
  marks.forEach((mark, cell) => test(mark, cell) && cells.push(cell));
  return cells;
}

export function placeOf({ width }, cell) {
  return [Math.floor(cell / width), cell % width];
}

/** The shape of each cell of a whole ship. */
export function piecesOf(ship, upright) {
  if (ship.length === 1) return ["single"];
  const middles = Array(ship.length - 2).fill("middle");
  return upright ? ["top", ...middles, "bottom"] : ["left", ...middles, "right"];
}

export function isShape(kind) {
  return kind !== null && kind !== "water" && kind !== "ship";
}
