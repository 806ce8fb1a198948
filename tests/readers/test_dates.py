import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def read_dates(read, *written):
    found = read("a.jsonl", "\n".join(json.dumps({"date": day, "text": "x"}) for day in written))
    assert len(found.documents) == len(written)
    assert not any(problem.lost for problem in found.problems)
    return [story.date for story in found.documents], [each.reason for each in found.problems]


@pytest.mark.parametrize(
    "written",
    [
        *("2019-03-04", "2019-3-4", "2019/03/04", "2019.03.04", "2019-03-04T23:30:00-08:00"),
        *("4 March 2019", "March 4th, 2019", "Mar. 4, 2019 9:15 PM ET", "04-Mar-19", "4 MAR 2019"),
        *("Mon, 04 Mar 2019 10:00:00 +0000", "Monday, March 4, 2019 at 9:15", " 2019-03-04 "),
        *(20190304, "20190304101500", 43528, 43528.5, 1551700000, 1551700000000),
    ],
)
def test_spellings_of_a_date(read, written):
    assert read_dates(read, written) == (["2019-03-04"], [])


@pytest.mark.parametrize(
    "written",
    ["soon", "2019", "March 2019", "4 March", "2019-02-30", "31/31/2019", "0001-01-01", "9" * 400],
)
def test_an_unreadable_date_leaves_the_story_undated(read, written):
    days, (reason,) = read_dates(read, written)
    assert days == [None]
    assert "unreadable" in reason


@pytest.mark.parametrize("written", [None, "", "N/A"])
def test_no_date_is_no_problem(read, written):
    assert read_dates(read, written) == ([None], [])


@pytest.mark.parametrize(
    "written", ["03/04/2019", "3.4.2019", "03-04-19", "3/4/2019 10:15", "10:15 3/4/2019"]
)
def test_day_and_month_are_never_guessed(read, written):
    days, (reason,) = read_dates(read, written, "2019-12-25", "05/05/2019")
    assert days == [None, "2019-12-25", "2019-05-05"]
    assert "day-first or month-first" in reason
    assert written in reason


def test_any_other_date_in_the_file_settles_the_order(read):
    assert read_dates(read, "03/04/2019", "25/12/87") == (["2019-04-03", "1987-12-25"], [])
    assert read_dates(read, "12/25/2019", "03/04/2019") == (["2019-12-25", "2019-03-04"], [])


def test_a_file_with_both_orders_settles_nothing(read):
    days, reasons = read_dates(read, "25/12/2019", "03/04/2019", "12/26/2019")
    assert (days, len(reasons)) == (["2019-12-25", None, "2019-12-26"], 1)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.dates(date(1950, 1, 1), date(2024, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d %b %Y", "%B %d, %Y"]),
)
def test_a_date_is_right_or_reported(read, day, spelling):
    days, reasons = read_dates(read, day.strftime(spelling))
    assert (days, len(reasons)) in (([day.isoformat()], 0), ([None], 1))
    assert days != [None] or day.day <= 12


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0123456789/-.:, TZ+MarchPM²٣e", max_size=24))
def test_no_date_costs_the_story(read, written):
    (day,), _ = read_dates(read, written)
    assert day is None or date.fromisoformat(day)
