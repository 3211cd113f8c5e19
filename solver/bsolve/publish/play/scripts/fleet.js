// The fleet beside the grid, with finished ships ticked off.

import { piecesOf, span, tally } from "./puzzle.js";
import { element } from "./words.js";

// Past these, one ship stands for all of its length, and a ship is drawn shortened with its length beside it.
const MOST_SHIPS_DRAWN = 20;
const LONGEST_SHIP_DRAWN = 10;
// From here on, the pieces are too many to count at a glance.
const SHORTEST_SHIP_NUMBERED = 6;

export class Fleet {
  #groups = [];

  constructor(root, { fleet }) {
    const compact = [...(fleet?.values() ?? [])].reduce((sum, number) => sum + number, 0) > MOST_SHIPS_DRAWN;
    for (const [length, number] of fleet ?? []) {
      const ships = Array.from({ length: compact ? 1 : number }, () => shipPicture(length, compact));
      const score = compact ? element("span", { class: "score" }) : "";
      const picture = element("span", { class: "ships", role: "img" }, ...ships, score);
      this.#groups.push({ length, number, ships, score, picture, found: null });
    }
    const empty = element("li", { class: "plain" }, fleet ? "No ships at all." : "Any ships, of any length.");
    root.replaceChildren(...(fleet?.size ? this.#groups.map(({ picture }) => element("li", {}, picture)) : [empty]));
    root.classList.toggle("compact", compact);
  }

  draw(finished) {
    const numbers = tally(finished.map((ship) => ship.length));
    for (const group of this.#groups) {
      const { length, number, ships, score, picture } = group;
      const found = numbers.get(length) ?? 0;
      if (found === group.found) continue;
      group.found = found;
      ships.forEach((ship, index) => ship.classList.toggle("found", score ? found >= number : index < found));
      if (score) score.textContent = `${found}/${number}`;
      picture.classList.toggle("spare", found > number);
      picture.ariaLabel = `Length ${length}: ${found} of ${number} found`;
    }
  }
}

function shipPicture(length, compact) {
  const shortened = compact ? length >= SHORTEST_SHIP_NUMBERED : length > LONGEST_SHIP_DRAWN;
  const pieces = piecesOf(span(0, shortened ? 3 : length, 1), false).map((piece) =>
    element("i", { "data-piece": piece }),
  );
  if (shortened) pieces.splice(1, 1, element("b", {}, String(length)));
  else if (length >= SHORTEST_SHIP_NUMBERED) pieces[Math.floor(length / 2)].dataset.length = length;
  return element("span", { class: "ship" }, ...pieces);
}
