// Progress in the browser's local storage. It may be missing, full or hold anything, and the game goes on regardless.

import { BLANK } from "./puzzle.js";

const STORED_VERSION = 1;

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

export function freshRecord() {
  return { time: 0, hints: 0, shown: false };
}

/** The stored `marks` and `record`. Whatever makes no sense for this puzzle starts afresh. */
export function recallProgress({ id, start }) {
  const { marks, hints, shown } = recall(id) ?? {};
  const { time } = recall(`${id}:clock`) ?? {};
  const fits = typeof marks === "string" && marks.length === start.length && /^[X.?]*$/.test(marks);
  const isAmount = (value) => Number.isSafeInteger(value) && value >= 0;
  return {
    marks: start.map((given, cell) => (fits && given === BLANK ? marks[cell] : given)),
    record: { time: isAmount(time) ? time : 0, hints: isAmount(hints) ? hints : 0, shown: shown === true },
  };
}
