"""When a post began or ended, where its sentence has several dates or several posts."""

import random

import pytest

from extractor.statements.date_places import date_places

QUIST, ARVON = "Dora Quist", "Arvon Corp"


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        (
            f"{QUIST} became president of {ARVON} in 2014 and chairman in 2017.",
            {"president": "2014", "chairman": "2017"},
        ),
        (
            f"{QUIST} retired as president of {ARVON} in 2015 and as chairman in 2018.",
            {"president": "2015", "chairman": "2018"},
        ),
        (
            f"{ARVON} was founded in 2008 by chairman {QUIST}.",
            {"founder": "2008", "chairman": None},
        ),
        (f"{QUIST} was chairman of {ARVON} from 2010 to 2015.", {"chairman": "2015"}),
        (f"{QUIST} was chairman of {ARVON} until 2015.", {"chairman": "2015"}),
        (f"{QUIST} has served on the board of {ARVON} since 2013.", {"director": "2013"}),
        (f"{QUIST}, chairman of {ARVON} since 2012, said so.", {"chairman": "2012"}),
        (f"{ARVON} chairman {QUIST} resigned in March 2019.", {"chairman": "2019-03"}),
        (f"Former {ARVON} chairman {QUIST} quit the advisory council in May.", {"chairman": None}),
        (f"{QUIST}, chairman of {ARVON}, was born in 1960.", {"chairman": None}),
    ],
)
def test_each_post_has_its_own_date_or_none(extraction, text, dates):
    own = (each for each in extraction(text).statements if each.subject_text == QUIST)
    assert {each.category: each.event_date for each in own} == dates


@pytest.mark.parametrize(
    "wording", ["from {} to {}", "between {} and {}", "({}-{})", "{} until {}"]
)
def test_the_two_ends_of_a_period_are_told_apart(wording):
    chance = random.Random(wording)
    for _ in range(50):
        first, last = (
            f"{chance.choice(['', 'May ', '3 June '])}{chance.randrange(1950, 2020)}" for _ in "ab"
        )
        text = f"chairman {wording.format(first, last)}, and treasurer in 1940 and 1941"
        found = [(date.when[:4], date.cue) for date, _ in date_places(text, (0, 8), "end")]
        assert found == [
            (first[-4:], "first"),
            (last[-4:], "last"),
            ("1940", "on"),
            ("1941", "bare"),
        ]


def test_a_date_is_not_of_a_post_in_another_item_of_a_list():
    text = "Named to the board are Dora Quist; and Emil Rask, a banker in 1990."
    assert list(date_places(text, (13, 18), "start")) == []
