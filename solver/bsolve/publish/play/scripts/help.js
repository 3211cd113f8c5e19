// The rules, with a picture of each piece and sign that the puzzle may show.

import { figure, outlinePicture } from "./signs.js";
import { element } from "./words.js";

export function rulesOf(puzzle) {
  const key = keyTo(puzzle).map(([meaning, ...pictures]) => element("li", {}, ...pictures, meaning));
  return element(
    "div",
    { class: "rules" },
    element("ul", {}, ...puzzle.rules.map((rule) => element("li", {}, rule))),
    element("ul", { class: "key" }, ...key),
  );
}

function keyTo({ bent, outlines, minesweeper, lighthouses }) {
  const piece = (name) => element("i", { "data-piece": name });
  const number = (kind) =>
    element("i", { "aria-hidden": "true" }, element("span", { class: "numbers" }, figure(2, kind)));
  return [
    ["A ship of one cell", piece("single")],
    [bent ? "A middle, or a junction" : "A middle", piece("middle")],
    ["An end: the ship goes on from its flat side", piece("left"), piece("top")],
    bent && ["A corner: the ship goes on from both flat sides", piece("top-left")],
    ["Ship, of a shape not yet known", piece("ship")],
    ["Water", piece("water")],
    outlines.flat().length > 0 && ["An outline", outlinePicture("left")],
    minesweeper && ["A minesweeper number", number("minesweeper")],
    lighthouses && ["A lighthouse", number("lighthouse")],
  ].filter(Boolean);
}
