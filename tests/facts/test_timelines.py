import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from extractor.facts import STATUS_ORDER, as_of, held_together, rank
from extractor.facts.assemble import assemble
from extractor.records import Evidence
from searchapp.questions import ask


@pytest.fixture(scope="module")
def facts(entities_of):
    def run(*statements):
        found = assemble(statements, entities_of(statements), {"competitor_of": False})
        return sorted((fact for fact, _ in found), key=rank)

    return run


BOUGHT = {"deal": "purchase"}
SOLD = {"deal": "sale"}

# What is said of one pair, and the status, stake and control of the facts that it gives.
HISTORIES = {
    "bid, completed": (
        [("planned", "2018-01-01", {}), ("current", "2018-06-01", BOUGHT)],
        [("current", None, True)],
    ),
    "bid, completed, sold": (
        [
            ("planned", "2018-01-01", {}),
            ("current", "2018-06-01", BOUGHT),
            ("former", "2020-01-01", SOLD),
        ],
        [("former", None, True)],
    ),
    "bid, sold": (
        [("planned", "2018-01-01", {}), ("former", "2020-01-01", SOLD | {"control": False})],
        [("former", None, False)],
    ),
    "bid, dropped": (
        [("planned", "2018-01-01", {"percent": 60}), ("cancelled", "2018-03-01", {})],
        [("cancelled", 60, True)],
    ),
    "dropped, renewed": (
        [("cancelled", "2018-01-01", {}), ("planned", "2018-03-01", {})],
        [("planned", None, True)],
    ),
    "stake and bid": (
        [("current", "2018-01-01", {"percent": 9}), ("planned", "2018-01-01", {})],
        [("current", 9, False), ("planned", None, True)],
    ),
    "stake and dropped bid": (
        [
            ("current", "2018-01-01", {"percent": 9}),
            ("planned", "2018-01-01", {}),
            ("cancelled", "2018-05-01", {}),
        ],
        [("current", 9, False), ("cancelled", None, True)],
    ),
    "a larger small stake completes no bid": (
        [
            ("current", "2018-01-01", {"percent": 9}),
            ("planned", "2018-02-01", {}),
            ("current", "2018-03-01", BOUGHT | {"percent": 12}),
        ],
        [("current", 12, False), ("planned", None, True)],
    ),
    "stake, bid, completed": (
        [
            ("current", "2018-01-01", {"percent": 9}),
            ("planned", "2018-02-01", {}),
            ("current", "2018-03-01", BOUGHT),
        ],
        [("current", None, True)],
    ),
    "a parent bids for the rest": (
        [
            ("current", "2018-01-01", {"percent": 60}),
            ("planned", "2018-02-01", {"percent": 40}),
            ("current", "2018-03-01", {"percent": 60}),
        ],
        [("current", 60, True), ("planned", 40, False)],
    ),
    "stale plan": (
        [("current", "2018-01-01", BOUGHT), ("planned", "2018-02-01", {})],
        [("current", None, True)],
    ),
    "plan and completion on one day": (
        [("planned", "2018-01-01", {}), ("current", "2018-01-01", BOUGHT)],
        [("current", None, True)],
    ),
    "one story calls done what three later ones call a plan": (
        [("current", "2018-01-01", BOUGHT), *(("planned", f"2018-0{n}-02", {}) for n in (1, 2, 3))],
        [("planned", None, True)],
    ),
    "reported as bought, then called off": (
        [("current", "2018-01-01", BOUGHT), ("cancelled", "2018-02-01", {})],
        [("cancelled", None, True)],
    ),
    "an old rejection retold": (
        [
            ("cancelled", "2017-01-01", {}),
            ("current", "2018-01-01", BOUGHT),
            ("cancelled", "2018-02-01", {"event_date": "2017"}),
        ],
        [("current", None, True)],
    ),
    "an old purchase retold after the sale": (
        [
            ("former", "2018-01-01", SOLD),
            ("current", "2019-01-01", BOUGHT | {"event_date": "2010"}),
        ],
        [("former", None, True)],
    ),
    "bought back": (
        [("former", "2018-01-01", SOLD), ("current", "2019-01-01", BOUGHT)],
        [("current", None, True)],
    ),
    "undated is not the newest": (
        [("former", "2018-01-01", SOLD), ("current", None, {})],
        [("former", None, True)],
    ),
    "an undated sale is not the newest either": (
        [("former", None, SOLD), ("current", "2018-01-01", {})],
        [("current", None, True)],
    ),
    "an undated stake is not the newest": (
        [("current", None, {"percent": 70}), ("current", "2018-01-01", {"percent": 20})],
        [("current", 20, False)],
    ),
    "a part sold": (
        [
            ("current", "2018-01-01", {"percent": 70}),
            ("former", "2019-01-01", SOLD | {"percent": 30}),
        ],
        [("current", None, False)],
    ),
    "a stake cut, in one story": (
        [
            ("current", "2018-01-01", {"percent": 5, "story": "s"}),
            ("former", "2018-01-01", {"percent": 9, "story": "s"}),
        ],
        [("current", 5, False)],
    ),
    "a part sold, told twice": (
        [
            ("current", "2018-01-01", {"percent": 70}),
            *(("former", f"2019-01-0{n}", SOLD | {"percent": 30}) for n in (1, 2)),
        ],
        [("current", None, False)],
    ),
    "one half sold, and later the other": (
        [
            ("current", "2018-01-01", {"percent": 20}),
            *(("former", f"{year}-01-01", SOLD | {"percent": 10}) for year in (2019, 2020)),
        ],
        [("former", 10, False)],
    ),
    "bought whole, having held a little": (
        [
            ("current", "2018-01-01", BOUGHT | {"story": "s"}),
            ("former", "2018-01-01", {"percent": 9, "story": "s"}),
        ],
        [("current", None, True)],
    ),
    "a part for sale": (
        [("current", "2018-01-01", {}), ("current", "2018-02-01", SOLD | {"percent": 20})],
        [("current", None, True)],
    ),
    "a passing mention just after a dropped bid": (
        [("cancelled", "2018-01-01", {}), ("current", "2018-01-09", {})],
        [("cancelled", None, True)],
    ),
    "a unit, years after a dropped bid": (
        [("cancelled", "2018-01-01", {}), ("current", "2021-01-09", {})],
        [("current", None, True)],
    ),
    "shares added": (
        [
            ("current", "2018-01-01", {"percent": 60}),
            ("current", "2019-01-01", BOUGHT | {"percent": 5}),
        ],
        [("current", 60, True)],
    ),
}


