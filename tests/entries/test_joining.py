"""Which parties of tables and registers are one entity, with each other and with those of prose."""

import pytest

from extractor.entries import Listed, with_entries
from extractor.facts.assemble import assemble
from extractor.records import OWNERSHIP, Document, Entity, Evidence, Extraction, Stake, Statement
from extractor.records.document import Entry, Party
from extractor.scratch import Scratch


@pytest.fixture(autouse=True, params=[2, 1000], ids=["on disk", "in memory"])
def most_held(request, monkeypatch):
    monkeypatch.setattr("extractor.scratch.MOST_HELD", request.param)


def firm(name, *numbers):
    return Party(name, "organization", numbers)


def person(name, *numbers):
    return Party(name, "person", numbers)


def joined(*files, prose=(), owns=()):
    """A file lists (owner, owned) and parties. `prose` has entities whose ids are names."""
    documents = [
        Listed(
            *[f"file{number}"] * 3,
            Document(
                "",
                "A1 | holds | B2",
                entries=tuple(
                    Entry(type=OWNERSHIP, subject=row[0], object=row[1], span=(0, 15))
                    for row in rows
                    if isinstance(row, tuple)
                ),
                parties=tuple(row for row in rows if isinstance(row, Party)),
            ),
        )
        for number, rows in enumerate(files)
    ]
    said = [
        Statement(
            type=OWNERSHIP,
            subject=a,
            object=b,
            subject_text=a,
            document="d",
            sentences=(Evidence(""),),
        )
        for a, b in owns
    ]
    entities = {
        name: Entity(name, name, "person" if "Roe" in name else "organization") for name in prose
    }
    found = with_entries(Extraction(said, entities, [], {}, []), lambda: documents, Scratch())
    return list(found.statements)[len(said) :], found.entities


def test_a_number_joins_records_across_files_and_gives_them_names():
    link = (Party("", None, ("A1",)), Party("", "organization", ("B2",)))
    [statement], entities = joined(
        [link], [person("Jane Roe", "A1"), firm("Osk AB", "B2"), firm("Unlinked Ltd", "C3")]
    )
    assert sorted((e.name, e.kind) for e in entities.values()) == [
        ("Jane Roe", "person"),
        ("Osk AB", "organization"),
    ]
    assert statement.sentence == "Jane Roe (A1) | holds | Osk AB (B2)"
    assert statement.registered


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        (firm("QUELL LIMITED"), firm("Quell Ltd."), True),
        (firm("Quell Ltd", "GB-COH:1"), firm("Brill Ltd", "GB-COH:1"), True),
        (firm("Quell Ltd", "GB-COH:1"), firm("Quell Ltd", "LEI:7"), True),
        (firm("Quell Ltd", "GB-COH:1"), firm("Quell Ltd", "GB-COH:2"), False),
        (firm("Quell Ltd", "GB-COH:1"), firm("Quell Ltd", "ICIJ:2"), False),
        (firm("Quell plc"), firm("Quell Ltd"), False),
        (person("Jane Roe"), person("Jane Roe"), False),
        (person("Jane Roe", "born:1970-01"), person("Jane Ann Roe", "born:1970-01"), True),
        (Party("The Bearer", None, ("ICIJ:1",)), Party("The Bearer", None, ("ICIJ:2",)), False),
    ],
)
def test_owners_of_two_unrelated_firms_in_two_files(one, other, is_one):
    (first, second), _ = joined([(one, firm("Osk AB"))], [(other, firm("Tarn Inc"))])
    assert (first.subject == second.subject) == is_one


@pytest.mark.parametrize(
    ("listed", "in_prose", "match"),
    [
        ("QUELL PORTS LIMITED", ["Quell Ports"], "Quell Ports"),
        ("Quell Ports Group plc", ["Quell Ports"], "Quell Ports"),
        ("Quell Corp", ["Quell Inc", "Quell NV"], "Quell Inc"),
        ("Quell Ltd", ["Quell Plc"], None),
        ("Quell Holdings Ltd", ["Quell Ltd"], None),
        ("Quell", ["Quell Inc", "Quell NV"], None),
    ],
)
def test_a_company_and_the_prose(listed, in_prose, match):
    [statement], _ = joined([(firm(listed), firm("Osk AB"))], prose=in_prose)
    assert (statement.subject if statement.subject in in_prose else None) == match


def test_a_parent_and_its_like_named_subsidiary_stay_two():
    [statement], _ = joined([(firm("Quell plc"), firm("Quell Ltd"))], prose=["Quell"])
    assert statement.subject != statement.object


@pytest.mark.parametrize(("owned", "is_one"), [("Osk AB", True), ("Tarn Inc", False)])
def test_a_person_joins_the_prose_only_through_a_company(owned, is_one):
    prose = ["Jane Roe", "Osk AB"]
    [statement], _ = joined([(person("Jane Ann Roe"), firm(owned))], prose=prose, owns=[prose])
    assert (statement.subject == "Jane Roe") == is_one


def current_stake(*entries):
    pair = {"type": OWNERSHIP, "subject": firm("Quell Inc"), "object": firm("Osk AB")}
    document = Document("", "", entries=tuple(Entry(**pair, **entry) for entry in entries))
    found = with_entries(
        Extraction([], {}, [], {}, []), lambda: [Listed("k", "s", "f", document)], Scratch()
    )
    [(fact, _)] = assemble(found.statements, found.entities, found.directed)
    return fact.stake if fact.status == "current" else None


def test_a_band_that_ends_as_the_next_begins_does_not_end_the_holding():
    day = "2019-03-04"
    old = {"stake": Stake(25, 50), "status": "former", "start": "2016-04-06", "end": day}
    new = {"stake": Stake(75, 100), "start": day}
    assert current_stake(old | {"date": day}, new | {"date": day}) == Stake(75, 100)


def test_a_holding_that_shrank_and_was_closed_is_over():
    assert not current_stake(
        {"stake": Stake.exactly(60), "date": "2018-01-01"},
        {"stake": Stake.exactly(30), "date": "2019-01-01"},
        {"stake": Stake.exactly(30), "date": "2020-01-01", "status": "former", "end": "2020-01-01"},
    )


def test_one_holding_that_a_record_gives_twice_is_one_statement():
    pair = {"type": OWNERSHIP, "subject": firm("Quell Inc"), "object": firm("Osk AB")}
    half = Stake.exactly(49)
    entries = (
        Entry(**pair),
        Entry(**pair, stake=half),
        Entry(**pair, stake=half, is_indirect=True),
    )
    listed = [Listed("k", "s", "f", Document("", "", entries=entries))]
    found = with_entries(Extraction([], {}, [], {}, []), lambda: listed, Scratch())
    assert [(s.percent, s.is_indirect) for s in found.statements] == [(49, False)]
