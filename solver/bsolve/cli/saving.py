"""Writing puzzles to a file as they are finished."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from bsolve.cli.console import warn
from bsolve.files import OutputFile
from bsolve.puzzle.words import counted


class PuzzleLines:
    def __init__(self, file: OutputFile, closing: ExitStack) -> None:
        self._file, self._closing = file, closing
        self._draft: BinaryIO | None = None
        self.count = 0

    def save(self, line: str) -> None:
        self._draft = self._draft or self._closing.enter_context(self._file.open(on_rescue=tell_of_rescue))
        self._draft.write(f"{line}\n".encode())
        self.count += 1


@contextmanager
def puzzle_lines(file: OutputFile) -> Iterator[PuzzleLines]:
    """The file is replaced only if the block saves a line and ends well. If it fails, the lines get another name."""
    with ExitStack() as closing:
        yield PuzzleLines(file, closing)


def tell_of_rescue(path: Path) -> None:
    with path.open("rb") as saved:
        warn(f"Saved {counted(sum(1 for _ in saved), 'finished puzzle')} in {path}")
