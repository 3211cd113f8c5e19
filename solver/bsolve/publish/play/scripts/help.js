// The rules, with a picture of each piece.

import { element } from "./words.js";

const KEY = [
  [["single"], "A ship of one cell"],
  [["left", "top"], "An end: the ship goes on from its flat side"],
  [["middle"], "A middle"],
  [["ship"], "Ship, of a shape not yet known"],
  [["water"], "Water"],
];

export function rulesOf({ rules }) {
  const picture = (piece) => element("i", { "data-piece": piece });
  const key = KEY.map(([pieces, meaning]) => element("li", {}, element("span", {}, ...pieces.map(picture)), meaning));
  return element(
    "div",
    { class: "rules" },
    element("ul", {}, ...rules.map((rule) => element("li", {}, rule))),
    element("ul", { class: "key" }, ...key),
  );
}
