"""`bsolve convert`."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, read_entries, run_entries
from bsolve.cli.console import ExitStatus, Report, json_line, warn
from bsolve.cli.progress import Progress
from bsolve.cli.saving import saving, stop_if_failed
from bsolve.files import OutputFile
from bsolve.formats.api import dumps
from bsolve.formats.reading import Entry
from bsolve.formats.registry import ALPHABETS, FORMATS, SEPARATOR, WRITABLE, chosen, module_of
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.words import counted

_OTHER_ENDINGS = tuple(format.suffix for name, format in FORMATS.items() if name != "json")
_LABELS = {"name": "a name", "meta": "meta"}


def command(
    puzzles: options.Puzzles,
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help=f"One of {', '.join(WRITABLE)}. Default: json.")
    ] = None,
    format: options.From = None,
    fleet: options.GivenFleet = None,
    alphabet: options.Alphabet = None,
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
    conversion = _Conversion(to, options.chosen_alphabet(alphabet, to), as_json)
    with Progress("Converting", quiet="-" in puzzles) as progress:
        texts = conversion.texts(progress.track(read_entries(puzzles, format, fleet)))
        if output and (output.endswith(("/", os.sep)) or Path(output).is_dir()):
            _write_folder(output, texts, ".json" if as_json else FORMATS[to].suffix)
        else:
            gap = "" if as_json or FORMATS[to].one_line else f"{SEPARATOR}\n"
            with saving(output, puzzles, force, ".jsonl" if as_json or to == "json" else FORMATS[to].suffix) as save:
                for index, (_, text) in enumerate(texts):
                    save(f"{gap}{text}" if index else text)
                stop_if_failed(conversion.status, output)
    for what, number in conversion.left_out.items():
        warn(f"note: {to} has no place for {what}: left out of {counted(number, 'puzzle')}")
    return conversion.status


@dataclass
class _Conversion:
    to: str
    alphabet: str | None
    as_json: bool
    status: int = ExitStatus.YES
    left_out: Counter[str] = field(default_factory=Counter)

    def texts(self, entries: Iterable[Entry]) -> Iterator[tuple[int, str]]:
        """Each puzzle's position and output. One that fails is reported, and the rest go on."""
        for position, report in enumerate(run_entries(self._report, entries, as_json=self.as_json, jobs=1), 1):
            self.status = max(self.status, report.status)
            if report.note:
                warn(report.note)
            if report.text:
                yield position, report.text

    def _report(self, job: Job) -> Report:
        shown = job.alphabet if job.alphabet in ALPHABETS else None
        text = dumps(job.puzzle, self.to, alphabet=self.alphabet or shown)
        kept = (*FORMATS[self.to].labels, *["name"] * self.as_json)
        self.left_out.update(what for key, what in _LABELS.items() if key not in kept and getattr(job.puzzle, key))
        if self.to == "penpa" and module_of(self.to).ANSWER_CHECK not in text:
            warn(f"note: {job.place}: it does not have exactly one solution, so its link has no answer check")
        if self.as_json and self.to != "json":
            text = json_line(name=job.puzzle.name, status="done", format=self.to, text=text)
        return Report(ExitStatus.YES, text.removesuffix("\n"))


def _write_folder(path: str, texts: Iterable[tuple[int, str]], suffix: str) -> None:
    """Files are named by position, as a puzzle's name may be missing, repeated or unsafe in a path."""
    folder = Path(path)
    if folder.is_dir() and any(folder.iterdir()):
        raise InputError(f"the folder {path} is not empty: give a new or empty one")
    for position, text in texts:
        folder.mkdir(parents=True, exist_ok=True)
        OutputFile(folder / f"{position:03}{suffix}", force=False).write(f"{text}\n")
