// What can be said about a player's marks from the solutions and steps that bsolve worked out. Nothing here deduces.

import { BLANK, SHIP, cellsWhere } from "./puzzle.js";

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

/** The first step with news, and that `news`. All that the earlier steps settle is marked, so its reasons hold. */
export function nextStep(steps, marks) {
  for (const step of steps) {
    const news = new Map([...step.settles].filter(([cell]) => marks[cell] === BLANK));
    if (news.size) return { step, news };
  }
  return null;
}

/** A blank cell that `source` settles, a ship cell if there is one; or undefined. */
export function cellToReveal(source, marks) {
  const cells = cellsWhere(marks, (mark, cell) => mark === BLANK && source[cell] !== BLANK);
  return cells.find((cell) => source[cell] === SHIP) ?? cells[0];
}
