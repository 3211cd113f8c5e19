"""What stands round a typed or pasted grid, in a puzzle and on a board alike: rules, labels and counts."""

import re
from collections.abc import Collection, Sequence

from bsolve.formats.lines import TextLine, is_number
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE
from bsolve.puzzle.words import column_name

HIDDEN = ("?", "-")
_SIZE = re.compile(r"\s*+[0-9]++ *+[x\u00d7] *+[0-9]++\s*+")
_RULE = re.compile(r"[\s|+]*+-{3,}+(?:[\s:]*+[|+][-\s:]*+)++|\s*+(?:-{3,}+|={3,}+)\s*+|[\s─-╿]*+(?<=[─-╿])\s*+")
_FIRST_WORD = re.compile(r'[\s,;|"]*+([^\s,;|"]*+)"? *+[\t,;]?')


def is_count(word: str) -> bool:
    return is_number(word) or word in HIDDEN


def with_whole_numbers(line: TextLine) -> TextLine:
    """A data frame writes 2 as `2.0`, and many a country's spreadsheet as `2,0`."""
    text = line.text
    if ",0" in text and re.search(r'[;\t]|\S +\S|",|,"', text):
        text = re.sub(r'"([0-9]++),0++"', r"\1", text)
        if not re.search(r"(?<![0-9]),|,(?!0++(?![^\s;]))", text):
            text = re.sub(",0++", "", text)
    if ".0" in text and re.search(r"[,;\t]|\S +\S", text):
        text = re.sub(r'(?<![^\s,;|"])([0-9]++)\.0++(?:e\+00)?(?![^\s,;|"])', r"\1", text)
    return TextLine(line.number, text)


def is_grid_line(line: TextLine, symbols: Collection[str]) -> bool:
    """Whether a line belongs to the grid and not to a title. A row with a mistyped cell must count as a row."""
    tokens = line.words[: 2 * MAX_PUZZLE_SIDE]
    if len(tokens) <= 3:
        tokens = [token for word in tokens for token in (word if _is_run_together(word, symbols) else [word])]
    known = sum(token in symbols or is_count(token) for token in tokens)
    cells = sum(token in symbols for token in tokens)
    if not tokens or _SIZE.fullmatch(line.text):
        return False
    if known == len(tokens) or (cells > 1 and 2 * cells >= len(tokens)) or _are_letters(tokens):
        return True
    # In a spreadsheet, a title is one field with nothing after it.
    if re.search(r"[\t,;]{2}", line.text) and (cells or re.search(r"[\t,;]{2}[^\t,;]++$", line.text.rstrip(" "))):
        return True
    if not known or re.match(r"\W*+[^\W\d]{2}(?:[^\W\d]|:)", line.text):
        return False
    is_terse = all(len(token) == 1 or is_number(token) for token in tokens)
    has_empty_cells = re.search(r"[\t,;]{2}", line.text.rstrip(" \t,;"))
    return is_terse or bool(has_empty_cells) or (len(tokens) > 3 and 3 * known >= 2 * len(tokens))


def _is_run_together(word: str, symbols: Collection[str]) -> bool:
    if word in symbols or any(map(str.isdecimal, word)) or len(word) > 2 * MAX_PUZZLE_SIDE:
        return False
    return 2 * sum(map(word.count, ".-_")) >= len(word) or (all(c in symbols for c in word) and not word.istitle())


def without_rules(lines: Sequence[TextLine], *, has_counts: bool) -> list[TextLine]:
    """A table that has a bar round every cell, as in Markdown, becomes one with tabs."""
    kept = [line for line in lines if not _RULE.fullmatch(line.text)]
    if not has_counts and any("-" in line.text for line in kept):
        # Dashes are cells here, so a line of them is a row.
        kept = [line for line in lines if not _RULE.fullmatch(line.text) or not line.text.strip(" |").strip("-")]
    barred = [line for line in kept if "|" in line.text]
    if len({line.text.count("|") for line in barred}) == 1 and all(map(_has_a_bar_round_each_cell, barred)):
        return [TextLine(n, text.strip()[1:-1].replace("|", "\t") if "|" in text else text) for n, text in kept]
    return kept


def _has_a_bar_round_each_cell(line: TextLine) -> bool:
    return bool(re.fullmatch(r"\s*+\|(?: *+[^\s|]*+ *+\|){3,}+\s*+", line.text))


