"""The user's own facts, stakes and dates."""

import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import AskwhoError
from extractor.records import Stake
from extractor.records.stake import MAJORITY, UNSIZED
from searchapp.corrections import actions, log, review
from searchapp.corrections.adding import Typed, WhichPartyError, add
from searchapp.corrections.values import check_date, check_stake, read_date, read_stake
from searchapp.questions import ask
from searchapp.questions.stakes import size


@pytest.fixture
def stake(say):
    return say("Corvane Ltd", "Pellam", date="2018-03-01", percent=75, document="story")


@pytest.fixture
def archive(build, stake):
    return build(stake)


def own(subject="Corvane", object="Pellam", **fields):
    return Typed(subject, object, **{"source": "The register"} | fields)


def answers(archive, question):
    return [(each.name, each.percent) for each in ask(archive, question).answers]


def test_it_joins_chains_outlasts_builds_and_can_be_undone(archive, build, stake, say, index):
    added = add(archive, own("Una Vell", "Corvane", stake="80%", new_subject="person"), "secret")
    for _ in range(2):
        assert answers(archive, "Who ultimately owns Pellam?")[0][0] == "Una Vell"
        [fact] = archive.facts(object="corvane-ltd")
        assert (fact.corrected, fact.subject_kind, fact.percent) == (("added",), "person", 80)
        [citation] = archive.citations(fact)
        assert (citation.title, citation.sentence) == (
            "The register",
            "Una Vell owns 80% of Corvane Ltd.",
        )
        build(stake, say("Dunn", "Esk"))
    log.undo(index, added.id)
    assert (archive.facts(object="corvane-ltd"), archive.named("Una Vell")) == ([], [])


def test_a_new_firm_is_the_one_that_documents_name_later(archive, build, stake, say):
    add(archive, own("Veyra Holdings Ltd", "Corvane", stake="all"))
    add(archive, own("Una Vell", "Veyra Holdings", type="is_a", role="director"))
    build(stake, say("Veyra Holdings Limited", "Dunn"))
    [match] = archive.named("Veyra Holdings")
    assert len(archive.facts_about(match.entity.id)) == 3


def test_a_new_namesake_stays_apart(archive):
    add(archive, own("Corvane Ltd", "Dunn Ltd", new_subject="organization"))
    assert (len(archive.named("Corvane")), review.duplicates(archive.pinned())) == (2, [])
    with pytest.raises(WhichPartyError):
        add(archive, own(stake="5"))


@pytest.mark.parametrize(
    ("start", "in_2018", "story_marks"),
    [("", 75, ()), ("2020", 75, ()), ("2015", 60, ("overruled",))],
)
def test_a_stake_is_changed_from_its_start_on(start, in_2018, story_marks, archive):
    add(archive, own(stake="60", start=start))
    [fact] = archive.facts(object="pellam")
    assert (fact.percent, fact.corrected, fact.statement_count) == (60, ("added",), 2)
    assert answers(archive, "Who owned Pellam in 2018?") == [("Corvane Ltd", in_2018)]
    assert [each.corrected for each in archive.citations(fact)] == [("added",), story_marks]


@pytest.mark.parametrize("start", ["2015", "2017-05", "2019"])
def test_a_start_is_changed(start, build, say):
    bought = say("Corvane", "Pellam", percent=75, deal="purchase", event_date="2016")
    archive = build(bought, say("Corvane", "Pellam", date="2018-01-01", percent=75))
    add(archive, own(stake="75", start=start))
    assert [(f.start, f.percent, f.status) for f in archive.facts("corvane")] == [
        (start, 75, "current")
    ]


def test_a_change_keeps_a_holding_indirect_and_a_role_in_its_field(build, say):
    role = say("Una Vell", None, category="head", object_text="marketing")
    archive = build(say("Corvane", "Pellam", percent=75, is_indirect=True), role)
    add(archive, own(stake="60", start="2015", indirect="yes"))
    add(archive, own("Una Vell", "", type="is_a", role="head", field="marketing", start="2015"))
    assert [(f.percent, f.is_indirect) for f in archive.facts("corvane")] == [(60, True)]
    assert [(f.object_name, f.start) for f in archive.facts("una-vell")] == [("marketing", "2015")]


@pytest.mark.parametrize(("stake", "joint"), [("60", "yes"), ("75", "yes"), ("75", "")])
def test_a_change_says_whether_a_stake_is_joint(build, say, stake, joint):
    archive = build(say("Corvane", "Pellam", percent=75, is_joint=True))
    added = add(archive, own(stake=stake, start="2001", joint=joint))
    [fact] = archive.facts("corvane")
    assert (fact.percent, fact.is_joint) == (int(stake), bool(joint))
    assert ("jointly" in added.sentence) == bool(joint)


