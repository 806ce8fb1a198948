"""A rejection holds where a later release cuts a name otherwise."""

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
