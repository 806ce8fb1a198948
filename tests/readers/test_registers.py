"""Registers, which are recognised by their content."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.readers.stakes import read_stake
from extractor.records import Stake


def lines(*records):
    return "\n".join(map(json.dumps, records))


def psc(name, *natures, **more):
    data = {"name": name, "kind": "individual-person", "natures_of_control": natures, **more}
    return {"company_number": "1234567", "data": data}


@pytest.mark.parametrize("name", ["a.txt", "a.json", "a.dat", "snapshot"])
def test_people_with_significant_control(read, name):
    found = read(
        name,
        lines(
            psc(
                "Mrs Jane Roe",
                "voting-rights-75-to-100-percent",
                "ownership-of-shares-25-to-50-percent",
            ),
            psc(
                "Al Tarn",
                "significant-influence-or-control",
                notified_on="2016-04-06",
                ceased_on="2019-03-04",
            ),
            {"company_number": "1", "data": {"kind": "super-secure-person"}},
        ),
    )
    assert found.said == [
        "Jane Roe > GB-COH:01234567 25-50",
        "Al Tarn > GB-COH:01234567 person with significant control former",
    ]
    assert found.entries[0].stake == Stake(25, 50, includes_low=False)
    assert (found.entries[1].start, found.entries[1].end) == ("2016-04-06", "2019-03-04")
    assert not found.documents[0].prose.strip()


@pytest.mark.parametrize(
    ("encoding", "mark"), [("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t"), ("cp1252", ",")]
)
def test_officers_as_a_spreadsheet_saves_them(read, encoding, mark):
    rows = [
        "Company Name|Officer Name|Role|Appointed On|Resigned On",
        'QUELL LTD|"MÜLLER, Zoë"|director|04/03/2015|25/12/2019',
    ]
    found = read("a.csv", "\r\n".join(rows).replace("|", mark).encode(encoding))
    assert found.said == ["Zoë Müller > QUELL LTD director former"]
    assert (found.entries[0].start, found.entries[0].end) == ("2015-03-04", "2019-12-25")


def test_an_answer_of_the_api_names_its_company_once(read):
    officer = {"name": "ROE, Jane", "officer_role": "secretary", "appointed_on": "2015-03-04"}
    answer = {"links": {"self": "/company/SC123456/officers"}, "items": [officer]}
    assert read("a.json", json.dumps(answer, indent=2)).said == [
        "Jane Roe > GB-COH:SC123456 secretary"
    ]


def test_gleif_takes_only_consolidation_for_ownership(read):
    header = (
        "Relationship.StartNode.NodeID,Relationship.EndNode.NodeID,Relationship.RelationshipType"
    )
    rows = [
        "A1,B2,IS_DIRECTLY_CONSOLIDATED_BY",
        "A1,C3,IS_ULTIMATELY_CONSOLIDATED_BY",
        "A1,D4,IS_FUND-MANAGED_BY",
    ]
    assert read("a.csv", "\n".join([header, *rows])).said == [
        "LEI:B2 > LEI:A1 50-100",
        "LEI:C3 > LEI:A1 50-100 indirect",
    ]


def test_offshore_leaks_takes_no_intermediary_for_an_owner(read):
    rows = [
        "1,9,shareholder of,04-MAR-2006,",
        "2,9,director of,,05-MAY-2010",
        "3,9,intermediary of,,",
        "4,1,same name as,,",
    ]
    found = read("a.csv", "\n".join(["node_id_start,node_id_end,link,start_date,end_date", *rows]))
    assert found.said == ["ICIJ:1 > ICIJ:9 0-100", "ICIJ:2 > ICIJ:9 director former"]
    assert found.entries[0].start == "2006-03-04"


def test_follow_the_money(read):
    def entity(id, schema, **properties):
        return {"id": id, "schema": schema, "properties": {k: [v] for k, v in properties.items()}}

    found = read(
        "a.ijson",
        lines(
            entity("o", "Ownership", owner="p", asset="c", percentage="25%", endDate="2019"),
            entity("p", "Person", name="Jane Roe"),
            entity("s", "Person", name="Al Roe"),
            entity(
                "c", "Company", name="Quell Ltd", jurisdiction="gb", registrationNumber="1234567"
            ),
            entity("f", "Family", person="p", relative="s", relationship="son"),
            entity("d", "Directorship", director="s", organization="c"),
            entity("t", "PlainText", bodyText="Quell owns Brill."),
        ),
    )
    assert found.said == [
        "Jane Roe > Quell Ltd 25 former",
        "Al Roe > Jane Roe son",
        "Al Roe > Quell Ltd director",
    ]
    assert "GB-COH:01234567" in found.entries[0].object.numbers
    assert found.texts[0] == "Quell owns Brill."


def test_beneficial_ownership_statements(read):
    def record(id, status="new", **details):
        fields = {
            "recordId": id,
            "recordType": "x",
            "recordStatus": status,
            "statementDate": "2020-01-02",
        }
        return {**fields, "recordDetails": details}

    band = {"type": "shareholding", "share": {"exclusiveMinimum": 25, "maximum": 50}}
    interests = [{"type": "votingRights", "share": {"exact": 9}}, band, {"type": "boardChair"}]
    statements = [
        record("c", name="Quell Ltd"),
        record("p", names=[{"fullName": "Jane Roe"}]),
        record("r", subject="c", interestedParty="p", interests=interests),
        record("r", "closed", subject="c", interestedParty="p", interests=[band]),
        record("u", subject="c", interestedParty={"reason": "unknown"}),
    ]
    found = read("a.json", json.dumps(statements, indent=1))
    assert found.said == [
        "Jane Roe > Quell Ltd 25-50",
        "Jane Roe > Quell Ltd chair",
        "Jane Roe > Quell Ltd 25-50 former",
    ]
    assert (found.entries[0].stake.includes_low, found.entries[2].end) == (False, "2020-01-02")


def test_a_bad_line_costs_a_register_no_other(read):
    record = json.dumps(psc("Jane Roe", "ownership-of-shares-75-to-100-percent"))
    found = read("a.txt", "\n".join([record] * 200 + ['{"cut'] + [record] * 100))
    assert [len(story.entries) for story in found.documents] == [250, 50]
    assert [problem.where for problem in found.problems] == ["a.txt, line 201"]


@settings(derandomize=True, max_examples=100)
@given(
    st.integers(1, 9999),
    st.sampled_from(["{}", "{}%", "{} per cent", "c. {} %"]),
    st.sampled_from(".,"),
)
def test_a_percentage_is_read_as_written_and_a_bound_is_never_exact(hundredths, form, point):
    figure = f"{hundredths / 100:g}".replace(".", point)
    assert read_stake(form.format(figure)) == Stake.exactly(hundredths / 100)
    assert read_stake(f"more than {figure}%") == Stake(hundredths / 100, 100, includes_low=False)
    assert read_stake(f"{figure} shares") is None


def test_links_within_an_entity_are_read_once(read):
    def company(id, name, **links):
        return {"id": id, "schema": "Company", "properties": {"name": [name], **links}}

    def link(owner, asset):
        ends = {"owner": [owner], "asset": [asset], "percentage": ["60"]}
        return {"id": "link", "schema": "Ownership", "properties": ends}

    entities = [
        company("a", "Quell Inc", ownershipOwner=[link("a", company("b", "Osk AB"))]),
        company("b", "Osk AB", ownershipAsset=[link(company("a", "Quell Inc"), "b")]),
    ]
    assert read("a.json", json.dumps(entities)).said == ["Quell Inc > Osk AB 60"]


def test_gleifs_answers_in_json(read):
    ends = {"startNode": {"id": "LEI2"}, "endNode": {"id": "LEI1"}}
    link = {"relationship": {**ends, "type": "IS_DIRECTLY_CONSOLIDATED_BY"}, "registration": {}}
    named = {"lei": "LEI2", "entity": {"legalName": {"name": "Osk AB"}}}
    links, names = (
        read("a.json", json.dumps({"data": [{"attributes": x}]})) for x in (link, named)
    )
    assert links.said == ["LEI:LEI1 > LEI:LEI2 50-100"]
    assert [(each.name, each.numbers) for each in names.documents[0].parties] == [
        ("Osk AB", ("LEI:LEI2",))
    ]


@pytest.mark.parametrize("written", ["1234567", "1234567.0", "1.234567E+06"])
def test_a_number_that_a_sheet_saved_as_a_fraction(read, written):
    sheet = f"company_number,name,natures_of_control\n{written},Zoe\u0308 Roe,shares-75-to-100"
    assert read("a.csv", sheet).said == ["Zo\u00eb Roe > GB-COH:01234567 75-100"]


def test_parties_that_move_to_disk_are_still_found_by_their_links(read, monkeypatch):
    def entity(id, schema, **properties):
        return json.dumps({"id": id, "schema": schema, "properties": properties})

    links = [entity(f"o{n}", "Ownership", owner=[f"c{n}"], asset=[f"c{n + 1}"]) for n in range(9)]
    firms = [entity(f"c{n}", "Company", name=[f"Brill {n} Ltd"]) for n in range(11)]
    monkeypatch.setattr("extractor.scratch.MOST_HELD", 3)
    found = read("entities.json", "\n".join(links + firms))
    assert found.said == [f"Brill {n} Ltd > Brill {n + 1} Ltd 0-100" for n in range(9)]
    assert [party.name for party in found.documents[0].parties] == ["Brill 10 Ltd"]
