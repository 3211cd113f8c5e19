"""`bsolve book`."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any

import typer

from bsolve.cli import options
from bsolve.cli.batch import load_puzzles, read_entries
from bsolve.cli.console import ExitStatus, Report, complain, error_report, json_line, print_reports, say, warn
from bsolve.cli.progress import Progress
from bsolve.formats.reading import read_file
from bsolve.formats.sources import Entry
from bsolve.publish.book.design import BookDesign
from bsolve.publish.book.order import DEFAULT_COUNT, NewPuzzles
from bsolve.publish.book.proving import EXCLUDED, NotProved
from bsolve.publish.book.writer import Book, book_files, write_book
from bsolve.publish.terminal import inert
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_BOOK_PUZZLES, MAX_RULES_BYTES
from bsolve.puzzle.terms import Grade
from bsolve.puzzle.words import counted


def _how_many(help: str) -> Any:
    return typer.Option(metavar="N", min=0, help=help)


def command(
    *,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE.pdf", help="The book.")],
    puzzles: Annotated[
        list[str] | None, typer.Argument(metavar="PUZZLE", help="Without any, puzzles are generated.")
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="For the title page and page feet.")] = None,
    author: Annotated[str, typer.Option(metavar="TEXT", help="For the title page.")] = "",
    copyright: Annotated[str, typer.Option(metavar="TEXT", help=r"A copyright page. \n starts a line.")] = "",
    rules: Annotated[str | None, typer.Option(metavar="FILE", help="Plain text to replace the rules.")] = None,
    example: Annotated[bool, typer.Option(help="Print the worked example.")] = True,
    techniques: Annotated[bool, typer.Option(help="Print the chapter of techniques.")] = True,
    names: Annotated[bool, typer.Option(help="Print each puzzle's name beside its number.")] = True,
    language: options.Language = "en",
    paper: Annotated[
        str, typer.Option(metavar="SIZE", help="a4, a5, b5, letter, inches such as 6x9, or 170x240mm.")
    ] = "a4",
    per_page: Annotated[
        int | None, typer.Option(metavar="1|2|4|6", help="Puzzles on a page. Default: up to 4, with roomy cells.")
    ] = None,
    large_print: Annotated[bool, typer.Option("--large-print", help="16-point type and large cells.")] = False,
    for_print: Annotated[bool, typer.Option("--for-print", help="No links, bookmarks, metadata or hairlines.")] = False,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", metavar="N", min=1, help=f"How many to make. Default: {DEFAULT_COUNT}."),
    ] = None,
    difficulty: Annotated[
        list[Grade] | None,
        typer.Option(
            metavar="GRADE",
            case_sensitive=False,
            help="A grade to share the count; repeat for more. Default: easy to expert.",
        ),
    ] = None,
    easy: Annotated[int | None, _how_many("How many easy puzzles to make, in place of --count.")] = None,
    medium: Annotated[int | None, _how_many("How many medium ones.")] = None,
    hard: Annotated[int | None, _how_many("How many hard ones.")] = None,
    expert: Annotated[int | None, _how_many("How many expert ones.")] = None,
    extreme: Annotated[int | None, _how_many("How many extreme ones.")] = None,
    size: Annotated[
        list[str] | None,
        typer.Option(metavar="SIZE", help="A side, or rows x columns; repeat for a mixed book. Default: 10."),
    ] = None,
    fleet: options.Fleet = None,
    wishes: options.Wishes,
    seed: options.Seed = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Puzzles whose solutions must not come up again.")
    ] = None,
    save_puzzles: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also save the puzzles as JSON Lines, in the book's order.")
    ] = None,
    format: options.From = None,
    force: options.Force = False,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
) -> int:
    """Lay out a PDF book of the puzzles given, or of new ones. Every puzzle in it is proved unique.

    Examples:
      bsolve book -o book.pdf --count 100 --title "Harbour Puzzles" --paper 6x9
      bsolve book -o mixed.pdf --easy 10 --hard 6 --size 8 --size 10 --language de --for-print
      bsolve book puzzles/week.jsonl -o week.pdf --large-print

    Exit status: 0 done, 1 a puzzle is not unique or is excluded, 2 bad input, 3 out of time.
    """
    inputs = [*(puzzles or []), *(exclude or []), *([rules] if rules else []), language]
    options.check_stdin(*inputs)
    book_files(output, save_puzzles, force, inputs)
    copyright = copyright.replace("\\n", "\n")
    words = _given(title=title, author=author, copyright=copyright, rules=rules and read_file(rules, MAX_RULES_BYTES))
    parts = _given(example=example, techniques=techniques, names=names, language=language)
    design = BookDesign(paper=paper, per_page=per_page, large_print=large_print, for_print=for_print, **parts, **words)
    by_grade = _given(easy=easy, medium=medium, hard=hard, expert=expert, extreme=extreme)
    asked = _given(count=count, difficulty=difficulty, size=size, fleet=fleet, seed=seed)
    asked |= {name: value for name, value in wishes._asdict().items() if value != wishes._field_defaults[name]}
    settings = _given(save_puzzles=save_puzzles, force=force, time_limit=time_limit, jobs=jobs)
    settings["exclude"] = list(load_puzzles(exclude or []))
    if not puzzles:
        if by_grade and count:
            raise InputError("give --count or a count for each grade, not both")
        order = NewPuzzles(**asked | _given(count=by_grade or None))
        with Progress("Generating", sum(each.count for each in order.sections())) as progress:
            book = write_book(order, output, design, on_puzzle=progress.advance, **settings)
        return _announce(book, output, as_json)
    if stray := next((name for name in asked | by_grade if name != "fleet"), None):
        raise InputError(f"--{stray.replace('_', '-')} is for new puzzles: leave it out, or give no puzzle")
    # One too many is enough for the book to refuse.
    entries = list(islice(read_entries(puzzles, format, fleet), MAX_BOOK_PUZZLES + 1))
    return _from_given(entries, output, design, settings, as_json)


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _from_given(entries: list[Entry], output: str, design: BookDesign, settings: dict[str, Any], as_json: bool) -> int:
    puzzles = [entry.puzzle for entry in entries if entry.puzzle]
    labels = [f'"{entry.name}" ({entry.place})' if entry.name else entry.place for entry in entries]
    if len(puzzles) < len(entries):
        return _refuse([_unread(entry, as_json) for entry in entries], output)
    try:
        with Progress("Proving", len(puzzles)) as progress:
            book = write_book(puzzles, output, design, labels=labels, on_puzzle=progress.advance, **settings)
    except NotProved as error:
        reports = []
        for index, (entry, called) in enumerate(zip(entries, labels, strict=True)):
            refusal = error.refusals.get(index)
            status, reason = (refusal.status, f"{called} {refusal.reason}") if refusal else ("unique", None)
            line = json_line(name=entry.name, status=status, reason=reason) if as_json else None
            reports.append(Report(ExitStatus.NO if status == EXCLUDED else ExitStatus.of(status), line, reason))
        return _refuse(reports, output)
    return _announce(book, output, as_json)


def _unread(entry: Entry, as_json: bool) -> Report:
    if entry.error:
        return error_report(entry.name, entry.error, as_json)
    return Report(ExitStatus.YES, json_line(name=entry.name, status="skipped") if as_json else None)


def _refuse(reports: Sequence[Report], output: str) -> int:
    status = print_reports(reports)
    complain(f"{output} was not written: every puzzle in a book must be read, proved unique and not excluded")
    return status


def _announce(book: Book, output: str, as_json: bool) -> int:
    for warning in book.warnings:
        warn(f"warning: {warning}")
    for entry in book.entries if as_json else ():
        place = _given(number=entry.number, page=entry.page, answer_page=entry.answer_page, seed=book.seed)
        say(json_line(name=entry.puzzle.name, status="unique", grade=entry.grade, **place))
    if not as_json:
        seed = "" if book.seed is None else f", from seed {book.seed}"
        say(f"Wrote {inert(output)}: {counted(len(book.entries), 'puzzle')} on {book.pages} pages{seed}.")
    return ExitStatus.YES
