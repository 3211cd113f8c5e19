// Playing by mouse, pen or finger.

import { BLANK, SHIP, WATER } from "./puzzle.js";
import { byId } from "./words.js";

const CYCLE = { [BLANK]: SHIP, [SHIP]: WATER, [WATER]: BLANK };
// In cells. A finger that moves less is pressing, even if it slips over a border.
const SHORTEST_DRAG = 0.5;

export function chosenPen() {
  return document.querySelector("[name=pen]:checked").value;
}

/** What a press turns this mark into: the next in the cycle, or else the pen's mark, which a second press clears. */
function nextMark(mark, pen) {
  if (!pen) return CYCLE[mark];
  return mark === pen ? BLANK : pen;
}

/** Press a count, a number or a cell. */
export function press(game, { cell, sum }) {
  if (sum !== undefined) game.fillWithWater(sum);
  else game.play([[cell, nextMark(game.marks[cell], chosenPen())]]);
}

export function listenToPointer(app) {
  const root = byId("board");
  let stroke = null;
  let painted = false;

  root.addEventListener("pointerdown", (event) => {
    if (stroke) return abandon(event);
    const target = app.board.targetOf(event.target);
    const scrolls = event.pointerType !== "mouse" && app.zoom.panning;
    const marks = target && target.sum === undefined && app.editable;
    painted = marks && !scrolls && event.isPrimary && [0, 2].includes(event.button);
    if (!painted) return;
    stroke = new Stroke(app, target, event);
    root.setPointerCapture(event.pointerId);
    app.board.moveCursor(target.row, target.col);
  });
  root.addEventListener("pointermove", (event) => {
    if (stroke?.pointer === event.pointerId) stroke.reach(event);
  });
  root.addEventListener("pointerup", (event) => {
    if (stroke?.pointer !== event.pointerId) return;
    stroke.game.commit();
    stroke = null;
  });
  root.addEventListener("pointercancel", abandon);
  // Otherwise a quick stroke counts as a fling, and the browser spends the next tap on stopping it.
  root.addEventListener("touchmove", (event) => stroke && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  // Counts, taps on a board that scrolls, and a screen reader's presses, which come with no pointer.
  root.addEventListener("click", (event) => {
    const target = app.board.targetOf(event.target);
    if (!target || (painted && event.detail > 0)) return;
    if (app.editable) press(app.game, target);
    else app.refuse();
  });

  // A second finger means a scroll or a pinch, so the first one's marks were not meant.
  function abandon() {
    stroke?.game.rollBack();
    stroke = null;
  }
}

/**
 * A drag gives its first cell's new mark to blank cells and to cells like that first one, and spares the others.
 * It keeps to the row or column that it sets out along, and to the cells that are in sight.
 */
class Stroke {
  #axis = null;

  constructor({ game, zoom }, { cell, row, col }, event) {
    const pen = event.button === 2 ? WATER : chosenPen();
    const given = game.puzzle.given[cell] !== null;
    const from = given ? BLANK : game.marks[cell];
    // Dragging out of a given piece carries it on.
    const mark = given ? pen || game.marks[cell] : nextMark(from, pen);
    Object.assign(this, { game, zoom, from, mark, pointer: event.pointerId, first: [row, col] });
    this.origin = zoom.placeAt(event.clientX, event.clientY);
    game.paint([[cell, mark]]);
  }

  reach({ clientX, clientY }) {
    const { game, zoom, first } = this;
    const place = zoom.placeAt(clientX, clientY);
    const [down, across] = place.map((at, axis) => Math.abs(at - this.origin[axis]));
    if (this.#axis === null && Math.max(down, across) < SHORTEST_DRAG) return;
    const axis = (this.#axis ??= down > across ? 0 : 1);
    const [low, high] = zoom.inSight(axis);
    const last = Math.min(high, Math.max(low, Math.floor(place[axis])));
    const line = game.puzzle.lines[axis === 0 ? game.puzzle.height + first[1] : first[0]];
    const cells = line.cells.slice(Math.min(first[axis], last), Math.max(first[axis], last) + 1);
    const takes = (cell) => game.marks[cell] === BLANK || game.marks[cell] === this.from;
    game.paint(cells.filter(takes).map((cell) => [cell, this.mark]));
  }
}
