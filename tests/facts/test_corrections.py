from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from extractor.errors import AskwhoError
from extractor.records import Feedback
from searchapp.corrections import actions, adding, log
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.switch import next_generation


def told(archive):
    """Every fact, having checked that each way of reading the archive gives the same ones."""
    facts = list(archive.all_facts())
    by_entity = {fact for entity in archive.entities() for fact in archive.facts_about(entity.id)}
    assert by_entity == set(facts) == {archive.fact(fact.id) for fact in facts}
    assert archive.overview().facts == len(facts)
    assert archive.overview().entities == len(list(archive.entities()))
    return sorted((fact.subject_name, fact.object_name, fact.status) for fact in facts)


def applying(archive):
    return [applies for _, applies in archive.corrections()]


def only(facts):
    [fact] = facts
    return fact


@pytest.fixture
def statements(say):
    return [
        say("Arl Corp", "Brom", document="one", pattern="X nab Y"),
        say("Arl Corp", "Brom", document="two"),
        say("Arl Mills", "Dunn", subject="arl-corp", document="three"),
        say("Corve", "Esk", document="four", pattern="X nab Y"),
        say("Una Vell", "Corve", category="analyst", document="five"),
    ]


def brom(archive):
    return only(archive.facts(object="brom"))


BROM, DUNN = ("Arl Corp", "Brom", "current"), ("Arl Corp", "Dunn", "current")
ESK, UNA = ("Corve", "Esk", "current"), ("Una Vell", "Corve", "current")
CORRECTIONS = {
    "reject": (lambda a: actions.reject(a, brom(a).id), [DUNN, ESK, UNA]),
    "reject a role": (lambda a: actions.reject(a, a.roles("analyst")[0].id), [BROM, DUNN, ESK]),
    "reject a statement": (
        lambda a: actions.reject_statement(a, a.document_facts("four")[0][1].id),
        [BROM, DUNN, UNA],
    ),
    "confirm": (lambda a: actions.confirm(a, brom(a).id), [BROM, DUNN, ESK, UNA]),
    "swap": (
        lambda a: actions.swap(a, brom(a).id),
        [DUNN, ("Brom", "Arl Corp", "current"), ESK, UNA],
    ),
    "status": (
        lambda a: actions.set_status(a, brom(a).id, "planned"),
        [("Arl Corp", "Brom", "planned"), DUNN, ESK, UNA],
    ),
    "merge": (
        lambda a: actions.merge(a, "corve", "arl-corp"),
        [BROM, DUNN, ("Arl Corp", "Esk", "current"), ("Una Vell", "Arl Corp", "current")],
    ),
    "merge owner and owned": (lambda a: actions.merge(a, "esk", "corve"), [BROM, DUNN, UNA]),
    "split by spelling": (
        lambda a: actions.split(a, "arl-corp", names=["arl mills"]),
        [BROM, ("Arl Mills", "Dunn", "current"), ESK, UNA],
    ),
    "split off the name itself": (
        lambda a: actions.split(a, "arl-corp", names=["Arl Corp"]),
        [BROM, ("Arl Mills", "Dunn", "current"), ESK, UNA],
    ),
    "split by document": (
        lambda a: actions.split(a, "corve", documents=["five"], new_name="Corve Bank"),
        [BROM, DUNN, ESK, ("Una Vell", "Corve Bank", "current")],
    ),
    "rename": (
        lambda a: actions.rename(a, "una-vell", "Una Vell-Ost"),
        [BROM, DUNN, ESK, ("Una Vell-Ost", "Corve", "current")],
    ),
    "switch a pattern off": (
        lambda a: actions.disable_pattern(a, "ownership_of", "X nab Y"),
        [BROM, DUNN, UNA],
    ),
}


@pytest.mark.parametrize("name", CORRECTIONS)
def test_it_acts_at_once_outlasts_new_ids_and_can_be_undone(name, build, statements, index):
    correct, expected = CORRECTIONS[name]
    running = build(*statements)
    original = told(running)
    correction = correct(Archive(index))
    assert told(running) == expected

    build(
        *(
            replace(each, subject=f"s{each.subject}", object=f"s{each.object}")
            for each in statements
        )
    )
    assert (told(running), applying(running)) == (expected, [True])

    log.undo(index, correction.id)
    assert (told(running), applying(running)) == (original, [])


