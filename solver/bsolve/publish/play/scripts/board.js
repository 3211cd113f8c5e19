// The grid on screen. It remembers what each cell shows, and touches only those that change.

import { BLANK, SHIP, WATER, cellName, placeOf } from "./puzzle.js";
import { figure, writeSigns } from "./signs.js";
import { capitalised, counted, element } from "./words.js";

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
  #clues;

  constructor(root, puzzle, pieceNames) {
    Object.assign(this, { root, puzzle, pieceNames, cursor: [0, 0] });
    const { height, width, letters } = puzzle;
    this.cells = puzzle.given.map((_, cell) => this.#cell(cell));
    this.counts = puzzle.lines.map((_, line) => this.#count(line));
    this.labels = puzzle.lines.map((_, line) => label(line < height ? String(line + 1) : letters[line - height]));
    this.figures = writeSigns(puzzle, this.cells);
    this.#clues = puzzle.given.map((_, cell) => this.#cluesInWords(cell));
    for (const [sum, { kind, cell, cells, name }] of puzzle.sums.entries()) {
      if (kind === "region") for (const cell of cells) this.#clues[cell].push(`in ${name}`);
      else if (kind) this.#targets.get(this.cells[cell]).sum = sum;
    }
    const rows = puzzle.rows.map((_, row) => {
      const cells = this.cells.slice(row * width, (row + 1) * width);
      return element("div", { class: "row", role: "row" }, this.labels[row], ...cells, this.counts[row]);
    });
    const rail = (attributes, nodes) => element("div", attributes, label(""), ...nodes.slice(height), corner());
    root.replaceChildren(
      rail({ class: "row letters", "aria-hidden": "true" }, this.labels),
      ...rows,
      rail({ class: "row totals", ...(puzzle.hasCounts && { role: "row" }) }, this.counts),
    );
    root.setAttribute("aria-label", `Board, ${counted(height, "row")} by ${counted(width, "column")}`);
    root.classList.toggle("tiles", puzzle.spacing === "touching" && !puzzle.fleet);
    this.cells[0].tabIndex = 0;
  }

  /** What holds this element: its `row` and `col`, its `cell` unless it is a count, and any `sum` that a press fills. */
  targetOf(node) {
    return this.#targets.get(node.closest("[role=gridcell]"));
  }

  elementAt(row, col) {
    const { height, width } = this.puzzle;
    const rail = this.puzzle.hasCounts ? 1 : 0;
    if (row < 0 || col < 0 || row >= height + rail || col >= width + rail) return null;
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
  draw(marks, { sums, shapes, faults }, { cues, faded }) {
    const standings = this.#drawSums(sums);
    marks.forEach((mark, cell) => {
      const piece = mark === BLANK ? "blank" : (shapes.get(cell) ?? "water");
      const [fault, cue, standing] = [faults.get(cell), cues.get(cell), standings.get(cell)];
      const aside = mark === BLANK ? MARK_NAMES[faded?.[cell]] : undefined;
      const node = this.cells[cell];
      if (!this.#changed(node, `${piece} ${fault} ${cue} ${aside} ${standing}`)) return;
      const [name, given] = [cellName(this.puzzle, cell), this.puzzle.given[cell] && "given"];
      const words = [
        name,
        this.pieceNames[piece] ?? piece,
        given,
        ...this.#clues[cell],
        standing,
        fault,
        CUE_NAMES[cue],
      ];
      node.ariaLabel = words.filter(Boolean).join(", ");
      node.title = fault ? `${name} ${fault}` : "";
      setData(node, { piece, fault, aside, cue: MARK_NAMES[cue] ?? cue });
    });
  }

  /** Returns how the sums that are written in each cell stand, in words. */
  #drawSums(sums) {
    const standings = new Map();
    sums.forEach(({ total, state }, index) => {
      const { name, count, cell } = this.puzzle.sums[index];
      const standing = `${name}: ${count === null ? "count hidden" : `${total} of ${count}${COUNT_STATES[state]}`}`;
      const node = this.counts[index] ?? this.figures.get(index);
      if (cell !== undefined) standings.set(cell, [standings.get(cell) ?? [], standing].flat().join(", "));
      if (!this.#changed(node, standing)) return;
      if (node.role) node.ariaLabel = capitalised(standing);
      setData(node, { state });
    });
    return standings;
  }

  #cell(cell) {
    const { height, width, given } = this.puzzle;
    const [row, col] = placeOf(this.puzzle, cell);
    const made = this.#target({ cell, row, col }, { class: "cell" });
    if (given[cell] !== null) made.setAttribute("aria-readonly", "true");
    // Heavier lines every five cells keep the eye on course across a big board.
    made.classList.toggle("fifth-col", width > 12 && col % 5 === 4);
    made.classList.toggle("fifth-row", height > 12 && row % 5 === 4);
    return made;
  }

  #count(line) {
    const { height, width, lines, hasCounts } = this.puzzle;
    if (!hasCounts) return corner();
    const [row, col] = line < height ? [line, width] : [height, line - height];
    const { count } = lines[line];
    const attributes = { class: "count", title: "Fill the rest of the line with water" };
    return this.#target({ sum: line, row, col }, attributes, figure(count ?? "?", count > 9 ? "wide" : ""));
  }

  #cluesInWords(cell) {
    const { weights, outlines } = this.puzzle;
    return [
      weights && `worth ${weights[cell]}`,
      ...outlines[cell].map((piece) => `outlined as ${this.pieceNames[piece]}`),
    ];
  }

  #target(target, attributes, ...children) {
    const made = element("div", { ...attributes, role: "gridcell", tabindex: -1 }, ...children);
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

function label(text) {
  return element("div", { class: "label", "aria-hidden": "true" }, text);
}

function corner() {
  return element("div", { class: "count", "aria-hidden": "true" });
}

function setData(node, data) {
  for (const [name, value] of Object.entries(data)) {
    if (value) node.dataset[name] = value;
    else delete node.dataset[name];
  }
}
