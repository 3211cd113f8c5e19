// The board in players' words, and the one way that text gets into the page.

import { cellName } from "./puzzle.js";

const MOST_NAMED = 12;

export function cellNames(puzzle, cells) {
  return listed(cells.map((cell) => cellName(puzzle, cell)));
}

export function listed(names, most = MOST_NAMED) {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function clockTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const twoDigits = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

export function byId(id) {
  return document.getElementById(id);
}

/** Strings among the children become text nodes, so nothing is ever parsed as HTML. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Tell a screen reader something that the eye gets from the board. */
export function announce(text) {
  byId("announcer").textContent = text;
}
