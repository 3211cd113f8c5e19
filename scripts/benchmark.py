"""Times bsolve, beside puzzlekit where that does the same job, and prints Markdown tables.

uv run --group bench scripts/benchmark.py [SECTION ...] [--seed S]

The published sets are read from ../shared. Each puzzle is rotated or reflected by the seed, and all other inputs are
made from it, so a new seed gives inputs that nothing was tuned to. Every answer is checked outside the timer.
"""

import argparse
import platform

from bench import (
    counting,
    diagnosing,
    embedding,
    generating,
    playing,
    plumbing,
    printing,
    reading,
    reasoning,
    setting,
    solving,
    sweep,
)
from corpus import SHARED

SECTIONS = {
    "peer": solving.beside_puzzlekit,
    "sizes": solving.sizes,
    "drafts": solving.drafts,
    "embed": embedding.embedded,
    "variants": embedding.variants,
    "sweep": sweep.sweep,
    "frontier": solving.frontier,
    "tally": counting.empty_boards,
    "count": counting.without_hints,
    "intervals": counting.intervals,
    "coverage": counting.coverage,
    "draws": counting.draws,
    "explain": reasoning.explaining,
    "waiting": reasoning.waiting,
    "grades": reasoning.grades,
    "generate": generating.beside_boats,
    "givens": generating.givens,
    "requests": generating.requests,
    "largest": generating.largest,
    "layouts": setting.layouts,
    "hints": diagnosing.fewest_hints,
    "repairs": diagnosing.repairs,
    "diagnose": diagnosing.times,
    "commands": plumbing.commands,
    "boards": plumbing.boards,
    "reading": reading.largest_board,
    "batches": plumbing.batches,
    "books": printing.books,
    "page": playing.page,
}
NEED_PUBLISHED_ANSWERS = {"tally", "count", "variants", "grades", "hints", "repairs", "diagnose"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", choices=SECTIONS, metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not SHARED.is_dir():
        print(
            f"The published sets are not in {SHARED}, so new puzzles of the same kinds stand in for them.\n"
            "docs/benchmarks.md says where to get the sets."
        )
    print(f"Python {platform.python_version()} on {platform.machine()}, seed {arguments.seed}")
    for name in arguments.sections or SECTIONS:
        print(f"\n## {name}")
        if name in NEED_PUBLISHED_ANSWERS and not SHARED.is_dir():
            print("Skipped: it compares with published answers.")
        else:
            SECTIONS[name](arguments.seed)


if __name__ == "__main__":
    main()
