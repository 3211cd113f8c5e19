// Playing by keyboard. Plain letters act only while the board has the focus.

import { press } from "./pointer.js";
import { BLANK, SHIP, WATER } from "./puzzle.js";
import { announce, byId } from "./words.js";

const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
const MARK_KEYS = { s: SHIP, x: SHIP, w: WATER, ".": WATER, backspace: BLANK, delete: BLANK };
const BUTTON_KEYS = { h: "hint", u: "undo", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" };

export function listenToKeyboard(app) {
  const root = byId("board");
  root.addEventListener("focusin", (event) => {
    const target = app.board.targetOf(event.target);
    if (target) app.board.moveCursor(target.row, target.col);
  });
  root.addEventListener("keydown", (event) => {
    const target = app.board.targetOf(event.target);
    if (!target || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key in BUTTON_KEYS) byId(BUTTON_KEYS[key]).click();
    else if (!moveByKey(app, target, key, event.shiftKey) && !markByKey(app, target, key)) return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (byId("help").open) return;
    if (key === "escape") app.coach.rest();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    event.preventDefault();
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  });
}

function moveByKey(app, { cell, row, col }, key, painting) {
  const { height, width } = app.game.puzzle;
  const ends = { home: [row, 0], end: [row, width - 1], pageup: [0, col], pagedown: [height - 1, col] };
  const place = key in ARROWS ? [row + ARROWS[key][0], col + ARROWS[key][1]] : ends[key];
  if (!place) return false;
  const next = app.board.moveCursor(...place);
  if (!next) return true;
  const reached = app.board.targetOf(next).cell;
  if (painting && key in ARROWS && app.editable && cell !== undefined && reached !== undefined) {
    app.game.play([[reached, app.game.marks[cell]]]);
  }
  next.focus({ preventScroll: true, focusVisible: true });
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
  return true;
}

function markByKey(app, target, key) {
  const { game, board } = app;
  const { cell, row, col } = target;
  const { height, width } = game.puzzle;
  const line = { r: row < height ? row : undefined, c: col < width ? height + col : undefined }[key];
  const presses = key === " " || key === "enter";
  if (!presses && line === undefined && !(key in MARK_KEYS && cell !== undefined)) return false;
  if (!app.editable) {
    app.refuse();
    return true;
  }
  if (presses) press(game, target);
  else if (line !== undefined) game.fillWithWater(line);
  else game.play([[cell, MARK_KEYS[key]]]);
  const filled = line ?? (presses ? target.sum : undefined);
  if (filled !== undefined) {
    announce(`Filled the rest with water for ${game.puzzle.sums[filled].name}.`);
  } else {
    const changedCounts = [board.counts[row], board.counts[height + col]];
    announce([board.cells[cell], ...changedCounts].flatMap((node) => node.ariaLabel ?? []).join(". "));
  }
  return true;
}
