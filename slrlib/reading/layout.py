"""Finds the table in a grid: its named columns, and a note of every row that is left out."""

import re
from collections import Counter
from collections.abc import Container
from itertools import compress, takewhile
from typing import NamedTuple

from slrlib.errors import DataError
from slrlib.reading.cells import is_value, is_words, measured_columns
from slrlib.reading.footer import end_of_data
from slrlib.reading.grid import COMMENT, ROOM_FOR_TITLES, Grid, Row, filled_width, listed
from slrlib.reading.header import doubts, split_top
from slrlib.reading.limits import MOST_ROWS, refuse_beyond

# A line drawn under the headings, as in Markdown, or the row of field codes from Qualtrics.
_RULE = re.compile(r'[-=+:]*(---|===)[-=+: ]*|\{"ImportId.*')


class Layout(NamedTuple):
    """The cells of each named column, the file's number for each row, and what was left out."""

    columns: dict[str, list[str]]
    row_numbers: list[int]
    notes: list[str]

    def without(self, positions: Container[int]) -> "Layout":
        """The same table with some rows taken out."""
        kept = [at not in positions for at in range(len(self.row_numbers))]
        columns = {name: list(compress(cells, kept)) for name, cells in self.columns.items()}
        return Layout(columns, list(compress(self.row_numbers, kept)), self.notes)


def find_table(grid: Grid, has_header: bool | None = None) -> Layout:
    """Separate the data from titles, headers and totals."""
    comments = _comments(grid)
    rows = grid.rows[len(comments) :]
    rules = [row for row in rows[:3] if _RULE.fullmatch("".join(row.cells))]
    rows[:3] = [row for row in rows[:3] if row not in rules]
    if not rows:
        raise DataError("There is no table here: every row is empty.")
    measured = measured_columns(rows)
    titles, header, body = split_top(rows, measured, has_header)
    repeats = [row for row in body if row.cells == header.cells] if header else []
    if header and repeats:
        body = [row for row in body if row.cells != header.cells]
    end = end_of_data(body, measured)
    body, footers = body[:end], body[end:]
    if not body:
        raise DataError("There is a header but no rows of data under it.")
    refuse_beyond(len(body), MOST_ROWS, "rows")

    notes = [] if header else ["There is no header row, so the columns are numbered."]
    if has_header is None:
        notes += doubts(header, body, measured)
    for left_out, what in (
        (comments + titles, "above the table"),
        (rules, "beside the header"),
        (repeats, "repeating the header"),
        (footers, "below the table"),
    ):
        if left_out:
            which = listed([row.number for row in left_out])
            notes.append(f"Left out {which}, {what}: {left_out[0].filled[0][:60]!r}.")
    first, last = body[0].number, body[-1].number
    between = sum(first < row.number < last for row in repeats + rules)
    if blank := last - first + 1 - len(body) - between:
        notes.append(f"Passed over {blank:,} blank row{'s' * (blank > 1)}.")
    if header and grid.separator == "\t" and _is_lined_up_by_eye(header, body):
        header, *body = (Row(row.number, row.filled) for row in [header, *body])
        notes.append("Took each run of tabs for one.")
    names = _headings(header, body, grid.separator)
    if grid.separator:
        notes += _check_widths(body, names, measured, grid.separator)
    return Layout(_columns(names, body), [row.number for row in body], notes)


def _comments(grid: Grid) -> list[Row]:
    """The lines of comment at the top, but for the last if it fits the columns as a header."""
    comments = list(takewhile(lambda row: COMMENT.match(row.cells[0]), grid.rows))
    below = grid.rows[len(comments) : len(comments) + ROOM_FOR_TITLES]
    if not (comments and below and grid.separator):
        return comments[:-1]
    last, widths = comments[-1], Counter(len(row.cells) for row in below)
    if grid.separator == " ":
        width = widths.most_common(1)[0][0]
        heads_a_count = len(last.cells) == width > 2 and below[0].cells[0] == "1"
        fits = len(_uncommented(last.cells)) == width or heads_a_count
    else:
        fits = len(last.filled) <= max(widths) or last.cells[0] == "#"
    return comments[:-1] if fits else comments


def _uncommented(cells: list[str]) -> list[str]:
    return [cell for cell in (cells[0].lstrip("# "), *cells[1:]) if cell]


def _is_lined_up_by_eye(header: Row, body: list[Row]) -> bool:
    """Typed rows have a value for each heading, but as many tabs as it took to look straight."""
    uneven = any(len(row.cells) != len(header.cells) for row in body[:ROOM_FOR_TITLES])
    return (
        uneven
        and all(len(row.filled) == len(header.filled) for row in body)
        and any(row.cells[: len(header.filled)] != row.filled for row in body)
    )


def _headings(header: Row | None, body: list[Row], separator: str | None) -> list[str]:
    if header is None:
        return [""] * Counter(len(row.cells) for row in body).most_common(1)[0][0]
    names = header.cells
    if separator == " " and COMMENT.match(names[0]):
        names = _uncommented(names)
    if all(len(row.cells) == len(names) + 1 for row in body) and _has_row_names(body, separator):
        return ["", *names]
    return names


def _has_row_names(body: list[Row], separator: str | None) -> bool:
    """R and pandas write a first column of row names, and give it no heading."""
    firsts = [row.cells[0] for row in body]
    if separator is None or not any(row.cells[-1] for row in body):
        return False
    if separator == "," and all("".join(row.cells[-2:]).isdigit() for row in body):
        return False  # as likely to be one number, split at its decimal comma
    numbered = all(map(str.isdigit, firsts)) and len(set(firsts)) == len(firsts)
    counted = firsts == [str(number) for number in range(1, len(body) + 1)]
    return is_words(firsts[0]) or counted or (numbered and separator == " ")


def _check_widths(
    body: list[Row], names: list[str], measured: list[int], separator: str
) -> list[str]:
    """In text, a cell too many or too few can shift the others out of their columns."""
    short, width, named = [], len(names), filled_width(names)
    for row in (row for row in body if len(row.cells) != width):
        extra = [cell for cell in row.cells[width:] if cell]
        remark = width - 1 in measured and is_value(row.at([width - 1])[0])
        if len(row.cells) < (named or width):
            short.append(row.number)
        if separator == " ":
            advice = "Spaces cannot show which cell is which. Use tabs or commas, or NA for a gap."
        elif extra and not (remark and all(map(is_words, extra))):
            advice = f"If a cell holds the separator {separator!r}, put it in quotation marks."
        else:
            continue
        raise DataError(
            f"Row {row.number} has {len(row.cells)} cells, but the table has {width} columns. "
            + advice
        )
    return [f"Too few cells in {listed(short)}: the last are taken as missing."] if short else []


def _columns(names: list[str], body: list[Row]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    rows, width = [row.cells for row in body], filled_width(names)
    for row in rows:  # one row may be padded with thousands of empty cells
        if len(row) > width and any(row[width:]):
            width = filled_width(row)
    rows = [row if len(row) >= width else row + [""] * (width - len(row)) for row in rows]
    for at, heading in enumerate((names + [""] * width)[:width]):
        cells = [row[at] for row in rows]
        if heading or any(cells):
            name = stem = " ".join(heading.split()) or f"column {at + 1}"
            copy = 1
            while name in columns or (name != stem and name in names):
                name = f"{stem} ({(copy := copy + 1)})"
            columns[name] = cells
    return columns
