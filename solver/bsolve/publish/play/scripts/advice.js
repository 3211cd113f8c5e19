// What can be said about a player's marks from the solutions and steps that bsolve worked out. Nothing here deduces.

import { BLANK, SHIP, cellsWhere } from "./puzzle.js";
import { listed } from "./words.js";

const MOST_PLACES_NAMED = 3;

/** The marks that no solution has. `certain` is blank wherever solutions differ, or might. */
export function wrongMarks({ certain }, marks) {
  return cellsWhere(marks, (mark, cell) => mark !== BLANK && certain[cell] !== BLANK && mark !== certain[cell]);
}

/** The stored solution that is most like these marks, with the cells where it `differs` from them. */
export function nearestSolution({ solutions }, marks) {
  return solutions
    .map((solution) => ({
      ...solution,
      differs: cellsWhere(marks, (mark, cell) => mark !== BLANK && mark !== solution.marks[cell]),
    }))
    .reduce((nearest, next) => (next.differs.length < nearest.differs.length ? next : nearest));
}

/** The marks of a step that are not yet on the board. */
export function newsOf({ settles }, marks) {
  return new Map([...settles].filter(([cell, mark]) => marks[cell] !== mark));
}

/** Whether the board has all the marks that a step rests on. */
export function supports(marks, { premises }) {
  return [...premises].every(([cell, mark]) => marks[cell] === mark);
}

/**
 * The easiest of these steps that is open on the board, or null. One that finds a ship cell is the most welcome.
 * Plain water is tedious to be told line by line, so all that one technique of level 1 finds makes one step.
 */
export function easiestStep(steps, marks) {
  // Where a puzzle has several solutions, a step can go against a mark that is not wrong by itself.
  const adds = (news) => news.size > 0 && [...news.keys()].every((cell) => marks[cell] === BLANK);
  const open = steps.filter((step) => supports(marks, step) && adds(newsOf(step, marks)));
  const level = Math.min(...open.map((step) => step.level));
  const easiest = open.filter((step) => step.level === level);
  const findsShip = easiest.find((step) => [...newsOf(step, marks).values()].includes(SHIP));
  if (findsShip || level !== 1) return findsShip ?? easiest[0] ?? null;
  const alike = [...Map.groupBy(easiest, (step) => step.technique).values()];
  const gain = (step) => newsOf(step, marks).size;
  const byGain = (steps) => steps.toSorted((one, other) => gain(other) - gain(one));
  return byGain(alike.map((steps) => joined(byGain(steps), marks)))[0];
}

/** The first step's sentence, and then the place of each other step that adds to it. */
function joined([first, ...others], marks) {
  const whole = {
    ...first,
    settles: new Map(first.settles),
    premises: new Map(first.premises),
    focus: [...first.focus],
  };
  const places = new Set();
  for (const step of others) {
    if ([...newsOf(step, marks).keys()].every((cell) => whole.settles.has(cell))) continue;
    for (const part of ["settles", "premises"]) for (const [cell, mark] of step[part]) whole[part].set(cell, mark);
    whole.focus.push(...step.focus);
    places.add(step.where);
  }
  if (places.size) whole.text += ` The same reasoning works for ${listed([...places], MOST_PLACES_NAMED)}.`;
  return whole;
}

/** A blank cell that `source` settles, a ship cell if there is one; or undefined. */
export function cellToReveal(source, marks) {
  const cells = cellsWhere(marks, (mark, cell) => mark === BLANK && source[cell] !== BLANK);
  return cells.find((cell) => source[cell] === SHIP) ?? cells[0];
}
