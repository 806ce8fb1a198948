"""A rejection holds where a later release cuts a name otherwise."""

import pytest

from searchapp.corrections import actions


def test_it_follows_the_name_in_its_own_document_alone(build, say):
    archive = build(say("Arl", "Brom Liman A", document="wire"))
    actions.reject(archive, archive.facts("arl")[0].id)
    archive = build(
        say("Arl", "Brom Liman A S", document="wire"),
        say("Arl", "Corvid Docks", document="wire"),
        say("Arl", "Brom Liman", document="register"),
    )
    assert {fact.object_name for fact in archive.facts("arl")} == {"Corvid Docks", "Brom Liman"}


@pytest.mark.parametrize(
    ("employer", "category", "is_hidden"),
    [
        (None, "analyst", True),
        ("Brom", "senior analyst", True),
        ("Corvid Docks", "analyst", False),
        ("Brom", "director", False),
    ],
)
def test_a_job_stays_hidden_if_it_is_worded_otherwise(employer, category, is_hidden, build, say):
    same = say("Una Vell", "Brom", category="analyst", document="same")
    archive = build(same, say("Una Vell", "Brom", category="analyst", document="wire"))
    actions.reject(archive, archive.facts("una-vell")[0].id)
    build(same, say("Una Vell", employer, category=category, document="wire"))
    assert (archive.facts("una-vell") == []) == is_hidden


def test_a_second_reading_is_hidden_too_unless_the_user_saw_and_left_it(build, say):
    def read(*jobs):
        return build(*(say("Una Vell", at, category=job, document="wire") for job, at in jobs))

    archive = read(("analyst", None), ("senior analyst", "Brom"))
    actions.reject(archive, archive.roles("analyst")[0].id)
    left = [(fact.category, fact.object_name) for fact in archive.facts("una-vell")]
    assert len(left) == 1
    read(("analyst", None), ("senior analyst", "Brom"), ("analyst", "Brom"))
    assert [(fact.category, fact.object_name) for fact in archive.facts("una-vell")] == left


def test_the_other_direction_between_like_names_is_another_claim(build, say):
    archive = build(say("Arl Mills", "Arl Mills Holdings", document="wire"))
    actions.reject(archive, archive.facts("arl-mills")[0].id)
    build(say("Arl Mills Holdings", "Arl Mills", document="wire"))
    assert len(archive.facts("arl-mills-holdings")) == 1
