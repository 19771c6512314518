"""Undoing what a spreadsheet does to 1-1, 1/2 and 2-8."""

import re
from datetime import date, timedelta

from tussle.engine.text import plain

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?:[-./, ]+[0-9]{2,4})?"
_TIME = r"(?:[ t][0-9:.]+z?(?: [ap]m)?)?"
# 1-Feb, 2 August 2025
_DAY_THEN_MONTH = re.compile(rf"([0-9]{{1,2}})[-./ ]+{_MONTH}{_YEAR}")
_MONTH_THEN_DAY = re.compile(rf"{_MONTH}[-./ ]+([0-9]{{1,2}}){_YEAR}")
# 1/2/2025
_YEAR_LAST = re.compile(rf"([0-9]{{1,2}})([-./])([0-9]{{1,2}})\2(?:19|20)[0-9]{{2}}{_TIME}")
# 1/1/25, but not 8/12/16, which is a choice of hit dice.
_SHORT_YEAR_LAST = re.compile(r"(0?[12])([-./])(0?[12])\2[12][0-9]")
_YEAR_FIRST = re.compile(rf"[0-9]{{4}}[-./]([0-9]{{1,2}})[-./]([0-9]{{1,2}}){_TIME}")
# A spreadsheet's own count of days, from _DAY_ZERO.
_SERIAL = re.compile("[345][0-9]{4}")
_DAY_ZERO = date(1899, 12, 30)


def undated(field: str, cell: str) -> str | None:
    """Return what was typed into an HD or damage cell that now holds a date. Either order gives the same."""
    if not (numbers := _day_and_month(plain(cell), short_year=field == "hd")):
        return None
    low, high = sorted(numbers)
    return "1/2" if field == "hd" and (low, high) == (1, 2) else f"{low}-{high}"


def _day_and_month(text: str, *, short_year: bool) -> tuple[int, int] | None:
    if found := _DAY_THEN_MONTH.fullmatch(text):
        return int(found[1]), _MONTHS.index(found[2]) + 1
    if found := _MONTH_THEN_DAY.fullmatch(text):
        return int(found[2]), _MONTHS.index(found[1]) + 1
    if found := _YEAR_LAST.fullmatch(text):
        return int(found[1]), int(found[3])
    if short_year and (found := _SHORT_YEAR_LAST.fullmatch(text)):
        return int(found[1]), int(found[3])
    if found := _YEAR_FIRST.fullmatch(text):
        return int(found[1]), int(found[2])
    if _SERIAL.fullmatch(text):
        day = _DAY_ZERO + timedelta(int(text))
        return day.day, day.month
    return None
