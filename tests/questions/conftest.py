"""An index of given statements, so that these tests do not depend on what the extractor finds."""

import json
import re

import pytest

from extractor.records import (
    IS_A,
    OWNERSHIP,
    Document,
    Entity,
    Evidence,
    Extraction,
    Price,
    Stake,
    Statement,
)
from extractor.records.stake import CONTROL
from searchapp.index.archive import Archive
from searchapp.index.draft import Draft
from searchapp.index.folder import FORMAT, IndexFolder, documents_file
from searchapp.index.seal import write_seal
from searchapp.index.stored import as_row, fingerprint_of
from searchapp.index.writer import write_generation
from searchapp.questions import ask as ask_archive

DIRECTED = {
    OWNERSHIP: True,
    "partnership_with": False,
    "competitor_of": False,
    "supplier_of": True,
    "sued": True,
    "relative_of": True,
    "lender_to": True,
    "sponsors": True,
}
PLACES = {"Norland", "France"}
FORMER = {"Hale Group Plc": (("Northmoor Hotels Plc", "2012-05-01"),)}
ALIASES = {"Brill Foods Inc": ("Brill",), "Acme Corp": ("Acme",), "Acme Savings Bank": ("Acme",)}


def owns(owner, owned, percent=None, date="2020-03-05", **details):
    details.setdefault("stake", Stake.exactly(percent) if percent else CONTROL)
    return relation(owner, OWNERSHIP, owned, date, **details)


def relation(subject, type, object, date="2020-03-05", **details):
    return {"subject": subject, "type": type, "object": object, "date": date, **details}


def role(person, category, place, date="2020-03-05", related_to="of", **details):
    return relation(person, IS_A, place, date, category=category, related_to=related_to, **details)