def test_corrections_build_on_each_other_and_are_marked(build, statements):
    archive = build(*statements)
    first_id = brom(archive).id
    actions.rename(archive, "arl-corp", "Zeta")
    actions.swap(archive, first_id)
    actions.merge(archive, "arl-corp", "corve")
    actions.set_status(archive, archive.fact(first_id).id, "former")
    actions.confirm(archive, archive.fact(first_id).id)
    fact = archive.fact(first_id)
    assert (fact.subject_name, fact.object_name, fact.status, fact.end) == (
        "Brom",
        "Corve",
        "former",
        None,
    )
    assert fact.corrected == ("confirmed", "merged", "renamed", "status set", "swapped")
    assert [each.status for each in archive.citations(fact)] == ["former", "current", "current"]
    assert archive.entity("arl-corp").id == "corve"
    for name in ("zeta", "arl mills"):
        assert [match.entity.id for match in archive.named(name)] == ["corve"]
    assert [each.id for each in archive.completions("zet")] == ["corve"]
    assert [near.entity.id for near in archive.near("zetta")] == ["corve"]
    assert [(entity.id, count) for entity, count in archive.largest_owners(5)] == [("corve", 2)]


def test_a_rejection_outlasts_the_undoing_of_a_rename(build, statements, index):
    archive = build(*statements)
    renaming = actions.rename(archive, "arl-corp", "Zeta")
    actions.reject(archive, brom(archive).id)
    log.undo(index, renaming.id)
    assert told(archive) == [DUNN, ESK, UNA]


def test_a_correction_that_no_longer_applies_is_kept_and_can_apply_again(build, statements):
    archive = build(*statements)
    actions.reject(archive, brom(archive).id)
    build(*statements[2:])
    assert applying(archive) == [False]
    build(*statements)
    assert (told(archive), applying(archive)) == ([DUNN, ESK, UNA], [True])


def test_a_namesake_is_left_alone(build, say):
    analyst = say("Una Vell", "Arl", category="analyst", document="one")
    surgeon = say("Una Vell", "Brom Clinic", category="surgeon", document="two")
    archive = build(analyst)
    actions.rename(archive, "una-vell", "Una R. Vell")
    build(replace(analyst, subject="una-vell-2"), surgeon)
    assert told(archive) == [
        ("Una R. Vell", "Arl", "current"),
        ("Una Vell", "Brom Clinic", "current"),
    ]
    build(surgeon)
    assert applying(archive) == [False]


def test_a_like_named_company_in_the_same_story_is_left_alone(build, say):
    archive = build(say("Arl NV", "Brom", document="one"), say("Arl Plc", "Brom", document="one"))
    actions.reject(archive, only(archive.facts("arl-nv")).id)
    assert told(archive) == [("Arl Plc", "Brom", "current")]


def test_what_was_done_to_a_split_off_entity_lapses_with_the_split(build, statements, index):
    archive = build(*statements)
    splitting = actions.split(archive, "arl-corp", names=["Arl Mills"])
    actions.merge(archive, only(archive.named("arl mills")).entity.id, "corve")
    assert told(archive) == [BROM, ("Corve", "Dunn", "current"), ESK, UNA]
    log.undo(index, splitting.id)
    assert (told(archive), applying(archive)) == ([BROM, DUNN, ESK, UNA], [False])


def test_a_bid_made_current_replaces_the_small_stake(build, say):
    archive = build(say("Arl", "Brom", percent=9), say("Arl", "Brom", "planned"))
    actions.set_status(archive, archive.facts("arl")[1].id, "current")
    assert [(fact.percent, fact.control) for fact in archive.facts("arl")] == [(None, True)]


def test_rejecting_a_bid_leaves_the_stake_and_teaches_nothing(build, say, index):
    archive = build(say("Arl", "Brom", percent=9), say("Arl", "Brom", "planned"))
    actions.reject(archive, archive.facts("arl")[1].id)
    assert [(fact.status, fact.percent) for fact in archive.facts("arl")] == [("current", 9)]
    assert log.feedback(index) == Feedback()


