"""What is put up for review, and the news of a build."""

import pytest
from msgspec.structs import replace

from searchapp.corrections import actions, review
from searchapp.corrections.news_wording import was
from searchapp.corrections.watching import set_watched, watched_entities
from searchapp.index.news import News


def news(archive):
    archive = archive.pinned()
    found = News(archive, watched_entities(archive))
    return [(each.fact.subject_name, each.fact.object_name, was(each)) for each in found]


@pytest.fixture
def known(say):
    return [say("Arl", "Brom", percent=75), say("Arl", "Dunn", "planned"), say("Esk", "Fell")]


def test_news_is_what_changed_with_watched_names_first(build, known, say, index):
    archive = build(*known)
    assert len(news(archive)) == 3
    set_watched(index, "Zeta", watched=True)
    later = {"date": "2021-01-01"}
    now = [
        *known,
        say("Arl", "Brom", percent=12, **later),
        say("Arl", "Dunn", deal="purchase", **later),
        say("Esk", "Fell", **later),
        say("Gorm", "Holt"),
        say("Gorm", "Zeta Ltd"),
        say("Gorm", "Ilk", confidence=0.4),
    ]
    build(*now)
    told = news(archive)
    assert (told[0], told[3:]) == (("Gorm", "Zeta Ltd", ""), [("Gorm", "Holt", "")])
    assert sorted(told[1:3]) == [
        ("Arl", "Brom", "Before: Arl owns 75% of Brom."),
        ("Arl", "Dunn", "Before: Arl plans to buy Dunn."),
    ]
    actions.reject(archive, archive.facts(object="holt")[0].id)
    assert news(archive) == told[:3]
    build(*now)
    assert news(archive) == []


def test_news_tells_of_a_joint_stake_as_it_was(build, say):
    joint = say("Arl", "Brom", percent=58, is_joint=True)
    archive = build(joint)
    build(joint, say("Arl", "Brom", percent=12, date="2021-01-01"))
    [(_, _, before)] = news(archive)
    assert "58% of Brom jointly" in before


def test_new_ids_are_no_news_and_what_is_gone_is_only_counted(build, known):
    archive = build(*known)
    build(*(replace(each, subject=f"s{each.subject}") for each in known[1:]))
    assert (news(archive), News(archive.pinned(), ()).gone) == ([], 1)


def test_contradictions_are_listed_until_they_are_settled(build, say):
    archive = build(
        say("Arl", "Brom", percent=70),
        say("Corve", "Brom", percent=60),
        say("Dunn", "Esk"),
        say("Dunn", "Esk", stance="denied", document="denial"),
        *(say("Top", "Mid"), say("Mid", "Low"), say("Top", "Low")),
        *(say("Gorm", "Holt", percent=50), say("Ilk", "Holt", percent=50)),
    )

    def clashes():
        return {each.facts[0].object: each for each in review.contradictions(archive.pinned())}

    assert set(clashes()) == {"brom", "esk"}
    assert review.contradictions(archive.pinned(), {"dunn"})[0].facts[0].object == "esk"
    actions.reject(archive, clashes()["brom"].facts[0].id)
    review.dismiss(archive, clashes()["esk"].key)
    assert (clashes(), len(archive.facts("dunn"))) == ({}, 1)


def test_leads_come_likeliest_first_after_those_of_watched_names(build, say):
    archive = build(say("Arl", "Brom", confidence=0.4), say("Corve", "Dunn", confidence=0.6))
    assert [fact.subject for fact in review.leads(archive)] == ["corve", "arl"]
    assert [fact.subject for fact in review.leads(archive, {"brom"})] == ["arl", "corve"]
    actions.confirm(archive, review.leads(archive)[0].id)
    assert [fact.subject for fact in review.leads(archive)] == ["arl"]
