"""The evenness of layouts."""

from collections import Counter

import bsolve
from bench.timing import heading, row
from making import cells_of, make
from oracle import brute_force


def layouts(seed):
    """Against every layout of 3,2,1 on 5x5: how far any cell's chance of being ship is from the uniform one."""
    draws = 20_000
    every = brute_force(make(5, 5, [3, 2, 1]))
    made = (bsolve.generate(5, [3, 2, 1], difficulty="easy", seed=seed, index=i, certify=False) for i in range(draws))
    sources = {
        "`place`": [layout.grid for layout in bsolve.random_layouts(draws, 5, [3, 2, 1], seed=seed)],
        "`generate`, easy": [bsolve.solve(puzzle).grid for puzzle in made],
    }
    uniform = Counter(cell for grid in every for cell in cells_of(grid, "X"))
    heading(f"{draws:,} layouts of 3,2,1 on 5x5", f"Distinct, of {len(every):,}", "Largest gap in a cell's share")
    for name, grids in sources.items():
        ours = Counter(cell for grid in grids for cell in cells_of(grid, "X"))
        gap = max(abs(ours[cell] / draws - uniform[cell] / len(every)) for cell in uniform)
        row(name, f"{len(set(map(tuple, grids))):,}", f"{gap:.3f}")
