"""A diagnosis, in words and pictures."""

from collections import defaultdict
from collections.abc import Iterator

from bsolve.diagnosis.results import Diagnosis, Fewest, Spare
from bsolve.diagnosis.slips import cells_of, given_by_totals, is_count
from bsolve.publish.terminal import Look, titled
from bsolve.publish.terminal.board import picture
from bsolve.publish.terminal.results import verdict
from bsolve.puzzle.clues import Citation, ClueKind
from bsolve.puzzle.grid import UNKNOWN
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Shape
from bsolve.puzzle.terms import Grade, Status
from bsolve.puzzle.words import cell_name, counted, hint_name, listed, sentence

_MOST_CELLS_NAMED = 12
_AFTER_REPAIR = {True: "unique", False: "several solutions", None: "solvable, but not proved unique"}
_MOST_CLUES_NAMED = 12
_FOR_MORE = "Some searches were cut short. For more, try --effort 10, or a longer --time-limit."


def diagnosis_text(puzzle: Puzzle, found: Diagnosis, title: str | None, look: Look, *, intended: bool) -> str:
    reason = found.reason
    if found.status == Status.NONE:
        reason = "; ".join(found.faults) or reason
        parts = [*_conflict(puzzle, found, look), *_repairs(found, look, intended), *_cure(found, look, intended)]
    elif found.status == Status.MULTIPLE:
        reason = "it has more than one solution"
        parts = [*_certain(puzzle, found, look), *_cure(found, look, intended)]
    elif found.status == Status.UNIQUE:
        reason = f"it has exactly one solution{f', and its grade is {found.grade}' if found.grade else ''}"
        parts = [*_spare_marks(puzzle, found, look), *_spare_counts(puzzle, found, look)]
        if not found.complete:
            parts.append("More clues may be spare.")
    else:
        parts = []
    if parts and not found.complete:
        parts.append(look.paragraph(_FOR_MORE))
    return "\n\n".join([look.paragraph(titled(title, verdict(found.status, reason, look))), *parts])


def _conflict(puzzle: Puzzle, found: Diagnosis, look: Look) -> Iterator[str]:
    clues = found.conflict
    drawn = picture(
        puzzle,
        marked=[cell for clue in clues for cell in cells_of(puzzle, clue)],
        marked_rows=[clue.index or 0 for clue in clues if clue.kind == ClueKind.ROW],
        marked_cols=[clue.index or 0 for clue in clues if clue.kind == ClueKind.COL],
        look=look,
    )
    if len(clues) == 1:
        text = sentence(f"{clues[0].text} is impossible by itself")
    else:
        text = f"These cannot all hold: {_named(puzzle, clues)}."
        if found.conflict_minimal:
            bent = any(isinstance(ship, Shape) for ship in puzzle.fleet)
            text += f" Without any one of them{' but the fleet' * bent}, the others can."
        elif not found.faults:
            text += " Some of them may not be needed."
    on_board = {clue.kind for clue in clues if cells_of(puzzle, clue)}
    key = " The counts are marked with (round brackets)." if any(map(is_count, clues)) else ""
    if on_board - {ClueKind.HINT}:
        key = " The clues are marked with (round brackets) or {braces}."
    elif on_board:
        key += " The hints are marked with {braces}."
    yield f"{drawn}\n{look.paragraph(text + key)}"


def _named(puzzle: Puzzle, clues: list[Citation]) -> str:
    whole = {ClueKind.ROW: ("row", puzzle.height), ClueKind.COL: ("column", puzzle.width)}
    names = []
    for kind in ClueKind:
        own = [clue for clue in clues if clue.kind is kind]
        if kind in whole and len(own) == whole[kind][1] > 1:
            names.append(f"all the {whole[kind][0]} counts")
        elif kind is ClueKind.OUTLINE and len(own) > _MOST_CLUES_NAMED:
            names.append(f"the outlines at {', '.join([cell_name(*cells_of(puzzle, clue)[0]) for clue in own])}")
        else:
            names += [clue.text for clue in own]
    return listed(names)


def _repairs(found: Diagnosis, look: Look, intended: bool) -> Iterator[str]:
    if not found.repairs:
        yield "No repair was found within the limits on effort, time and size."
        return
    if intended:
        lines = ["To fit the intended layout:"]
    elif not found.repairs_complete:
        lines = ["The best found (some changes took too much work to check, so there may be a better one):"]
    else:
        lines = ["The smallest repair:" if len(found.repairs) == 1 else "The smallest repairs, likeliest first:"]
    for number, repair in enumerate(found.repairs, 1):
        lines.append(look.paragraph(sentence(f"{repair.text} ({_AFTER_REPAIR[repair.unique]})"), f"  {number}. "))
    yield "\n".join(lines)


def _certain(puzzle: Puzzle, found: Diagnosis, look: Look) -> Iterator[str]:
    marks = found.certain or []
    cells = [(row, col) for row, line in enumerate(marks) for col, mark in enumerate(line) if mark == UNKNOWN]
    names = f": {listed([cell_name(*cell) for cell in cells])}" if len(cells) <= _MOST_CELLS_NAMED else ""
    text = f"What is drawn is the same in every solution. The {len(cells)} cells in (round brackets) are open{names}."
    if not found.certain_complete:
        text += " Some of them may be certain too."
    yield f"{picture(puzzle, marks, marked=cells, look=look)}\n{look.paragraph(text)}"


