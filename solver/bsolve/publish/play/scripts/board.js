// The grid on screen. It remembers what each cell shows, and touches only those that change.

import { BLANK, SHIP, WATER, placeOf } from "./puzzle.js";
import { capitalised, cellName, counted, element } from "./words.js";

const COUNT_STATES = { open: "", met: ", met", over: ", too many", short: ", no room for the rest" };
const MARK_NAMES = { [SHIP]: "ship", [WATER]: "water" };
const CUE_NAMES = {
  [SHIP]: "hinted as ship",
  [WATER]: "hinted as water",
  wrong: "wrong",
  focus: "highlighted",
};

/** The cursor is a [row, column]. One past the last row or column is a count. */
export class Board {
  #shown = new Map();
  #targets = new Map();

  constructor(root, puzzle, pieceNames) {
    Object.assign(this, { root, puzzle, pieceNames, cursor: [0, 0] });
    const { height, width, letters } = puzzle;
    this.cells = puzzle.given.map((given, cell) => {
      const [row, col] = placeOf(puzzle, cell);
      const made = this.#target({ cell, row, col }, "cell");
      if (given !== null) made.setAttribute("aria-readonly", "true");
      // Heavier lines every five cells keep the eye on course across a big board.
      made.classList.toggle("fifth-col", width > 12 && col % 5 === 4);
      made.classList.toggle("fifth-row", height > 12 && row % 5 === 4);
      return made;
    });
    this.counts = puzzle.lines.map(({ count }, line) => {
      const [row, col] = line < height ? [line, width] : [height, line - height];
      return this.#target(
        { line, row, col },
        "count",
        element("span", count > 9 ? { class: "wide" } : {}, String(count ?? "?")),
      );
    });
    const label = (text) => element("div", { class: "label", "aria-hidden": "true" }, text);
    const corner = () => element("div", { class: "count", "aria-hidden": "true" });
    this.labels = puzzle.lines.map((_, line) => label(line < height ? String(line + 1) : letters[line - height]));
    const rows = puzzle.rows.map((_, row) => {
      const cells = this.cells.slice(row * width, (row + 1) * width);
      return element("div", { class: "row", role: "row" }, this.labels[row], ...cells, this.counts[row]);
    });
    root.replaceChildren(
      element(
        "div",
        { class: "row letters", "aria-hidden": "true" },
        label(""),
        ...this.labels.slice(height),
        corner(),
      ),
      ...rows,
      element("div", { class: "row totals", role: "row" }, label(""), ...this.counts.slice(height), corner()),
    );
    root.setAttribute("aria-label", `Board, ${counted(height, "row")} by ${counted(width, "column")}`);
    root.classList.toggle("tiles", puzzle.spacing === "touching" && !puzzle.fleet);
    this.cells[0].tabIndex = 0;
  }

  /** The `cell` or the count's `line` that holds this element, with its `row` and `col`. */
  targetOf(node) {
    return this.#targets.get(node.closest("[role=gridcell]"));
  }

  elementAt(row, col) {
    const { height, width } = this.puzzle;
    if (row < 0 || col < 0 || row > height || col > width) return null;
    if (row === height) return this.counts[height + col] ?? null;
    return col === width ? this.counts[row] : this.cells[row * width + col];
  }

  /** Make this the board's one tab stop. Returns its element, or null if there is nothing there. */
  moveCursor(row, col) {
    const next = this.elementAt(row, col);
    if (!next) return null;
    this.#markCursor(false);
    this.cursor = [row, col];
    this.#markCursor(true);
    return next;
  }

  /** `cues` maps cells to a suggested mark, "wrong" or "focus". `faded` marks show faintly in blank cells. */
  draw(marks, { lines, shapes, faults }, { cues, faded }) {
    marks.forEach((mark, cell) => {
      const piece = mark === BLANK ? "blank" : (shapes.get(cell) ?? "water");
      const [fault, cue] = [faults.get(cell), cues.get(cell)];
      const aside = mark === BLANK ? MARK_NAMES[faded?.[cell]] : undefined;
      if (!this.#changed(this.cells[cell], `${piece} ${fault} ${cue} ${aside}`)) return;
      const given = this.puzzle.given[cell] && "given";
      const words = [cellName(this.puzzle, cell), this.pieceNames[piece] ?? piece, given, fault, CUE_NAMES[cue]];
      this.cells[cell].ariaLabel = words.filter(Boolean).join(", ");
      this.cells[cell].title = fault ? `${words[0]} ${fault}` : "";
      setData(this.cells[cell], { piece, fault, aside, cue: MARK_NAMES[cue] ?? cue });
    });
    lines.forEach(({ ships, state }, line) => {
      if (!this.#changed(this.counts[line], `${ships} ${state}`)) return;
      const { name, count } = this.puzzle.lines[line];
      const standing = count === null ? "count hidden" : `${ships} of ${count}${COUNT_STATES[state]}`;
      this.counts[line].ariaLabel = `${capitalised(name)}: ${standing}`;
      setData(this.counts[line], { state });
    });
  }

  #target(target, kind, ...children) {
    const made = element("div", { class: kind, role: "gridcell", tabindex: -1 }, ...children);
    if (kind === "count") made.title = "Fill the rest of the line with water";
    this.#targets.set(made, target);
    return made;
  }

  #changed(node, look) {
    if (this.#shown.get(node) === look) return false;
    this.#shown.set(node, look);
    return true;
  }

  #markCursor(on) {
    const [row, col] = this.cursor;
    const { height } = this.puzzle;
    this.elementAt(row, col).tabIndex = on ? 0 : -1;
    if (row < height) this.labels[row].classList.toggle("here", on);
    this.labels[height + col]?.classList.toggle("here", on);
  }
}

function setData(node, data) {
  for (const [name, value] of Object.entries(data)) {
    if (value) node.dataset[name] = value;
    else delete node.dataset[name];
  }
}
