"""Finds the row of headings, the titles above it and the row of units below it."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from slrlib.reading.cells import is_remark, is_value, is_words
from slrlib.reading.grid import ROOM_FOR_TITLES, Row
from slrlib.reading.numbers import is_missing, parse_number

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%$£€]|°[CF]?|[kcmnµμM]?(?:[gmslLNVAWJΩ]|Hz|Pa|mol)[²³]?(?:/\w{1,3})?"
    r"|in|ft|lbs?|h|hours|min|sec|seconds|mph|ppm|years|days"
)
_YEAR = re.compile(r"(1[89]|20)\d\d")


class Top(NamedTuple):
    """A table's rows in three parts."""

    titles: list[Row]
    header: Row | None
    body: list[Row]


def split_top(rows: list[Row], measured: list[int], has_header: bool | None) -> Top:
    """Part the titles and the header from the rest. `has_header` overrules the evidence."""
    top = rows[:ROOM_FOR_TITLES]
    usual = Counter(len(row.filled) for row in top).most_common(1)[0][0]
    start = None if has_header is False else _header_position(top, measured, usual)
    titles = list(takewhile(lambda row: is_remark(row, measured, set_apart=True), top))
    if start is None and has_header and len(titles) < len(rows):
        start = len(titles)
    if start is None:
        return Top(titles, None, rows[len(titles) :])
    titles, header, body = rows[:start], rows[start], rows[start + 1 :]
    adjoins = titles and titles[-1].number == header.number - 1
    if adjoins and _holds_units(header, titles[-1], measured):
        header = _joined(titles.pop(), header)
    elif body and _holds_units(body[0], header, measured):
        header = _joined(header, body.pop(0))
    return Top(titles, header, body)


def doubts(header: Row | None, body: list[Row], measured: list[int]) -> list[str]:
    """A note, if the header might be a row of data, or the first row of data a header."""
    if header is None:
        if len(measured) > 1 and _are_years_in_order(body[0].at(measured)):
            return [f"Read row {body[0].number} as data, though its years may be headings."]
        return []
    cells = header.at(measured)
    stray = any(is_value(cell) and not _YEAR.fullmatch(cell) for cell in cells)
    years_below = any(_YEAR.fullmatch(cell) for row in body[:5] for cell in row.at(measured[:1]))
    if stray or (years_below and _are_years_in_order(cells)):
        return [f"Took row {header.number} for the header, though it holds a number."]
    return []


def heads_columns(row: Row, below: list[Row], measured: list[int]) -> bool:
    """Whether a row of values is of another kind than the rows below, and so names them."""
    cells, beneath = row.at(measured), [other.at(measured) for other in below]
    if len(cells) < 2 or not all(cells) or len(set(cells)) < len(cells) or not beneath:
        return False
    if _are_years_in_order(cells):
        # A value below may look like a year by chance, but seldom do two values run like years.
        regular = {abs(int(b) - int(a)) for a, b in pairwise(cells)} in ({1}, {5}, {10})
        alike = [bool(_YEAR.fullmatch(first)) for first, *_ in beneath if not is_missing(first)]
        return not any(alike) or (regular and not all(alike))
    # 100m and 200m, or two dates, over bare numbers. A sum of money often has its sign only once.
    return not any(map(_is_bare, cells)) and all(
        _is_bare(cell) for others in beneath for cell in others if is_value(cell)
    )


def _are_years_in_order(cells: list[str]) -> bool:
    in_order = cells in (sorted(cells), sorted(cells, reverse=True))
    return in_order and all(map(_YEAR.fullmatch, cells))


def _is_bare(cell: str) -> bool:
    number = parse_number(cell.lstrip("<>≤≥ "))
    return number is not None and not (number.unit.isalpha() and cell.endswith(number.unit))


def _header_position(top: list[Row], measured: list[int], usual: int) -> int | None:
    """The row, above the first whole row of data, with the most words over the numbers."""
    if not measured:
        return next(at for at, row in enumerate(top) if len(row.filled) >= usual)
    # A title earns nothing for cells that stick out beyond the data.
    data = (row for row in top if 2 * sum(map(is_value, row.at(measured))) > len(measured))
    used = {at for row in data for at, cell in enumerate(row.cells) if cell}
    best, best_score = None, (0.0, 0)
    for at, row in enumerate(top):
        cells = row.at(measured)
        words, values = len(set(filter(is_words, cells))), sum(map(is_value, cells))
        if not words and values:
            below = top[at + 1 : at + 6]
            if best_score[0] < 2 and len(row.filled) >= usual - 1:
                named = [position for position in measured if position or row.cells[0]]
                if heads_columns(row, below, named) or _has_blank_corner(row, below):
                    return at
            if len(row.filled) >= usual:
                break
        if values >= words and _looks_measured(row, cells):
            continue  # a row of data with a bad cell
        # A lone title is no header, and a header outranks a first row with a bad cell.
        names_one_of_two = len(row.cells) == usual == 2 and not row.cells[0]
        if words and (len(row.filled) > 1 or usual == 1 or names_one_of_two):
            score = (words - values / 100, sum(map(bool, row.at(used))))
            best, best_score = (at, score) if score >= best_score else (best, best_score)
    return best


def _has_blank_corner(row: Row, below: list[Row]) -> bool:
    """R and pandas leave a blank above the rows' names, and may number the columns."""
    corner, *rest = row.cells
    if corner or len(rest) < 2 or not all(rest):
        return False
    counted = rest == [str(number) for number in range(len(rest))]
    return counted or (bool(below) and all(is_words(other.cells[0]) for other in below))


def _looks_measured(row: Row, cells: list[str]) -> bool:
    """Numbers that head columns are years, or whole numbers that follow a word."""
    numbers = [cell for cell in cells if _is_bare(cell) and not _YEAR.fullmatch(cell)]
    return row.cells[0] in numbers or not all(map(str.isdigit, numbers))


def _holds_units(row: Row, above: Row, measured: list[int]) -> bool:
    if all(map(is_missing, row.at(measured))) and set(row.filled) != {"-"}:
        return False  # a name, and gaps for its values
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in row.filled)
    wordy = len(above.filled) >= len(row.filled) > 1 and not any(map(is_value, row.filled))
    return wordy and 2 * units >= len(row.filled) and not any(map(is_value, above.filled))


def _joined(names: Row, units: Row) -> Row:
    cells = [
        f"{name} ({unit.strip('()[]')})" if unit not in ("", "-") else name
        for name, unit in zip(names.cells, units.at(range(len(names.cells))), strict=True)
    ]
    return Row(names.number, cells)
