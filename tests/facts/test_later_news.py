"""A correction covers what the user saw. What comes later counts, or is put before them."""

import json

import pytest

from extractor.errors import AskwhoError
from searchapp.corrections import actions, log, review
from searchapp.questions import ask


def held(archive, company="pellam"):
    facts = archive.facts(object=company)
    return sorted((f.subject_name, f.status, f.percent, f.corrected) for f in facts)


def in_question(archive):
    return [each.citations[0].document for each in review.questioned(archive.pinned())]


def first(archive, owner="corvane"):
    return archive.facts(owner)[0].id


def owned_in(archive, year):
    return ask(archive, f"Did Corvane own Pellam in {year}?").verdict


def as_first_release(index):
    """Without the fields that release 0.1 did not write."""
    path = index / "corrections.jsonl"
    newer = {"seen", "apart_from", "rivals_through", "contents"}
    lines = map(json.loads, path.read_text().splitlines())
    path.write_text("\n".join(json.dumps({k: e[k] for k in e if k not in newer}) for e in lines))


@pytest.fixture
def stake(say):
    return say("Corvane", "Pellam", date="2016-03-01", percent=75, document="seen")


@pytest.mark.parametrize("is_old", [False, True])
def test_what_is_made_former_did_hold(is_old, build, stake, index):
    archive = build(stake)
    actions.set_status(archive, first(archive), "former")
    if is_old:
        as_first_release(index)
    assert held(archive) == [("Corvane", "former", 75, ("status set",))]
    assert [owned_in(archive, year) for year in (2016, 2018)] == ["yes", "yes"]
    assert (archive.facts("corvane")[0].end, archive.facts("corvane")[0].sources) == (None, 1)


def test_it_ends_at_the_date_given_whatever_a_stale_story_says(build, stake, say):
    archive = build(stake, say("Corvane", "Pellam", date="2021-01-01", percent=75))
    actions.set_status(archive, first(archive), "former", end="June 2019")
    [fact] = archive.facts("corvane")
    assert (fact.status, fact.end) == ("former", "2019-06")
    assert [owned_in(archive, year) == "yes" for year in (2018, 2020, 2021)] == [True, False, False]
    assert archive.citations(fact)[-1].corrected == ("overruled",)
    actions.set_status(archive, fact.id, "former", end="2022")
    assert (archive.fact(fact.id).end, owned_in(archive, 2021)) == ("2022", "yes")


def test_the_date_of_a_reported_sale_can_be_mended(build, stake, say):
    sale = say("Corvane", "Pellam", "former", "2019-05-01", deal="sale", event_date="2018")
    archive = build(stake, sale)
    actions.set_status(archive, first(archive), "former", end="2019-04")
    assert [(fact.status, fact.end) for fact in archive.facts("corvane")] == [("former", "2019-04")]


@pytest.mark.parametrize("end", ["", "2019"])
def test_a_new_purchase_counts_after_an_ending(end, build, stake, say):
    archive = build(stake)
    actions.set_status(archive, first(archive), "former", end=end)
    build(stake, say("Corvane", "Pellam", date="2022-01-01", percent=75, document="repeat"))
    assert (held(archive)[0][1], in_question(archive)) == ("former", ["repeat"])
    bought = say(
        "Corvane", "Pellam", date="2022-01-01", percent=75, deal="purchase", document="new"
    )
    build(stake, bought)
    assert (held(archive), in_question(archive)) == ([("Corvane", "current", 75, ())], ["new"])


def test_what_is_made_current_yields_only_to_an_owner_that_was_not_seen(build, stake, say):
    rival = say("Dunn", "Pellam", date="2018-01-01", deal="purchase")
    archive = build(stake, rival)
    actions.set_status(archive, first(archive), "current")
    assert held(archive)[0] == ("Corvane", "current", 75, ("status set",))
    build(stake, rival, say("Esk", "Pellam", date="2022-01-01", deal="purchase", document="new"))
    assert (held(archive)[0], in_question(archive)) == (("Corvane", "former", 75, ()), ["new"])


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ({"percent": 12}, ("current", 12, ())),
        ({"percent": 75, "status": "former", "deal": "sale"}, ("former", 75, ())),
        ({"percent": 75}, ("current", 75, ("confirmed",))),
    ],
    ids=["cut", "sold", "repeated"],
)
def test_only_what_was_seen_is_confirmed(later, expected, is_old, build, stake, say, index):
    archive = build(stake)
    actions.confirm(archive, first(archive))
    if is_old:
        as_first_release(index)
    build(stake, say("Corvane", "Pellam", date="2020-01-01", document="new", **later))
    [fact] = archive.facts("corvane")
    assert (fact.status, fact.percent, fact.corrected) == expected
    assert (fact.confidence == 1, in_question(archive) == []) == (bool(expected[2]),) * 2
    marks = {each.document: each.corrected for each in archive.citations(fact)}
    assert marks == {"seen": ("confirmed",), "new": ()}


def test_a_confirmation_does_not_cover_a_later_lead_or_a_later_owner(build, stake, say):
    archive = build(stake)
    actions.confirm(archive, first(archive))
    build(stake, say("Corvane", "Pellam", "former", confidence=0.4))
    assert held(archive) == [("Corvane", "current", 75, ("confirmed",))]
    build(stake, say("Dunn", "Pellam", deal="purchase", document="new"))
    assert (held(archive)[0], in_question(archive)) == (("Corvane", "former", 75, ()), ["new"])
    actions.confirm(archive, first(archive))
    assert held(archive)[0] == ("Corvane", "former", 75, ("confirmed",))


