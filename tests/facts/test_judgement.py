"""What is a fact, what is only a lead or a claim, and what ends a holding or a post."""

import pytest
from msgspec.structs import replace

from extractor.errors import AskwhoError
from extractor.facts.assemble import assemble
from extractor.records import RELATIVE, Evidence, Price, Stake
from extractor.records.stake import CONTROL, UNSIZED
from extractor.records.statement import PAIR_MODEL
from searchapp.corrections import actions
from searchapp.questions import ask

BOUGHT = {"deal": "purchase"}


@pytest.fixture
def judged(entities_of):
    """Each subject's standing or, for a fact, its status. Brom is in so many documents."""

    def run(*statements, **brom):
        entities = entities_of(statements)
        entities["brom"] = replace(entities["brom"], **brom)
        return {
            fact.subject: fact.status if fact.is_sound else fact.doubt or fact.standing
            for fact, _ in assemble(statements, entities, {})
        }

    return run


@pytest.fixture
def often(say):
    return lambda times, *names, **more: [
        say(*names, date=f"2020-01-{day + 1:02}", **more) for day in range(times)
    ]


def test_a_lone_sentence_is_a_fact_unless_many_stories_are_silent(judged, say, often):
    lone = say("Arl", "Brom", confidence=0.9)
    assert judged(lone, document_count=5) == {"arl": "current"}
    assert judged(lone, document_count=300) == {"arl": "unrepeated"}
    assert judged(*often(20, "Arl", "Brom"), document_count=300) == {"arl": "current"}
    assert judged(replace(lone, registered=True), document_count=300) == {"arl": "current"}


def test_silence_counts_more_against_what_no_pattern_bears_out(judged, say):
    def found(pattern):
        return judged(say("Arl", "Brom", confidence=0.85, pattern=pattern), document_count=35)

    assert (found("X own Y"), found(PAIR_MODEL)) == ({"arl": "current"}, {"arl": "unrepeated"})


def test_stories_from_before_a_purchase_do_not_count_against_it(judged, say):
    years = (("1990", 298), ("2020", 2))
    found = judged(say("Arl", "Brom", **BOUGHT), document_count=300, documents_by_year=years)
    assert found == {"arl": "current"}


def test_the_opposite_direction_and_rival_owners(judged, say, often):
    parent = often(5, "Arl", "Brom")
    assert judged(*parent, say("Brom", "Arl"))["brom"] == "reversed"
    assert judged(*parent, say("Brom", "Arl", percent=5))["brom"] == "current"
    assert judged(*parent, say("Corve", "Brom", date="2020-06-01")) == {
        "arl": "current",
        "corve": "contested",
    }
    grandparent = judged(*parent, say("Corve", "Brom"), say("Corve", "Arl"))
    assert grandparent == {"arl": "current", "corve": "current"}


@pytest.mark.parametrize(
    ("third", "standing"),
    [
        ({"percent": 20}, "current"),
        ({"percent": 30}, "contested"),
        ({"percent": 30, "is_indirect": True}, "current"),
    ],
)
def test_shares_cannot_pass_the_whole(third, standing, judged, say, often):
    others = [*often(4, "Arl", "Brom", percent=45), *often(4, "Corve", "Brom", percent=35)]
    assert judged(*others, say("Dunn", "Brom", **third))["dunn"] == standing


def test_unclear_statements_never_add_up_to_a_fact_or_change_one(judged, say, often, build):
    assert judged(*often(9, "Arl", "Brom", confidence=0.6)) == {"arl": "unclear"}
    archive = build(
        say("Arl", "Brom"),
        say("Arl", "Brom", date="2021-01-01", confidence=0.5),
        say("Arl", "Brom", "former", "2022-01-01", confidence=0.5),
    )
    [fact], [lead] = archive.facts("arl"), archive.set_aside("arl")
    assert (fact.status, fact.as_of, fact.sources) == ("current", "2020-01-01", 1)
    actions.confirm(archive, fact.id)
    assert [each.status for each in archive.facts("arl")] == ["current"]
    actions.confirm(archive, lead.id)
    assert ([each.status for each in archive.facts("arl")], archive.set_aside("arl")) == (
        ["former"],
        [],
    )


