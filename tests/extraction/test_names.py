"""Where names begin and end, whose they are, and which are one across documents."""

import pytest

from extractor.document.prepare import SENTENCES_A_PIECE
from extractor.entities.keys import legal_form, name_key
from extractor.statements.employers import Employment, StatedEmployers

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
        (
            "Norland Telephone and Telegraph Co said sales rose.",
            {"Norland Telephone and Telegraph Co": COMPANY},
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
        ("Arvon Corp sold Class B shares in the third quarter.", {"Arvon Corp": COMPANY}),
        ("It sold OOO Tervolit (Tervolit), a holding company.", {"OOO Tervolit": COMPANY}),
        ("The Norwegian firm Arvon Corp fell on Monday.", {"Arvon Corp": COMPANY}),
        ("The barrister Dora Quist QC said that she would appeal.", {"Dora Quist": PERSON}),
        ("The board thanked Emil S. Quist M.D. for his work.", {"Emil S. Quist": PERSON}),
        ('On Monday Emil M. "Milo" Quist resigned.', {'Emil M. "Milo" Quist': PERSON}),
        (
            "The mill was founded in 1927 by William W. (Bill) Quorley.",
            {"William W. (Bill) Quorley": PERSON},
        ),
        ("Belcourt\nMills Inc said sales rose.", {"Belcourt Mills Inc": COMPANY}),
        (
            "Meanwhile Arvon Corp Chief Operating Officer Dora Quist left.",
            {"Arvon Corp": COMPANY, "Dora Quist": PERSON},
        ),
        ("Mr. Emil van der Rask Jr. spoke.", {"Emil van der Rask Jr.": PERSON}),
        ("Sales at ARV's mills fell, and ARV cut its payout.", {"ARV": COMPANY}),
        ("Arvon Holdings 2 Pty Ltd filed its accounts.", {"Arvon Holdings 2 Pty Ltd": COMPANY}),
        ("ARVON'S PROFIT FALLS", {"ARVON": COMPANY}),
        ("Prime Minister (Emil) Rask resigned.", {"Rask": PERSON}),
        ("Arvon Corp will buy the Target, which is in Leeds.", {"Arvon Corp": COMPANY}),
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


@pytest.mark.parametrize(
    ("full", "short"),
    [
        ("Tarvux Wines Ltd", "Tarvux"),
        ("U.S. Harbor Dues Commission", "HDC"),
        ("Norland Mercantile Exchange", "Exchange"),
        ("Quorley & Vane Corp", "Q and V"),
    ],
)
def test_a_name_just_given_is_taken_up_in_short(names, full, short):
    text = f"Talks with the {full} ended. A spokesman for the {short} declined to comment."
    assert names(text) == {full: COMPANY}


@pytest.mark.parametrize("mark", ["d/b/a", "dba", "t/a"])
def test_a_trading_name_of_plain_words_is_another_name(extraction, mark):
    found = extraction(f"Arvon Corp {mark} Quick Clean bought Cresset Plc.")
    (statement,) = found.statements
    owner = found.entities[statement.subject]
    assert (owner.name, "Quick Clean" in owner.aliases) == ("Arvon Corp", True)


@pytest.mark.parametrize(
    ("short", "owner"), [("Nippon", "Nippon Arvon Airways Ltd"), ("Qatar", "Qatar")]
)
def test_a_countrys_name_is_short_for_a_firm_only_where_it_reads_as_one(extraction, short, owner):
    found = extraction(f"{short} Arvon Airways Ltd said profits rose. {short} bought Cresset Inc.")
    assert [statement.subject_text for statement in found.statements] == [owner]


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


def test_a_known_office_is_not_given_to_a_country_that_only_shares_its_sentence():
    kinds = {"norland": "location", "sudland": "location", "arvon": "organization"}
    stated = [Employment(0, 1, "president", "stated")]
    known = StatedEmployers([(stated, ["quist", "norland"])] * 3, kinds.get)
    beside = [Employment(0, 1, job, "beside") for job in ("president", "envoy")]
    assert known.unlikely(beside, ["quist", "sudland"]) == beside[:1]
    assert known.unlikely(beside, ["quist", "norland"]) == []
    assert known.unlikely(beside, ["quist", "arvon"]) == []
    assert known.unlikely(stated, ["quist", "sudland"]) == []


@pytest.mark.parametrize("origin", ["West German", "Japanese"])
def test_a_nationality_or_half_of_one_is_no_employer(extraction, origin):
    text = f"{origin} Finance Minister Dora Quist expects a rebound, a Ministry spokesman said."
    assert [statement.object_text for statement in extraction(text).statements] == [None]


def test_a_parent_and_its_unit_that_differ_only_in_form_are_two(extraction):
    (statement,) = extraction("Pellgrove Plc owns 80% of Pellgrove Ltd.").statements
    assert (statement.subject_text, statement.object_text) == ("Pellgrove Plc", "Pellgrove Ltd")


def test_a_former_name_joins_the_stories_that_use_it(extraction):
    found = extraction(
        "Arvon Corp, formerly called Pell Trading Inc, bought Cresset Plc.",
        "Pell Trading Inc bought Dunmarsh Ltd.",
    )
    (owner,) = (found.entities[one] for one in set(subjects(found)))
    assert (owner.name, owner.former_names) == ("Arvon Corp", (("Pell Trading Inc", "2020-06-15"),))


@pytest.mark.parametrize(
    ("text", "is_renamed"),
    [
        ("Pell Trading Inc, which recently rebranded as Arvon Corp, grew.", True),
        ("Pell Trading Inc also changed its name in 2016 to Arvon Corp.", True),
        ("Pell Trading Inc said it will change its name to Arvon Corp.", True),
        ("Arvon Corp, a listed company, was formerly Pell Trading Inc.", True),
        ("The firm changed its name from Pell Trading Inc to Arvon Corp.", True),
        ("It was known as Pell Trading Inc and changed its name to Arvon Corp.", True),
        ("Arvon Corp said previously Pell Trading Inc must pay.", False),
        ("Pell Trading Inc, which bought Zorn AG, was renamed Arvon Corp.", True),
        ("Pell Trading Inc, which bought Zorn AG in 1999, was renamed Arvon Corp.", True),
    ],
)
def test_the_ways_to_tell_of_a_new_name(extraction, text, is_renamed):
    found = extraction(f"{text} Arvon Corp bought Cresset Plc.")
    former = {name for entity in found.entities.values() for name, _ in entity.former_names}
    assert former == ({"Pell Trading Inc"} if is_renamed else set())


@pytest.mark.parametrize(("employer", "people"), [("Arvon Corp", 1), ("Cresset Plc", 2)])
def test_a_nickname_joins_only_with_the_same_employer(extraction, employer, people):
    found = extraction(
        "Robert Quist, chairman of Arvon Corp, spoke.", f"Bob Quist, chairman of {employer}, left."
    )
    assert len(set(subjects(found))) == people


def test_a_surname_means_the_same_at_the_end_of_a_long_text(extraction):
    filler = "The weather stayed dry. " * (SENTENCES_A_PIECE + 10)
    text = f"Dora Quist is chairman of Arvon Corp. {filler}Quist is a director of Cresset Plc."
    assert [s.subject_text for s in extraction(text).statements] == ["Dora Quist"] * 2


@pytest.mark.parametrize(
    ("name", "key", "form"),
    [
        ("Arvon Mills GmbH & Co. KG", "arvon mills", "gmbhandcokg"),
        ('OOO "Arvon"', "arvon", "llc"),
        ("Joint Stock Company Arvon", "arvon", "jsc"),
        ("Arvon Sp. z o.o.", "arvon", "spzoo"),
        ("Arvon, S.A.B. de C.V.", "arvon", "de cv"),
        ("SA Arvon Breweries", "sa arvon breweries", ""),
        ("Arvon Fund II", "arvon fund ii", ""),
    ],
)
def test_a_legal_form_is_no_part_of_a_names_key(name, key, form):
    assert (name_key(name), legal_form(name)) == (key, form)


def test_a_buyer_does_not_take_the_new_name_of_what_it_bought(names):
    text = "The paint unit was sold to Arvon Corp and renamed Cresset Coatings Ltd."
    assert names(text) == {"Arvon Corp": COMPANY, "Cresset Coatings Ltd": COMPANY}
