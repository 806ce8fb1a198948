"""Where names begin and end, whose they are, and which are one across documents."""

import pytest

COMPANY, PERSON = "organization", "person"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She is an analyst at Garland, Tripp & Voss Inc.", {"Garland, Tripp & Voss Inc": COMPANY}),
        (
            "Marlow Savings and Loan Association said it lost 4 mln dlrs.",
            {"Marlow Savings and Loan Association": COMPANY},
        ),
        (
            "Arvon Corp and Cresset Plc declined to comment.",
            {"Arvon Corp": COMPANY, "Cresset Plc": COMPANY},
        ),
        ("Talks with the Bank of Norland ended.", {"Bank of Norland": COMPANY}),
        ("Tolliver's Corp said sales rose.", {"Tolliver's Corp": COMPANY}),
        (
            "Shares of Arvon Corp's Belcourt Mills Inc fell.",
            {"Arvon Corp": COMPANY, "Belcourt Mills Inc": COMPANY},
        ),
        (
            "Arvon Corp <ARV.N> and <Pell Lane Dairies> met.",
            {"Arvon Corp": COMPANY, "Pell Lane Dairies": COMPANY},
        ),
        ("Arvon Corp (NYSE: ARVN) sold Class B shares in Q3.", {"Arvon Corp": COMPANY}),
        ("The Norwegian firm Arvon Corp fell on Monday.", {"Arvon Corp": COMPANY}),
        ("Belcourt\nMills Inc said sales rose.", {"Belcourt Mills Inc": COMPANY}),
        (
            "Meanwhile Arvon Corp Chief Operating Officer Dora Quist left.",
            {"Arvon Corp": COMPANY, "Dora Quist": PERSON},
        ),
        ("Mr. Emil van der Rask Jr. spoke.", {"Emil van der Rask Jr.": PERSON}),
        ("See https://example.org/Final%20Report for Arvon Corp.", {"Arvon Corp": COMPANY}),
    ],
)
def test_a_name_has_the_right_span_and_kind(names, text, expected):
    assert names(text) == expected


def test_short_forms_acronyms_and_surnames_mean_the_full_name(extraction):
    found = extraction(
        "Norland Pipe Works Inc named Dora Quist chairman. NPW has bought Cresset Plc. "
        "Quist owns 4% of Norland Pipe."
    )
    owners = {(s.subject_text, s.object_text) for s in found.statements if s.category is None}
    assert owners == {
        ("Norland Pipe Works Inc", "Cresset Plc"),
        ("Dora Quist", "Norland Pipe Works Inc"),
    }


def subjects(found):
    return [statement.subject for statement in found.statements]


def test_a_company_is_one_entity_under_its_names(extraction):
    found = extraction(
        "Norland Pipe Works Corp bought Cresset Plc. NPW is pleased.",
        "Norland Pipe Works Inc. bought Dunmarsh Ltd.",
        "Norland Pipe Works bought Belcourt Mills Inc.",
        "NPW bought Arvon Corp.",
    )
    assert len(found.statements) == 4
    (owner,) = set(subjects(found))
    assert "NPW" in found.entities[owner].aliases


def test_an_entity_keeps_its_id_when_documents_are_added(extraction):
    first = "Arvon Corp bought Cresset Plc."
    assert subjects(extraction(first))[0] in subjects(extraction("Zorn AG sued Yule Ltd.", first))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Arvon Co bought Cresset Plc.", "Arvon Microsystems Inc bought Dunmarsh Ltd."),
        ("Arvon SA bought Cresset Plc.", "Arvon Corp bought Dunmarsh Ltd."),
        ("Arvon Group Inc bought Cresset Plc.", "Arvon Canada Ltd bought Dunmarsh Ltd."),
        ("Mr. Quist, chairman of Arvon Corp, spoke.", "Mr. Quist, chairman of Arvon Corp, left."),
        (
            "Dora Quist, chairman of Arvon Corp, spoke.",
            "Dora Quist, a nurse at Pell Hospital, left.",
        ),
    ],
)
def test_like_names_stay_apart(extraction, one, other):
    assert len(set(subjects(extraction(one, other)))) == 2


def test_a_person_with_related_jobs_is_one_entity(extraction):
    found = extraction(
        "Dora Quist, treasurer of Arvon Corp, spoke.",
        "Arvon Corp chairman Dora M. Quist resigned.",
    )
    assert len(found.statements) == 2
    assert len(set(subjects(found))) == 1


def test_an_implied_employer_gives_way_to_the_stated_one(extraction):
    found = extraction(
        "Arvon Corp chief executive Dora Quist spoke.",
        "Dora Quist, chief executive of Arvon Corp, left early.",
        "Cresset Plc said sales rose, and Arvon Corp fell. Chief executive Dora Quist was calm.",
    )
    assert [s.object_text for s in found.statements] == ["Arvon Corp", "Arvon Corp", None]
