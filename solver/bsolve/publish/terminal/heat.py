"""Counts, heat maps and the odds of a shot."""

from collections.abc import Sequence
from decimal import Context

from bsolve.publish.terminal import Look
from bsolve.publish.terminal.board import framed
from bsolve.puzzle.grid import UNKNOWN, WATER
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.puzzle.words import cell_name
from bsolve.search.count import SolutionCount
from bsolve.search.listing import Unit
from bsolve.search.odds import Odds

_FIGURES = Context(prec=4)
_LONGEST_NUMBER = 15


def count_text(found: SolutionCount, look: Look, puzzle: Puzzle | None = None, *, wants_map: bool = False) -> str:
    says_unit = found.by is Unit.SHIPS or (puzzle and puzzle.spacing is Spacing.TOUCHING)
    lines = _tally(found, "solution", f", counted by {found.by}" if says_unit else "")
    if found.heat_map:
        cells = ([_shaded(_figure(share, found, look), share, look) for share in row] for row in found.heat_map)
        lines.append(framed(cells, puzzle, look))
        lines.append(
            look.paragraph(f"Each number is the per cent of the solutions that have a ship there{_margin(found)}.")
        )
    elif wants_map and not found.exact:
        lines.append(look.paint("There is no heat map: the solutions found are not a fair sample.", "doubt"))
    if isinstance(found, Odds):
        lines += _best_shot(found, look)
    return "\n".join(lines)


def odds_text(shots: Sequence[str], found: Odds, look: Look) -> str:
    lines = _tally(found, "possible layout", "")
    if not (chances := found.heat_map):
        return "\n".join(lines)

    def cell(row: int, col: int) -> tuple[str, str]:
        if (mark := shots[row][col]) != UNKNOWN:
            text = f"[{'~' if mark == WATER else mark}]"
            return text, look.paint(text, "water" if mark == WATER else "hint")
        figure = _figure(chances[row][col], found, look)
        if (row, col) == found.best:
            return (text := f"({figure.strip()})"), look.paint(text, "marked")
        return _shaded(f" {figure}", chances[row][col], look)

    lines.append(framed([[cell(row, col) for col in range(len(marks))] for row, marks in enumerate(shots)], None, look))
    key = "[~] is a miss, [X] a hit and [S] sunk"
    lines.append(look.paragraph(f"Each number is the per cent chance of a hit{_margin(found)}. {key}."))
    return "\n".join(lines + _best_shot(found, look))


def _best_shot(found: Odds, look: Look) -> list[str]:
    if not (found.best and found.heat_map):
        return ["Every ship is sunk."] if found.heat_map else []
    row, col = found.best
    return [look.paint(f"Best shot: {cell_name(row, col)}, with a {found.heat_map[row][col]:.1%} chance.", "good")]


def _tally(found: SolutionCount, noun: str, unit: str) -> list[str]:
    tally = f"{'' if found.exact else 'at least '}{found.count} {noun}{'' if found.count == 1 else 's'}{unit}"
    lines = [f"{tally} ({found.reason})" if found.reason else tally]
    if found.estimate and found.low and found.high:
        about = (
            f"About {_rounded(found.estimate)}; the 95% interval is {_rounded(found.low)} to {_rounded(found.high)}."
        )
        lines.append(f"There are {found.estimate} in all." if found.low == found.high else about)
    return lines


def _rounded(number: int) -> str:
    rounded = _FIGURES.create_decimal(number)
    return f"{rounded:,f}" if rounded.adjusted() < _LONGEST_NUMBER else f"{rounded:e}".replace("+", "")


def _margin(found: SolutionCount) -> str:
    return f", estimated to within {max(0.1, 100 * error):.1f} points" if (error := found.heat_map_error) else ""


def _figure(share: float, found: SolutionCount, look: Look) -> str:
    """Three characters. Only a cell that is proved the same in every solution is drawn as water or ship."""
    if share not in (0, 1):
        return f"{min(99, max(1, round(share * 100))):2} "
    if found.exact or found.low == found.high:
        return f" {look.symbols[HintKind.MIDDLE if share else HintKind.WATER]} "
    return "100" if share else " 0 "


def _shaded(text: str, share: float, look: Look) -> tuple[str, str]:
    # The 256-colour palette's grey ramp, with ink that stands out from it.
    ink, paper = 16 if share > 0.5 else 231, 232 + round(share * 23)
    return text, f"\x1b[38;5;{ink};48;5;{paper}m{text}\x1b[0m" if look.color else text
