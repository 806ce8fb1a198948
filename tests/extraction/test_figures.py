"""Stakes and dates are read whole, or not at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.document.text.dates import find_dates, resolve
from extractor.document.text.stakes import find_stakes
from extractor.records import Stake
from extractor.records.stake import MAJORITY

QUICK = settings(derandomize=True, deadline=None, max_examples=200)
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ONES = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def stakes(text):
    return [stake for _, stake in find_stakes(text)]


@pytest.mark.parametrize(
    ("text", "percents"),
    [
        ("holds 7.25 pct of", [7.25]),
        ("holds 7,5% of", [7.5]),
        ("holds 31·4 per cent", [31.4]),
        ("holds .8% of", [0.8]),
        ("holds 33 1/4 percent", [33.25]),
        ("holds 7-1/2 pct", [7.5]),
        ("holds 12½%", [12.5]),
        ("holds ten and a half per cent", [10.5]),
        ("holds three-quarters of it", [75]),
        ("a wholly-owned unit", [100]),
        ("took over 70% of", [70]),
        ("from 4% to 9%", [4, 9]),
        ("by 3 to 18 percent", [3, 18]),
        ("grew 1,200%", []),
        ("grew 250 percent", []),
        ("two hundred and ten percent", []),
        ("a quarter of one percent", []),
        ("3 percentage points", []),
    ],
)
def test_a_figure_is_exact(text, percents):
    assert stakes(text) == [Stake.exactly(percent) for percent in percents]


@pytest.mark.parametrize(
    ("text", "stake", "control"),
    [
        ("more than 50%", Stake(50, 100, includes_low=False), True),
        ("more than half of it", Stake(50, 100, includes_low=False), True),
        ("at least 50%", Stake(50, 100), False),
        ("75% or more", Stake(75, 100), True),
        ("50 per cent plus one share", Stake(50, 100, False, False), True),
        ("50% minus one share", Stake(0, 50, False, False), False),
        ("up to a 60% stake", Stake(0, 60, includes_low=False), False),
        ("25% to 50%", Stake(25, 50), False),
        ("between 60 and 70 percent", Stake(60, 70), True),
        ("more than 25% but not more than 50%", Stake(25, 50, includes_low=False), False),
        ("a majority stake", MAJORITY, True),
    ],
)
def test_a_bound_is_a_range(text, stake, control):
    assert stakes(text) == [stake]
    assert (stake.percent, stake.gives_control) == (None, control)


@QUICK
@given(st.integers(20, 99), st.sampled_from(" -"), st.sampled_from(["percent", "per cent"]))
def test_a_number_in_words_is_read_whole(number, joint, unit):
    spelled = joint.join(filter(None, (TENS[number // 10 - 2], ONES[number % 10])))
    assert stakes(f"It owns {spelled} {unit} of the mill.") == [Stake.exactly(number)]


@QUICK
@given(
    st.lists(
        st.sampled_from([*"0159.,/-%½ ", "percent", "half", "of", "one", "and", "over", "to"])
    ).map("".join)
    | st.text()
)
def test_any_stake_is_a_part_of_the_whole(text):
    for place, stake in find_stakes(text):
        assert 0 <= place < len(text)
        assert 0 <= stake.low <= stake.high <= 100


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("on 4 Sept. 1999", "1999-09-04"),
        ("on February 30, 2011", "2011-02"),
        ("in November", "2019-11"),
        ("in March last year", "2019"),
        ("eight years ago", "2012"),
        ("on Friday", "2020-06-12"),
        ("last month", "2020-05"),
        ("today", "2020-06-15"),
        ("for $2000", None),
        ("twenty five years ago", None),
        ("in May next year", None),
    ],
)
def test_a_date_is_worked_out_from_the_storys(text, date):
    assert [resolve(when, "2020-06-15") for _, when in find_dates(text)] == ([date] if date else [])
