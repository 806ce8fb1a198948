"""What the models are taught from labels. Nothing is trained here."""

from random import Random

import msgspec
import pytest

from extractor.document.names.tagger import Tagger
from extractor.document.pairs.outputs import OUTPUT
from extractor.document.prepare import prepared_pieces
from extractor.errors import AskwhoError
from extractor.training.invented import invented_documents
from extractor.training.labels import Labelled, Text, read_labelled
from extractor.training.lessons import Lesson, pupil_tasks, teacher_tasks
from extractor.training.pair_targets import examples_of
from extractor.training.snippets import snippets

TEXT = "Arvon Corp bought 60% of Cresset Plc in 2019. Dora Quist is chairman of Zorn AG."
LABELS = {
    "id": "1",
    "names": [],
    "roles": [{"person": ["Dora Quist"], "category": "chairman", "object": ["Zorn AG"]}],
    "relations": [
        {
            "type": "ownership_of",
            "source": ["Arvon Corp"],
            "target": ["Cresset Plc"],
            "extent": "majority",
            "percent": 60,
            "start": "2019",
            "evidence": [[0, 45]],
        }
    ],
}


def test_labels_become_targets_for_names_and_details():
    labelled = msgspec.convert({"document": {"id": "1", "text": TEXT}, "labels": LABELS}, Labelled)
    (example,) = examples_of(labelled, next(prepared_pieces("", TEXT, Tagger())))
    taught = {
        (
            one.sentence.tokens[(one.detail.token if one.detail else one.name.first)].text,
            other.name.text,
            output,
        )
        for (one, other, _), group in zip(example.pairs, example.groups, strict=True)
        for output, column in OUTPUT.items()
        if example.targets[group, column]
    }
    assert taught == {
        *(
            ("Arvon", "Cresset Plc", output)
            for output in ("ownership_of", "owns current", "control held")
        ),
        *(("60", "Arvon Corp", output) for output in ("subject", "current")),
        *(("2019", "Arvon Corp", output) for output in ("subject", "starts")),
        *(("chairman", "Dora Quist", output) for output in ("subject", "current")),
        ("60", "Cresset Plc", "object"),
        ("2019", "Cresset Plc", "object"),
        ("chairman", "Zorn AG", "object"),
    }


def test_a_snippet_is_a_sentence_or_a_clause_with_its_names_in_full():
    text = "Arvon Mills Corp grew. Analysts cheered after Arvon bought Cresset Plc, a rival."
    [piece] = prepared_pieces("", text, Tagger())
    assert list(snippets(piece, Random(0))) == [
        "Analysts cheered after Arvon Mills Corp bought Cresset Plc, a rival.",
        "Arvon Mills Corp bought Cresset Plc.",
    ]


def test_every_invented_fact_is_about_names_of_its_text():
    for labelled in invented_documents(Random(0), times=3):
        parties = [end for r in labelled.labels.relations for end in (r.source, r.target)]
        parties += [
            end for role in labelled.labels.roles for end in (role.person, role.object) if end
        ]
        assert "{" not in labelled.document.text
        assert all(spellings[0].rstrip(".") in labelled.document.text for spellings in parties)


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"id": "2"}', "No text has the labelled id"), ('{"id": 1}', "Cannot read")],
)
def test_bad_labels_get_their_cause(tmp_path, line, cause):
    (tmp_path / "labels.jsonl").write_text(line)
    with pytest.raises(AskwhoError, match=cause):
        read_labelled([Text("1", TEXT)], [tmp_path])


def test_a_teacher_learns_from_labels_alone_and_a_shipped_model_from_every_key():
    lessons = [
        Lesson("short 1", "full 1", "label", taught=["teacher's 1"]),
        Lesson("short 2", "full 2", None, taught=["teacher's 2"]),
        Lesson("short 3", "full 3", None),
    ]
    random = Random(0)
    assert list(teacher_tasks(lessons, random)) == [("full 1", "label")]
    assert {task for _ in range(20) for task in pupil_tasks(lessons, random)} == {
        ("short 1", "label"),
        ("short 1", "teacher's 1"),
        ("short 2", "teacher's 2"),
    }
