// Whether a grid meets the rules. The tests hold this against bsolve's validator.

import { cutIntoShips } from "./cutting.js";
import { BLANK, SHIP, WATER, cellName, kindOf, tally } from "./puzzle.js";
import { survey } from "./survey.js";
import { capitalised, counted } from "./words.js";

/**
 * Blank cells count as water. `valid` is true, with the `ships`; false, with the `problem`; or null when the ships
 * touch and could not be told apart in time.
 */
export function judge(puzzle, marks) {
  const grid = marks.map((mark) => (mark === SHIP ? SHIP : WATER));
  const known = puzzle.solutions.find((solution) => solution.marks.every((mark, cell) => mark === grid[cell]));
  if (known) return { valid: true, ships: known.ships };
  const found = survey(puzzle, grid);
  const problem = changedHint(puzzle, grid) ?? brokenRule(puzzle, found)?.text ?? wrongTotal(puzzle, found);
  if (problem) return { valid: false, problem };
  const unmade = {
    valid: false,
    problem: "These cells do not make up the fleet, with every piece in the shape that is shown.",
  };
  if (puzzle.spacing !== "touching") {
    const kinds = tally(found.finished.map((ship) => kindOf(puzzle, ship)));
    const whole = [...(puzzle.fleet ?? [])].every(([kind, number]) => kinds.get(kind) === number);
    return whole ? { valid: true, ships: found.finished } : unmade;
  }
  if (puzzle.status === "unique") return unmade;
  const cut = cutIntoShips(puzzle, grid);
  return cut.valid === false ? unmade : cut;
}

/** The first rule that the surveyed marks break, whatever is added to them: its `text`, and the `cells` to look at. */
export function brokenRule(puzzle, { sums, faults }) {
  for (const [index, { state, total, most }] of sums.entries()) {
    const { name, count, cells, weights } = puzzle.sums[index];
    const asked = `${capitalised(name)} needs ${weights ? `a total of ${count}` : counted(count, "ship cell")}`;
    const has = state === "short" && most > total ? `room for only ${most}` : total;
    if (state === "over" || state === "short") return { text: `${asked} but has ${has}.`, cells };
  }
  for (const [cell, fault] of faults) return { text: `${cellName(puzzle, cell)} ${fault}.`, cells: [cell] };
  return null;
}

function changedHint(puzzle, grid) {
  const cell = puzzle.start.findIndex((mark, cell) => mark !== BLANK && mark !== grid[cell]);
  return cell < 0 ? null : `${cellName(puzzle, cell)} is not as it was given.`;
}

function wrongTotal({ fleet, fleetCells }, { shapes }) {
  if (!fleet || fleetCells === shapes.size) return null;
  return `The fleet has ${counted(fleetCells, "cell")}, and the grid has ${shapes.size}.`;
}