def test_rejecting_a_lead_leaves_the_fact_beside_it(say, build):
    archive = build(say("Arl", "Brom"), say("Arl", "Brom", "former", "2022-01-01", confidence=0.5))
    actions.reject(archive, archive.set_aside("arl")[0].id)
    assert (len(archive.facts("arl")), archive.set_aside("arl")) == (1, [])


def test_rejecting_the_rival_makes_a_lead_a_fact(say, often, build):
    archive = build(*often(5, "Arl", "Brom"), say("Corve", "Brom"))
    actions.reject(archive, archive.facts("arl")[0].id)
    assert [fact.subject for fact in archive.facts(object="brom")] == ["corve"]


@pytest.mark.parametrize(
    "later", [{"confidence": 0.5}, {"is_indirect": True}, {"stance": "alleged"}], ids=str
)
def test_only_a_sound_direct_owner_ends_a_holding(later, judged, say):
    found = judged(say("Arl", "Brom", date="2010-01-01"), say("Corve", "Brom", **later))
    assert found["arl"] == "current"


@pytest.mark.parametrize(
    ("deal", "claim"),
    [
        ("purchase", "Arl formerly owned Brom, before Corve took control."),
        (None, "Arl owned Brom in earlier stories; later ones name Corve as the owner."),
    ],
)
def test_a_takeover_is_told_only_where_one_is_reported_and_is_cited(deal, claim, say, build):
    earlier, later = say("Arl", "Brom", date="2010-01-01"), say("Corve", "Brom", deal=deal)
    answer = ask(build(earlier, later), "Who owns Brom?").as_json()["answers"][1]
    assert answer["text"].startswith(claim.removesuffix("."))
    assert [each["sentence"] for each in answer["evidence"]] == [earlier.sentence, later.sentence]


@pytest.mark.parametrize(
    ("percent", "status"), [(100, "former"), (None, "former"), (60, "current")]
)
def test_a_purchase_of_the_whole_ends_earlier_stakes(percent, status, judged, say):
    found = judged(
        say("Arl", "Brom", date="2010-01-01", percent=12),
        say("Dunn", "Brom", date="2011-01-01", stake=UNSIZED),
        say("Corve", "Brom", percent=percent, **BOUGHT),
    )
    assert found == {"arl": status, "dunn": status, "corve": "current"}


@pytest.mark.parametrize(
    ("category", "date", "more", "status"),
    [
        ("chief executive officer", "2020-01-01", {}, "former"),
        ("interim CEO", "2010-02-01", {"event_date": "2010-02"}, "former"),
        ("CEO", "2010-02-01", {}, "current"),
        ("co-CEO", "2020-01-01", {}, "current"),
        ("deputy chief executive", "2020-01-01", {}, "current"),
        ("CEO", "2020-01-01", {"status": "planned"}, "current"),
        ("CEO", "2020-01-01", {"confidence": 0.5}, "current"),
        ("CEO", None, {}, "current"),
    ],
)
def test_a_successor_ends_a_post(category, date, more, status, judged, say):
    first = say("Una Vell", "Brom", date="2010-01-01", category="CEO")
    later = say("Ivo Tarn", "Brom", date=date, category=category, **more)
    assert judged(first, later)["una-vell"] == status


def test_a_name_misspelt_by_a_letter_is_no_successor(judged, say):
    first = say("Una Vell", "Brom", date="2010-01-01", category="CEO")
    assert judged(first, say("Una Velt", "Brom", category="CEO"))["una-vell"] == "current"


@pytest.mark.parametrize(("date", "percent"), [("2020-02-01", 45), ("2021-02-01", None)])
def test_a_loose_word_soon_after_a_figure_does_not_make_it_control(date, percent, say, build):
    [fact] = build(say("Arl", "Brom", percent=45), say("Arl", "Brom", date=date)).facts("arl")
    assert (fact.percent, fact.control) == (percent, percent is None)


@pytest.mark.parametrize(
    ("later", "status"),
    [
        ({"date": "2020-02-10"}, "current"),
        ({"date": "2020-02-10", "deal": "purchase"}, "former"),
        ({"date": "2020-09-10"}, "former"),
    ],
)
def test_another_owner_within_weeks_ends_a_holding_only_by_a_purchase(later, status, judged, say):
    assert judged(say("Arl", "Brom"), say("Corve", "Brom", **later))["arl"] == status


