"""Writing a file without ever losing one: no input is replaced, and the old file stays whole until the new one is."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from bsolve.puzzle.errors import InputError

type PathName = str | os.PathLike[str]


class OutputFile:
    """A file to be written. Make it before the work starts: that is when a path which will not do is refused.

    `inputs` are the command's arguments: paths, `-` for standard input, or things that are not files.
    Without `force`, an existing file is refused too.
    """

    def __init__(self, path: PathName, *, inputs: Iterable[PathName] = (), force: bool = True) -> None:
        self.path = Path(path)
        self._force = force
        if os.fspath(path) == "-":
            raise InputError("this cannot go to standard output: give the name of a file in place of -")
        existing = _status(self.path)
        if (existing and stat.S_ISDIR(existing.st_mode)) or os.fspath(path).endswith(("/", os.sep)):
            raise InputError(f"{path} is a folder: give the name of a file")
        old = existing if existing and stat.S_ISREG(existing.st_mode) else None
        if old and any(_is_same(old, 0 if source == "-" else source) for source in inputs):
            raise InputError(f"{path} is also an input, and no output replaces an input: choose another name")
        # A device or a pipe has no content to lose and cannot be renamed over. Nor may /dev/stdout be, when it leads to
        # a file: after `>>`, that would drop what the file held.
        self._is_stream = (self.path.is_symlink() and _is_same(old, 1)) if old else existing is not None
        self.replaces = bool(old and old.st_size) and not self._is_stream
        # Writing goes through a symbolic link, as a shell's does.
        self._target = self.path.resolve()
        if self._is_stream:
            return
        self._refuse_to_replace()
        if not self._target.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {self.path.parent}")
        if not os.access(self._target.parent, os.W_OK) or (existing and not os.access(self._target, os.W_OK)):
            raise InputError(f"cannot write {path}: permission denied")

    def write(self, content: str | bytes) -> None:
        with self.open() as file:
            file.write(content.encode() if isinstance(content, str) else content)

    @contextmanager
    def open(self, on_rescue: Callable[[Path], None] | None = None, spare_suffix: str = ".jsonl") -> Iterator[BinaryIO]:
        """A draft that takes the file's place when the block ends well.

        If it does not, the draft is dropped; or, given `on_rescue`, kept under a new name that is passed to it.
        """
        if self._is_stream:
            with self.path.open("ab") as file:
                yield file
            return
        draft = self._target.with_name(f".bsolve-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if existing := _status(self._target):
                    draft.chmod(stat.S_IMODE(existing.st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
            self._refuse_to_replace()
            draft.replace(self._target)
        except BaseException:
            if on_rescue and (left := _status(draft)) and left.st_size:
                on_rescue(draft.replace(self._claim_spare_name(spare_suffix)))
            draft.unlink(missing_ok=True)
            raise

    def rescue(self, lines: Iterable[str]) -> Path:
        """Save finished puzzles, a line of JSON each, under a new name beside the file. Returns that name."""
        spare = self._claim_spare_name(".jsonl")
        with spare.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return spare

    def _refuse_to_replace(self) -> None:
        if not self._force and self._target.exists():
            raise InputError(f"{self.path} already exists: give --force to replace it")

    def _claim_spare_name(self, suffix: str) -> Path:
        beside = Path(self.path.name) if self._is_stream else self._target if self.path.is_symlink() else self.path
        for number in count(1):
            spare = beside.with_name(f"{beside.stem}.partial{f'-{number}' if number > 1 else ''}{suffix}")
            with suppress(FileExistsError):
                spare.touch(exist_ok=False)
                break
        return spare


def _is_same(status: os.stat_result, file: PathName | int) -> bool:
    return (other := _status(file)) is not None and os.path.samestat(status, other)


def _status(file: PathName | int) -> os.stat_result | None:
    try:
        return os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError, ValueError:
        return None
