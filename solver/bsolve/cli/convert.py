"""`bsolve convert`."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import read_entries
from bsolve.cli.console import ExitStatus, error_report, json_line, warn
from bsolve.cli.progress import Progress
from bsolve.cli.saving import saving, stop_if_failed
from bsolve.files import OutputFile
from bsolve.formats.api import dumps
from bsolve.formats.reading import Entry
from bsolve.formats.registry import ALPHABETS, FORMATS, SEPARATOR, WRITABLE, chosen, module_of
from bsolve.puzzle.errors import BsolveError, InputError
from bsolve.puzzle.words import counted

_OTHER_ENDINGS = tuple(format.suffix for name, format in FORMATS.items() if name != "json")


def command(
    puzzles: options.Puzzles,
    to: Annotated[
        str | None, typer.Option("--to", metavar="FORMAT", help=f"One of {', '.join(WRITABLE)}. Default: json.")
    ] = None,
    format: options.From = None,
    fleet: options.GivenFleet = None,
    alphabet: Annotated[
        str | None,
        typer.Option("--alphabet", metavar="NAME", help="For csc384: arrows or letters. Default: the input's."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or an empty folder for one file a puzzle."),
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> int:
    """Write puzzles in another format. The input's format is recognised from its content.

    A format that cannot hold one of a puzzle's clues refuses that puzzle and names the clue.

    Examples:
      bsolve convert puzzles/classic.json --to puzzlink
      bsolve convert instance.txt --to text -o copy.txt
      bsolve convert puzzles/week.jsonl --to boats -o week/

    Exit status: 0 done, 2 bad input or a puzzle that the format cannot hold, 3 out of time (penpa).
    """
    if to is None and output and output.lower().endswith(_OTHER_ENDINGS):
        raise InputError(f"a file's ending does not choose its format: give --to, with one of {', '.join(WRITABLE)}")
    to = chosen("json" if to is None else to, WRITABLE, "a format that can be written")
    if alphabet is not None and to != "csc384":
        raise InputError("--alphabet needs --to csc384")
    conversion = _Conversion(to, alphabet and chosen(alphabet, ALPHABETS, "an alphabet"), as_json)
    with Progress("Converting", quiet="-" in puzzles) as progress:
        texts = conversion.texts(progress.track(read_entries(puzzles, format, fleet)))
        if output and (output.endswith(("/", os.sep)) or Path(output).is_dir()):
            _write_folder(output, texts, conversion)
        else:
            with saving(output, puzzles, force, ".jsonl" if as_json or to == "json" else FORMATS[to].suffix) as save:
                for text in conversion.separated(texts):
                    save(text.removesuffix("\n"))
                stop_if_failed(conversion.status, output)
    for key, number in conversion.left_out.items():
        warn(
            f"note: {to} has no place for {'a name' if key == 'name' else key}: left out of {counted(number, 'puzzle')}"
        )
    return conversion.status


@dataclass
class _Conversion:
    to: str
    alphabet: str | None
    as_json: bool
    status: int = ExitStatus.YES
    left_out: Counter[str] = field(default_factory=Counter)
    position: int = 0

    def texts(self, entries: Iterable[Entry]) -> Iterator[str]:
        """The output for each puzzle. One that fails is reported, and the rest go on."""
        for self.position, entry in enumerate(entries, 1):
            try:
                yield self._text(entry)
            except BsolveError as error:
                report = error_report(entry.name, str(error), self.as_json, ExitStatus.of_error(error))
                self.status = max(self.status, report.status)
                warn(str(report.note))
                if report.text:
                    yield f"{report.text}\n"

    def separated(self, texts: Iterable[str]) -> Iterator[str]:
        gap = "" if self.as_json or FORMATS[self.to].one_line else f"{SEPARATOR}\n"
        return (f"{gap}{text}" if index else text for index, text in enumerate(texts))

    def _text(self, entry: Entry) -> str:
        if entry.puzzle is None:
            raise InputError(entry.error)
        shown = entry.alphabet if entry.alphabet in ALPHABETS else None
        try:
            text = dumps(entry.puzzle, self.to, alphabet=self.alphabet or shown)
        except BsolveError as error:
            raise type(error)(f"{entry.place}: {error}") from None
        kept = (*FORMATS[self.to].labels, *["name"] * self.as_json)
        self.left_out.update(key for key in ("name", "meta") if key not in kept and getattr(entry.puzzle, key))
        if self.to == "penpa" and module_of(self.to).ANSWER_CHECK not in text:
            warn(f"note: {entry.place}: it does not have exactly one solution, so its link has no answer check")
        if self.as_json and self.to != "json":
            return f"{json_line(name=entry.name, status='done', format=self.to, text=text)}\n"
        return text


def _write_folder(path: str, texts: Iterable[str], conversion: _Conversion) -> None:
    """Files are named by position, as a puzzle's name may be missing, repeated or unsafe in a path."""
    folder = Path(path)
    if folder.is_dir() and any(folder.iterdir()):
        raise InputError(f"the folder {path} is not empty: give a new or empty one")
    suffix = ".json" if conversion.as_json else FORMATS[conversion.to].suffix
    for text in texts:
        folder.mkdir(parents=True, exist_ok=True)
        OutputFile(folder / f"{conversion.position:03}{suffix}", force=False).write(text)