def test_a_rejection_holds_against_a_new_story_which_is_put_up_for_review(build, stake, say):
    archive = build(stake)
    actions.reject(archive, first(archive))
    later = [say("Corvane", "Pellam", date=f"202{n}-01-01", document=f"new{n}") for n in (0, 1)]
    build(stake, later[0])
    assert (held(archive), in_question(archive)) == ([], ["new0"])
    review.dismiss(archive, review.questioned(archive.pinned())[0].key)
    assert in_question(archive) == []
    build(stake, *later)
    assert in_question(archive) == ["new1"]


@pytest.mark.parametrize("is_old", [False, True])
def test_a_bid_and_a_stake_are_corrected_alone(is_old, build, say, index):
    archive = build(say("Corvane", "Pellam", percent=9), say("Corvane", "Pellam", "planned"))
    actions.set_status(archive, archive.facts("corvane")[1].id, "former")
    if is_old:
        as_first_release(index)
        path = index / "corrections.jsonl"
        path.write_text(path.read_text().replace("cancelled", "former"))
    assert [each[1:3] for each in held(archive)] == [("cancelled", None), ("current", 9)]
    log.undo(index, archive.corrections()[0][0].id)
    actions.set_status(archive, first(archive), "former")
    assert [each[1:3] for each in held(archive)] == [("former", 9), ("planned", None)]


def test_a_story_with_the_new_name_is_about_the_renamed_firm(build, say):
    old = [say("Corvane Ltd", "Pellam", percent=70), say("Corvane Ltd", "Dunn")]
    archive = build(*old)
    actions.reject(archive, archive.facts(object="dunn")[0].id)
    actions.rename(archive, "corvane-ltd", "Veyra Group Ltd")
    new = [say("Veyra Group", name, date="2021-01-01", percent=70) for name in ("Pellam", "Dunn")]
    build(*old, *new)
    assert [each[:3] for each in held(archive)] == [("Veyra Group Ltd", "current", 70)]
    assert (len(archive.named("Veyra Group")), held(archive, "dunn")) == (1, [])
    build(*old, say("Veyra Group AG", "Esk"))
    assert held(archive, "esk")[0][0] == "Veyra Group AG"


def test_a_person_with_the_new_name_needs_more_in_common(build, say):
    old = say("Una Vell", "Pellam", category="analyst")
    archive = build(old)
    actions.rename(archive, "una-vell", "Una Ost")
    build(old, say("Una Ost", "Brom Clinic", category="surgeon"))
    assert (len(archive.named("Una Ost")), len(review.duplicates(archive.pinned()))) == (2, 1)
    build(old, say("Una Ost", "Pellam", category="director"))
    assert (len(archive.named("Una Ost")), review.duplicates(archive.pinned())) == (1, [])


def test_a_name_in_use_is_taken_only_on_purpose(build, say):
    archive = build(say("Corvane", "Pellam"), say("Veyra", "Dunn"))
    with pytest.raises(actions.NameInUseError) as refusal:
        actions.rename(archive, "corvane", "VEYRA Ltd")
    assert [each.id for each in refusal.value.others] == ["veyra"]
    actions.rename(archive, "corvane", "Veyra", keep_apart=True)
    assert (len(archive.named("Veyra")), review.duplicates(archive.pinned())) == (2, [])


@pytest.mark.parametrize("is_old", [False, True])
def test_a_repeated_fact_follows_the_split(is_old, build, say, index):
    old = [say("Arl", "Brom", document="a"), say("Arl", "Pellam", percent=90, document="b")]
    archive = build(*old)
    actions.split(archive, "arl", documents=["b"], new_name="Arl (Jersey)")
    if is_old:
        as_first_release(index)
    build(
        *old,
        say("Arl", "Pellam", percent=90, document="repeat"),
        say("Arl", "Dunn", document="repeat"),
        say("Arl", "Brom", document="of the other"),
        say("Arl", "Esk", document="of either"),
    )
    assert [each[:3] for each in held(archive)] == [("Arl (Jersey)", "current", 90)]
    assert held(archive, "dunn") == [("Arl (Jersey)", "current", None, ())]
    assert held(archive, "brom") == held(archive, "esk") == [("Arl", "current", None, ())]
    assert in_question(archive) == ["of either"]


def test_a_split_leaves_behind_what_the_user_left(build, say):
    archive = build(say("Arl", "Brom", document="a"), say("Arl", "Brom", document="b"))
    actions.split(archive, "arl", documents=["b"], new_name="Arl (Jersey)")
    assert [each[0] for each in held(archive, "brom")] == ["Arl", "Arl (Jersey)"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"made":"20', '"made":"2026-13-45T00:00:00+00:00","x":"20'),
        ('"through":"2016-03-01"', '"through":"2016-02-30"'),
        ('"end":"2019"', '"end":"19"'),
    ],
)
def test_an_import_with_an_impossible_date_is_refused(old, new, build, stake, index):
    archive = build(stake)
    correction = actions.set_status(archive, first(archive), "former", end="2019")
    line = log.export_corrections(index).decode()
    log.undo(index, correction.id)
    with pytest.raises(AskwhoError, match=r"Line 1 .* is no date"):
        log.import_corrections(index, line.replace(old, new).encode(), "theirs.jsonl")
    assert archive.corrections() == []
