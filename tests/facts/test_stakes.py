"""A bound or a majority is never taken for a figure, or for the whole."""

import pytest

from extractor.records import Stake
from extractor.records.stake import CONTROL, MAJORITY, MINORITY, UNSIZED, WHOLE
from searchapp.export.rows import rows
from searchapp.questions import ask


@pytest.mark.parametrize(
    ("stake", "words", "percent", "extent"),
    [
        (Stake.exactly(100), "owns 100% of Brom", 100, "whole"),
        (Stake.exactly(50), "holds 50% of Brom", 50, "half"),
        (Stake(50, 100, False), "owns more than 50% of Brom", None, "whole or majority"),
        (Stake(50, 100), "holds at least 50% of Brom", None, "unstated size"),
        (Stake(25, 50), "holds 25 to 50% of Brom", None, "minority"),
        (Stake(0, 5, False, False), "holds less than 5% of Brom", None, "minority"),
        (WHOLE, "owns all of Brom", None, "whole"),
        (CONTROL, "owns Brom", None, "whole or majority"),
        (MAJORITY, "owns a majority of Brom", None, "majority"),
        (MINORITY, "holds a minority stake in Brom", None, "minority"),
        (UNSIZED, "holds a stake in Brom", None, "unstated size"),
    ],
)
def test_a_range_in_answers_and_exports(stake, words, percent, extent, say, build):
    archive = build(say("Arl", "Brom", stake=stake))
    [answer] = ask(archive, "Who owns Brom?").answers
    [row] = rows(archive.all_citations(), None)
    assert (answer.claim, answer.percent) == (f"Arl {words}.", percent)
    assert (row.percent, row.stake, row.control) == (percent, extent, words.startswith("owns"))
    assert (row.percent_min, row.percent_max) == (stake.low, stake.high)
    assert (ask(archive, "Does Arl wholly own Brom?").verdict == "yes") == (extent == "whole")


@pytest.mark.parametrize(
    ("earlier", "later", "held"),
    [
        (Stake.exactly(12), Stake(10, 100, False), Stake.exactly(12)),
        (Stake.exactly(60), Stake(25, 50), Stake(25, 50)),
        (MAJORITY, CONTROL, MAJORITY),
        (WHOLE, CONTROL, WHOLE),
        (WHOLE, Stake.exactly(100), Stake.exactly(100)),
        (CONTROL, MINORITY, MINORITY),
    ],
)
def test_a_later_range_replaces_only_a_stake_that_it_rules_out(earlier, later, held, say, build):
    archive = build(
        say("Arl", "Brom", date="2010-01-01", stake=earlier), say("Arl", "Brom", stake=later)
    )
    assert [fact.stake for fact in archive.facts("arl")] == [held]