def _cure(found: Diagnosis, look: Look, intended: bool) -> Iterator[str]:
    hints = found.add_hints
    if hints:
        lead = "After the first repair, add" if found.repairs else "Add"
        names = listed([hint_name(hint.row, hint.col, hint.kind) for hint in hints])
        yield look.paragraph(f"{lead} {counted(len(hints), 'hint')}: {names}. {_how_few(found, intended)}")
    if found.fixed and found.solution:
        marked = [(hint.row, hint.col) for hint in hints]
        how = (" by the first repair" if len(found.repairs) > 1 else "") + (
            ", with new hints in {braces}" * bool(hints)
        )
        title = f"Fixed{how}, and proved unique:"
        yield picture(
            found.fixed, found.solution.grid, found.solution.ships, marked=marked, title=title, look=look, key=False
        )
    elif found.repairs or found.status == Status.MULTIPLE:
        yield "No version of the puzzle was proved unique within the limits."


def _how_few(found: Diagnosis, intended: bool) -> str:
    layout = "the intended layout" if intended else "the layout chosen here"
    if found.fewest == Fewest.BEST_FOUND:
        return f"That is the best found, not proved fewest: {layout} needs at least {found.at_least}."
    if intended:
        return f"That is proved to be the fewest for {layout}."
    if found.fewest == Fewest.OVERALL:
        return "That is proved to be the fewest for any layout."
    return f"That is proved to be the fewest for {layout}; another layout may need fewer."


def _effect(grade: Grade | None, before: Grade | None) -> str:
    if grade is None:
        return "no grade was found"
    return f"the grade stays {grade}" if grade == before else f"the grade becomes {grade}"


def _together(puzzle: Puzzle, lead: str, spare: Spare, before: Grade | None, look: Look) -> str:
    return look.paragraph(f"{lead}: {_named(puzzle, spare.clues)}; {_effect(spare.grade, before)}.")


def _spare_marks(puzzle: Puzzle, found: Diagnosis, look: Look) -> Iterator[str]:
    """The hints, and then the variants' clues."""
    others = [*puzzle.minesweeper, *puzzle.lighthouses, *puzzle.regions, *puzzle.outlines]
    marks = [spare for spare in found.spare_alone if not is_count(spare.clues[0])]
    for noun, given, together in (
        ("hint", puzzle.hints, found.hints_together),
        ("clue", others, found.others_together),
    ):
        spares = [spare for spare in marks if (spare.clues[0].kind is ClueKind.HINT) == (noun == "hint")]
        if not spares:
            if given and found.complete:
                yield (
                    "Every hint is needed."
                    if noun == "hint"
                    else "Every number, region and outline on the board is needed."
                )
            continue
        lines = [f"Any one of these {noun}s can go, if all the other clues stay:"]
        if len(spares) > _MOST_CLUES_NAMED:
            lines += [
                look.paragraph(f"{_named(puzzle, clues)}: {_effect(grade, found.grade)}", "  ")
                for grade, clues in _by_grade(spares).items()
            ]
        else:
            lines += [f"  {spare.clues[0].text}: {_effect(spare.grade, found.grade)}" for spare in spares]
        if len(spares) > 1 and together:
            if len(together.clues) == len(spares):
                lines.append(f"They can also all go together: {_effect(together.grade, found.grade)}.")
            else:
                lines.append(_together(puzzle, "One set of them that can go together", together, found.grade, look))
        yield "\n".join(lines)


def _by_grade(spares: list[Spare]) -> dict[Grade | None, list[Citation]]:
    by_grade: dict[Grade | None, list[Citation]] = defaultdict(list)
    for spare in spares:
        by_grade[spare.grade] += spare.clues
    return by_grade


def _spare_counts(puzzle: Puzzle, found: Diagnosis, look: Look) -> Iterator[str]:
    by_grade = _by_grade([spare for spare in found.spare_alone if is_count(spare.clues[0])])
    clues = [clue for group in by_grade.values() for clue in group]
    if not clues:
        if found.complete and any(count is not None for count in puzzle.rows + puzzle.cols):
            yield "Every count is needed."
        return
    if len(clues) == puzzle.height + puzzle.width and all(given_by_totals(puzzle, clue) is not None for clue in clues):
        usual = max(by_grade, key=lambda grade: len(by_grade[grade]))
        del by_grade[usual]
        effect = _effect(usual, found.grade) + (", except for these:" if by_grade else ".")
        lines = [look.paragraph(f"Any one count can be hidden, as the totals give it away: {effect}")]
    else:
        lines = ["Any one of these counts can be hidden, if all the other clues stay:"]
    for grade, group in by_grade.items():
        lines.append(
            look.paragraph(f"{listed([clue.text for clue in group], 'or')}: {_effect(grade, found.grade)}", "  ")
        )
    if (together := found.counts_together) and len(together.clues) > 1:
        lines.append(
            _together(
                puzzle, "One set that can be hidden together, if every other clue stays", together, found.grade, look
            )
        )
    yield "\n".join(lines)