@pytest.mark.parametrize(
    ("earlier", "later", "status"),
    [
        ("Arlen Hill Proprietary Co", "AHP", "current"),
        ("Sarnhem and Associates", "Sarlhem and Associates", "current"),
        ("Sarnhem Capital Fund A", "Sarnhem Capital Fund B", "former"),
        ("Arlen Bank", "Arden Bank", "former"),
    ],
)
def test_an_owner_does_not_take_over_from_another_spelling(earlier, later, status, judged, say):
    held = say(earlier, "Brom")
    assert judged(held, say(later, "Brom", date="2020-09-10", **BOUGHT))[held.subject] == status


@pytest.mark.parametrize(
    ("start", "date", "status"),
    [(900, "2020-09-10", "current"), (0, "2020-09-10", "former"), (900, "2022-09-10", "former")],
)
def test_a_passing_word_does_not_end_a_much_reported_holding(start, date, status, judged, say):
    held = [say("Arl", "Brom", date=f"2020-01-0{day}") for day in (1, 2, 3)]
    said = (Evidence("Corve bought Brom.", (start, start + 18)),)
    assert judged(*held, say("Corve", "Brom", date=date, sentences=said, **BOUGHT))["arl"] == status


def test_a_failed_bid_beside_control_does_not_deny_the_control(say, build):
    archive = build(
        say("Arl", "Brom", percent=73), say("Arl", "Brom", "cancelled", "2020-06-01", **BOUGHT)
    )
    assert [answer.text for answer in ask(archive, "Who owns Brom?").answers] == [
        "Arl owns 73% of Brom (as of 1 January 2020).",
        "Arl did not add to the holding: a deal for Brom was dropped, rejected or denied "
        "(as of 1 June 2020).",
    ]


def test_nobody_succeeds_a_part_of_their_own_name(say, judged):
    early = say("Una", "Brom", date="2019-01-01", category="chairman")
    assert judged(early, say("Una Vell", "Brom", category="chairman"))["una"] == "current"


def test_a_title_in_the_days_after_a_departure_is_no_second_term(say, build):
    def chairman(who, status, day, **fields):
        return say(who, "Brom", status, day, category="chairman", **fields)

    archive = build(
        *(chairman("Una Vell", "current", f"{year}-01-01") for year in range(2012, 2020)),
        chairman("Una Vell", "former", "2020-02-25", event_date="2020-02-25"),
        chairman("Ivo Tarn", "current", "2020-02-25"),
        chairman("Una Vell", "current", "2020-02-26"),
    )
    statuses = {fact.subject_name: fact.status for fact in archive.facts(object="brom")}
    assert statuses == {"Una Vell": "former", "Ivo Tarn": "current"}


def test_a_second_term_counts_and_a_rejected_successor_does_not(say, build):
    terms = [("Una Vell", "2001"), ("Ivo Tarn", "2005"), ("Una Vell", "2012")]
    archive = build(*(say(who, "Brom", date=f"{y}-01-01", category="chairman") for who, y in terms))
    una, ivo = archive.facts(object="brom")
    assert (una.status, ivo.status, ivo.successor.name) == ("current", "former", "Una Vell")
    actions.reject(archive, una.id)
    assert [fact.status for fact in archive.facts(object="brom")] == ["current"]


@pytest.mark.parametrize(
    ("later", "status"),
    [
        ({"date": "2019-03-20"}, "cancelled"),
        ({"date": "2019-03-20", "price": Price(5e6, "USD")}, "planned"),
        ({"date": "2020-01-20"}, "planned"),
    ],
)
def test_a_passing_word_reopens_no_bid_that_many_stories_call_off(later, status, judged, say):
    ended = [say("Arl", "Brom", "cancelled", f"2019-03-0{day}") for day in (1, 2, 3)]
    assert judged(*ended, say("Arl", "Brom", "planned", firmness="offered", **later)) == {
        "arl": status
    }


def test_a_small_purchase_completes_no_bid(say, build):
    archive = build(say("Arl", "Brom", percent=18.8, **BOUGHT))
    [answer] = ask(archive, "What became of Arl's bid for Brom?").answers
    assert "gave it no reported control" in answer.text


def test_a_retold_purchase_settles_a_bid(judged, say):
    bids = [say("Arl", "Brom", "planned", f"{2017 + n % 2}-0{n + 1}-01") for n in range(8)]
    retold = say("Arl", "Brom", date="2019-03-01", event_date="2017", **BOUGHT)
    assert judged(*bids, retold) == {"arl": "current"}


