import datetime

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab import SentilabError
from sentilab.opinions.dates import read_dates
from sentilab.opinions.periods import periods_for


def read(*cells, order=None):
    days, note = read_dates(pa.array(cells), "when", order)
    return days.astype(str).tolist(), note


@pytest.mark.parametrize(
    "cell",
    [
        *["2024-03-25", "2024/3/25", "20240325", "2024年3月25日", "25.03.2024", "25.3.24"],
        *["25/03/2024", "3/25/24", "03 25, 2024", "25-Mar-24", "25MAR2024", "March 25th, 2024"],
        *["2024-03-25T23:59:01.5-08:00", "3/25/2024 11:05 PM", "Mon, 25 Mar 2024 10:00:00 +0000"],
        *["Mon Mar 25 22:19:45 PDT 2024", "Reviewed in Spain on 25 March 2024", "25. März 2024"],
        *["25 de marzo de 2024", "25 марта 2024", "45376", "45376.75", "1711368000"],
        *["1711368000000", "1711368000.0", "1.711368e+12", "25.03.2024 14.30", "20240325T143000Z"],
    ],
)
def test_one_day_in_many_spellings(cell):
    assert read(cell) == (["2024-03-25"], "")


@pytest.mark.parametrize(
    ("cell", "day"),
    [("2024-04", "04"), ("04/2024", "04"), ("April 2024", "04"), ("Q2 2024", "04"), ("2024", "01")],
)
def test_longer_periods_give_their_first_day(cell, day):
    assert read(cell)[0] == [f"2024-{day}-01"]


@given(
    st.lists(st.dates(datetime.date(1980, 1, 1), datetime.date(2060, 1, 1)), min_size=1),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%m-%d-%y", "%d.%m.%y", "%b %d, %Y", "%A %d %B %Y"]),
)
def test_a_column_is_read_rightly_or_refused(days, form):
    try:
        found, _ = read(*(day.strftime(form) for day in days))
    except SentilabError as error:
        assert "--date-order" in str(error)
        assert all(day.day <= 12 for day in days)
    else:
        assert found == list(map(str, days))


def test_one_cell_settles_the_order_of_all():
    assert read("01/02/2024", "13/02/2024")[0] == ["2024-02-01", "2024-02-13"]
    assert read("01/02/2024", "02/13/2024")[0] == ["2024-01-02", "2024-02-13"]
    assert read("01/02/03", order="ymd")[0] == ["2001-02-03"]
    with pytest.raises(SentilabError, match="'01/02/2024' may have the day or the month first"):
        read("01/02/2024", "05/05/2024")
    with pytest.raises(SentilabError, match="day first in '13/02/2024', but the month first"):
        read("13/02/2024", "02/13/2024")


def test_cells_that_are_no_dates_are_counted():
    days, note = read("2024-03-25", "2024-03-26", "2024-03-27", "", "2024-02-30", "1970-01-01")
    assert days[3:] == ["NaT"] * 3
    assert "2 cells of 'when' cannot be read as dates, such as '2024-02-30'" in note
    for cells in ["3 weeks ago", "soon"], ["4", "5"], ["", ""]:
        with pytest.raises(SentilabError, match="'when'"):
            read(*cells)


@pytest.mark.parametrize(
    ("span", "a_day", "first"),
    [(20, 40, "2024-01-01"), (150, 10, "2024-01-01"), (700, 10, "2024-01"), (700, 0.5, "2024-Q1")],
)
def test_periods_suit_the_reviews(span, a_day, first):
    days = np.datetime64("2024-01-01") + np.arange(0, span, 1 / a_day).astype(int)
    periods = periods_for(days, np.zeros(len(days), int))
    assert periods.name(periods.number[0]) == first
    assert 30 <= np.median(np.unique(periods.number, return_counts=True)[1]) < 350


def test_months_are_not_taken_for_days_or_weeks():
    days = np.repeat(np.array(["2024-01-01", "2024-02-01", "NaT"], "datetime64[D]"), 100)
    assert periods_for(days, np.zeros(300, int)).unit == "month"
