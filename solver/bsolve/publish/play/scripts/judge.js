// Whether a grid meets the rules. The tests hold this against bsolve's validator.

import { cutIntoShips } from "./cutting.js";
import { BLANK, SHIP, WATER, tally } from "./puzzle.js";
import { survey } from "./survey.js";
import { capitalised, cellName, counted } from "./words.js";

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
    problem: "These cells do not make up the fleet, with every given piece in its shape.",
  };
  if (puzzle.spacing !== "touching") {
    const lengths = tally(found.finished.map((ship) => ship.length));
    const whole = [...(puzzle.fleet ?? [])].every(([length, number]) => lengths.get(length) === number);
    return whole ? { valid: true, ships: found.finished } : unmade;
  }
  if (puzzle.status === "unique") return unmade;
  const cut = cutIntoShips(puzzle, grid);
  return cut.valid === false ? unmade : cut;
}

/** The first rule that the surveyed marks break, whatever is added to them: its `text`, and the `cells` to look at. */
export function brokenRule(puzzle, { lines, faults }) {
  for (const [index, { state, ships, blanks }] of lines.entries()) {
    const { name, count, cells } = puzzle.lines[index];
    const asked = `${capitalised(name)} needs ${counted(count, "ship cell")}`;
    if (state === "over") return { text: `${asked} but has ${ships}.`, cells };
    if (state === "short") return { text: `${asked} but has room for only ${ships + blanks}.`, cells };
  }
  for (const [cell, fault] of faults) return { text: `${cellName(puzzle, cell)} ${fault}.`, cells: [cell] };
  return null;
}

function changedHint(puzzle, grid) {
  const cell = puzzle.start.findIndex((mark, cell) => mark !== BLANK && mark !== grid[cell]);
  return cell < 0 ? null : `${cellName(puzzle, cell)} is not as it was given.`;
}

function wrongTotal({ fleet }, { shapes }) {
  if (!fleet) return null;
  const total = [...fleet].reduce((sum, [length, number]) => sum + length * number, 0);
  return total === shapes.size ? null : `The fleet has ${counted(total, "cell")}, and the grid has ${shapes.size}.`;
}
