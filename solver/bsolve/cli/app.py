"""The table of commands, and what becomes of their errors."""

import inspect
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperOption

from bsolve import __version__
from bsolve.batch import raise_if_interrupted
from bsolve.cli.console import ExitStatus, complain, describe, say, warn
from bsolve.puzzle.errors import BsolveError

# The command `foo-bar` is the function `command` in `foo_bar.py`. It returns its exit status, or None for 0.
COMMANDS = {
    "solve": "Solve puzzles.",
    "unique": "Prove a solution unique, or show two.",
    "count-solutions": "Count a puzzle's solutions.",
    "count-ships": "Count the ships on a finished board.",
    "validate": "Check finished boards against a fleet or a puzzle.",
    "place": "Place a fleet at random.",
    "odds": "Say where to shoot next, in the two-player game.",
    "generate": "Make puzzles with one solution, to a grade.",
    "grade": "Say how hard puzzles are.",
    "explain": "Solve step by step, with reasons.",
    "hint": "Give a player the next step.",
    "diagnose": "Say why a puzzle is broken, and repair it.",
    "reduce": "Turn a bin-packing problem into a puzzle.",
    "convert": "Write puzzles in another format.",
    "schema": "Print the JSON Schema of puzzle files.",
    "render": "Draw a puzzle as a picture.",
    "book": "Lay out a PDF book of puzzles.",
    "play": "Make a web page on which to play puzzles.",
}


def run(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit status. Ctrl-C and a closed pipe are left to the caller."""
    if os.environ.get("_BSOLVE_COMPLETE"):
        _complete()
    if not arguments:
        return run(["--help"]) or ExitStatus.BAD_INPUT
    if arguments[0] == "help":
        return run([*arguments[1:], "--help"])
    try:
        return _dispatch(_expanded(arguments) if sys.platform == "win32" else list(arguments)) or ExitStatus.YES
    except BaseException as error:
        try:
            return _status_after(error, f"bsolve {arguments[0]}" if arguments[0] in COMMANDS else "bsolve")
        finally:
            # They say where finished work was saved.
            for note in getattr(error, "__notes__", ()):
                warn(note)


def _status_after(error: BaseException, program: str) -> int:
    match error:
        case typer.Exit():
            return error.exit_code
        case typer.TyperException():
            complain(error.format_message())
            warn(f"Try '{program} --help'.")
            return ExitStatus.BAD_INPUT
        case KeyboardInterrupt() | SystemExit() | BrokenPipeError():
            raise error
        case BsolveError() | OSError() | MemoryError():
            complain(describe(error))
            return ExitStatus.of_error(error)
    raise_if_interrupted(error)
    # Python's own status for a crash is 1, which here would mean "no".
    import traceback

    for line in traceback.format_exc().splitlines():
        warn(line)
    return ExitStatus.BUG


def _expanded(arguments: Sequence[str]) -> list[str]:
    """Windows leaves wildcards to the program. As in other shells, one that matches no file stays as it is."""
    from glob import glob

    return [name for pattern in arguments for name in sorted(glob(pattern.replace("[", "[[]"))) or [pattern]]  # noqa: PTH207


def _dispatch(arguments: list[str]) -> int | None:
    name = arguments.pop(0) if arguments[0] in COMMANDS else None
    app = typer.Typer(
        add_completion=not name, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    if name:
        _add_command(app, name)
    else:
        app.callback(help=_help_text(_overview))(_overview)
        for other, summary in COMMANDS.items():
            app.command(other, help=summary)(_misplaced)
    command = typer.main.get_command(app)
    with command.make_context(f"bsolve {name}" if name else "bsolve", list(arguments)) as context:
        # The parser would keep an option's last value, and drop the others without a word.
        for option, times in Counter(command.make_parser(context).parse_args(arguments)[2]).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                context.fail(f"{option.opts[0]} is given {times} times, but it can be given only once")
        status: int | None = command.invoke(context)
    return status


def _add_command(app: typer.Typer, name: str) -> None:
    function = import_module(f"bsolve.cli.{name.replace('-', '_')}").command
    app.command(name, help=_help_text(function), short_help=COMMANDS[name])(_flattened(function))


def _flattened(command: Callable[..., object]) -> Callable[..., object]:
    """Typer finds options in a signature. Give it one that has the fields of each named tuple in the tuple's place."""
    own = inspect.signature(command).parameters
    groups = {name: each.annotation for name, each in own.items() if hasattr(each.annotation, "_fields")}

    def flat(**values: Any) -> object:
        made = {name: group(*map(values.pop, group._fields)) for name, group in groups.items()}
        return command(**values, **made)

    parameters = [
        each.replace(kind=each.KEYWORD_ONLY)
        for name in own
        for each in (inspect.signature(groups[name]).parameters.values() if name in groups else [own[name]])
    ]
    flat.__dict__["__signature__"] = inspect.Signature(parameters)
    flat.__annotations__ = {each.name: each.annotation for each in parameters}
    return flat


def _complete() -> None:
    """Answer the shell's request for completions. Only this needs every command loaded."""
    app = typer.Typer(rich_markup_mode=None)
    app.callback()(_overview)
    for name in COMMANDS:
        _add_command(app, name)
    app(prog_name="bsolve")


def _help_text(function: Callable[..., object]) -> str:
    """The docstring, with a mark that stops the rewrapping of paragraphs that have indented lines."""
    paragraphs = (inspect.getdoc(function) or "").split("\n\n")
    return "\n\n".join(f"\b\n{text}" if "\n " in f"\n{text}" and "\b" not in text else text for text in paragraphs)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"bsolve {__version__}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Solve, prove, explain, generate and print Solitaire Battleship puzzles.

    Examples:
      bsolve generate --size 10 -o puzzle.json
      bsolve solve puzzle.json
      bsolve explain --help

    Exit status: 0 yes, 1 no, 2 bad input or usage, 3 undecided, 130 interrupted.
    """


def _misplaced() -> None:
    raise typer.BadParameter("the command must be the first argument")
