// Ships and their pieces. A ship's kind is its length if it is straight, and otherwise its spelling, such as "X./XX".

export const [UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8];
export const SIDES = [
  [UP, -1, 0],
  [DOWN, 1, 0],
  [LEFT, 0, -1],
  [RIGHT, 0, 1],
];
const ENDS_AND_CORNERS = {
  0: "single",
  [DOWN]: "top",
  [UP]: "bottom",
  [RIGHT]: "left",
  [LEFT]: "right",
  [DOWN | RIGHT]: "top-left",
  [DOWN | LEFT]: "top-right",
  [UP | RIGHT]: "bottom-left",
  [UP | LEFT]: "bottom-right",
};

/** The piece that joins the rest of its ship on these sides. */
export function pieceJoining(sides) {
  return ENDS_AND_CORNERS[sides] ?? "middle";
}

export function isBend(sides) {
  return Boolean(sides & (UP | DOWN) && sides & (LEFT | RIGHT));
}

/** The sides on which each of these [row, column] places has another of them. */
export function joinsOn(places) {
  const own = new Set(places.map(String));
  return places.map(([row, col]) =>
    SIDES.reduce((sides, [side, down, across]) => (own.has(`${row + down},${col + across}`) ? sides | side : sides), 0),
  );
}

/** The piece at each place of a whole ship. */
export function piecesOn(places) {
  return joinsOn(places).map(pieceJoining);
}

/** The places of a ship of this kind at the top left, in reading order. A straight one lies across. */
export function placesIn(kind) {
  const rows = typeof kind === "number" ? ["X".repeat(kind)] : kind.split("/");
  return rows.flatMap((marks, row) => [...marks].flatMap((mark, col) => (mark === "X" ? [[row, col]] : [])));
}

/** The kind of the ship on these places, as it lies. */
export function kindOn(places) {
  const [rows, cols] = [0, 1].map((axis) => [...new Set(places.map((place) => place[axis]))].sort((a, b) => a - b));
  if (rows.length === 1 || cols.length === 1) return places.length;
  const own = new Set(places.map(String));
  return rows.map((row) => cols.map((col) => (own.has(`${row},${col}`) ? "X" : ".")).join("")).join("/");
}
