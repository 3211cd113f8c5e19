"""Brute force on sets of cells. It shares no code with bsolve beyond the Puzzle type."""

from functools import cache

from bsolve import Puzzle

KINDS = ["water", "ship", "single", "middle", "top", "bottom", "left", "right"]
CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"]
SHAPES = ["X./XX", "XX/.X", "XX/XX", "XXX/.X.", "XX./.XX", "X../XXX", "X.X/XXX", "XX./X.X/XXX"]
REACH = {
    "apart": [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)],
    "corners": [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)],
    "touching": [(0, 0)],
}


def shapes(ship):
    """The piece at each cell of one ship."""
    pieces = {}
    for row, col in ship:
        up, down, left, right = ((row + dr, col + dc) in ship for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)))
        words = ["top"] * down + ["bottom"] * up + ["left"] * right + ["right"] * left
        pieces[row, col] = "middle" if (up and down) or (left and right) else "-".join(words) or "single"
    return pieces


@cache
def turns(ship):
    """Each way to lay a length or a shape, as cells counted from its first in reading order."""
    rows = ship.split("/") if isinstance(ship, str) else ["X" * ship]
    cells, found = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "X"], set()
    for _ in range(4):
        cells = [(c, -r) for r, c in cells]
        for turn in (sorted(cells), sorted((r, -c) for r, c in cells)):
            found.add(tuple((r - turn[0][0], c - turn[0][1]) for r, c in turn))
    return sorted(found)


def ships_from(row, col, ship, height, width):
    for turn in turns(ship):
        cells = [(row + r, col + c) for r, c in turn]
        if all(0 <= r < height and 0 <= c < width for r, c in cells):
            yield cells


def seen_from(row, col, cells):
    """The ship cells among the nine around a cell, and those in its row and column."""
    return sum(max(abs(r - row), abs(c - col)) <= 1 for r, c in cells), sum(r == row or c == col for r, c in cells)


def meets_variant_clues(puzzle, shown):
    return (
        all((n.row, n.col) not in shown and seen_from(n.row, n.col, shown)[0] == n.count for n in puzzle.minesweeper)
        and all(seen_from(n.row, n.col, shown) == (0, n.count) for n in puzzle.lighthouses)
        and all(sum(cell in shown for cell in region.cells) == region.count for region in puzzle.regions)
        and all(shown.get((line.row, line.col), line.kind) == line.kind for line in puzzle.outlines)
    )


def around(ship, spacing):
    return {(row + dr, col + dc) for row, col in ship for dr, dc in REACH[spacing]}


def brute_force(puzzle):
    """Every solution's grid, sorted."""
    return [list(grid) for grid in sorted({grid for grid, _ in brute_force_fleets(puzzle)})]


def brute_force_fleets(puzzle):
    """(grid, ships) for every placement of the fleet: each cell in reading order is water or a ship's first cell."""
    height, width = len(puzzle.rows), len(puzzle.cols)
    weights = puzzle.weights or [[1] * width] * height
    found = []

    def fits(shown, finished_rows):
        rows, cols = [0] * height, [0] * width
        for row, col in shown:
            rows[row] += weights[row][col]
            cols[col] += weights[row][col]
        for index, (held, count) in enumerate(zip(rows, puzzle.rows, strict=True)):
            if count is not None and (held > count or (index < finished_rows and held < count)):
                return False
        return all(
            count is None or count - sum(row[col] for row in weights[finished_rows:]) <= cols[col] <= count
            for col, count in enumerate(puzzle.cols)
        )

    def agrees(hint, shown):
        kind = shown.get((hint.row, hint.col), "water")
        return kind != "water" if hint.kind == "ship" else kind == hint.kind

    def extend(index, fleet, shown, blocked, ships):
        row, col = divmod(index, width)
        if not fits(shown, row) or not all(agrees(h, shown) for h in puzzle.hints if (h.row, h.col) < (row, col)):
            return
        if row == height:
            if not fleet and meets_variant_clues(puzzle, shown):
                grid = tuple("".join(".X"[(r, c) in shown] for c in range(width)) for r in range(height))
                found.append((grid, ships))
            return
        extend(index + 1, fleet, shown, blocked, ships)
        for length in range(1, max(height, width) + 1) if fleet is None else set(fleet):
            for ship in ships_from(row, col, length, height, width):
                if blocked.isdisjoint(ship):
                    rest = None if fleet is None else fleet[: fleet.index(length)] + fleet[fleet.index(length) + 1 :]
                    extend(
                        index + 1, rest, shown | shapes(ship), blocked | around(ship, puzzle.spacing), [*ships, ship]
                    )

    extend(0, None if puzzle.fleet == "any" else list(puzzle.fleet), {}, set(), [])
    return found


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


