// The note beside the board, where Check, Hint and Solve it have their say.

import { byId, capitalised, counted, element } from "./words.js";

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

/**
 * A step's argument, folded away and built only when opened. Choosing a line of it calls `preview(step, supposed)`,
 * where `supposed` holds the marks that the argument has reached by then.
 */
export function argumentOf(step, preview, supposed = new Map()) {
  if (step.omitted)
    return element("p", { class: "omitted" }, `The ${counted(step.omitted, "step")} behind this are left out.`);
  if (step.steps.length === 0) return "";
  const summary = step.technique === "suppose" ? "What follows" : "Why";
  const fold = element("details", { class: "argument" }, element("summary", {}, summary));
  const unfold = () => fold.append(element("ol", {}, ...argumentLines(step, preview, supposed)));
  fold.addEventListener("toggle", unfold, { once: true });
  return fold;
}

function argumentLines(parent, preview, supposed) {
  let reached = parent.technique === "suppose" ? new Map([...supposed, ...parent.settles]) : supposed;
  return parent.steps.map((step) => {
    const before = reached;
    if (step.technique !== "suppose") reached = new Map([...reached, ...step.settles]);
    const line = element("button", { type: "button" }, step.text);
    line.onclick = () => {
      byId("note-detail").querySelector("[aria-current]")?.removeAttribute("aria-current");
      line.ariaCurrent = "step";
      preview(step, before);
    };
    const argument = argumentOf(step, preview, before);
    if (parent.steps.length === 1 && argument.tagName === "DETAILS") argument.open = true;
    return element("li", {}, line, argument);
  });
}
