// A puzzle as the page uses it. A cell is one number, row * width + column. Marks are an array with one entry a cell.

import { SIDES, kindOn, placesIn } from "./ships.js";

export const SHIP = "X";
export const WATER = ".";
export const BLANK = "?";

/** The data comes from entry.py. `letters` names the columns. A ship is the array of its cells. */
export function readPuzzle(data, letters) {
  const board = { height: data.rows.length, width: data.cols.length, letters };
  const size = board.height * board.width;
  const lines = linesOf(board, data);
  const numbers = numbersOf(board, data, lines);
  const given = Array(size).fill(null);
  for (const cell of numbers.flatMap(({ water }) => water)) given[cell] = "water";
  for (const [cell, kind] of data.hints) given[cell] = kind;
  const outlines = given.map(() => []);
  for (const [cell, piece] of data.outlines ?? []) outlines[cell].push(piece);
  return {
    ...data,
    ...board,
    ...fleetOf(data),
    given,
    outlines,
    // The pieces that each cell must be, if it is ship.
    required: given.map((kind, cell) =>
      [null, "water", "ship"].includes(kind) ? outlines[cell] : [kind, ...outlines[cell]],
    ),
    start: given.map((kind) => (kind === null ? BLANK : kind === "water" ? WATER : SHIP)),
    lines,
    hasCounts: lines.some(({ count }) => count !== null),
    // Each says that the ship cells among its `cells` add up to its `count`. Without `weights`, each is worth one.
    sums: [...lines, ...numbers],
    solutions: data.solutions.map((ships) => {
      const marks = Array(size).fill(WATER);
      for (const cell of ships.flat()) marks[cell] = SHIP;
      return { ships, marks };
    }),
  };
}

/** `fleet` maps each kind of ship to how many, largest first, or is null for any straight ships. */
function fleetOf({ fleet, turns = {} }) {
  if (fleet === "any") return { fleet: null, turns, bent: false, largest: Infinity };
  const sizes = fleet.map((kind) => placesIn(kind).length);
  return {
    fleet: tally(fleet),
    turns,
    bent: fleet.some((kind) => kind in turns),
    largest: sizes[0] ?? 0,
    fleetCells: sizes.reduce((sum, size) => sum + size, 0),
  };
}

function linesOf({ height, width, letters }, { rows, cols, weights }) {
  return [
    ...rows.map((count, row) => ({ name: `row ${row + 1}`, count, weights, cells: span(row * width, width, 1) })),
    ...cols.map((count, col) => ({ name: `column ${letters[col]}`, count, weights, cells: span(col, height, width) })),
  ];
}

/** The sums that are written on the board, each in its own `cell`. */
function numbersOf(board, { minesweeper = [], lighthouses = [], regions = [] }, lines) {
  const sum = (kind, noun, cell, count, cells, water) => {
    return { kind, name: `the ${noun} at ${cellName(board, cell)}`, cell, count, cells, water };
  };
  const beams = ([row, col]) => [...lines[row].cells, ...lines[board.height + col].cells];
  return [
    ...minesweeper.map(([cell, count]) => sum("minesweeper", "number", cell, count, around(board, cell), [cell])),
    ...lighthouses.map(([cell, count]) =>
      sum("lighthouse", "lighthouse", cell, count, beams(placeOf(board, cell)), [cell, ...around(board, cell)]),
    ),
    ...regions.map(([cells, count]) => sum("region", "region", cells[0], count, cells, [])),
  ];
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

export function placesOf(puzzle, cells) {
  return cells.map((cell) => placeOf(puzzle, cell));
}

export function cellName(puzzle, cell) {
  const [row, col] = placeOf(puzzle, cell);
  return `${puzzle.letters[col]}${row + 1}`;
}

/** The cell so far from this one, or undefined off the board. */
export function cellFrom(puzzle, cell, down, across) {
  const [row, col] = placeOf(puzzle, cell);
  const inside = row + down >= 0 && row + down < puzzle.height && col + across >= 0 && col + across < puzzle.width;
  return inside ? cell + down * puzzle.width + across : undefined;
}

/** The neighbours of a cell, at its sides and corners. */
export function around(puzzle, cell) {
  const block = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => cellFrom(puzzle, cell, down, across)));
  return block.filter((other) => other !== undefined && other !== cell);
}

/** These cells, in groups that are joined by their edges. */
export function* joinedGroups(puzzle, cells) {
  const left = new Set(cells);
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const cell of group) {
      const beside = SIDES.map(([, down, across]) => cellFrom(puzzle, cell, down, across));
      group.push(...beside.filter((other) => left.delete(other)));
    }
    yield group;
  }
}

/** A ship's kind, as the fleet spells it. */
export function kindOf(puzzle, ship) {
  const lying = kindOn(placesOf(puzzle, ship));
  return Object.keys(puzzle.turns).find((kind) => puzzle.turns[kind].includes(lying)) ?? lying;
}