def small_random_variant(random, spacing=None, side=5):
    """Any mix of the variants, with clues from a planted fleet. One clue in a while is spoilt."""
    spacing = spacing or random.choice(["apart", "apart", "corners", "touching"])
    mix = random.sample(
        ["weights", "minesweeper", "lighthouses", "regions", "outlines", "shapes"], random.randint(1, 3)
    )
    any_fleet = "shapes" not in mix and random.random() < 0.15
    side = min(side, 3 if any_fleet else 4) if spacing == "touching" or any_fleet else side
    height, width = (max(random.randint(1, side), random.randint(2, side)) for _ in range(2))
    cells = [(row, col) for row in range(height) for col in range(width)]
    choices = [1, 1, 2, 2, 3, *(SHAPES if "shapes" in mix else [])]
    shown, blocked, fleet = {}, set(), []
    for _ in range(random.randint(2, 5 if spacing == "touching" else 3 * side)):
        options = list(ships_from(*random.choice(cells), kind := random.choice(choices), height, width))
        if options and blocked.isdisjoint(ship := random.choice(options)):
            shown |= shapes(ship)
            blocked |= around(ship, spacing)
            fleet.append(kind)

    def spoilt(count):
        return count + (random.random() < 0.03)

    def some(items, most):
        return random.sample(items, min(len(items), random.randint(1, most)))

    def piece(cell):
        return shown[cell] if cell in shown and random.random() > 0.04 else random.choice(KINDS[2:] + CORNERS[:1])

    weights = [[random.randint(0, 4) if "weights" in mix else 1 for _ in range(width)] for _ in range(height)]
    hide = random.choice([0, 0.3, 0.7, 1])
    counts = [
        [
            None if random.random() < hide else sum(weights[c[0]][c[1]] for c in shown if c[axis] == index)
            for index in range(size)
        ]
        for axis, size in enumerate((height, width))
    ]
    water = [cell for cell in cells if cell not in shown]
    clues = {
        "weights": weights,
        "minesweeper": [{"row": r, "col": c, "count": spoilt(seen_from(r, c, shown)[0])} for r, c in some(water, 3)],
        "lighthouses": [
            {"row": r, "col": c, "count": spoilt(seen_from(r, c, shown)[1])}
            for r, c in some([cell for cell in water if not seen_from(*cell, shown)[0]], 2)
        ],
        "regions": [
            {"cells": region, "count": spoilt(sum(cell in shown for cell in region))}
            for region in (some(cells, 7) for _ in range(random.randint(1, 3)))
        ],
        "outlines": [{"row": r, "col": c, "kind": piece((r, c))} for r, c in some(cells, 2 * len(cells))],
    }
    hinted = some(cells, 2) if random.random() < 0.5 else []
    hints = [{"row": r, "col": c, "kind": piece((r, c)) if (r, c) in shown else "water"} for r, c in hinted]
    data = {"rows": counts[0], "cols": counts[1], "fleet": "any" if any_fleet else fleet, "spacing": spacing}
    return Puzzle.model_validate(data | {"hints": hints} | {key: clues[key] for key in mix if key in clues})