# A person's name begins with "@". What follows a "#" tells namesakes apart.
WORLD = [
    role("Acme Corp", "toolmaker", None),
    role("@Jane Roe", "chief executive officer", "Acme Corp"),
    role("@Hugo Marr", "chief executive", "Acme Corp", "2012-01-10"),
    role("@Hugo Marr", "chief executive", "Acme Corp", "2018-06-01", status="former"),
    role("@Ida Voss", "president", "Acme Corp"),
    role("@Tom Quill", "vice president", "Acme Corp", sentence="Tom is vice president of sales."),
    role("@Lena Hart", "chairwoman", "Acme Corp"),
    role("@Lena Hart", "director", "Dunlin Bank Plc"),
    role("@Omar Teal", "co-founder", "Acme Corp"),
    role("@Pia Lund", "attorney", "Acme Corp", related_to="for"),
    role("@José Núñez", "senior oil analyst", "Dunlin Bank Plc", related_to="at"),
    role("@Sam Reed#1", "analyst", "Dunlin Bank Plc", related_to="for"),
    role("@Sam Reed#2", "surgeon", "Mercy Hospital", related_to="at"),
    role("@Ravi Stell", "boss", "Stellar Docks Ltd", "2019-01-01"),
    role("@Ravi Stell", "chairman", "Stellar Docks Ltd", "2019-06-01", status="former"),
    role("@Al Partners", "pilot", None),
    role("@Eva Stroud", "prime minister", "Norland"),
    role("@Max Orley", "ambassador", "Norland"),
    role("Dunlin Bank Plc", "bank", "Norland", related_to="in"),
    *(
        role(f"@Clerk Number{n}", "clerk", "Big Office Ltd", f"20{10 + n % 2}-01-01")
        for n in range(60)
    ),
    owns("@Ada Penn", "Apex Holdings Ltd", 60),
    owns("Apex Holdings Ltd", "Acme Corp", 80),
    owns("Dunlin Bank Plc", "Acme Corp", 9),
    owns("Acme Corp", "Brill Foods Inc", 75, "2015-02-01", status="planned", firmness="agreed"),
    owns("Acme Corp", "Brill Foods Inc", 75, "2015-09-01", deal="purchase"),
    owns("Brill Foods Inc", "Crumb Bakeries Ltd"),
    owns("Brill Foods Inc", "Tern Dairies Ltd", 20),
    owns("Acme Corp", "Wick Paints Ltd", None, "2011-04-01"),
    owns("Acme Corp", "Wick Paints Ltd", None, "2017-08-01", status="former", deal="sale"),
    owns("Gale Chemicals AB", "Wick Paints Ltd", None, "2017-08-01", deal="purchase"),
    owns("Rook Industries Inc", "Tern Dairies Ltd", status="cancelled"),
    owns("Gale Chemicals AB", "Tern Dairies Ltd", status="planned", firmness="offered"),
    owns("Little Trust", "Acme Savings Bank"),
    owns("Rumour Fund", "Gale Chemicals AB", confidence=0.3),
    owns("Vale Mining Co", "Undated Mines Ltd", date=None),
    owns("Ring One Ltd", "Ring Two Ltd"),
    owns("Ring Two Ltd", "Ring One Ltd"),
    owns("Old Top Inc", "Old Link Inc", None, "2001-01-01"),
    owns("Old Top Inc", "Old Link Inc", None, "2005-01-01", status="former", deal="sale"),
    owns("Old Link Inc", "Old Foot Inc", None, "2002-01-01"),
    role("@Una Moss", "chairman", "Old Top Inc", "2001-01-01"),
    role("@Vic Dane", "chairman", "Old Top Inc", "2004-01-01"),
    role("@Wes Lowe", "adviser", "@Vic Dane"),
    *(role(f"@Dane#{n}", "sailor", None) for n in range(5)),
    owns(
        "Hale Group Plc",
        "Isle Resorts Ltd",
        None,
        "2019-01-15",
        status="planned",
        price=Price(1.2e9, "USD"),
    ),
    owns(
        "Hale Group Plc",
        "Isle Resorts Ltd",
        None,
        "2019-02-15",
        status="planned",
        price=Price(42.5, "USD", True),
    ),
    owns(
        "Hale Group Plc",
        "Isle Resorts Ltd",
        None,
        "2020-02-01",
        deal="purchase",
        event_date="2019-06",
        price=Price(1.35e9, "USD"),
    ),
    owns(
        "Hale Group Plc",
        "Jetty Inns Ltd",
        None,
        "2016-05-01",
        deal="purchase",
        price=Price(80e6, "GBP"),
    ),
    owns("Hale Group Plc", "Kite Travel Ltd", 12),
    owns("Quay Fund LP", "Kite Travel Ltd", 30),
    owns("Quay Fund LP", "Hale Group Plc", 4),
    role(
        "@Nora Birch", "chief executive", "Hale Group Plc", None, status="former", sentence="Two."
    ),
    role("@Otto Finch", "chief executive", "Hale Group Plc", "2017-04-01", event_date="2017-03"),
    role("@Otto Finch", "chief executive", "Hale Group Plc", None, sentence="Two."),
    owns("Nord Pike Ferries AS", "Quarry Boats Ltd", 40),
    # A story on a purchase that names the seller only as the owner.
    owns("Lark Media Inc", "Mole Radio Ltd", None, "2018-03-01", sentence="Newt buys Lark's Mole."),
    owns(
        "Newt Audio Inc",
        "Mole Radio Ltd",
        None,
        "2018-03-01",
        status="planned",
        firmness="agreed",
        sentence="Newt buys Lark's Mole.",
    ),
    owns("Lark Media Inc", "Owl Press Ltd", status="cancelled", sentence="Lark withdrew its bid."),
    *(
        role(person, "treasurer", "Lark Media Inc", sentence="Bo Ames will succeed Cal Dunn.")
        for person in ("@Bo Ames", "@Cal Dunn")
    ),
    *(
        role(person, post, "Newt Audio Inc", sentence="Di Fell takes over from Ed Gorse.")
        for person, post in (("@Di Fell", "editor"), ("@Ed Gorse", "publisher"))
    ),
    owns("Yew Capital Ltd", "Vale Mining Services Ltd"),
    role("@Zed Larch", "partner", "Yew Capital Ltd", related_to="at"),
    role("@Luc Brisson", "French finance minister", None),
    role("@Anne Roux", "French prime minister", None, "2001-01-01"),
    role("@Anne Roux", "prime minister", "France", "2001-01-01"),
    role("@Yves Marec", "prime minister", "France"),
    role("@Ilse Brand", "chancellor", "Harbour Party"),
    role("@Yves Carrel", "envoy", "France"),
    role("@Kit Harrow", "economist", "Dunlin Bank Asia Ltd", related_to="at"),
    role("@Nell Wray", "broker", "Dunlin Bank Asia Ltd", related_to="at"),
    *(role("@Nell Wray", "broker", None, sentence=f"Story {n}.") for n in range(2)),
    role("@Nell Wray", "novelist", None),
    role("@Gil Ivory", "cashier", "Wren Oil Co of Norland", related_to="at"),
    relation("Vale Mining Co", "supplier_of", "Lark Media Inc"),
    relation("@Rex Penn", "relative_of", "@Ada Penn", category="son"),
    relation("@Ada Penn", "relative_of", "@Cy Holt", category="wife"),
    # Early Parent had sold Middle before Middle bought Late Child.
    owns("Early Parent Inc", "Middle Corp", None, "2001-01-01"),
    owns("Early Parent Inc", "Middle Corp", None, "2003-01-01", status="former", deal="sale"),
    owns("Middle Corp", "Late Child Inc", None, "2010-01-01", deal="purchase"),
    *(
        owns("Odd Names Inc", name)
        for name in (
            *(
                "AT&T Inc",
                "3M Co",
                "X Corp",
                "Who's Who Ltd",
                "McDougal's Corp",
                "Century 2000 Ltd",
            ),
            *("Acme Partners LP", "Bank of Brillia", "International Widget Machines Corp"),
            *("Marks and Sparrow Plc", "Société Lumière SA", "Kestrel Lines Inc", "WHO"),
            *("Norvane Systems Inc", "Norvale Systems Inc", "[bold]\x1b[31mRed Ltd"),
        )
    ),
    relation("Acme Corp", "partnership_with", "Gale Chemicals AB"),
    relation("Rook Industries Inc", "competitor_of", "Acme Corp"),
    relation("Vale Mining Co", "supplier_of", "Acme Corp"),
    relation("Acme Corp", "supplier_of", "Mercy Hospital"),
    relation("Rook Industries Inc", "sued", "Acme Corp"),
    relation("Acme Corp", "sued", "Vale Mining Co"),
    relation("Dunlin Bank Plc", "lender_to", "Acme Corp"),
    relation("Acme Corp", "lender_to", "Tern Dairies Ltd"),
    relation("Acme Corp", "sponsors", "Mercy Hospital"),
    relation("Vale Mining Co", "sponsors", "Acme Corp"),
]
OTHER_TEXTS = [
    "Fog closed the port. Zephyr Kites opened a shop there.",
    "Sam Reid won the race.",
    "Northmoor Hotels took a new name.",
    "The board adopted a poison pill.",
]