def test_the_sentences_shown_give_the_stake_of_the_period(say, build):
    early = say("Arl", "Brom", date="2017-01-01", percent=9)
    late = [say("Arl", "Brom", date=f"2020-01-0{day}", percent=17.5) for day in (1, 2)]
    archive = build(early, *late)
    for question, stake in (("Who owned Brom in 2018?", 9), ("Who owns Brom?", 17.5)):
        [answer] = ask(archive, question).answers
        assert {answer.percent, *(each.percent for each in answer.links[0].evidence)} == {stake}


def test_a_record_of_an_ended_holding_gives_its_whole_span(say, build):
    archive = build(say("Arl", "Brom", "former", None, since="2012", event_date="2016"))
    verdicts = [ask(archive, f"Did Arl own Brom in {year}?").verdict for year in (2010, 2014, 2018)]
    assert verdicts == ["no", "yes", "no"]


def test_an_allegation_is_shown_in_the_absence_of_a_fact(say, build):
    archive = build(say("Arl", "Brom", stance="alleged", speaker="prosecutors"))
    reply = ask(archive, "Does Arl own Brom?")
    assert (reply.basis, reply.answers, list(archive.all_facts())) == ("not_stated", (), [])
    [claim] = reply.claims
    assert claim.claim == "It is alleged by prosecutors that Arl owns Brom."
    with pytest.raises(AskwhoError, match="never a fact"):
        actions.confirm(archive, claim.links[0].fact.id)


def test_a_denial_is_shown_beside_its_fact_until_it_is_rejected(say, build):
    denial = say("Arl", "Brom", stance="denied", speaker="Arl", document="denial")
    archive = build(say("Arl", "Brom"), denial, say("Brom", "Corve"))
    for question in ("Does Arl own Brom?", "Who ultimately owns Corve?"):
        reply = ask(archive, question)
        assert reply.answers[0].claim.endswith(", though that is disputed.")
        assert [each.claim for each in reply.claims] == ["It is denied by Arl that Arl owns Brom."]
    actions.reject(archive, reply.claims[0].links[0].fact.id)
    assert [each.claim for each in ask(archive, "Who owns Brom?").answers] == ["Arl owns Brom."]


def test_a_rumoured_or_denied_deal_is_worded_as_what_it_is(say, build):
    archive = build(
        say("Arl", "Brom", "planned", stance="alleged"),
        say("Corve", "Brom", "cancelled", stance="denied"),
    )
    assert [answer.claim for answer in ask(archive, "Who owns Brom?").answers] == [
        "Arl is rumoured to be buying Brom.",
        "Corve is not buying Brom, according to a denial.",
    ]


@pytest.mark.parametrize("owns_the_nominee", [False, True])
def test_the_person_behind_a_nominee_is_the_top_and_is_counted_once(owns_the_nominee, say, build):
    archive = build(
        say("Arl Nominees", "Brom", percent=70),
        say("Una Vell", "Brom", percent=70, is_indirect=True),
        *[say("Una Vell", "Arl Nominees", stake=Stake.exactly(100))] * owns_the_nominee,
    )
    answers = ask(archive, "Who ultimately owns Brom?").answers
    assert [(answer.name, answer.percent) for answer in answers] == [("Una Vell", 70)]


def test_a_chain_goes_on_from_a_trust_to_its_beneficiary(say, build):
    archive = build(say("Arl Trust", "Brom"), say("Una Vell", "Arl Trust", category="beneficiary"))
    assert [answer.claim for answer in ask(archive, "Who ultimately owns Brom?").answers] == [
        "Una Vell is a beneficiary of Arl Trust, and Arl Trust owns Brom."
    ]


def test_relatives_connect(say, build):
    archive = build(
        say("Una Vell", "Ivo Tarn", type=RELATIVE, category="wife"), say("Una Vell", "Brom")
    )
    [answer] = ask(archive, "How is Ivo Tarn connected to Brom?").answers
    assert "Una Vell is the wife of Ivo Tarn; Una Vell owns Brom" in answer.claim


