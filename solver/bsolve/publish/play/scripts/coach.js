// Check, Hint, Solve it and Clear.

import { cellToReveal, easiestStep, nearestSolution, newsOf, supports, wrongMarks } from "./advice.js";
import { Argument } from "./argument.js";
import { rulesOf } from "./help.js";
import { brokenRule } from "./judge.js";
import { cuesOf, showNote, techniqueName } from "./note.js";
import { chosenPen } from "./pointer.js";
import { BLANK, SHIP, WATER, cellName, cellsWhere, unpackSteps } from "./puzzle.js";
import { survey } from "./survey.js";
import { walkTo } from "./walk.js";
import { byId, cellNames, clockTime, counted, listed } from "./words.js";

const PRESSING = {
  "": "Press a cell for ship, again for water",
  [SHIP]: "Press a cell for ship, again to clear it",
  [WATER]: "Press a cell for water, again to clear it",
};

/**
 * `view` is what the note puts on the board. Its `cues` are the cells pointed at. Its `marks`, if any, are shown in
 * place of the player's, and its `faded` marks show faintly wherever those leave a blank.
 */
export class Coach {
  view = { cues: new Map() };
  #resting = false;
  // Brings the note up to date after a move, and returns whether it still has something to say.
  #keepUp = null;
  #hinted = null;
  #counted = new Set();

  constructor(app, game) {
    Object.assign(this, { app, game, steps: unpackSteps(game.puzzle.steps) });
    byId("hint").ariaBusy = "true";
    this.steps.then(() => (byId("hint").ariaBusy = null));
  }

