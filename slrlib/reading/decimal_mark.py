"""Whether 1,234 is over a thousand or under two: the evidence, from the nearest to the farthest."""

import re

from slrlib.reading.columns import Column
from slrlib.reading.dates import may_be_dotted_date
from slrlib.reading.numbers import CURRENCY, MOST_SLIPS, DecimalMark, Number, is_missing

_PADDED = re.compile(r"0[0-9]+[.,]")
_NOT_THREE_DIGITS = re.compile(r"[.,](\d{1,2}|\d{4,})\D*$")


def marks_shown(columns: list[Column], separator: str | None) -> set[DecimalMark]:
    """The marks of the columns that can be read in only one way, and not through a slip."""
    showing = list(filter(_shows_a_mark, columns))
    firm = {max(column.marks_allowed) for column in showing if not _odd_cells(column)}
    return {max(column.marks_allowed) for column in showing if not _slip(column, firm, separator)}


def doubt(column: Column, mark: DecimalMark, separator: str | None) -> list[str]:
    """A note, if no cell of the column shows its mark. 1.234 in a plain CSV needs none."""
    if column.plain or len(column.marks_allowed) < 2:
        return []
    for cell, number in (column.numbers or {}).items():
        if number and number.with_point != number.with_comma and ("," in cell or separator != ","):
            return [f"Read {cell!r} in {column.name!r} as {number.value(mark):g}."]
    return []


def decimal_mark(column: Column, elsewhere: set[DecimalMark], separator: str | None) -> DecimalMark:
    """The column's decimal mark, or an error if two readings are both likely."""
    if column.plain:
        return max(column.plain.marks)
    numbers, allowed = _numbers(column), column.marks_allowed
    if not allowed:  # a mixture: go with most cells, and the first of the others will be named
        points = sum(number.with_point is not None for number in numbers.values())
        commas = sum(number.with_comma is not None for number in numbers.values())
        return "." if points >= commas else ","
    two_ways = _two_ways(column)
    if slip := _slip(column, elsewhere, separator):
        raise column.error(
            slip,
            f"has decimals, but cells such as {two_ways[0]!r} seem to be in thousands. "
            "Correct it, or say which decimal mark the file uses (decimal='.' or ',').",
        )
    if len(allowed) == 1 or not two_ways:
        return max(allowed)
    if mark := _likely_mark(column, elsewhere, separator):
        return mark
    number = numbers[two_ways[0]]
    raise column.error(
        two_ways[0],
        f"could be {number.with_point:g} or {number.with_comma:g}. "
        "Say which decimal mark the file uses (decimal='.' or ',').",
    )


def _shows_a_mark(column: Column) -> bool:
    """A workbook's numbers arrive in exponent form, and 31.01 or 09.30 may be a date or a time."""
    if not column.holds_numbers or len(column.marks_allowed) != 1:
        return False
    if not column.plain and any(map(_PADDED.match, column.distinct)):
        return False
    typed = any("e" not in cell and ("." in cell or "," in cell) for cell in column.cells)
    return typed and not all(may_be_dotted_date(cell) or is_missing(cell) for cell in column.cells)


def _odd_cells(column: Column) -> list[str]:
    """The cells that alone stop the others being thousands, if they are few: 3,10 among 2,500s."""
    if column.plain or len(column.marks_allowed) != 1:
        return []
    numbers = _numbers(column)
    odd = [cell for cell in column.cells if None in numbers.get(cell, ())]
    few = len(odd) <= min(MOST_SLIPS, len(_two_ways(column)) / 2)
    # 1,234.5 has both marks, and so is no slip of one.
    short = all(_NOT_THREE_DIGITS.search(cell) and not {".", ","} <= set(cell) for cell in odd)
    return odd if few and short else []


def _slip(column: Column, elsewhere: set[DecimalMark], separator: str | None) -> str | None:
    """An odd cell that the rest of the evidence is against."""
    if not (odd := _odd_cells(column)):
        return None
    if likely := _likely_mark(column, elsewhere, separator):
        return None if likely in column.marks_allowed else odd[0]
    # Decimals differ in length when their last zeros are dropped, and then none ends in zero.
    zeros = any(cell.endswith("0") for cell in odd + _two_ways(column))
    return odd[0] if zeros or _seems_grouped(column, separator) else None


def _likely_mark(
    column: Column, elsewhere: set[DecimalMark], separator: str | None
) -> DecimalMark | None:
    """What the cells that can be read in two ways most likely mean."""
    if len(elsewhere) == 1:
        return max(elsewhere)
    cell = _two_ways(column)[0]
    if separator == "," or ("," in cell and _numbers(column)[cell].unit in ("$", "£")):
        return "."
    usual: DecimalMark = "," if separator == ";" else "."
    return usual if usual in cell and not _seems_grouped(column, separator) else None


def _seems_grouped(column: Column, separator: str | None) -> bool:
    numbers, two_ways = _numbers(column), _two_ways(column)
    # 950 beside 1.200 is no way to write decimals: a fixed format would give 950.000.
    whole = [abs(n.with_point or 0) for n in numbers.values() if n.with_point == n.with_comma]
    return (
        (bool(whole) and (max(whole) >= 100 or any(cell.endswith("0") for cell in two_ways)))
        or (separator != ";" and all(cell.endswith("00") for cell in two_ways))
        or bool(re.fullmatch(CURRENCY, numbers[two_ways[0]].unit))  # prices have two decimals
    )


def _numbers(column: Column) -> dict[str, Number]:
    return {cell: number for cell, number in (column.numbers or {}).items() if number}


def _two_ways(column: Column) -> list[str]:
    numbers = _numbers(column).items()
    return [cell for cell, n in numbers if n.with_point != n.with_comma and None not in n]