def test_rejecting_a_statement_changes_what_the_rest_add_up_to(build, say):
    archive = build(say("Arl", "Brom", "planned", "2019-01-01"), say("Arl", "Brom"))
    actions.reject_statement(archive, archive.citations(brom(archive))[0].id)
    assert told(archive) == [("Arl", "Brom", "planned")]


@pytest.mark.parametrize(
    "correct",
    [
        lambda a: actions.reject(a, only(a.facts("corve", "brom")).id),
        lambda a: actions.set_status(a, only(a.facts("corve", "brom")).id, "cancelled"),
        lambda a: actions.set_status(a, only(a.facts("arl", "brom")).id, "current"),
        lambda a: actions.merge(a, "dunn", "arl"),
    ],
    ids=["no buyer", "no deal", "the user knows", "one chain after all"],
)
def test_a_superseded_owner_comes_back(correct, build, say):
    archive = build(
        say("Arl", "Brom", date="2010-01-01"), say("Corve", "Brom"), say("Dunn", "Corve")
    )
    assert ("Arl", "Brom", "former") in told(archive)
    correct(archive)
    assert ("Arl", "Brom", "current") in told(archive)


def test_a_status_gives_way_to_news_but_not_to_a_repeat(build, say):
    bid = say("Arl", "Brom", "planned", "2018-01-01")
    archive = build(bid)
    actions.set_status(archive, brom(archive).id, "current")
    build(bid, say("Arl", "Brom", "planned", "2019-01-01"))
    assert told(archive) == [("Arl", "Brom", "current")]
    build(bid, say("Arl", "Brom", "former", "2020-01-01"))
    assert told(archive) == [("Arl", "Brom", "former")]


def test_a_list_keeps_its_order_and_count(build, say):
    archive = build(*(say(f"Una Vell{n}", "Arl", category="analyst") for n in range(60)))
    first, second = archive.roles("analyst")[:2]
    last = archive.roles("analyst")[-1]
    actions.reject(archive, first.id)
    ending = actions.set_status(archive, second.id, "former")
    actions.confirm(archive, last.id)
    analysts = archive.roles("analyst")
    assert (len(analysts), analysts[0].id, analysts[-1].id) == (59, last.id, second.id)
    assert analysts.labels() == [("current", "2020")] * 58 + [("former", ending.made[:4])]
    assert archive.commonest_categories(5) == [("analyst", 59)]


def test_corrections_teach(build, statements, index):
    archive = build(*statements)
    actions.rename(archive, "corve", "Zeta")
    actions.confirm(archive, only(archive.facts(object="esk")).id)
    actions.reject(archive, only(archive.facts(object="dunn")).id)
    actions.swap(archive, brom(archive).id)
    actions.disable_pattern(archive, "ownership_of", "X nab Y")
    assert log.feedback(index) == Feedback(
        confirmed=(("ownership_of", "Brom", "Arl Corp"), ("ownership_of", "Corve", "Esk")),
        rejected=(("ownership_of", "Arl Corp", "Brom"), ("ownership_of", "Arl Mills", "Dunn")),
        disabled_patterns=(("ownership_of", "X nab Y"),),
    )
    assert ("Zeta", "Esk", "current") in told(archive)
    assert [each.pattern for each in archive.patterns() if not each.enabled] == ["X nab Y"]


def test_none_is_lost_to_a_build_or_to_another_writer(build, say, index):
    statements = [say("Arl", f"Brom{n}") for n in range(12)]
    archive = build(*statements)
    with pytest.raises(KeyboardInterrupt), next_generation(IndexFolder(index)):
        with ThreadPoolExecutor(4) as pool:
            list(
                pool.map(lambda fact: actions.reject(Archive(index), fact.id), archive.facts("arl"))
            )
        raise KeyboardInterrupt
    assert told(build(*statements)) == []


def test_a_form_sent_twice_swaps_once(build, statements):
    pinned = build(*statements).pinned()
    actions.swap(pinned, brom(pinned).id)
    with pytest.raises(AskwhoError, match="no fact"):
        actions.swap(pinned, brom(pinned).id)


