"""Reading and writing from Python. Bad input raises InputError, with a message that names the place and the cause."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bsolve.formats.reading import Entry, label
from bsolve.formats.registry import ALPHABETS, ANSWERS, WRITABLE, AnswerWriter, Writer, chosen, module_of
from bsolve.formats.sources import read_puzzles, read_text
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import Fleet, FleetSpec, parse_fleet_or_any
from bsolve.puzzle.grid import Board
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle, require_puzzle

type Source = str | os.PathLike[str]


def load(source: Source, *, format: str | None = None, fleet: FleetSpec | None = None) -> Puzzle:
    """The one puzzle in a file, URL or game ID. The format is recognised from the content unless it is given.

    `fleet` is for a puzzle that states none, as a Penpa+ link may not.
    """
    return _only(read_puzzles(os.fspath(source), format, _given(fleet)))


def load_all(source: Source, *, format: str | None = None, fleet: FleetSpec | None = None) -> Iterator[Puzzle]:
    """Every puzzle in a file, read as it is asked for."""
    return map(_puzzle_of, read_puzzles(os.fspath(source), format, _given(fleet)))


def loads(text: str, *, format: str | None = None, fleet: FleetSpec | None = None) -> Puzzle:
    """The one puzzle in a string."""
    return _only(read_text(text, format, "the text", _given(fleet)))


def dumps(puzzle: Puzzle, format: str = "json", *, alphabet: str | None = None) -> str:
    """The text of a file that holds the puzzle, with its last newline. `alphabet` is for csc384.

    A format that cannot hold one of the puzzle's clues raises InputError, which names it.
    """
    require_puzzle(puzzle)
    format = chosen(format, WRITABLE, "a format that can be written")
    alphabet = alphabet and chosen(alphabet, ALPHABETS, "an alphabet")
    writer: Writer = module_of(format)
    with _refusing(format):
        if writer.CAPACITY:
            writer.CAPACITY.check(puzzle)
        return writer.write(puzzle, alphabet)


def write_answer(puzzle: Puzzle, ships: Iterable[Placement], format: str, *, alphabet: str | None = None) -> str:
    """A solution as a course prints it. `alphabet` is `arrows`, `letters`, or the `alphabet` of the puzzle's Entry."""
    format = chosen(format, ANSWERS, "a format that has an answer")
    writer: AnswerWriter = module_of(format)
    with _refusing(format):
        if writer.CAPACITY:
            writer.CAPACITY.check_variants(puzzle)
        return writer.write_answer(puzzle, list(ships), alphabet)


@contextmanager
def _refusing(format: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"the {format} format {error}") from None


def load_board(source: Source, *, unknown: bool = False) -> Board:
    """A finished board from a file or typed as `XX./..X`. With `unknown`, it may hold `?` as a player's marks do."""
    from bsolve.formats.boards import read_board

    board = read_board(os.fspath(source), unknown=unknown)
    if not board:
        raise InputError(f"{label(os.fspath(source))}: this is a list of ships, and a grid is needed here")
    return board


def _given(fleet: FleetSpec | None) -> Fleet | None:
    return None if fleet is None else parse_fleet_or_any(fleet)


def _puzzle_of(entry: Entry) -> Puzzle:
    if entry.puzzle is None:
        raise InputError(entry.error)
    return entry.puzzle


def _only(entries: Iterator[Entry]) -> Puzzle:
    puzzle = _puzzle_of(next(entries))
    if second := next(entries, None):
        raise InputError(second.error or f"{second.place}: there is more than one puzzle; load_all reads them all")
    return puzzle