def test_nobody_owns_a_parliament_or_a_party(say, entities_of):
    def is_fact(name):
        statements = [say("Arl", name, confidence=0.95)]
        ((fact, _),) = assemble(statements, entities_of(statements), {})
        return fact.is_sound

    assert not any(map(is_fact, ["Congress", "U.S. Senate", "Harvest Party"]))
    assert all(map(is_fact, ["Garden Party Ltd", "Party Supplies", "Brom House"]))


def test_owners_who_are_reported_side_by_side_do_not_end_each_other(judged, say):
    parent = [say("Arl", "Brom", date=f"{year}-01-01") for year in (2015, 2017)]
    above = [say("Corve", "Brom", date=f"{year}-01-01") for year in (2017, 2019)]
    assert judged(*parent, *above) == {"arl": "current", "corve": "current"}
    assert judged(parent[0], *above) == {"arl": "former", "corve": "current"}


def test_a_lone_holder_amid_anothers_term_is_a_lead(judged, say):
    def chief(name, year, **more):
        return say(name, "Brom", date=f"{year}-01-01", category="CEO", **more)

    term = [chief("Una Vell", year) for year in range(2010, 2020, 2)]
    assert judged(*term, chief("Ivo Tarn", 2013))["ivo-tarn"] == "contested"
    assert judged(*term, chief("Ivo Tarn", 2013, event_date="2012"))["ivo-tarn"] == "former"
    assert judged(*term, chief("Ivo Tarn", 2020)) == {"una-vell": "former", "ivo-tarn": "current"}


def test_a_post_under_a_longer_title_is_the_same_post(judged, say, entities_of):
    term = [say("Una Vell", "Brom", date=f"{y}-01-01", category="CEO") for y in range(2010, 2016)]
    also = say("Una Vell", "Brom", date="2013-06-01", category="long-time CEO")
    later = say("Ivo Tarn", "Brom", date="2020-01-01", category="CEO")
    assert judged(also, later)["una-vell"] == "former"
    statements = [*term, also]
    found = assemble(statements, entities_of(statements), {})
    assert [fact.is_sound for fact, _ in found] == [True, True]


def test_a_denial_of_control_leaves_a_small_stake_undisputed(say, entities_of):
    def is_disputed(denied):
        statements = [
            say("Arl", "Brom", percent=9),
            say("Arl", "Brom", stance="denied", stake=denied),
        ]
        return next(
            f for f, _ in assemble(statements, entities_of(statements), {}) if f.is_sound
        ).is_disputed

    assert (is_disputed(UNSIZED), is_disputed(CONTROL)) == (True, False)


def test_a_rounded_stake_does_not_replace_the_exact_one(say, entities_of):
    def stake(date):
        statements = [say("Arl", "Brom", percent=34.6), say("Arl", "Brom", percent=35, date=date)]
        ((fact, _),) = assemble(statements, entities_of(statements), {})
        return fact.percent

    assert (stake("2020-01-02"), stake("2021-01-01")) == (34.6, 35)


@pytest.mark.parametrize("employer", ["Arl", None])
def test_one_story_is_not_enough_for_a_role_of_a_much_named_person(employer, judged, say):
    post = say("Brom", employer, category="founder", confidence=0.9)
    assert judged(post, document_count=20) == {"brom": "current"}
    assert judged(post, document_count=400) == {"brom": "unrepeated"}


def test_control_lasts_while_the_sale_of_a_small_part_is_pending(say, entities_of):
    sale = say("Arl", "Brom", date="2020-06-01", percent=13, deal="sale")
    statements = [say("Arl", "Brom"), sale]
    ((fact, _),) = assemble(statements, entities_of(statements), {})
    assert (fact.control, fact.percent) == (True, None)


def test_an_unclear_statement_that_agrees_is_cited_last_and_changes_nothing(say, entities_of):
    clear, echo = say("Arl", "Brom"), say("Arl", "Brom", date="2021-01-01", confidence=0.5)
    [(fact, cited)] = assemble([echo, clear], entities_of([clear, echo]), {})
    assert cited == [clear, echo]
    assert (fact.as_of, fact.sources, fact.confidence) == ("2020-01-01", 1, 0.8)


def test_stories_that_tell_a_fact_unclearly_are_not_silent(judged, say, often):
    clear = say("Arl", "Brom", date="2020-01-31", confidence=0.85)
    assert judged(clear, document_count=150) == {"arl": "unrepeated"}
    echoes = often(15, "Arl", "Brom", confidence=0.5)
    assert judged(clear, *echoes, document_count=150) == {"arl": "current"}