def _entity(label):
    name = label.removeprefix("@").partition("#")[0]
    kind = "person" if label[0] == "@" else "location" if name in PLACES else "organization"
    return Entity(
        re.sub(r"\W+", "-", label), name, kind, ALIASES.get(name, ()), 1, FORMER.get(name, ())
    )


@pytest.fixture(scope="session")
def world_index(tmp_path_factory):
    folder = IndexFolder(tmp_path_factory.mktemp("world"))
    generation = folder.derived_path / "00000001-00000000"
    generation.mkdir(parents=True)
    folder.documents_path.mkdir()
    folder.marker_path.write_text(json.dumps({"format": FORMAT}))
    draft = Draft(documents_file(generation), None)
    draft.query("INSERT INTO files (path, name) VALUES ('world', 'world')")

    def store(text, date):
        document = Document(f"d{len(statements)}", text, date=date)
        draft.add("world", document, fingerprint_of(as_row(document)))
        return fingerprint_of(as_row(document))

    entities, statements, stored = {}, [], {}
    for entry in WORLD:
        parties = {side: _entity(entry[side]) for side in ("subject", "object") if entry[side]}
        entities |= {entity.id: entity for entity in parties.values()}
        fields = {"sentence": " and ".join(entity.name for entity in parties.values())} | entry
        for side, entity in parties.items():
            fields |= {side: entity.id, f"{side}_text": entity.name}
        sentence = fields.pop("sentence")
        if (sentence, entry["date"]) not in stored:
            stored[sentence, entry["date"]] = store(sentence, entry["date"])
        document = stored[sentence, entry["date"]]
        statements.append(Statement(**fields, sentences=(Evidence(sentence),), document=document))
    for text in OTHER_TEXTS:
        store(text, None)
    draft.query("INSERT INTO files (path, name, is_notes) VALUES ('notes', 'notes', 1)")
    hunch = Document("hunch", "Ask whether Gale Chemicals is behind Kite Travel.")
    draft.add("notes", hunch, fingerprint_of(as_row(hunch)))
    documents = {key: info for key, _, info in draft.catalogue()}
    draft.finish()
    draft.close()
    write_generation(generation, Extraction(statements, entities, [], DIRECTED, []), documents)
    write_seal(generation)
    return folder.path


@pytest.fixture(scope="session")
def ask(world_index):
    archive = Archive(world_index)
    return lambda question, **options: ask_archive(archive, question, **options)


@pytest.fixture(scope="session")
def names(ask):
    return lambda question: [answer.name for answer in ask(question).answers]
