"""Finds where the data end, and totals, notes or another table begin."""

import re

from slrlib.reading.cells import is_remark, is_value, is_words
from slrlib.reading.grid import ROOM_FOR_TITLES, Row
from slrlib.reading.header import heads_columns
from slrlib.reading.summary_words import OTHER_SUMMARY, TOTAL_OR_AVERAGE

_NOTE = re.compile(r"(?i)#\s|(source|quelle|fuente|(foot)?note)s?\b")


def end_of_data(body: list[Row], measured: list[int]) -> int:
    """How many of the rows under the header are data."""
    end = _start_of_second_table(body, measured)
    while (earlier := _start_of_footer(body, end, measured)) < end:
        end = earlier
    return end


def _start_of_second_table(body: list[Row], measured: list[int]) -> int:
    """New headings after the first blank row."""
    if not body or body[-1].number - body[0].number == len(body) - 1:
        return len(body)
    at = next(at for at in range(1, len(body)) if _is_set_apart(body, at))
    for start in range(at, min(at + 2, len(body))):  # it may have a title
        row, below = body[start], body[start + 1 : start + 6]
        if at > 2 and len(measured) > 1 and len(set(filter(is_words, row.at(measured)))) > 1:
            return at if not any(map(is_value, row.filled)) else len(body)
        if at > 2 and heads_columns(row, below + body[:3], measured):
            return at
        if not is_remark(row, measured, set_apart=True):
            break
    return len(body)


def _start_of_footer(body: list[Row], end: int, measured: list[int]) -> int:
    """The start of the last block of summaries or of notes, or `end` if there is none."""
    if end < 2 or not measured:
        return end
    if is_remark(body[end - 1], measured, set_apart=False):
        return end - 1
    start = end
    for at in range(end - 1, 0, -1):
        row, label = body[at], body[at].filled[0]
        if not (TOTAL_OR_AVERAGE.fullmatch(label) or OTHER_SUMMARY.fullmatch(label)):
            break
        if any(label in other.cells for other in body[max(0, at - ROOM_FOR_TITLES) : at]):
            break  # a category, such as a grade of "average"
        out_of_place = row.cells.index(label) in measured or _is_set_apart(body, at)
        if TOTAL_OR_AVERAGE.fullmatch(label) or out_of_place:
            start = at
    if start < end:
        return start
    for at in range(end - 1, max(0, end - ROOM_FOR_TITLES), -1):
        row = body[at]
        values = sum(map(is_value, row.at(measured)))
        if values >= min(2, len(measured)):
            break
        opens_notes = _is_set_apart(body, at) or _NOTE.match(row.filled[0])
        if opens_notes and not values and is_words(row.filled[0]):
            return at
    return end


def _is_set_apart(body: list[Row], at: int) -> bool:
    return body[at].number > body[at - 1].number + 1
