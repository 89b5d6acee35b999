"""A file's cells as text, before anything is made of them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from slrlib.reading.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, refuse_beyond

ROOM_FOR_TITLES = 100
COMMENT = re.compile(r"#+(\s|$)")


class Row(NamedTuple):
    """A row's number as a spreadsheet shows it, and its cells with outer spaces removed."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    def at(self, positions: Iterable[int]) -> list[str]:
        """The cells in some columns, which are empty past the end of the row."""
        return [self.cells[at] if at < len(self.cells) else "" for at in positions]


class Grid(NamedTuple):
    """The rows that are not blank. `separator` is None for a workbook."""

    rows: list[Row]
    separator: str | None
    notes: list[str]
    sheets: Sequence[str] = ()


def listed(numbers: list[int]) -> str:
    """Some rows, in words for a note."""
    return f"{len(numbers):,} rows from row {numbers[0]}" if numbers[1:] else f"row {numbers[0]}"


def filled_width(cells: list[str]) -> int:
    """How many cells there are up to the last that is not empty."""
    return max((at for at, cell in enumerate(cells, 1) if cell), default=0)


def filled_rows(records: Iterable[Sequence[str]]) -> list[Row]:
    """Number the rows and leave out the blank ones, stopping at once past a limit."""
    rows: list[Row] = []
    widest, most_rows = 0, MOST_ROWS
    for number, record in enumerate(records, 1):
        cells = list(map(str.strip, record))
        if not any(cells):
            continue
        rows.append(Row(number, cells))
        if len(cells) > widest and any(cells[widest:]):
            widest = filled_width(cells)
            refuse_beyond(widest, MOST_COLUMNS, "columns")
            most_rows = min(MOST_ROWS, MOST_CELLS // widest)
        if len(rows) - ROOM_FOR_TITLES > most_rows:
            refuse_beyond(len(rows) - ROOM_FOR_TITLES, MOST_ROWS, "rows")
            refuse_beyond((len(rows) - ROOM_FOR_TITLES) * widest, MOST_CELLS, "cells")
    return rows
