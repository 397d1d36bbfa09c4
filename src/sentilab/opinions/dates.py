"""Dates as people and programs write them.

Whether the day or the month comes first is settled for the whole column, never for one cell.
"""

import re
import unicodedata
from datetime import date, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.errors import SentilabError
from sentilab.kernels import Array

ORDERS = ("dmy", "mdy", "ymd")
FIRST_YEAR, LAST_YEAR = 1971, 2099  # outside lie placeholders, such as 1970-01-01 and 9999-12-31

# In English, German, French, Spanish, Italian, Portuguese, Dutch, Turkish and Russian.
_MONTH_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari ocak январь января",
    "february februar fevrier febrero febbraio fevereiro februari subat февраль февраля",
    "march marz mrz mars marzo marco maart mrt mart март марта",
    "april avril abril aprile nisan апрель апреля",
    "may mai mayo maggio maio mei mayıs маи мая",
    "june juni juin junio giugno junho haziran июнь июня",
    "july juli juillet julio luglio julho temmuz июль июля",
    "august aout agosto augustus agustos август августа",
    "september septembre septiembre settembre setembro eylul сентябрь сентября",
    "october oktober octobre octubre ottobre outubro ekim октябрь октября",
    "november novembre noviembre novembro kasım ноябрь ноября",
    "december dezember decembre diciembre dicembre dezembro aralık декабрь декабря",
)
_MONTHS = {
    name[:letters]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for letters in (3, 4, len(name))
}
_TIME = (
    r"(?i)(T?\d{1,2}:\d\d(:\d\d([.,]\d+)?)?|T\d{6})"
    r"(\s*[ap]\.?m\b\.?)?(\s*(Z|UTC|GMT))?(\s*[+-]\d\d:?(\d\d)?)?"
)
_DOTTED_TIME = r"(\d{4}),? \d\d?[.h]\d\d(\.\d\d)?$"
_NUMBER = re.compile(r"\d{5,}([.,]\d+)?|\d(\.\d+)?e\+?\d\d?")
_QUARTER = re.compile(r"q([1-4])\W*(\d{4})|(\d{4})\W*q([1-4])")
_EXCEL_DAY_0, _UNIX_DAY_0 = date(1899, 12, 30), date(1970, 1, 1)


def read_dates(cells: pa.Array, column: str, order: str | None = None) -> tuple[Array, str]:
    """The day of each text cell, or NaT, and a note on the cells that are no dates, or ""."""
    if order not in (None, *ORDERS):
        raise SentilabError(f"The date order must be one of {', '.join(ORDERS)}, not {order!r}.")
    bare = pc.replace_substring_regex(cells, _TIME, " ")
    bare = pc.utf8_trim_whitespace(pc.replace_substring_regex(bare, _DOTTED_TIME, r"\1"))
    distinct = bare.dictionary_encode()
    texts, of_cell = distinct.dictionary.to_pylist(), distinct.indices.to_numpy()
    readings = {
        each: [_day(text, each) for text in texts] for each in ([order] if order else ORDERS)
    }
    days = np.array(readings[order or _evident_order(texts, readings, column)], "datetime64[D]")

    written = np.array([bool(text) for text in texts], bool)
    unread = np.flatnonzero((np.isnat(days) & written)[of_cell])
    if not written.any():
        raise SentilabError(f"The column {column!r} holds no dates.")
    if not len(unread):
        return days[of_cell], ""
    example = cells[unread[0]].as_py()[:40]
    problem = f"{len(unread):,} cells of {column!r} cannot be read as dates, such as {example!r}"
    if len(unread) > written[of_cell].sum() / 2:
        raise SentilabError(f"{problem}. Write them as 2024-03-31, or name another column.")
    return days[of_cell], f"{problem}."


def _evident_order(texts: list[str], readings: dict[str, list[date | None]], column: str) -> str:
    rows = list(zip(texts, readings["dmy"], readings["mdy"], strict=True))
    day_first = [text for text, dmy, mdy in rows if dmy and not mdy]
    month_first = [text for text, dmy, mdy in rows if mdy and not dmy]
    either = [text for text, dmy, mdy in rows if dmy and mdy and dmy != mdy]
    read = {order: sum(day is not None for day in days) for order, days in readings.items()}
    if read["ymd"] > max(read["dmy"], read["mdy"]):
        return "ymd"
    if day_first and month_first:
        raise SentilabError(
            f"The dates in {column!r} have the day first in {day_first[0]!r}, but the month first "
            f"in {month_first[0]!r}. Write them alike, or say which holds with --date-order."
        )
    dotted = all(re.fullmatch(r"\d+\. ?\d+\. ?\d+\.?", text) for text in either)
    if either and not (day_first or month_first or dotted):
        raise SentilabError(
            f"In {column!r}, {either[0]!r} may have the day or the month first. Say which, with "
            "--date-order dmy or --date-order mdy."
        )
    return "mdy" if month_first else "dmy"


def _day(text: str, order: str) -> date | None:
    try:
        day = _parsed(text, order)
    except (ValueError, OverflowError):
        return None
    return day if FIRST_YEAR <= day.year <= LAST_YEAR else None


def _parsed(text: str, order: str) -> date:
    letters = unicodedata.normalize("NFKD", text.lower())
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if _NUMBER.fullmatch(text):
        return _counted(str(int(float(text.replace(",", ".")))))
    if quarter := _QUARTER.fullmatch(text):
        return date(int(quarter[2] or quarter[3]), 3 * int(quarter[1] or quarter[4]) - 2, 1)
    numbers = re.findall(r"\d+", text.removesuffix(".0"))
    months = [_MONTHS[word] for word in re.findall(r"[^\W\d_]+", text) if word in _MONTHS]
    if months and len(numbers) in (1, 2):
        if len(numbers) == 1 and len(numbers[0]) != 4:
            raise ValueError(text)  # "Mar 24" may be a day or a year
        year, *day = numbers if len(numbers[0]) == 4 else numbers[::-1]
        return date(_year(year), months[-1], int(day[0]) if day else 1)
    if len(numbers) == 3:
        parts = dict(
            zip("ymd" if len(numbers[0]) == 4 or "年" in text else order, numbers, strict=True)
        )
        return date(_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    year, *month = sorted(numbers, key=len, reverse=True)
    if len(year) != 4 or len(month) > 1 or re.search("[a-z]", text):
        raise ValueError(text)
    return date(int(year), int(month[0]) if month else 1, 1)


def _year(digits: str) -> int:
    if len(digits) != 2:
        return int(digits)
    return FIRST_YEAR + (int(digits) - FIRST_YEAR) % 100


def _counted(digits: str) -> date:
    """Excel's days, 202403 or 20240331 with or without a time, or Unix time in any unit."""
    if len(digits) == 5:
        return _EXCEL_DAY_0 + timedelta(int(digits))
    if len(digits) in (6, 8, 14):
        return date(int(digits[:4]), int(digits[4:6]), int(digits[6:8] or 1))
    seconds = int(digits) // 1000 ** max((len(digits) - 9) // 3, 0)
    return _UNIX_DAY_0 + timedelta(seconds=seconds)
