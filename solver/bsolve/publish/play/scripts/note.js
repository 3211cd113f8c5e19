// The note beside the board, where Check, Hint and Solve it have their say.

import { byId, capitalised, element } from "./words.js";

/**
 * `tone` is plain, hint, good or bad. `actions` pairs labels with handlers, and a null handler is a button at rest.
 * `detail` is an element to show underneath.
 */
export function showNote({ tone = "plain", heading, text, actions = [], detail = "" }) {
  byId("note").dataset.tone = tone;
  if (byId("note-text").textContent !== text) byId("note").scrollTo(0, 0);
  setText(byId("note-heading"), heading);
  setText(byId("note-text"), text);
  const row = byId("note-actions");
  const hadFocus = byId("note").contains(document.activeElement);
  // Buttons are reused, so that pressing Next again and again keeps the focus.
  while (row.children.length > actions.length) row.lastChild.remove();
  actions.forEach(([label, handler], index) => {
    const button = row.children[index] ?? row.appendChild(element("button", { type: "button" }));
    setText(button, label);
    button.ariaDisabled = String(!handler);
    button.onclick = handler;
  });
  byId("note-detail").replaceChildren(detail);
  if (hadFocus && !byId("note").contains(document.activeElement)) {
    byId("board").querySelector("[tabindex='0']").focus({ preventScroll: true });
  }
}

// A screen reader reads a live region again whenever it is written, changed or not.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function techniqueName(step) {
  return capitalised(step.technique.replaceAll("_", " ").replaceAll("-", " ").replace("what if", "what-if"));
}

/** What a step points at: the cells to look at, and the marks that it settles. */
export function cuesOf(step, settles = step.settles) {
  return new Map([...step.focus.map((cell) => [cell, "focus"]), ...settles]);
}
