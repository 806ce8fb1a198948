"""A spaCy pipeline that would give few facts is refused, and the index stays as it was."""

import pytest
import spacy


@pytest.mark.parametrize(("language", "fault"), [("de", "language 'de'"), ("en", "has no parser")])
def test_an_unfit_pipeline_is_refused(
    refusal, export, index, sample_export, tmp_path, language, fault
):
    spacy.blank(language).to_disk(tmp_path / "model")
    assert fault in refusal(
        "index", "--model", tmp_path / "model", "--index", index, "--workers", 1
    )
    assert export(index) == sample_export
