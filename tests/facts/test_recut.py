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