@pytest.mark.parametrize("name", HISTORIES)
def test_history(name, say, facts):
    said, expected = HISTORIES[name]
    found = facts(*(say("Arl", "Brom", status, date, **more) for status, date, more in said))
    assert [(fact.status, fact.percent, fact.control) for fact in found] == expected


def test_a_vague_mention_does_not_renew_a_stakes_date(say, facts):
    [fact] = facts(
        say("Arl", "Brom", date="2010-01-01", percent=9), say("Arl", "Brom", control=False)
    )
    assert (fact.percent, fact.as_of) == (9, "2010-01-01")


def test_a_later_majority_owner_supersedes(say, facts):
    new, small, old = facts(
        say("Arl", "Brom", date="2010-01-01"),
        say("Dunn", "Brom", date="2010-01-01", percent=5, confidence=0.7),
        say("Corve", "Brom", date="2015-03-01", percent=80, **BOUGHT),
    )
    assert (new.subject, new.status, small.status) == ("corve", "current", "current")
    assert (old.status, old.end, old.successor.name) == ("former", "2015-03-01", "Corve")


@pytest.mark.parametrize("control", [True, False])
def test_an_undated_purchase_told_in_passing_may_be_the_older(control, say, facts):
    far_down = (Evidence("Corve then bought Brom.", (900, 923)),)
    found = facts(
        say("Arl", "Brom", event_date="2010", control=control, **BOUGHT),
        say("Corve", "Brom", sentences=far_down, **BOUGHT),
    )
    assert [fact.status for fact in found] == ["current", "current"]


def test_a_state_does_not_take_over_from_its_government(say, facts):
    found = facts(say("Norwegian Government", "Brom", date="2010-01-01"), say("Norway", "Brom"))
    assert [fact.status for fact in found] == ["current", "current"]


def test_a_retold_purchase_is_superseded_in_the_same_story(say, facts):
    found = facts(say("Arl", "Brom", event_date="2010", **BOUGHT), say("Corve", "Brom", **BOUGHT))
    assert {fact.subject: fact.status for fact in found} == {"arl": "former", "corve": "current"}