  say(note, { cues = new Map(), marks, step, scrolls = true } = {}) {
    [this.#keepUp, this.#hinted, this.#resting] = [null, null, false];
    const argument = new Argument(this.game.puzzle, marks ?? this.game.marks, (view) => this.#point(view));
    showNote({ detail: step ? argument.of(step, () => this.#point({ cues, marks })) : "", ...note });
    this.#point({ cues, marks }, scrolls);
  }

  /** After a move. */
  follow() {
    if (this.game.solved || !this.#keepUp?.()) this.rest();
  }

  /** Say only how the game stands. */
  rest() {
    const { puzzle, marks, verdict, solved, full } = this.game;
    if (solved) return this.say(this.#victory());
    if (verdict.valid === null) {
      const text = "Every count is met, but these ships touch in too many ways to tell whether they are the fleet.";
      return this.say({ heading: "Too close to call", text });
    }
    const { faults } = survey(puzzle, marks);
    if (faults.size)
      return this.say({ tone: "bad", heading: "Why the ! is there", text: faultsInWords(puzzle, faults) });
    if (full) return this.say({ tone: "bad", heading: "Not quite", text: verdict.problem });
    const drag = this.app.zoom.panning ? "Drag to scroll, or switch the arrows off to paint" : "Drag to mark several";
    const text = `${PRESSING[chosenPen()]}. ${drag}.${fillingInWords(puzzle)}`;
    this.say({ heading: "Find the fleet", text, ...(this.app.firstVisit && { detail: rulesOf(puzzle) }) });
    this.#resting = true;
  }

  /** The opening note tells what a press and a drag do, so it changes with them. */
  controlsChanged() {
    if (this.#resting) this.rest();
  }

  check() {
    const { puzzle, marks, solved, verdict } = this.game;
    if (solved || verdict.valid === null) return this.rest();
    if (this.#objects()) return;
    const solution = nearestSolution(puzzle, marks);
    if (solution.differs.length) {
      const text = `${this.#several()}, so it cannot say whether your choices lead to one.`;
      return this.say({ heading: "No rule is broken so far", text });
    }
    const left = cellsWhere(marks, (mark, cell) => mark === BLANK && solution.marks[cell] === SHIP).length;
    // With any fleet and hidden counts, the number left is part of the answer.
    const text = puzzle.fleet ? `No mistakes, and ${counted(left, "ship cell")} to go.` : "No mistakes.";
    this.say({ tone: "good", heading: "So far, so good", text });
  }

  async hint() {
    const { walk, plain } = await this.steps;
    const { marks, solved, verdict } = this.game;
    if (solved || verdict.valid === null) return this.rest();
    // Asking again, with no move in between, is asking to have it marked.
    if (this.#hinted?.board === marks.join("")) return this.game.play(this.#hinted.step.settles);
    if (this.#objects()) return;
    const step = easiestStep([...plain, ...walk], marks);
    if (!step) return this.#reveal();
    if (!this.#counted.has(step.text)) this.#countHint();
    this.#counted.add(step.text);
    this.#advise(step, [...marks]);
    this.#hinted = { step, board: marks.join("") };
  }

  async offerSolution() {
    const { walk: steps } = await this.steps;
    const actions = steps.length ? [["Step by step", () => walkTo(this, steps, 0)]] : [];
    if (!this.game.solved) actions.push(["Show the solution", () => this.showSolution()]);
    const text = steps.length
      ? `The reasoning takes ${counted(steps.length, "step")}. Your marks are kept while you follow it.`
      : "This page has the solution, but no steps that lead to it.";
    this.say({ tone: "hint", heading: "Solve it", text, actions: [...actions, ["Cancel", () => this.rest()]] });
  }

  showSolution() {
    if (this.game.solved) return this.rest();
    this.game.noteHelp({ shown: true });
    this.game.replace(nearestSolution(this.game.puzzle, this.game.marks).marks);
    this.say({ ...this.#victory(), text: "With the solution shown. Undo brings your marks back." });
  }

  clear() {
    this.#counted.clear();
    this.game.clear();
    if (this.game.solved) return this.rest();
    this.say({
      heading: "The board is clear",
      text: this.game.canUndo ? "Undo brings your marks back." : "Only the given pieces are on it.",
    });
  }

  /** A hint stays up while the player marks its cells. Any other new mark might make it untrue, and so puts it away. */
  #advise(step, asked, options = {}) {
    const { marks } = this.game;
    const news = newsOf(step, marks);
    const actions = [[news.size === 1 ? "Mark it" : "Mark them", () => this.game.play(news)]];
    const note = { tone: "hint", heading: `Hint: ${techniqueName(step)}`, text: step.text, actions };
    this.say(note, { cues: cuesOf(step, news), step, ...options });
    this.#keepUp = () => {
      const { marks } = this.game;
      const strays = marks.some((mark, cell) => mark !== asked[cell] && mark !== BLANK && !step.settles.has(cell));
      const stands = !strays && supports(marks, step) && newsOf(step, marks).size > 0;
      if (stands) this.#advise(step, asked, { scrolls: false });
      return stands;
    };
  }

  #point(view, scrolls = true) {
    const { cues } = (this.view = view);
    this.app.draw();
    const pointed = [...cues.keys()];
    const settled = pointed.filter((cell) => cues.get(cell) !== "focus");
    if (scrolls) this.app.zoom.reveal(settled.length ? settled : pointed);
  }

  /** Point out what is certainly amiss, if anything is. */
  #objects() {
    const { puzzle, marks, verdict, full } = this.game;
    const wrong = wrongMarks(puzzle, marks);
    const broken = brokenRule(puzzle, survey(puzzle, marks)) ?? (full ? { text: verdict.problem, cells: [] } : null);
    if (wrong.length) {
      this.#cross(wrong);
    } else if (broken) {
      const cues = new Map(broken.cells.map((cell) => [cell, "focus"]));
      this.say({ tone: "bad", heading: "These marks cannot all stay", text: broken.text }, { cues });
    }
    return wrong.length > 0 || broken !== null;
  }

  /** Each cross stays until its own mark is changed. */
  #cross(wrong, options = {}) {
    const { puzzle, marks } = this.game;
    const one = wrong.length === 1;
    const actions = [[one ? "Remove it" : "Remove them", () => this.game.play(wrong.map((cell) => [cell, BLANK]))]];
    const text = `${cellNames(puzzle, wrong)} ${one ? "is" : "are"} wrong.`;
    const cues = new Map(wrong.map((cell) => [cell, "wrong"]));
    this.say({ tone: "bad", heading: counted(wrong.length, "mistake"), text, actions }, { cues, ...options });
    const crossed = [...marks];
    this.#keepUp = () => {
      const unmended = wrong.filter((cell) => this.game.marks[cell] === crossed[cell]);
      if (unmended.length) this.#cross(unmended, { scrolls: false });
      return unmended.length > 0;
    };
  }

  /** The steps have run out: give away a certain cell, or else one from a solution that suits the marks. */
  #reveal() {
    const { puzzle, marks } = this.game;
    const solution = nearestSolution(puzzle, marks);
    const certain = cellToReveal(puzzle.certain, marks);
    if (certain === undefined && solution.differs.length) {
      const where = cellNames(puzzle, solution.differs);
      const text = `${this.#several()}. Your marks may lead to another. The nearest that it holds differs at ${where}.`;
      const cues = new Map(solution.differs.map((cell) => [cell, "focus"]));
      return this.say({ tone: "hint", heading: "You are on a course of your own", text }, { cues });
    }
    const cell = certain ?? cellToReveal(solution.marks, marks);
    const fact = `${cellName(puzzle, cell)} is ${solution.marks[cell] === SHIP ? "a ship cell" : "water"}`;
    const text =
      certain === undefined
        ? `In one solution that suits your marks, ${fact}.`
        : `This page has no step to offer here, but ${fact}.`;
    this.#countHint();
    this.game.play([[cell, solution.marks[cell]]]);
    if (!this.game.solved)
      this.say(
        { tone: "hint", heading: "Hint: a cell revealed", text },
        { cues: new Map([[cell, solution.marks[cell]]]) },
      );
  }

  #several() {
    const has = this.game.puzzle.status === "multiple" ? "has" : "may have";
    return `This puzzle ${has} several solutions, and this page does not hold them all`;
  }

  #countHint() {
    this.game.noteHelp({ hints: this.game.record.hints + 1 });
  }

  #victory() {
    const { time, hints, steps, shown } = this.game.record;
    const actions = this.app.hasNext ? [["Next puzzle", () => byId("next").click()]] : [];
    if (shown)
      return { tone: "good", heading: "Solved", text: "With the solution shown. Clear starts afresh.", actions };
    const help = [hints && counted(hints, "hint"), steps && `${counted(steps, "step")} shown`].filter(Boolean);
    const text = `You found the fleet in ${clockTime(time)}, with ${listed(help) || "no hints"}.`;
    return { tone: "good", heading: "Solved!", text, actions };
  }
}

function fillingInWords({ hasCounts, minesweeper, lighthouses }) {
  if (minesweeper || lighthouses) return " Press a number to fill the cells that it counts with water.";
  return hasCounts ? " Press a count to fill its line with water." : "";
}

/** Each kind of fault once, at the first cell that has it. */
function faultsInWords(puzzle, faults) {
  const kinds = Map.groupBy(faults.keys(), (cell) => faults.get(cell));
  return [...kinds].map(([fault, [cell]]) => `${cellName(puzzle, cell)} ${fault}.`).join(" ");
}
