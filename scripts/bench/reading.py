"""Reading the largest boards."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench.plumbing import BSOLVE, run
from bench.timing import heading, require, row

SIDE = 10_000


def largest_board(seed):
    heading(f"`count-ships`, {SIDE:,}x{SIDE:,}", "s", "MB")
    with TemporaryDirectory() as folder:
        for name, tile in (("In `X`", "XX.X."), ("In shape letters", "lr.c.")):
            with Path(folder, "board.txt").open("w") as file:
                file.writelines([f"{tile * (SIDE // 5)}\n{'.' * SIDE}\n"] * (SIDE // 2))
            seconds, megabytes, output = run(folder, BSOLVE, "count-ships", "board.txt")
            require(int(output) == SIDE * SIDE // 5, name)
            row(name, f"{seconds:.1f}", megabytes)
