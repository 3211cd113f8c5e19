"""Writing a file without ever losing one: no input is replaced, and the old file stays whole until the new one is."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.words import counted

type PathName = str | os.PathLike[str]
type Save = Callable[[str], object]

# File systems allow names of 255 bytes.
_LONGEST_STEM_BYTES = 230


class OutputFile:
    """A file to be written. Make it before the work starts: that is when a path which will not do is refused.

    `inputs` are the command's arguments: paths, `-` for standard input, or things that are not files.
    Without `force`, an existing file is refused too.
    """

    def __init__(self, path: PathName, *, inputs: Iterable[PathName] = (), force: bool = True) -> None:
        self.path = Path(path)
        self._force = force
        _check_name(os.fspath(path))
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
    def open(self) -> Iterator[BinaryIO]:
        """A draft that takes the file's place when the block ends well, and is dropped if it does not."""
        if self._is_stream:
            with self.path.open("ab") as file:
                yield file
            return
        draft = self._target.with_name(f".bsolve-{os.urandom(6).hex()}.tmp")
        try:
            with self.create(draft) as file:
                yield file
            self._replace_with(draft)
        finally:
            draft.unlink(missing_ok=True)

    @contextmanager
    def saving(self, suffix: str = ".jsonl") -> Iterator[Save]:
        """Gives a function that saves one puzzle's text. The file is written if the block saves any and ends well.

        Until then they go to `NAME.partial`, where even a killed run leaves them. A note on the error says so.
        """
        if self._is_stream:
            with self.path.open("ab") as file:
                yield lambda text: file.write(_line(text))
            return
        partial = _Partial(self, suffix)
        try:
            yield partial.save
            if partial.close():
                self._replace_with(partial.path)
        except BaseException as error:
            if partial.close() and partial.path.exists():
                error.add_note(partial.notice())
            raise

    def rescue(self, lines: Sequence[str]) -> str:
        """Save finished puzzles, a line of JSON each, beside a file that failed. Returns what to tell the user."""
        partial = _Partial(self, ".jsonl")
        try:
            for line in lines:
                partial.save(line)
        except OSError as error:
            lost = f"{counted(len(lines) - partial.close(), 'finished puzzle')} could not be saved: {error.strerror}"
            return f"{partial.notice()}, but {lost}" if partial.close() else lost
        partial.close()
        return partial.notice()

    def spare_names(self, suffix: str) -> Iterator[Path]:
        beside = Path(self.path.name) if self._is_stream else self._target if self.path.is_symlink() else self.path
        stem = beside.stem
        while len(os.fsencode(stem)) > _LONGEST_STEM_BYTES:
            stem = stem[:-1]
        return (beside.with_name(f"{stem}.partial{f'-{number}' * (number > 1)}{suffix}") for number in count(1))

    def create(self, draft: Path) -> BinaryIO:
        """A new file, no more open to others than the one that it may replace."""
        file = draft.open("xb")
        if not self._is_stream and (existing := _status(self._target)):
            draft.chmod(stat.S_IMODE(existing.st_mode))
        return file

    def _replace_with(self, draft: Path) -> None:
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        self._refuse_to_replace()
        draft.replace(self._target)

    def _refuse_to_replace(self) -> None:
        if not self._force and self._target.exists():
            raise InputError(f"{self.path} already exists: give --force to replace it")


class _Partial:
    """The puzzles finished so far, in a file that is made with the first of them."""

    def __init__(self, output: OutputFile, suffix: str) -> None:
        self._output, self._names = output, output.spare_names(suffix)
        self._file: BinaryIO | None = None
        self.path = Path()
        # Their number and bytes, as one value so that no signal can come between the two.
        self._whole = 0, 0

    def save(self, text: str) -> None:
        while self._file is None:
            self.path = next(self._names)
            with suppress(FileExistsError):
                self._file = self._output.create(self.path)
        size = self._file.write(_line(text))
        self._file.flush()
        self._whole = self._whole[0] + 1, self._whole[1] + size

    def close(self) -> int:
        """Cut off a puzzle that was half written, and leave no empty file. Returns the number saved."""
        saved, size = self._whole
        if file := self._file:
            self._file = None
            # On a full disk, closing tries the failed write again.
            with suppress(OSError):
                file.close()
            if saved:
                os.truncate(self.path, size)
            else:
                self.path.unlink()
        return saved

    def notice(self) -> str:
        return f"Saved {counted(self._whole[0], 'finished puzzle')} in {self.path}"


def _check_name(name: str) -> None:
    if name == "-":
        raise InputError("this cannot go to standard output: give the name of a file in place of -")
    if not name:
        raise InputError("the output's name is empty: give the name of a file")
    try:
        os.fsencode(name)
    except UnicodeEncodeError as error:
        raise InputError(f"cannot write {name}: this locale's file names are {error.encoding}") from None


def _line(text: str) -> bytes:
    return f"{text}\n".encode()


def _is_same(status: os.stat_result, file: PathName | int) -> bool:
    return (other := _status(file)) is not None and os.path.samestat(status, other)


def _status(file: PathName | int) -> os.stat_result | None:
    try:
        return os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError, ValueError:
        return None
