"""Days, weeks, months, quarters or years: whichever suit the reviews."""

from dataclasses import dataclass

import numpy as np

from sentilab.kernels import Array

UNITS = ("day", "week", "month", "quarter", "year")
MOST_PERIODS, ENOUGH_REVIEWS = 48, 30
_MONDAY = 4  # 5 January 1970


@dataclass(frozen=True)
class Periods:
    """`number` counts units since 1970 for each review that is `dated`."""

    unit: str
    number: Array
    dated: Array

    def name(self, number: int) -> str:
        """Names sort as the periods do. A week is named by its Monday."""
        if self.unit == "quarter":
            return f"{1970 + number // 4}-Q{number % 4 + 1}"
        if self.unit == "week":
            return str(np.datetime64(7 * int(number) + _MONDAY, "D"))
        return str(np.array(number).astype(f"datetime64[{self.unit[0].upper()}]"))


def periods_for(days: Array, group: Array) -> Periods:
    """The shortest in which the typical review has enough company from its group."""
    dated = ~np.isnat(days)
    numbers = {unit: _numbers(days, unit) for unit in UNITS}
    counts = {unit: len(np.unique(number[dated])) for unit, number in numbers.items()}
    # Dates that name only a month make no days or weeks, and one period makes no trend.
    fitting = [
        unit
        for place, unit in enumerate(UNITS)
        if all(counts[unit] > counts[longer] for longer in UNITS[place + 1 :]) and counts[unit] > 1
    ] or ["day"]
    for unit in fitting:
        number = numbers[unit][dated]
        first, last = np.quantile(number, [0.02, 0.98])
        cells = group[dated] * (np.ptp(number) + 1) + number
        _, cell, sizes = np.unique(cells, return_inverse=True, return_counts=True)
        if last - first < MOST_PERIODS and np.median(sizes[cell]) >= ENOUGH_REVIEWS:
            break
    return Periods(unit, numbers[unit], dated)


def _numbers(days: Array, unit: str) -> Array:
    days = np.where(np.isnat(days), np.datetime64(0, "D"), days)
    if unit == "week":
        return (days.astype(np.int64) - _MONDAY) // 7
    if unit == "quarter":
        return _numbers(days, "month") // 3
    return days.astype(f"datetime64[{unit[0].upper()}]").astype(np.int64)
