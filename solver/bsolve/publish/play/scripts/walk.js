// The walk through the explanation. It has a board of its own, so the player's marks wait untouched.

import { newsOf } from "./advice.js";
import { cuesOf, techniqueName } from "./note.js";
import { BLANK, cellsWhere } from "./puzzle.js";
import { counted } from "./words.js";

/** Show step `index`, on the board that the steps before it lead to. One past the last step is the ending. */
export function walkTo(coach, steps, index) {
  const { game } = coach;
  const { puzzle } = game;
  game.noteHelp({ steps: Math.max(game.record.steps, Math.min(index + 1, steps.length)) });
  const marks = [...puzzle.start];
  for (const step of steps.slice(0, index)) for (const [cell, mark] of step.settles) marks[cell] = mark;
  const go = (to) => (to >= 0 && to <= steps.length ? () => walkTo(coach, steps, to) : null);
  const moves = [
    ["Next", go(index + 1)],
    ["Back", go(index - 1)],
  ];
  const leave = ["Close", () => coach.rest()];
  const step = steps[index];
  if (step) {
    const heading = `Step ${index + 1} of ${steps.length}: ${techniqueName(step)}`;
    const actions = [...moves, ["Take over", () => takeOver(coach, marks)], leave];
    coach.say(
      { tone: "hint", heading, text: step.text, actions },
      { cues: cuesOf(step, newsOf(step, marks)), marks, step },
    );
  } else {
    const actions = [...moves, ["Finish", () => coach.showSolution()], leave];
    coach.say({ tone: "good", heading: "End of the steps", text: ending(puzzle, marks), actions }, { marks });
  }
}

/** The steps so far join the player's own marks, as one move. */
function takeOver(coach, marks) {
  coach.game.play([...marks.entries()].filter(([, mark]) => mark !== BLANK));
  coach.rest();
}

function ending(puzzle, marks) {
  const open = cellsWhere(marks, (mark) => mark === BLANK);
  if (open.length === 0) return "Every cell is settled.";
  const left = `The steps leave ${counted(open.length, "cell")} open`;
  return puzzle.status === "multiple"
    ? `${left}: this puzzle has more than one solution.`
    : `${left}. This page has no more of them.`;
}
