// Two fingers scroll the board and change the size of its cells. Left to the browser, they would enlarge the whole page.

import { byId } from "./words.js";

export function listenToPinch(zoom) {
  let grip = null;

  function takeHold({ touches }) {
    if (touches.length !== 2) return (grip = null);
    const { x, y, spread } = between(touches);
    grip = { place: zoom.placeAt(x, y), cellsApart: spread / zoom.cell };
  }

  function follow(event) {
    if (!grip || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const { x, y, spread } = between(event.touches);
    zoom.resize(spread / grip.cellsApart, x, y, grip.place);
  }

  for (const type of ["touchstart", "touchend", "touchcancel"]) byId("stage").addEventListener(type, takeHold);
  byId("stage").addEventListener("touchmove", follow, { passive: false });
}

function between([one, other]) {
  return {
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
    spread: Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)),
  };
}
