"""Whole books."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdf import PdfReader

import bsolve
from bench.plumbing import BSOLVE, run
from bench.timing import heading, require, row
from printed import answer_grids


def books(seed):
    heading("Command", "Pages", "kB", "Seconds", "Target")
    mixed = "--count 120 --size 6 --size 8 --size 10 --size 12 --paper 6x9 --language de --for-print"
    with TemporaryDirectory() as folder:
        for options, target in (
            (f"--count 200 --seed {seed} --jobs 1", 10),
            (f"--count 200 --seed {seed} --jobs 2", 10),
            ("given.jsonl --jobs 1", ""),
            (f"{mixed} --seed {seed}", ""),
        ):
            files = "-o book.pdf --save-puzzles saved.jsonl --force --json"
            seconds, _, output = run(folder, BSOLVE, "book", *options.split(), *files.split())
            book, saved = Path(folder, "book.pdf"), Path(folder, "saved.jsonl").replace(Path(folder, "given.jsonl"))
            pages = PdfReader(book).pages
            numbers = sorted({json.loads(line)["answer_page"] for line in output.splitlines()})
            answers = [grid for number in numbers for grid in answer_grids(pages[number - 1])]
            proofs = map(bsolve.check_unique, bsolve.load_all(saved))
            require([proof.solutions for proof in proofs] == [[grid] for grid in answers], options)
            row(f"`book {options}`", len(pages), book.stat().st_size // 1000, f"{seconds:.1f}", target)