@pytest.mark.parametrize(
    "later",
    [
        [("Corve", "Brom", "planned", "2015-01-01", {})],
        [("Corve", "Brom", "current", "2015-01-01", {"percent": 30})],
        [("Corve", "Brom", "current", None, {})],
        [("Corve", "Brom", "current", "2015-01-01", {"event_date": "2001"})],
        [("Arl Holdings", "Brom", "current", "2015-01-01", {})],
        [("Corve", "Brom", "current", "2015-01-01", {}), ("Arl", "Corve", "current", None, {})],
        [
            ("Corve", "Brom", "current", "2015-01-01", {}),
            ("Corve", "Dunn", "current", "2012-01-01", {}),
            ("Dunn", "Arl", "current", "2012-01-01", {}),
            ("Arl", "Corve", "current", "2012-01-01", {}),
        ],
    ],
    ids=["bid", "minority", "undated", "older", "like-named", "its unit", "its parent, in a cycle"],
)
def test_what_does_not_supersede(later, say, facts):
    found = facts(
        say("Arl", "Brom", date="2010-01-01"), *(say(*each[:4], **each[4]) for each in later)
    )
    assert [fact.status for fact in found if (fact.subject, fact.object) == ("arl", "brom")] == [
        "current"
    ]


@pytest.mark.parametrize(
    ("date", "deal", "status"),
    [
        ("2010-02-01", None, "current"),
        ("2010-02-01", "purchase", "former"),
        ("2012-01-01", None, "former"),
    ],
)
def test_one_story_against_many(date, deal, status, say, facts):
    found = facts(
        *(say("Arl", "Brom", date=f"2010-01-0{day}") for day in (1, 2, 3)),
        say("Corve", "Brom", date=date, deal=deal),
    )
    assert [fact.status for fact in found if fact.subject == "arl"] == [status]


def test_a_former_parent_is_in_no_chain(say, facts):
    found = facts(
        say("Arl", "Brom", date="2010-01-01"),
        say("Arl", "Corve", "former", "2012-01-01"),
        say("Corve", "Brom", date="2015-01-01"),
    )
    assert [fact.subject for fact in found if fact.status == "current"] == ["corve"]


@pytest.mark.parametrize(
    ("when", "status"),
    [
        ("2017", None),
        ("2018-02", "planned"),
        ("2018", "current"),
        ("2019", "current"),
        ("2020", "current"),
        ("2020-07", "former"),
        ("2020-06-01", "former"),
        ("2021", "former"),
    ],
)
def test_as_of(when, status, say, facts):
    [fact] = facts(
        say("Arl", "Brom", "planned", "2018-01-05"),
        say("Arl", "Brom", "current", "2018-06-01", **BOUGHT),
        say("Arl", "Brom", "former", "2020-06-01", **SOLD),
    )
    then = as_of(fact, when)
    assert (then and then.status) == status


def test_as_of_gives_the_stake_of_its_time_and_nothing_undated(say, facts):
    dated, undated = facts(
        say("Arl", "Brom", date="2018-01-01", percent=9),
        say("Arl", "Brom", "planned", "2019-01-01"),
        say("Arl", "Brom", date="2020-01-01", percent=100),
        say("Arl", "Corve", date=None),
    )
    assert (as_of(dated, "2019").percent, as_of(dated, "2019").control) == (9, False)
    assert as_of(undated, "2019") is None


def test_links_that_never_held_together(say, facts):
    [sold] = facts(
        say("Arl", "Brom", date="2010-01-01"), say("Arl", "Brom", "former", "2012-01-01")
    )
    [early] = facts(say("Brom", "Corve", date="2011-01-01", **BOUGHT))
    [late] = facts(say("Brom", "Corve", date="2015-01-01", **BOUGHT))
    [plan] = facts(say("Brom", "Corve", "planned"))
    assert [held_together([sold, other]) for other in (early, late, plan)] == [True, False, False]


def test_reprints_count_once(say, facts):
    independent, reprinted = facts(
        *(say("Arl", "Brom", document=f"a{n}", story="one") for n in range(5)),
        *(say("Arl", "Corve", document=f"b{n}") for n in range(2)),
    )
    assert (independent.object, independent.sources, independent.confidence) == ("corve", 2, 0.928)
    assert (reprinted.sources, reprinted.statement_count, reprinted.confidence) == (1, 5, 0.8)


def test_one_fact_for_a_symmetric_pair_and_for_a_jobs_names(say, facts):
    rivals = facts(
        say("Arl", "Brom", type="competitor_of"), say("Brom", "Arl", type="competitor_of")
    )
    jobs = ("CEO", "chief executive", "Chief Executive Officer", "chief executive")
    roles = facts(*(say("Una Vell", "Arl", category=job) for job in jobs))
    assert (len(rivals), [role.category for role in roles]) == (1, ["chief executive"])


