// The fleet beside the grid, with finished ships ticked off.

import { kindOf, tally } from "./puzzle.js";
import { piecesOn, placesIn } from "./ships.js";
import { element } from "./words.js";

// Past these, one ship stands for all of its length, and a ship is drawn shortened with its length beside it.
const MOST_SHIPS_DRAWN = 20;
const LONGEST_SHIP_DRAWN = 10;
// From here on, the pieces are too many to count at a glance.
const SHORTEST_SHIP_NUMBERED = 6;

export class Fleet {
  #groups = [];

  constructor(root, puzzle) {
    this.puzzle = puzzle;
    const { fleet } = puzzle;
    const compact = [...(fleet?.values() ?? [])].reduce((sum, number) => sum + number, 0) > MOST_SHIPS_DRAWN;
    for (const [kind, number] of fleet ?? []) {
      const ships = Array.from({ length: compact ? 1 : number }, () =>
        kind in puzzle.turns ? shapePicture(kind) : shipPicture(kind, compact),
      );
      const score = compact ? element("span", { class: "score" }) : "";
      const picture = element("span", { class: "ships", role: "img" }, ...ships, score);
      this.#groups.push({ kind, number, ships, score, picture, found: null });
    }
    const empty = element("li", { class: "plain" }, fleet ? "No ships at all." : "Any ships, of any length.");
    root.replaceChildren(...(fleet?.size ? this.#groups.map(({ picture }) => element("li", {}, picture)) : [empty]));
    root.classList.toggle("compact", compact);
    root.classList.toggle("bent", puzzle.bent);
  }

  draw(finished) {
    const numbers = tally(finished.map((ship) => kindOf(this.puzzle, ship)));
    for (const group of this.#groups) {
      const { kind, number, ships, score, picture } = group;
      const found = numbers.get(kind) ?? 0;
      if (found === group.found) continue;
      group.found = found;
      ships.forEach((ship, index) => ship.classList.toggle("found", score ? found >= number : index < found));
      if (score) score.textContent = `${found}/${number}`;
      picture.classList.toggle("spare", found > number);
      picture.ariaLabel = `${kind in this.puzzle.turns ? "Shape" : "Length"} ${kind}: ${found} of ${number} found`;
    }
  }
}

/** It lies flat, to take few lines. */
function shapePicture(kind) {
  const rows = kind.split("/");
  const places = placesIn(kind).map((place) => (rows.length > rows[0].length ? place.toReversed() : place));
  const pieces = piecesOn(places).map((piece, index) => {
    const [row, col] = places[index];
    return element("i", { "data-piece": piece, style: `grid-area: ${row + 1} / ${col + 1}` });
  });
  return element("span", { class: "ship shape" }, ...pieces);
}

function shipPicture(length, compact) {
  const shortened = compact ? length >= SHORTEST_SHIP_NUMBERED : length > LONGEST_SHIP_DRAWN;
  const pieces = piecesOn(placesIn(shortened ? 3 : length)).map((piece) => element("i", { "data-piece": piece }));
  if (shortened) pieces.splice(1, 1, element("b", {}, String(length)));
  else if (length >= SHORTEST_SHIP_NUMBERED) pieces[Math.floor(length / 2)].dataset.length = length;
  return element("span", { class: "ship" }, ...pieces);
}
