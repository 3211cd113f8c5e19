"""A diagnosis, in words and pictures."""

from collections import defaultdict
from collections.abc import Iterator

from bsolve.diagnosis.results import Diagnosis, Fewest, Spare
from bsolve.diagnosis.trimming import implied_by_totals
from bsolve.publish.terminal import Look, titled
from bsolve.publish.terminal.board import picture
from bsolve.publish.terminal.results import verdict
from bsolve.puzzle.clues import Citation, ClueKind
from bsolve.puzzle.grid import UNKNOWN
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Status
from bsolve.puzzle.words import cell_name, counted, hint_name, listed, sentence

_MOST_CELLS_NAMED = 12
_AFTER_REPAIR = {True: "unique", False: "several solutions", None: "solvable, but not proved unique in time"}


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
        parts = [*_spare_hints(puzzle, found, look), *_spare_counts(puzzle, found, look)]
        if not found.complete:
            parts.append(look.paragraph("The time limit cut the checks short, so more clues may be spare."))
    else:
        parts = []
    return "\n\n".join([look.paragraph(titled(title, verdict(found.status, reason, look))), *parts])


def _conflict(puzzle: Puzzle, found: Diagnosis, look: Look) -> Iterator[str]:
    clues = found.conflict
    drawn = picture(
        puzzle,
        marked=[(clue.hint.row, clue.hint.col) for clue in clues if clue.hint],
        marked_rows=[clue.index or 0 for clue in clues if clue.kind == ClueKind.ROW],
        marked_cols=[clue.index or 0 for clue in clues if clue.kind == ClueKind.COL],
        look=look,
    )
    if len(clues) == 1:
        text = sentence(f"{clues[0].text} is impossible by itself")
    else:
        text = f"These cannot all hold: {_named(puzzle, clues)}."
        if found.conflict_minimal:
            text += " Without any one of them, the others can."
        elif not found.faults:
            text += " Time ran out before each of them was shown to be needed."
    key = " The counts are marked with (round brackets)." if any(clue.count is not None for clue in clues) else ""
    key += " The hints are marked with {braces}." if any(clue.hint for clue in clues) else ""
    yield f"{drawn}\n{look.paragraph(text + key)}"


def _named(puzzle: Puzzle, clues: list[Citation]) -> str:
    names = []
    for kind, word, counts in ((ClueKind.ROW, "row", puzzle.rows), (ClueKind.COL, "column", puzzle.cols)):
        own = [clue.text for clue in clues if clue.kind == kind]
        names += [f"all the {word} counts"] if len(own) == len(counts) > 1 else own
    return listed(names + [clue.text for clue in clues if clue.count is None])


def _repairs(found: Diagnosis, look: Look, intended: bool) -> Iterator[str]:
    if not found.repairs:
        yield "No repair was found within the limits on time and size."
        return
    if intended:
        lines = ["To fit the intended layout:"]
    elif not found.repairs_complete:
        lines = ["The best found (some changes took too long to check, so there may be a better one):"]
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
        text += " Time ran out, so some of them may be certain too."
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
        yield picture(found.fixed, found.solution.grid, found.solution.ships, marked=marked, title=title, look=look)
    elif found.repairs or found.status == Status.MULTIPLE:
        yield "No version of the puzzle was proved unique in the time limit."


def _how_few(found: Diagnosis, intended: bool) -> str:
    layout = "the intended layout" if intended else "the layout chosen here"
    if found.fewest == Fewest.BEST_FOUND:
        return f"That is the best found in the time limit, not proved fewest: {layout} needs at least {found.at_least}."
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


def _spare_hints(puzzle: Puzzle, found: Diagnosis, look: Look) -> Iterator[str]:
    spares = [spare for spare in found.spare_alone if spare.clues[0].hint]
    if not spares:
        if puzzle.hints and found.complete:
            yield "Every hint is needed."
        return
    lines = ["Any one of these hints can go, if all the other clues stay:"]
    lines += [f"  {spare.clues[0].text}: {_effect(spare.grade, found.grade)}" for spare in spares]
    if len(spares) > 1 and (together := found.hints_together):
        if len(together.clues) == len(spares):
            lines.append(f"They can also all go together: {_effect(together.grade, found.grade)}.")
        else:
            lines.append(_together(puzzle, "One set of them that can go together", together, found.grade, look))
    yield "\n".join(lines)


def _spare_counts(puzzle: Puzzle, found: Diagnosis, look: Look) -> Iterator[str]:
    by_grade: dict[Grade | None, list[Citation]] = defaultdict(list)
    for spare in found.spare_alone:
        if spare.clues[0].count is not None:
            by_grade[spare.grade].append(spare.clues[0])
    clues = [clue for group in by_grade.values() for clue in group]
    if not clues:
        if found.complete and any(count is not None for count in puzzle.rows + puzzle.cols):
            yield "Every count is needed."
        return
    if len(clues) == puzzle.height + puzzle.width and all(implied_by_totals(puzzle, clue) for clue in clues):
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
            _together(puzzle, "One set that can be hidden together, if every hint stays", together, found.grade, look)
        )
    yield "\n".join(lines)
