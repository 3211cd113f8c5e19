// The size of the cells. A board too big for its window scrolls there, under its counts.

import { placesOf } from "./puzzle.js";
import { byId } from "./words.js";

const LARGEST_CELL = 60;
const SMALLEST_CELL = 9;
// The least that can be hit reliably, in CSS pixels.
const FINGER_CELL = 30;
const SMALLEST_FOR_FINGER = 20;
const SMALLEST_FOR_MOUSE = 16;
const ZOOM_STEP = 1.3;

export class Zoom {
  #window = byId("window");
  #chosen = null;

  /** `onPanning` follows each change in what one finger does. */
  constructor(onPanning) {
    this.onPanning = onPanning;
    byId("zoom-in").onclick = () => this.#scale(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.#scale(1 / ZOOM_STEP);
    byId("pan").onclick = () => {
      byId("pan").ariaPressed = String(byId("pan").ariaPressed !== "true");
      this.#fit();
    };
    addEventListener("resize", () => this.#fit());
  }

  /** Whether one finger scrolls the board, where it would otherwise paint. */
  get panning() {
    return this.#window.classList.contains("panning");
  }

  open(puzzle) {
    this.puzzle = puzzle;
    this.#chosen = null;
    this.#fit();
    this.#window.scrollTo(0, 0);
  }

  /** The [row, column] under a point of the screen, with fractions. It may be off the board. */
  placeAt(x, y) {
    const { left, top } = byId("board").getBoundingClientRect();
    const { label } = this.#rails(this.cell);
    return [(y - top - label) / this.cell, (x - left - label) / this.cell];
  }

  /** The first and last row (axis 0) or column (axis 1) of which at least half can be seen. */
  inSight(axis) {
    const [scrolled, room] = this.#view(axis);
    const last = [this.puzzle.height, this.puzzle.width][axis] - 1;
    return [Math.round(scrolled / this.cell), Math.min(last, Math.round((scrolled + room) / this.cell) - 1)];
  }

  /** Give the cells this size, and bring `place` on the board to the point (x, y) of the screen. */
  resize(cell, x, y, place = this.placeAt(x, y)) {
    if (Math.round(cell) !== this.cell) {
      this.#chosen = Math.round(cell);
      this.#fit();
    }
    const [row, col] = this.placeAt(x, y);
    this.#window.scrollBy((place[1] - col) * this.cell, (place[0] - row) * this.cell);
  }

  /** Scroll the board to these cells, or to the first if they are too spread out to show together. */
  reveal(cells) {
    if (cells.length === 0) return;
    const places = placesOf(this.puzzle, cells);
    const offset = (axis) => {
      const [scrolled, room] = this.#view(axis);
      const edges = places.map((place) => place[axis] * this.cell);
      let [low, high] = [Math.min(...edges), Math.max(...edges) + this.cell];
      if (high - low > room) [low, high] = [edges[0], edges[0] + this.cell];
      return low >= scrolled && high <= scrolled + room ? scrolled : (low + high - room) / 2;
    };
    this.#window.scrollTo(offset(1), offset(0));
  }

  /** Along one axis, in pixels: how far the cells are scrolled, and the room for them between labels and counts. */
  #view(axis) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    return [[scrollTop, scrollLeft][axis], [clientHeight, clientWidth][axis] - this.#margins(this.cell)];
  }

  #scale(factor) {
    const { left, top, width, height } = this.#window.getBoundingClientRect();
    this.resize(this.cell * factor, left + width / 2, top + height / 2);
  }

  #rails(cell) {
    return {
      label: Math.round(Math.min(26, Math.max(15, cell * 0.68))),
      count: this.puzzle.hasCounts ? Math.min(42, Math.max(18, cell + 4)) : 2,
    };
  }

  #margins(cell) {
    const { label, count } = this.#rails(cell);
    return label + count;
  }

  #fit() {
    const { height, width } = this.puzzle;
    const { scrollLeft, scrollTop } = this.#window;
    // The board is offered all the room that the rest can spare, and hands back to the note what it does not need.
    document.body.style.removeProperty("--board");
    const { clientWidth: roomAcross, clientHeight: roomDown } = byId("stage");
    const fits = (cell) =>
      cell * width + this.#margins(cell) <= roomAcross && cell * height + this.#margins(cell) <= roomDown;
    let whole = LARGEST_CELL;
    while (whole > SMALLEST_CELL && !fits(whole)) whole--;
    const finger = matchMedia("(pointer: coarse)").matches;
    const usual = whole >= (finger ? SMALLEST_FOR_FINGER : SMALLEST_FOR_MOUSE) ? whole : FINGER_CELL;
    this.cell = Math.min(LARGEST_CELL, Math.max(whole, this.#chosen ?? usual));
    for (const [name, size] of Object.entries({ cell: this.cell, ...this.#rails(this.cell) })) {
      this.#window.style.setProperty(`--${name}`, `${size}px`);
    }
    const [scrolls, panned] = [!fits(this.cell), this.panning];
    byId("zoom").hidden = whole >= FINGER_CELL - 2 && !scrolls;
    byId("zoom-out").ariaDisabled = String(this.cell === whole);
    byId("zoom-in").ariaDisabled = String(this.cell === LARGEST_CELL);
    byId("pan").hidden = !(scrolls && matchMedia("(any-pointer: coarse)").matches);
    this.#window.classList.toggle("scrolls", scrolls);
    this.#window.classList.toggle("panning", !byId("pan").hidden && byId("pan").ariaPressed === "true");
    document.body.style.setProperty("--board", `${this.#window.offsetHeight}px`);
    this.#window.scrollTo(scrollLeft, scrollTop);
    if (this.panning !== panned) this.onPanning();
  }
}