def test_a_fact_that_has_ended_has_both_dates(archive):
    add(archive, own(stake="75", start="2012", end="2019"))
    [fact] = archive.facts(object="pellam")
    assert (fact.status, fact.start, fact.end) == ("former", "2012", "2019")


def test_the_last_of_two_changes_counts(archive):
    for figure in ("60", "70", "55"):
        add(archive, own(stake=figure))
        assert [fact.percent for fact in archive.facts(object="pellam")] == [int(figure)]


def test_newer_news_counts_and_older_news_is_put_up_for_review(archive, build, stake, say):
    add(archive, own(stake="60", date="2021-01-01"))
    for day, percent, marks in (("2020-01-01", 60, ("added",)), ("2022-01-01", 12, ())):
        build(stake, say("Corvane Ltd", "Pellam", date=day, percent=12))
        assert [(f.percent, f.corrected) for f in archive.facts(object="pellam")] == [
            (percent, marks)
        ]
        assert len(review.questioned(archive.pinned())) == 1


def test_it_is_added_after_a_rejection_and_can_be_ended(archive):
    actions.reject(archive, archive.facts(object="pellam")[0].id)
    add(archive, own(stake="20", start="2019"))
    [fact] = archive.facts(object="pellam")
    assert (fact.percent, fact.statement_count) == (20, 1)
    actions.set_status(archive, fact.id, "former", end="2021")
    assert (archive.fact(fact.id).start, archive.fact(fact.id).end) == ("2019", "2021")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"source": " "}, "where you have it from"),
        ({"stake": "120"}, "no stake"),
        ({"start": "3/5/2019"}, "no date"),
        ({"start": "2019-02-30"}, "no date"),
        ({"start": "2020", "end": "2019"}, "before it began"),
        ({"start": "2999"}, "is after"),
        ({"end": "2019", "status": "current"}, "is former"),
        ({"object": "Corvane"}, "two different"),
        ({"object": ""}, "both parties"),
        ({"object": "Pelam"}, "Say which"),
        ({"subject": "Una Vell"}, "Say which"),
        ({"type": "is_a"}, "Give the role"),
        ({"type": "sued", "stake": "5"}, "Only ownership"),
        ({"type": "likes"}, "no type likes"),
    ],
)
def test_a_mistake_is_named_and_adds_nothing(fields, message, archive):
    with pytest.raises(AskwhoError, match=message):
        add(archive, own(**fields))
    assert archive.corrections() == []


def test_the_command_adds_to_every_export(archive, askwho, index):
    def run(*words, **options):
        return askwho(*words, "--index", index, **options)

    words = ("correct", "add", "Veyra Ltd", "Corvane", "--stake", "51", "--note", "secret")
    words += ("--indirect", "--start", "2020", "--source", "Return at https://register.example/7.")
    assert "Veyra Ltd indirectly owns 51% of Corvane Ltd, since 2020." in run(*words).stdout
    assert "already" in run(*words, check=False).stderr
    assert "added by you" in run("ask", "Who owns Corvane?").stdout
    rows = map(json.loads, run("export", "--format", "jsonl").stdout.splitlines())
    [row] = [row for row in rows if row["subject"] == "Veyra Ltd"]
    assert (row["corrected"], row["url"]) == (["added"], "https://register.example/7")
    for format in ("csv", "ftm", "graphml"):
        exported = run("export", "--format", format).stdout
        assert ("Veyra Ltd" in exported, "added" in exported, "secret" in exported) == (
            (True, True, False)
        )
    refused = run("correct", "add", "Corvan", "Pellam", "--source", "x", check=False).stderr
    assert "corvane-ltd (Corvane Ltd)" in refused
    assert "--new-subject" in refused


@pytest.mark.parametrize(
    ("text", "stake"),
    [
        ("12,5 %", Stake.exactly(12.5)),
        ("25–50%", Stake(25, 50)),
        ("More than 50 per cent", Stake(50, 100, includes_low=False)),
        ("majority", MAJORITY),
        (" ", UNSIZED),
    ],
)
def test_a_stake_is_read_as_it_is_typed_and_as_it_is_shown(text, stake):
    assert read_stake(text) == stake == read_stake(size(stake) or text)


@settings(derandomize=True, max_examples=200)
@given(st.text("0123456789-.,% toMay>", max_size=12), st.dates(date(1000, 1, 1), date(2999, 1, 1)))
def test_any_text_gives_a_sound_value_or_a_message(text, day):
    with suppress(AskwhoError):
        check_stake(read_stake(text))
    with suppress(AskwhoError):
        check_date(read_date(text))
    assert read_date(f"{day:%B %d, %Y}") == read_date(f" {day} ") == day.isoformat()
