// Progress in the browser's local storage. It may be missing, full or hold anything, and the game goes on regardless.

import { BLANK } from "./puzzle.js";

const STORED_VERSION = 1;
// In each direction. All the puzzles that a site serves share a few megabytes.
const MOST_MOVES_STORED = 100;

export function storageKey(name) {
  return `bsolve:${name}`;
}

export function recall(name) {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey(name)));
    return stored?.version === STORED_VERSION ? stored : null;
  } catch {
    return null;
  }
}

/** Whether it was stored. */
export function remember(name, fields) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify({ version: STORED_VERSION, ...fields }));
    return true;
  } catch {
    return false;
  }
}

/** `steps` is how far the player has followed the walk, and `shown` is whether they asked for the solution. */
export function freshRecord() {
  return { time: 0, hints: 0, steps: 0, shown: false };
}

/** Whether it was stored. Where room is short, the marks matter more than their history. */
export function rememberProgress({ id }, { marks, record: { hints, steps, shown }, solved, past, future }) {
  const progress = { marks: marks.join(""), hints, steps, shown, solved };
  const packed = (moves) =>
    moves
      .slice(-MOST_MOVES_STORED)
      .map(({ marks, record }) => [[...marks.keys()], [...marks.values()].join(""), record]);
  return remember(id, { ...progress, past: packed(past), future: packed(future) }) || remember(id, progress);
}

/** The stored `marks`, `record`, `past` and `future`. Whatever makes no sense for this puzzle starts afresh. */
export function recallProgress({ id, start }) {
  const stored = recall(id) ?? {};
  const fits = areMarks(stored.marks, start.length);
  return {
    marks: start.map((given, cell) => (fits && given === BLANK ? stored.marks[cell] : given)),
    record: readRecord({ ...stored, time: recall(`${id}:clock`)?.time }),
    past: readMoves(stored.past, start),
    future: readMoves(stored.future, start),
  };
}

function areMarks(text, length) {
  return typeof text === "string" && text.length === length && /^[X.?]*$/.test(text);
}

function readRecord({ time, hints, steps, shown }) {
  const amount = (value) => (Number.isFinite(value) && value >= 0 ? Math.round(value) : 0);
  return { time: amount(time), hints: amount(hints), steps: amount(steps), shown: shown === true };
}

function readMoves(moves, start) {
  const areCells = (cells) => Array.isArray(cells) && cells.every((cell) => start[cell] === BLANK);
  const isMove = (move) => Array.isArray(move) && areCells(move[0]) && areMarks(move[1], move[0].length);
  if (!Array.isArray(moves) || !moves.every(isMove)) return [];
  return moves.map(([cells, marks, record]) => ({
    marks: new Map(cells.map((cell, index) => [cell, marks[index]])),
    record: record ? readRecord(record) : null,
  }));
}
