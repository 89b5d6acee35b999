"""Looks over the numbers that were read, for values that may not be measurements."""

import numpy as np

from slrlib.table import Table

GAP_CODES = (-99, -99.9, -99.99, -999, -999.9, -999.99, -9999, -99999)


def cautions(table: Table) -> list[str]:
    """A note for each column whose least value may be a code for a gap."""
    notes = []
    for name in filter(table.is_numeric, table):
        column = table[name]
        code = np.fmin.reduce(column)
        if code in GAP_CODES and not ((column > code) & (column < code / 2)).any():
            notes.append(f"Read {code:g} in {name!r} as a number. If it marks a gap, empty it.")
    return notes
