"""Our writer's index must read as the one that Whoosh's own writer makes."""

import random

import pytest
from whoosh import columns, fields, query
from whoosh.index import create_in, open_dir

from searchapp.index import segments
from searchapp.index.base import Segments

SCHEMA = fields.Schema(
    id=fields.STORED,
    kind=fields.ID(stored=True),
    word=fields.ID,
    unused=fields.ID,
    share=fields.NUMERIC(float, shift_step=0),
    day=fields.NUMERIC(int, shift_step=0),
    record=fields.COLUMN(columns.VarBytesColumn(write_offsets_cutoff=0)),
    label=fields.COLUMN(columns.StructColumn("!QB", (0, 0))),
)
WORDS = ["a", "a b", "ab", "AT&T", "łódź", "zürich", "\uffff", "😀", "中"]
QUERIES = [
    query.Term("kind", "common"),
    query.Term("unused", "a"),
    query.And([query.Term("kind", "common"), query.Term("word", "łódź")]),
    query.Or([query.Term("kind", "rare"), query.Term("word", "😀")]),
    query.Prefix("word", "a"),
    query.NumericRange("share", 0.5, 50),
    query.NumericRange("day", -3, None),
]


def made_documents(count):
    chance = random.Random(count)
    return [
        {
            "id": str(number),
            "kind": chance.choices(["common", "rare", None], [20, 1, 1])[0],
            "word": [*chance.choices(WORDS, k=chance.randrange(4)), f"only {number}"],
            "share": chance.choice([None, 0.0, 0.5, 50, 99.9, 1e12]),
            "day": chance.sample(range(-5, 5), chance.randrange(3)),
            "record": chance.randbytes(chance.randrange(400)),
            "label": (number, number % 7),
        }
        for number in range(count)
    ]


def contents(folder):
    with open_dir(str(folder), indexname="made").searcher() as searcher:
        reader = searcher.reader()
        numbers = range(reader.doc_count_all())
        return {
            "stored": [reader.stored_fields(number) for number in numbers],
            "terms": [
                (term, list(reader.postings(*term).all_ids()), reader.doc_frequency(*term))
                for term in reader.all_terms()
            ],
            "columns": [
                [column[number] for number in numbers]
                for name in (("record", "label") if numbers else ())
                for column in [reader.column_reader(name, translate=False)]
            ],
            "found": [list(searcher.docs_for_query(each)) for each in QUERIES if numbers],
            "scored": [
                [hit.docnum for hit in searcher.search(each, limit=5)] for each in QUERIES[:3]
            ],
        }


@pytest.mark.parametrize("count", [0, 1, 128, 129, 700])
@pytest.mark.parametrize("in_a_segment", [1000, 128])
def test_the_index_reads_as_whooshs_own(tmp_path, monkeypatch, count, in_a_segment):
    monkeypatch.setattr(segments, "SEGMENT_DOCUMENTS", in_a_segment)
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    ours.mkdir()
    theirs.mkdir()
    segments.write_index(ours, "made", SCHEMA, made_documents(count), Segments())
    with create_in(str(theirs), SCHEMA, indexname="made").writer() as writer:
        for values in made_documents(count):
            writer.add_document(**values)

    assert contents(ours) == contents(theirs)
    assert len(contents(ours)["stored"]) == count
