// Playing by mouse, pen or finger.

import { BLANK, SHIP, WATER } from "./puzzle.js";
import { byId } from "./words.js";

const CYCLE = { [BLANK]: SHIP, [SHIP]: WATER, [WATER]: BLANK };

function chosenPen() {
  return document.querySelector("[name=pen]:checked").value;
}

/** What a press turns this mark into: the next in the cycle, or else the pen's mark, which a second press clears. */
function nextMark(mark, pen) {
  if (!pen) return CYCLE[mark];
  return mark === pen ? BLANK : pen;
}

/** Press a count, or a cell. */
export function press(game, { cell, line }) {
  if (line !== undefined) game.fillWithWater(line);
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
    painted =
      target?.cell !== undefined && app.editable && !scrolls && event.isPrimary && [0, 2].includes(event.button);
    if (!painted) return;
    stroke = new Stroke(app.game, target, event.button === 2 ? WATER : chosenPen(), event.pointerId);
    root.setPointerCapture(event.pointerId);
    app.board.moveCursor(target.row, target.col);
  });
  root.addEventListener("pointermove", (event) => {
    if (stroke?.pointer === event.pointerId) stroke.reach(app.board.placeAt(event.clientX, event.clientY));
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
    if (target && app.editable && !(painted && event.detail > 0)) press(app.game, target);
  });

  // A second finger means a scroll or a pinch, so the first one's marks were not meant.
  function abandon() {
    stroke?.game.rollBack();
    stroke = null;
  }
}

/** A drag gives its first cell's new mark to blank cells and to cells like that first one, and spares the others. */
class Stroke {
  constructor(game, { cell, row, col }, pen, pointer) {
    const given = game.puzzle.given[cell] !== null;
    const from = given ? BLANK : game.marks[cell];
    // Dragging out of a given piece carries it on.
    const mark = given ? pen || game.marks[cell] : nextMark(from, pen);
    Object.assign(this, { game, pointer, from, mark, place: [row, col] });
    game.paint([[cell, mark]]);
  }

  /** A quick drag reports few points, so the cells between them are painted too. */
  reach([toRow, toCol]) {
    const [fromRow, fromCol] = this.place;
    const { marks, puzzle } = this.game;
    const distance = Math.max(Math.abs(toRow - fromRow), Math.abs(toCol - fromCol));
    const changes = [];
    for (let step = 1; step <= distance; step++) {
      const row = Math.round(fromRow + ((toRow - fromRow) * step) / distance);
      const col = Math.round(fromCol + ((toCol - fromCol) * step) / distance);
      if (row < 0 || row >= puzzle.height || col < 0 || col >= puzzle.width) continue;
      const cell = row * puzzle.width + col;
      if (marks[cell] === BLANK || marks[cell] === this.from) changes.push([cell, this.mark]);
    }
    this.place = [toRow, toCol];
    if (changes.length) this.game.paint(changes);
  }
}
