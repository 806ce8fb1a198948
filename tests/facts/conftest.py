"""Real indexes of statements that the tests write themselves, so that no parser is involved."""

import pytest

from extractor.entities.keys import name_words
from extractor.records import (
    IS_A,
    OWNERSHIP,
    Entity,
    Evidence,
    Extraction,
    Pattern,
    Stake,
    Statement,
)
from extractor.records.stake import CONTROL, UNSIZED
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.news import write_news
from searchapp.index.schema import DocumentInfo
from searchapp.index.switch import next_generation
from searchapp.index.writer import write_generation

DIRECTED = {OWNERSHIP: True, "sued": True, "relative_of": True, "competitor_of": False}


def _slug(name):
    return "-".join(name_words(name))


@pytest.fixture(scope="session")
def say():
    """A statement about two names, whose entities' ids are their slugs unless others are given."""

    def statement(owner, owned, status="current", date="2020-01-01", **fields):
        is_role = "category" in fields
        percent, control = fields.pop("percent", None), fields.pop("control", True)
        stake = Stake.exactly(percent) if percent else CONTROL if control else UNSIZED
        sentence = fields.pop("sentence", f"{owner} and {owned}: {status} on {date}.")
        defaults = {
            "type": IS_A if is_role else OWNERSHIP,
            "subject": _slug(owner),
            "object": owned and _slug(owned),
            "subject_text": owner,
            "object_text": owned,
            "stake": None if is_role or "type" in fields else stake,
            "document": f"{_slug(owner)}-{status}-{date}",
            "sentences": (Evidence(sentence),),
            "confidence": 0.8,
        }
        return Statement(status=status, date=date, **defaults | fields)

    return statement


@pytest.fixture(scope="session")
def entities_of():
    def entities(statements):
        names, kinds, documents = {}, {}, {}
        for each in statements:
            for party, text in ((each.subject, each.subject_text), (each.object, each.object_text)):
                if party:
                    names.setdefault(party, {})[text] = None
                    documents.setdefault(party, set()).add(each.document)
            if each.type == IS_A and not each.subject_text.endswith(" Works"):
                kinds[each.subject] = "person"
        return {
            party: Entity(
                party, name, kinds.get(party, "organization"), (*aliases,), len(documents[party])
            )
            for party, (name, *aliases) in names.items()
        }

    return entities


@pytest.fixture
def index(tmp_path):
    return tmp_path / "index"


@pytest.fixture
def build(index, entities_of):
    """Make these statements the index's next generation."""

    def run(*statements):
        documents = {
            each.document: DocumentInfo(each.document, date=each.date) for each in statements
        }
        used = sorted({(each.type, each.pattern) for each in statements})
        patterns = [Pattern(type=type, pattern=text, origin="learned") for type, text in used]
        extraction = Extraction(list(statements), entities_of(statements), patterns, DIRECTED, [])
        with next_generation(IndexFolder(index)) as (_, generation):
            write_generation(generation, extraction, documents)
            write_news(IndexFolder(index).generation(), generation)
        return Archive(index)

    return run