def without_labels(lines: Sequence[TextLine], *, has_counts: bool) -> list[TextLine]:
    """Without the columns' and rows' own letters or numbers. In a grid that `has_counts`, 1 2 3 may be those."""
    # A lone A lower down is the label of an empty row.
    heads = [line for line in lines if _are_letters(line.words) and (len(line.words) > 1 or line is lines[0])]
    if not heads and len(lines) > 1 and _numbers_the_columns(lines[0], lines[1:], has_counts):
        heads = [lines[0]]
    body = [line for line in lines if line not in heads[:2]]
    filled = [line for line in body if line.words]
    counts = counts_line(filled)
    if has_counts and counts is None:
        return body
    others = [line for line in filled if line is not counts]
    for rows in filter(None, [others] if has_counts else [filled, others]):
        labels, rests = zip(*(cut_word(line, on_left=True) for line in rows), strict=True)
        if has_counts:
            are_labels = all(map(_ends_in_count, rests))
        else:
            are_labels = _leaves_room(heads[0], rows[0]) if heads else len(rows) > 2
        if _are_letters(labels) or (_are_numbers(labels) and are_labels):
            cut = {line.number: line for line in rests}
            return [cut.get(line.number) or unindented(line, indent(rows[0]) + 1) for line in filled]
    return body


def _leaves_room(head: TextLine, row: TextLine) -> bool:
    """Whether the row starts to the left of the first column that the head names."""
    if len(head.fields) > 1:
        return indent(head) > indent(row)
    return len("".join(row.words)) > len(head.words)


def _numbers_the_columns(head: TextLine, below: Sequence[TextLine], has_counts: bool) -> bool:
    if len(head.words) < 2 or not _are_numbers(head.words) or has_gap(head):
        return False
    if not has_counts:
        return True
    counts = counts_line(below)
    if counts is None or has_gap(counts):
        return False
    # The counts may have their total at one end, and a row of dashes with its count is as long.
    more = len(counts.words) - len(head.words)
    return 0 <= more <= ("-" not in counts.words) and indent(head) - indent(counts) in (0, more)


def has_gap(line: TextLine) -> bool:
    """Whether there is an empty cell between two that are filled."""
    return "" in TextLine(line.number, line.text.strip(' "\t,;')).fields


def _are_letters(words: Sequence[str]) -> bool:
    return bool(words) and all(word.upper() == column_name(index) for index, word in enumerate(words))


def _are_numbers(words: Sequence[str]) -> bool:
    return bool(words) and any(all(word == str(n) for n, word in enumerate(words, first)) for first in (0, 1))


def _has_only_counts(line: TextLine) -> bool:
    return bool(line.words) and all(map(is_count, line.words))


def _ends_in_count(line: TextLine) -> bool:
    return any(_weight(cut_word(line, on_left=on_left)[0]) for on_left in (False, True))


def _weight(word: str) -> int:
    """How surely a word is a count. `?` and `-` may be cells too."""
    return 2 if is_number(word) else word == "?"


def count_column(line: TextLine) -> int | None:
    """The first of a spreadsheet's columns in which this line has a count."""
    return next((index for index, field in enumerate(line.fields) if _weight(field)), None)


def counts_line(lines: Sequence[TextLine]) -> TextLine | None:
    """The column counts, below or above. A row of dashes or empty cells looks like them too, but has fewer numbers."""

    def likeness(line: TextLine) -> tuple[int, ...]:
        stands_out = len(lines) > 2 and count_column(line) != count_column(lines[1])
        return sum(word != "-" for word in line.words), not has_gap(line), -len(line.words), stands_out

    # One cell with two equal counts is the same either way up.
    is_one_cell = len(lines) == 2 and lines[0].words == lines[1].words == lines[1].words[:1]
    ends = {line: likeness(line) for line in filter(_has_only_counts, [*lines[-1:], *lines[: not is_one_cell]])}
    return max(ends, key=ends.__getitem__) if len(set(ends.values())) == len(ends) > 0 else None


def counts_are_on_left(rows: Sequence[TextLine], counts: TextLine | None) -> bool:
    left, right = (sum(_weight(cut_word(row, on_left=side)[0]) for row in rows) for side in (True, False))
    if left == right and all(len(row.words) == 1 for row in rows):
        # A count among empty cells is first and last at once.
        return indent(rows[0]) < max(indent(counts) if counts else 0, 1)
    return left > right


def cut_word(line: TextLine, *, on_left: bool) -> tuple[str, TextLine]:
    """The first or last word, and what lies on the grid's side of it."""
    step = 1 if on_left else -1
    text = line.text[::step]
    word = _FIRST_WORD.match(text)
    assert word
    return word[1][::step], TextLine(line.number, text[word.end() :][::step])


def indent(line: TextLine) -> int:
    """The number of a spreadsheet's empty cells at the start of the line."""
    start = line.text[: len(line.text) - len(line.text.lstrip(' "\t,;'))]
    return sum(map(start.count, "\t,;"))


def unindented(line: TextLine, cells: int) -> TextLine:
    return TextLine(line.number, re.sub(rf'^(?:[ "]*+[\t,;]){{0,{cells}}}', "", line.text))
