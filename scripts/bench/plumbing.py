"""Whole commands, finished boards and batches."""

import compileall
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import bsolve
from bench.timing import heading, ms, require, row, timed, turned

BSOLVE = str(Path(sys.executable).with_name("bsolve"))
SIDES = (10, 30)
# Started afresh, so that a command's peak memory does not include this process's.
PEAK = """import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=open("out", "w"), stderr=subprocess.DEVNULL).returncode
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"""


def run(folder, *command):
    """(seconds, peak megabytes, output) of a command that must succeed."""
    report = subprocess.run([sys.executable, "-c", PEAK, *command], cwd=folder, capture_output=True, text=True)
    status, seconds, megabytes = report.stdout.split()
    require(status == "0", command)
    return float(seconds), int(megabytes), Path(folder, "out").read_text()


def save(folder, name, puzzles):
    Path(folder, name).write_text("".join(f"{puzzle.to_json()}\n" for puzzle in puzzles))


def commands(seed):
    # As an install does. Where bytecode is not written, every command would compile bsolve again.
    compileall.compile_dir(Path(bsolve.__file__).parent, quiet=1)
    with TemporaryDirectory() as folder:
        ours, importing = [], []
        for puzzle, _ in turned("csplib", seed)[:30]:
            save(folder, "one.json", [puzzle])
            ours.append(run(folder, BSOLVE, "unique", "one.json")[0])
            importing.append(run(folder, sys.executable, "-c", "import ortools.sat.python.cp_model")[0])
        heading("`unique` on a `csplib` puzzle, ms", "Importing `cp_model`, ms", "Ratio", "Target")
        row(ms(median(ours)), ms(median(importing)), f"{sum(ours) / sum(importing):.2f}", "0.55")
        heading("`unique` on the unique 30x30 puzzles of `large`, peak MB", "Limit")
        unique = [puzzle for puzzle, answer in turned("large", seed) if answer["status"] == "unique"]
        save(folder, "large.jsonl", [puzzle for puzzle in unique if puzzle.height == 30])
        row(run(folder, BSOLVE, "unique", "large.jsonl", "--jobs", "1")[1], 300)
        titles = [f"{side}x{side}{unit}" for side in SIDES for unit in (": command ms", " MB", " Python ms")]
        heading("On a new hard puzzle", *titles)
        puzzles = {side: bsolve.generate(side, difficulty="hard", seed=seed) for side in SIDES}
        grids = {side: bsolve.solve(puzzle).grid for side, puzzle in puzzles.items()}
        for side in SIDES:
            save(folder, f"{side}.json", [puzzles[side]])
            Path(folder, f"{side}.txt").write_text("\n".join(grids[side]))
        for line, function in _jobs(seed).items():
            cells = []
            for side in SIDES:
                runs = [run(folder, BSOLVE, *line.replace("N", str(side)).split()) for _ in range(3)]
                _, inside = timed(lambda case, function=function: function(*case), [(puzzles[side], grids[side])] * 3)
                cells += [ms(median(seconds for seconds, _, _ in runs)), runs[0][1], ms(median(inside))]
            row(f"`{line}`", *cells)


def _jobs(seed):
    """Each command, with N for the side, and the same job as a function of the puzzle and its solution."""
    return {
        "solve N.json": lambda puzzle, _: bsolve.solve(puzzle),
        "unique N.json": lambda puzzle, _: bsolve.check_unique(puzzle),
        "unique N.json --no-deduce": lambda puzzle, _: bsolve.check_unique(puzzle, deduce=False),
        "count-solutions N.json": lambda puzzle, _: bsolve.count_solutions(puzzle),
        "grade N.json": lambda puzzle, _: bsolve.grade(puzzle),
        "explain N.json": lambda puzzle, _: bsolve.explain(puzzle),
        "hint N.json": lambda puzzle, _: bsolve.hint(puzzle),
        "convert N.json --to puzzlink": lambda puzzle, _: bsolve.dumps(puzzle, "puzzlink"),
        "render N.json -o N.pdf": lambda puzzle, _: bsolve.render(puzzle, format="pdf"),
        "play N.json -o N.html": lambda puzzle, _: bsolve.play_page(puzzle),
        "validate N.txt --puzzle N.json": lambda puzzle, grid: bsolve.validate(grid, puzzle=puzzle),
        "count-ships N.txt": lambda _, grid: bsolve.count_ships(grid),
        f"place --size N --seed {seed}": lambda _, grid: bsolve.random_layout(len(grid), seed=seed),
        f"generate --size N --seed {seed}": lambda _, grid: bsolve.generate(len(grid), seed=seed),
    }


def flood_fill(grid):
    """The plain way to check a board: the sorted lengths of its ships, or None if one is bent or touches another."""
    seen, lengths = set(), []
    for start in ((r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell == "X"):
        if start not in seen:
            seen.add(start)
            cells = [start]
            for r, c in cells:
                for near in ((r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)):
                    inside = 0 <= near[0] < len(grid) and 0 <= near[1] < len(grid[0])
                    if inside and grid[near[0]][near[1]] == "X" and near not in seen:
                        seen.add(near)
                        cells.append(near)
            if len({r for r, _ in cells}) > 1 and len({c for _, c in cells}) > 1:
                return None
            lengths.append(len(cells))
    return sorted(lengths)


def boards(seed):
    heading("Board", "`count_ships` ms", "`validate` ms", "Flood fill ms", "Flood fill / `validate`")
    tile = [f"{line}." for line in bsolve.random_layout(19, seed=seed).grid] + ["." * 20]
    for side in (200, 630, 2000):
        grid = [line * (side // 20) for line in tile] * (side // 20)
        [lengths], [flooding] = timed(flood_fill, [grid])
        counts, counting = timed(bsolve.count_ships, [grid] * 5)
        verdicts, validating = timed(lambda board: bsolve.validate(board, "any"), [grid] * 5)
        require(counts[0] == len(lengths) and verdicts[0].valid, side)
        ratio = f"{flooding / median(validating):.0f}x"
        row(f"{len(grid)}x{len(grid)}", ms(median(counting)), ms(median(validating)), ms(flooding), ratio)


def batches(seed):
    with TemporaryDirectory() as folder:
        puzzles = list(bsolve.generate_many(2000, seed=seed, certify=False))
        heading("JSON Lines of 10x10", "Read in Python, a second", "`unique` s", "`unique` MB")
        for number in (10_000, 100_000):
            save(folder, "many.jsonl", puzzles * (number // len(puzzles)))
            [read], [reading] = timed(lambda path: sum(1 for _ in bsolve.load_all(path)), [Path(folder, "many.jsonl")])
            seconds, megabytes, output = run(folder, BSOLVE, "unique", "many.jsonl", "--json")
            statuses = [json.loads(line)["status"] for line in output.splitlines()]
            require(read == number and statuses == ["unique"] * number, "the batch")
            row(f"{number:,}", f"{number / reading:,.0f}", f"{seconds:.1f}", megabytes)
        save(folder, "hard.jsonl", [puzzle for puzzle, _ in turned("csplib", seed)] * 25)
        save(folder, "short.jsonl", puzzles[:20])
        heading("Command", "`--jobs 1` s", "`--jobs 2` s", "Ratio")
        for line in (
            "unique hard.jsonl --json",
            "unique many.jsonl --json",
            "unique short.jsonl --json",
            f"generate --count 5000 --seed {seed}",
        ):
            (one, _, first), (two, _, second) = (run(folder, BSOLVE, *line.split(), "--jobs", jobs) for jobs in "12")
            require(first == second, line)
            row(f"`{line}`", f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}x")
