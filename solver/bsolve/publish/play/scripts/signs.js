// What the variants write in the cells: weights, numbers, outlines, and a cage round each region.

import { cellName, joinedGroups, placesOf } from "./puzzle.js";
import { SIDES, joinsOn } from "./ships.js";
import { element } from "./words.js";

// Cages that overlap lie one inside another, in this many styles.
const CAGE_STYLES = 3;

/** Writes in these elements. Returns the figure of each sum that has one on the board, by the sum's index. */
export function writeSigns(puzzle, cells) {
  const figures = new Map();
  const cageStyles = cells.map(() => new Set());
  puzzle.sums.forEach((sum, index) => {
    if (sum.cell === undefined) return;
    figures.set(index, figure(sum.count, sum.kind));
    if (sum.kind === "region") drawRegion(puzzle, cells, sum, figures.get(index), cageStyles);
    else layer(cells[sum.cell], "numbers").append(figures.get(index));
  });
  cells.forEach((node, cell) => {
    for (const piece of puzzle.outlines[cell]) node.prepend(outlinePicture(piece));
    if (puzzle.weights && puzzle.given[cell] !== "water") node.append(figure(puzzle.weights[cell], "weight"));
  });
  return figures;
}

/** The styles shrink a figure by its number of digits. */
export function figure(number, kind = "") {
  return element("span", { class: `figure ${kind}`, style: `--digits: ${String(number).length}` }, String(number));
}

export function outlinePicture(piece) {
  return element("i", { class: "outline", "data-piece": piece });
}

function layer(node, name) {
  return node.querySelector(`.${name}`) ?? node.appendChild(element("span", { class: name }));
}

/** The later parts of a region in several parts name the cell that holds its count. */
function drawRegion(puzzle, cells, region, count, stylesUsed) {
  let style = 0;
  while (style < CAGE_STYLES - 1 && region.cells.some((cell) => stylesUsed[cell].has(style))) style++;
  joinsOn(placesOf(puzzle, region.cells)).forEach((joined, index) => {
    const cell = region.cells[index];
    const walls = SIDES.map(
      ([side], order) => `--wall-${["up", "down", "left", "right"][order]}: ${joined & side ? 0 : 1}`,
    );
    cells[cell].append(element("span", { class: "cage", "data-style": style, style: walls.join(";") }));
    stylesUsed[cell].add(style);
  });
  for (const [first] of joinedGroups(puzzle, region.cells)) {
    const tag = first === region.cell ? count : figure(`+${cellName(puzzle, region.cell)}`, "region");
    tag.dataset.style = style;
    layer(cells[first], "tags").append(tag);
  }
}
