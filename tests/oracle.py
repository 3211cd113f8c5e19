"""Brute force on sets of cells. It shares no code with bsolve beyond the Puzzle type."""

from bsolve import Puzzle

KINDS = ["water", "ship", "single", "middle", "top", "bottom", "left", "right"]
REACH = {
    "apart": [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)],
    "corners": [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)],
    "touching": [(0, 0)],
}


def shapes(ship):
    if len(ship) == 1:
        return {ship[0]: "single"}
    first, last = ("left", "right") if ship[0][0] == ship[1][0] else ("top", "bottom")
    return dict.fromkeys(ship, "middle") | {ship[0]: first, ship[-1]: last}


def ships_from(row, col, length, height, width):
    if col + length <= width:
        yield [(row, col + i) for i in range(length)]
    if length > 1 and row + length <= height:
        yield [(row + i, col) for i in range(length)]


def around(ship, spacing):
    return {(row + dr, col + dc) for row, col in ship for dr, dc in REACH[spacing]}


def brute_force(puzzle):
    """Every solution's grid, sorted: each cell in reading order is water or the first cell of a ship."""
    height, width = len(puzzle.rows), len(puzzle.cols)
    grids = set()

    def fits(shown, finished_rows):
        rows, cols = [0] * height, [0] * width
        for row, col in shown:
            rows[row] += 1
            cols[col] += 1
        for index, (held, count) in enumerate(zip(rows, puzzle.rows, strict=True)):
            if count is not None and (held > count or (index < finished_rows and held < count)):
                return False
        return all(
            count is None or count - (height - finished_rows) <= held <= count
            for held, count in zip(cols, puzzle.cols, strict=True)
        )

    def agrees(hint, shown):
        kind = shown.get((hint.row, hint.col), "water")
        return kind != "water" if hint.kind == "ship" else kind == hint.kind

    def extend(index, fleet, shown, blocked):
        row, col = divmod(index, width)
        if not fits(shown, row) or not all(agrees(h, shown) for h in puzzle.hints if (h.row, h.col) < (row, col)):
            return
        if row == height:
            if not fleet:
                grids.add(tuple("".join(".X"[(r, c) in shown] for c in range(width)) for r in range(height)))
            return
        extend(index + 1, fleet, shown, blocked)
        for length in range(1, max(height, width) + 1) if fleet is None else set(fleet):
            for ship in ships_from(row, col, length, height, width):
                if blocked.isdisjoint(ship):
                    rest = None if fleet is None else fleet[: fleet.index(length)] + fleet[fleet.index(length) + 1 :]
                    extend(index + 1, rest, shown | shapes(ship), blocked | around(ship, puzzle.spacing))

    extend(0, None if puzzle.fleet == "any" else list(puzzle.fleet), {}, set())
    return [list(grid) for grid in sorted(grids)]


def small_random_puzzle(random, spacing=None, side=5):
    """Counts and hints from a planted fleet, some hidden and some spoilt, so that 0, 1 and many solutions all occur."""
    spacing = spacing or random.choice(["apart", "apart", "corners", "touching"])
    any_fleet = random.random() < 0.15
    side = min(side, 3 if spacing == "touching" else 4) if any_fleet else side
    height, width = (max(random.randint(1, side), random.randint(1, side)) for _ in range(2))
    shown, blocked, fleet = {}, set(), []
    for _ in range(random.randint(1, 5 if spacing == "touching" else 3 * side)):
        length = random.choice([1, 1, 2, 2, 3, 3, 4])
        options = list(ships_from(random.randrange(height), random.randrange(width), length, height, width))
        if options and blocked.isdisjoint(ship := random.choice(options)):
            shown |= shapes(ship)
            blocked |= around(ship, spacing)
            fleet.append(length)
    hide = random.choice([0, 0, 0.2, 0.6])
    rows = [None if random.random() < hide else sum(r == row for r, _ in shown) for row in range(height)]
    cols = [None if random.random() < hide else sum(c == col for _, c in shown) for col in range(width)]
    hints = []
    for _ in range(random.choice([0, 0, 1, 2, 3])):
        cell = random.choice(sorted(shown)) if shown and random.random() < 0.5 else None
        cell = cell or (random.randrange(height), random.randrange(width))
        kind = shown.get(cell, "water")
        if random.random() < 0.15:
            kind = random.choice(KINDS)
        elif kind != "water" and random.random() < 0.2:
            kind = "ship"
        hints.append({"row": cell[0], "col": cell[1], "kind": kind})
    if random.random() < 0.15:
        random.shuffle(random.choice([rows, cols]))
    if len(fleet) > 1 and random.random() < 0.08:
        fleet = [*fleet[2:], fleet[0] + fleet[1]]
    data = {"rows": rows, "cols": cols, "fleet": "any" if any_fleet else fleet, "hints": hints, "spacing": spacing}
    return Puzzle.model_validate(data)
