"""From a file's content to a Table, with the trouble in each column kept apart."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from slrlib.errors import DataError
from slrlib.reading.cautions import cautions
from slrlib.reading.columns import Column
from slrlib.reading.decimal_mark import decimal_mark, doubt, marks_shown
from slrlib.reading.delimited import decode, text_grid, unpacked
from slrlib.reading.grid import Grid
from slrlib.reading.layout import Layout, find_table
from slrlib.reading.limits import MOST_BYTES, refuse_beyond
from slrlib.reading.numbers import DecimalMark
from slrlib.reading.summaries import find_summaries
from slrlib.table import Table

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Sheet(NamedTuple):
    """A table in which any column named in `problems` was left as text."""

    table: Table
    problems: dict[str, str]
    row_numbers: list[int]
    sheets: list[str]
    has_decimal_commas: bool = False


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Python would search the growing list of rows for cycles again and again, and find none."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def read_sheet(
    content: bytes | str,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
    header: bool | None = None,
) -> Sheet:
    """Read the bytes of a file, or pasted text."""
    if decimal not in (None, ".", ","):
        raise DataError(f"decimal must be '.' or ',', but is {decimal!r}.")
    grid = unpacked(_grid(content, sheet))
    layout = find_table(grid, header)
    read = _read_columns(grid, layout, decimal, day_first)
    summaries = find_summaries(read.table)
    layout = layout._replace(notes=layout.notes + summaries.notes(layout.row_numbers))
    if summaries.sure:  # read again, so that a label such as "2019 Total" spoils no column
        read = _read_columns(grid, layout.without(summaries.sure), decimal, day_first)
    table = read.table
    notes = [*grid.notes, *layout.notes, *table.notes, *cautions(table)]
    return read._replace(table=Table(table, table.labels, notes=notes))


def _read_columns(
    grid: Grid, layout: Layout, decimal: DecimalMark | None, day_first: bool | None
) -> Sheet:
    columns = [Column(name, cells, layout.row_numbers) for name, cells in layout.columns.items()]
    elsewhere = marks_shown(columns, grid.separator)
    readings, problems, marks, notes = {}, {}, set(), []
    for column in columns:
        try:
            if column.dates is not None:
                reading = column.as_days(day_first)
            elif column.holds_days_without_a_year:
                reading = column.as_text()
                notes.append(f"Kept {column.name!r} as text: it seems to hold dates with no year.")
            elif column.holds_numbers:
                # A workbook's numbers are stored as numbers, whatever mark it shows.
                given = decimal if grid.separator or len(column.marks_allowed) == 2 else None
                mark = given or decimal_mark(column, elsewhere, grid.separator)
                reading = column.as_numbers(mark)
                marks.add(mark)
                if not given and len(elsewhere) != 1:
                    notes += doubt(column, mark, grid.separator)
            else:
                reading = column.as_text()
        except DataError as problem:
            reading, problems[column.name] = column.as_text(), str(problem)
        readings[column.name] = reading
    labels = {name: f"{name} ({read.unit})" for name, read in readings.items() if read.unit}
    if labels:
        notes.append(f"Read as numbers: {'; '.join(labels.values())}.")
    table = Table({name: read.values for name, read in readings.items()}, labels, notes=notes)
    return Sheet(table, problems, layout.row_numbers, list(grid.sheets), "," in marks)


def _grid(content: bytes | str, sheet: str | None) -> Grid:
    refuse_beyond(len(content), MOST_BYTES, "bytes")
    if isinstance(content, str):
        return text_grid(content)
    if content.startswith(_ZIP):
        from slrlib.reading.workbook import workbook_grid

        return workbook_grid(content, sheet)
    if content.startswith(_OLD_EXCEL):
        raise DataError(
            "This is an old .xls workbook, or one with a password. Save it as plain xlsx or CSV."
        )
    return text_grid(decode(content))
