"""Dates as people write them. A spelling can have two readings, and the column decides."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

MONTHS = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)
MONTH_NUMBERS = {
    spelling: number
    for language in MONTHS
    for number, name in enumerate(language.split(), 1)
    for spelling in (name, name[:3], name[:4])
    if spelling != "jui"
}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_CLOCK = re.compile(
    r",?[ t:](\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))?\s?([ap]m)?"
    r"(?: ?(?:utc|gmt|z)(?:([-+])(\d\d?)(?::?(\d\d))?)?)?$"
)
_PARTS = re.compile(r"([0-9]+|[^\W\d]+)(?:st|nd|rd|th)?")
_SHAPE = re.compile(r"\w+(?:[-/. ,]{1,2}\w+){1,2}\.?|\d\d[a-z]{3}\d{4}")
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_COMPACT = re.compile(r"(19|20)[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9]")
_QUARTER = re.compile(r"[0-9]{4}[- ]?[Qq][1-4]")
_NAMED_MONTH = re.compile(r"\w{3}-\d\d")
_DOTTED_MONTH = re.compile(r"(0?[1-9]|1[0-2])\.(19|20)[0-9]{2}")
_DOTTED_DAY = re.compile(r"(0?[1-9]|[12][0-9]|3[01])\.(0[1-9]|1[0-2])")
DATE_HEADING = re.compile(r"(?i)dat[eu]|day|\b(month|monat|mois|mes|tag|fecha)\b")
_CALENDAR_HEADING = re.compile(r"(?i)\bdat(e|um)\b|^(day|month|monat|mois|mes|tag|fecha)\b")


class Date(NamedTuple):
    """The moment that a cell means if the day comes first, and if the month does."""

    day_first: datetime | None
    month_first: datetime | None


def parse_date(cell: str) -> Date | None:
    """Both readings of a cell, or None if it is not a date under either."""
    if _ISO.match(cell):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(cell)
            moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
            return Date(moment, moment)
    if len(cell) > 50:
        return None
    text, time = _split_clock(_WEEKDAY.sub("", cell.lower()))
    if not _SHAPE.fullmatch(text):
        return None
    first, second = (_moment(*order, time) for order in _orders(text))
    return Date(first, second) if first or second else None


def is_date_in_company(cell: str) -> bool:
    """Whether a cell has a shape that is a date only if the rest of its column agrees."""
    shapes = (_COMPACT, _QUARTER, _NAMED_MONTH, _DOTTED_MONTH, _DOTTED_DAY)
    return any(shape.fullmatch(cell) for shape in shapes)


def respelt(cells: list[str], heading: str) -> list[str] | None:
    """Cells that are dates only in company, such as 20240131 or Jan-24, in a plainer spelling."""
    if DATE_HEADING.search(heading) and all(map(_COMPACT.fullmatch, cells)):
        return [f"{cell[:4]}-{cell[4:6]}-{cell[6:]}" for cell in cells]
    if _are_dotted(_DOTTED_MONTH, cells, heading):
        return [f"1.{cell}" for cell in cells]
    if all(map(_QUARTER.fullmatch, cells)):
        return [f"{cell[:4]}-{3 * int(cell[-1]) - 2}-1" for cell in cells]
    # Jan-24 could be the 24th, but then the days would outnumber the months.
    if all(cell[:3].lower() in MONTH_NUMBERS and _NAMED_MONTH.fullmatch(cell) for cell in cells):
        months, years = {cell[:3] for cell in cells}, {cell[4:] for cell in cells}
        return [f"1-{cell}" for cell in cells] if len(months) > min(len(years), 11) else None
    return None


def lack_a_year(cells: list[str], heading: str) -> bool:
    """Whether cells such as 31.01 and 01.02 are days of the year rather than numbers."""
    return _are_dotted(_DOTTED_DAY, cells, heading)


def may_be_dotted_date(cell: str) -> bool:
    """Whether a number could also be a day, 31.01, or a month, 11.2023."""
    return bool(_DOTTED_DAY.fullmatch(cell) or _DOTTED_MONTH.fullmatch(cell))


def _are_dotted(shape: re.Pattern[str], cells: list[str], heading: str) -> bool:
    """Numbers can have the same shape, so a leading zero or the heading must vouch for dates."""
    if not (cells and all(map(shape.fullmatch, cells))):
        return False
    return bool(_CALENDAR_HEADING.search(heading)) or any(cell[0] == "0" for cell in cells)


def may_start_with_the_year(cells: list[str]) -> bool:
    """Whether dates such as 24-01-15 change more in their last part than in their first."""
    if not all(re.match(r"\d\d-\d\d-([0-2]\d|3[01])(?!\d)", cell) for cell in cells):
        return False
    return len({cell[:2] for cell in cells}) < len({cell[6:8] for cell in cells})


def _split_clock(text: str) -> tuple[str, timedelta]:
    if not (clock := _CLOCK.search(text)):
        return text, timedelta()
    hours = int(clock[1]) % 12 + 12 * (clock[4] == "pm") if clock[4] else int(clock[1])
    time = timedelta(hours=hours, minutes=int(clock[2]), seconds=float(clock[3] or 0))
    if clock[5]:
        time -= int(f"{clock[5]}1") * timedelta(hours=int(clock[6]), minutes=int(clock[7] or 0))
    return text[: clock.start()], time


def _orders(text: str) -> list[tuple[str, str, str]]:
    """Year, month and day if the day comes first, and if the month does."""
    match _PARTS.findall(text):
        case [year, month, day] if len(year) == 4 and year.isdigit():
            return [(year, month, day)] * 2
        case [month, day, year] if month.isalpha():
            return [(year, month, day)] * 2
        case [day, month, year] if month.isalpha() or "." in text:  # dots mean day first
            return [(year, month, day)] * 2
        case [one, other, year]:
            return [(year, other, one), (year, one, other)]
        case [one, other] if not (one + other).isdigit() or not re.search("[., ]", text):
            year, month = (one, other) if len(one) == 4 and one.isdigit() else (other, one)
            if len(year) == 4:
                return [(year, month, "1")] * 2
    return [("", "", "")] * 2


def _moment(year: str, month: str, day: str, time: timedelta) -> datetime | None:
    if len(year) not in (2, 4):
        return None
    try:
        # Two-digit years run from 1930 to 2029, as in Excel.
        century = 0 if len(year) == 4 else 2000 if int(year) < 30 else 1900
        return (
            datetime(century + int(year), MONTH_NUMBERS.get(month) or int(month), int(day)) + time
        )
    except (ValueError, OverflowError):
        return None
