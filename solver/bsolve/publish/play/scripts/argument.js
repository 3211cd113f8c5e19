// The Why of a what-if or a case split. It is drawn on the marks that the step rests on, as it was worded for them.

import { cuesOf } from "./note.js";
import { BLANK, SHIP, cellName } from "./puzzle.js";
import { counted, element } from "./words.js";

const SUPPOSE = "suppose";

/** `known` is the board that the step is told beside. Choosing a line calls `preview` with a view for the coach. */
export class Argument {
  constructor(puzzle, known, preview) {
    Object.assign(this, { puzzle, known, preview });
  }

  /** Folded away. Opening it shows its first line on the board, and folding it again calls `leave`. */
  of(step, leave) {
    const fold = this.#fold(step, step.premises, "Why");
    if (fold.tagName !== "DETAILS") return fold;
    this.root = fold;
    fold.append(
      element("p", { class: "aside" }, "Press a line to see it on the board. Marks that it does not need are faded."),
    );
    fold.addEventListener("toggle", () => (fold.open ? fold.querySelector("button").click() : leave()));
    return fold;
  }

  /** Its lines are built only when it is opened. `reached` holds the marks that the argument has made by then. */
  #fold(step, reached, summary) {
    if (step.omitted)
      return element("p", { class: "aside" }, `The ${counted(step.omitted, "step")} behind this are left out.`);
    if (step.steps.length === 0) return "";
    const fold = element("details", { class: "argument" }, element("summary", {}, summary));
    const unfold = () => fold.append(element("ol", {}, ...this.#lines(step, reached)));
    fold.addEventListener("toggle", unfold, { once: true });
    return fold;
  }

  /** A line that goes against a known mark is a contradiction already, so its case ends there. */
  *#lines(parent, reached) {
    for (const step of parent.steps) {
      const supposes = step.technique === SUPPOSE;
      const after = new Map([...reached, ...step.settles]);
      const clashes = [...step.settles.keys()].filter(
        (cell) => ![BLANK, step.settles.get(cell)].includes(this.known[cell]),
      );
      const line = this.#line(step, reached, clashes);
      const rest = supposes
        ? clashes.length
          ? ""
          : this.#fold(step, after, "What follows")
        : this.#fold(step, reached, "Why");
      if (parent.steps.length === 1 && rest.tagName === "DETAILS") rest.open = true;
      yield element("li", {}, line, rest);
      if (supposes) continue;
      if (clashes.length) return;
      reached = after;
    }
  }

  #line(step, reached, clashes) {
    const { puzzle, known } = this;
    const [clash] = clashes;
    const but = clashes.length ? ` But ${cellName(puzzle, clash)} is ${known[clash] === SHIP ? "ship" : "water"}.` : "";
    const line = element("button", { type: "button" }, step.text + but);
    line.onclick = () => {
      this.root.querySelector("[aria-current]")?.removeAttribute("aria-current");
      line.ariaCurrent = "step";
      const marks = puzzle.start.map((mark, cell) => reached.get(cell) ?? mark);
      const cues = cuesOf(
        step,
        [...step.settles].filter(([cell]) => marks[cell] === BLANK),
      );
      for (const cell of clashes) cues.set(cell, "focus");
      this.preview({ cues, marks, faded: known });
    };
    return line;
  }
}
