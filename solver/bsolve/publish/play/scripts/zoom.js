// The size of the cells. A board too big for its window scrolls there, under its counts.

import { placeOf } from "./puzzle.js";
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

  constructor() {
    byId("zoom-in").onclick = () => this.#choose(Math.round(this.cell * ZOOM_STEP));
    byId("zoom-out").onclick = () => this.#choose(Math.round(this.cell / ZOOM_STEP));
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

  /** Scroll the board to these cells, or to the first if they are too spread out to show together. */
  reveal(cells) {
    if (cells.length === 0) return;
    const places = cells.map((cell) => placeOf(this.puzzle, cell));
    const offset = (axis, scrolled, size) => {
      const room = size - this.#margins(this.cell);
      const edges = places.map((place) => place[axis] * this.cell);
      let [low, high] = [Math.min(...edges), Math.max(...edges) + this.cell];
      if (high - low > room) [low, high] = [edges[0], edges[0] + this.cell];
      return low >= scrolled && high <= scrolled + room ? scrolled : (low + high - room) / 2;
    };
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    this.#window.scrollTo(offset(1, scrollLeft, clientWidth), offset(0, scrollTop, clientHeight));
  }

  #choose(cell) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const before = this.cell;
    this.#chosen = cell;
    this.#fit();
    const centred = (scrolled, size) => ((scrolled + size / 2) * this.cell) / before - size / 2;
    this.#window.scrollTo(centred(scrollLeft, clientWidth), centred(scrollTop, clientHeight));
  }

  #rails(cell) {
    return {
      label: Math.round(Math.min(26, Math.max(15, cell * 0.68))),
      count: Math.min(42, Math.max(16, cell > 28 ? cell : cell + 4)),
    };
  }

  #margins(cell) {
    const { label, count } = this.#rails(cell);
    return label + count;
  }

  #fit() {
    const { height, width } = this.puzzle;
    const roomAcross = this.#window.parentElement.clientWidth;
    const roomDown = parseFloat(getComputedStyle(this.#window).maxHeight);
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
    const scrolls = !fits(this.cell);
    byId("zoom").hidden = whole >= FINGER_CELL - 2 && !scrolls;
    byId("zoom-out").ariaDisabled = String(this.cell === whole);
    byId("zoom-in").ariaDisabled = String(this.cell === LARGEST_CELL);
    byId("pan").hidden = !(scrolls && matchMedia("(any-pointer: coarse)").matches);
    this.#window.classList.toggle("scrolls", scrolls);
    this.#window.classList.toggle("panning", !byId("pan").hidden && byId("pan").ariaPressed === "true");
  }
}