REPORTS = st.lists(
    st.fixed_dictionaries(
        {
            "owner": st.sampled_from(["Arl", "Corve"]),
            "owned": st.sampled_from(["Brom", "Dunn"]),
            "status": st.sampled_from(STATUS_ORDER),
            "date": st.sampled_from([None, "2018-01-01", "2018-06-30", "2021-01-01"]),
            "event_date": st.sampled_from([None, None, "2010", "2018-06", "2030"]),
            "percent": st.sampled_from([None, None, 9, 60, 100]),
            "control": st.booleans(),
            "deal": st.sampled_from([None, "purchase", "sale"]),
        }
    ),
    min_size=1,
    max_size=8,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(reports=REPORTS, chance=st.randoms(use_true_random=False))
def test_any_history_is_borne_out_by_its_statements(reports, chance, say, entities_of):
    statements = [say(**report, document=f"d{n}") for n, report in enumerate(reports)]
    entities = entities_of(statements)
    found = list(assemble(statements, entities, {}))
    assert sum(len(own) for _, own in found) == len(statements)
    assert len({fact.id for fact, _ in found}) == len(found)
    for fact, own in found:
        if fact.status == "current":
            held = [each for each in own if each.status == "current"]
            assert fact.percent is None or fact.percent in [each.percent for each in held]
            assert held
            assert not fact.control or any(
                each.control or each.percent > 50 for each in held if each.control or each.percent
            )
        as_of(fact, "2018")
    chance.shuffle(statements)
    assert {fact for fact, _ in assemble(statements, entities, {})} == {fact for fact, _ in found}


def in_passing(statement, at=2000):
    """As told deep in its story."""
    evidence = replace(statement.sentences[0], span=(at, at + 50))
    return replace(statement, sentences=(evidence,))


def test_a_takeover_that_is_retold_years_later_is_no_second_purchase(facts, say):
    first = say("Corvane", "Pellam", date="2019-03-08", event_date="2017", **BOUGHT)
    [fact] = facts(first, say("Corvane", "Pellam", date="2020-03-03", **BOUGHT))
    assert [(phase.status, phase.date) for phase in fact.timeline] == [("current", "2017")]


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("since 2018", {"Isle", "Zorn"}),
        ("in 2019", {"Isle", "Zorn"}),
        ("before 2020", {"Isle", "Zorn", "Pellam"}),
    ],
)
def test_a_purchase_told_in_passing_is_not_dated_by_its_story(build, say, when, expected):
    archive = build(
        in_passing(say("Corvane", "Pellam", date="2019-03-08", **BOUGHT)),
        say("Corvane", "Isle", date="2019-04-01", **BOUGHT),
        say("Corvane", "Zorn", "planned", date="2019-01-10", **BOUGHT),
        in_passing(say("Corvane", "Zorn", date="2019-09-01", **BOUGHT)),
    )
    reply = ask(archive, f"What did Corvane buy {when}?")
    assert {answer.name for answer in reply.answers} == expected
    assert bool(reply.notes) == ("Pellam" not in expected)


def test_a_history_may_tell_of_a_spin_off_and_then_of_a_stake_bought_back(facts, say):
    spun_off = in_passing(say("Corvane", "Pellam", "former", document="one", **SOLD), at=500)
    bought = in_passing(say("Corvane", "Pellam", percent=33, document="one", **BOUGHT), at=900)
    assert [(fact.status, fact.percent) for fact in facts(spun_off, bought)] == [("current", 33)]
    news = in_passing(spun_off, at=0)  # a news story tells the latest first
    assert [fact.status for fact in facts(news, bought)] == ["former"]


def test_a_family_does_not_take_over_from_its_own_member(facts, say):
    owners = say("Ivo R. Hale", "Pellam", date="2018-01-01"), say("Hale family", "Pellam")
    assert [fact.status for fact in facts(*owners)] == ["current", "current"]


def test_an_undated_failure_takes_the_date_that_another_text_gives_it(facts, say):
    bid, failure = say("Corvane", "Pellam", "planned"), say("Corvane", "Pellam", "cancelled", None)
    dated = replace(failure, since="2020", confidence=0.5, document="other")
    assert [fact.status for fact in facts(bid, failure)] == ["planned"]
    assert [fact.status for fact in facts(bid, failure, dated)] == ["cancelled"]