@pytest.mark.parametrize(
    "correct",
    [
        lambda a: actions.reject(a, "nothing"),
        lambda a: actions.reject_statement(a, f"{brom(a).id}.0"),
        lambda a: actions.swap(a, a.roles("analyst")[0].id),
        lambda a: actions.set_status(a, brom(a).id, "sold"),
        lambda a: actions.merge(a, "brom", "brom"),
        lambda a: actions.split(a, "brom", names=["Brom"]),
        lambda a: actions.split(a, "brom"),
        lambda a: actions.rename(a, "brom", " \x1b "),
        lambda a: actions.rename(a, "brom", "x" * 201),
        lambda a: actions.confirm(a, brom(a).id, note="x" * 2001),
        lambda a: actions.disable_pattern(a, "sued", "X nab Y"),
        lambda a: log.undo(a.path, "nothing"),
    ],
)
def test_what_cannot_be_done_is_refused(correct, build, statements):
    archive = build(*statements)
    with pytest.raises(AskwhoError):
        correct(archive)
    assert archive.corrections() == []


YEARS = ["", "2015", "2020", "2020-01-01", "2022-03"]


def own_fact(chance, subject, target):
    start, end = chance.choices(YEARS, k=2)
    stake = chance.choice(["", "9", "60", "all"])
    return adding.Typed(subject, target, "a register", stake=stake, start=start, end=end)


@settings(
    derandomize=True,
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(chance=st.randoms(use_true_random=True))
def test_any_run_of_corrections_leaves_a_sound_archive(chance, build, statements, say, index):
    archive = build(
        *statements,
        say("Corve", "Brom", date="2021-01-01"),
        say("Corve", "Esk", "planned", percent=9),
    )
    original = told(archive)
    for _ in range(8):
        fact, citations = chance.choice(list(archive.all_citations()))
        one, other = chance.choices([entity.id for entity in archive.entities()], k=2)
        action, *arguments = chance.choice(
            [
                (actions.reject_statement, citations[0].id),
                (actions.swap, fact.id),
                (actions.set_status, fact.id, chance.choice(["current", "planned", "former"])),
                (partial(actions.set_status, end=chance.choice(YEARS)), fact.id, "former"),
                (actions.confirm, fact.id),
                (adding.add, own_fact(chance, fact.subject, fact.object)),
                (actions.merge, one, other),
                (actions.split, fact.subject, (), [citations[0].document_id]),
                (partial(actions.rename, keep_apart=True), one, chance.choice(["Brom", "Zeta"])),
            ]
        )
        with suppress(AskwhoError):
            action(archive, *arguments)
        assert all(applying(archive))
        if not told(archive):
            break
    for correction, _ in chance.sample(archive.corrections(), len(archive.corrections())):
        log.undo(index, correction.id)
        told(archive)
    assert told(archive) == original


def test_no_sentence_is_stored(build, statements, index):
    archive = build(*statements)
    citation = archive.citations(brom(archive))[0]
    actions.reject_statement(archive, citation.id)
    assert citation.sentence.encode() not in log.export_corrections(index)


def test_the_first_format_still_opens(build, statements, index):
    archive = build(*statements)
    line = (
        '{"action":"reject","format":1,"id":"a1","made":"2026-01-01T00:00:00+00:00","note":"",'
        '"fact":{"type":"ownership_of","subject":{"name":"Arl","kind":"organization"},'
        '"object":{"name":"Brom","kind":"organization"},"documents":["one"]},"whole_pair":true}'
    )
    assert log.import_corrections(index, f"{line}\r\n\r\n".encode("utf-16"), "old.jsonl") == 1
    assert told(archive) == [DUNN, ESK, UNA]
    with pytest.raises(AskwhoError, match="newer release"):
        log.import_corrections(
            index, line.replace('"format":1', '"format":3').encode(), "new.jsonl"
        )


def test_a_pattern_that_the_first_release_switched_off_is_told_apart(build, statements, index):
    actions.disable_pattern(build(*statements), "ownership_of", "X nab Y")
    line = (
        b'{"action":"disable_pattern","format":1,"id":"a1","made":"2026-01-01T00:00:00+00:00",'
        b'"note":"","type":"sued","pattern":"X sue Y"}\n'
    )
    log.import_corrections(index, line, "old.jsonl")
    taught = log.feedback(index)
    assert (len(taught.disabled_patterns), taught.released_patterns) == (2, (("sued", "X sue Y"),))
    assert line in log.export_corrections(index)
