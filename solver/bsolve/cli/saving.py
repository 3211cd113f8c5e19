"""The one rule for a command that writes puzzles: only `--force` replaces a file, and a run that fails never does."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

import typer

from bsolve.cli.console import ExitStatus, say, warn
from bsolve.files import OutputFile, Save


def saving(
    output: str | None, inputs: Iterable[str], force: bool, suffix: str = ".jsonl"
) -> AbstractContextManager[Save]:
    """A function that saves one puzzle's text, in the file `output` or, without one or for `-`, on standard output."""
    if output is None or output == "-":
        return nullcontext(say)
    return OutputFile(output, inputs=inputs, force=force).saving(suffix)


def stop_if_failed(status: int, output: str | None) -> None:
    """Leave a `saving` block without writing the file, if some puzzle met with an error or ran out of time."""
    if status > ExitStatus.NO and output not in (None, "-"):
        cause = "time ran out" if status == ExitStatus.UNDECIDED else "a puzzle failed"
        warn(f"{output} was not written, because {cause}")
        raise typer.Exit(status)