@pytest.mark.parametrize(
    ("retold", "status"),
    [
        ({"pattern": PAIR_MODEL}, "cancelled"),
        ({"pattern": "X bid for Y", "since": "2018"}, "cancelled"),
        ({"pattern": "X bid for Y"}, "planned"),
        ({"pattern": PAIR_MODEL, "firmness": "offered"}, "planned"),
    ],
)
def test_only_a_new_bid_reopens_one_that_failed(retold, status, judged, say):
    failed = say("Arl", "Brom", "cancelled", "2019-03-01")
    assert judged(failed, say("Arl", "Brom", "planned", "2020-06-01", **retold)) == {"arl": status}


@pytest.mark.parametrize(
    ("fields", "control"),
    [
        ({"pattern": PAIR_MODEL}, False),
        ({"pattern": "X own Y"}, True),
        ({"pattern": PAIR_MODEL, "deal": "purchase"}, True),
    ],
)
def test_control_that_only_the_model_read_yields_to_stories_of_a_stake(
    entities_of, say, often, fields, control
):
    stakes = often(2, "Arl", "Brom", control=False, pattern="X back Y")
    said = [*stakes, say("Arl", "Brom", date="2021-05-01", **fields)]
    [(fact, _)] = assemble(said, entities_of(said), {})
    assert fact.control == control


@pytest.mark.parametrize(("stories", "control"), [(1, True), (2, False)])
def test_her_company_yields_to_more_stories_of_a_stake(entities_of, say, often, stories, control):
    stakes = often(stories, "Arl", "Brom", control=False, pattern=PAIR_MODEL)
    said = [*stakes, say("Arl", "Brom", date="2021-05-01", pattern="Y = X's company")]
    [(fact, _)] = assemble(said, entities_of(said), {})
    assert fact.control == control


@pytest.mark.parametrize(("percent", "owners"), [(30, ["tarn"]), (60, ["tarn", "arl"])])
def test_a_minority_holder_of_the_parent_does_not_own_the_unit(percent, owners, build, say, often):
    unit = [*often(3, "Tarn", "Brom"), *often(2, "Arl", "Brom", confidence=0.99)]
    archive = build(*unit, say("Arl", "Tarn", percent=percent))
    assert sorted(fact.subject for fact in archive.facts(object="brom")) == sorted(owners)
    actions.reject(archive, archive.facts(object="tarn")[0].id)
    assert "arl" in {fact.subject for fact in archive.facts(object="brom")}


@pytest.mark.parametrize("control", [True, False])
@pytest.mark.parametrize(
    ("year", "status"), [("", "former"), ("2005", "former"), ("2010", "current")]
)
def test_a_purchase_ends_no_undated_holding_that_may_be_newer(year, status, control, judged, say):
    undated = say("Arl", "Brom", date=None, last_year=year, control=control)
    assert judged(undated, say("Corve", "Brom", date="2010-06-01", **BOUGHT))["arl"] == status


@pytest.mark.parametrize(("date", "status"), [("2020-02-01", "current"), ("2020-09-01", "former")])
def test_a_purchase_told_in_passing_ends_no_holding_just_reported(date, status, judged, say):
    far_down = (Evidence("Corve, which bought Brom, rose.", (900, 931)),)
    later = say("Corve", "Brom", date=date, sentences=far_down, **BOUGHT)
    assert judged(say("Arl", "Brom"), later)["arl"] == status


def test_those_behind_a_half_are_named_where_nobody_has_control(build, say):
    archive = build(say("Arl", "Brom", percent=50), say("Tarn", "Arl"), say("Vell", "Tarn"))
    reply = ask(archive, "Who ultimately owns Brom?")
    [answer] = reply.answers
    assert answer.text.startswith("Vell has a stake in Brom through Tarn and Arl")
    assert "no owner that controls Brom" in reply.message


@pytest.mark.parametrize(("date", "status"), [("2015-09-01", "current"), ("2016-09-01", "former")])
def test_one_mention_ends_a_much_reported_term_only_after_a_year(date, status, judged, say):
    term = [
        say("Una Vell", "Brom", date=f"{y}-01-01", category="chairman") for y in range(2010, 2016)
    ]
    assert (
        judged(*term, say("Ivo Tarn", "Brom", date=date, category="chairman"))["una-vell"] == status
    )
