"""The real model and extractor, on texts about invented companies."""

import msgspec
import pytest

from extractor.analysis import Analyzer
from extractor.candidates import Analysis
from extractor.corpus import extract
from extractor.language.download import ensure_model
from extractor.records import AnalyzedDocument


@pytest.fixture(scope="session")
def model():
    return ensure_model(None, print)


@pytest.fixture(scope="session")
def analyzer(model):
    return Analyzer(model)


@pytest.fixture(scope="session")
def extraction(analyzer, model):
    """All that some texts say. Each is a document, whose id is its position."""

    def run(*texts, title="", date="2020-06-15", **options):
        analyses = analyzer.analyze([(title, text) for text in texts])
        documents = [
            AnalyzedDocument(str(number), str(number), date, analysis)
            for number, analysis in enumerate(analyses)
        ]
        return extract(documents, model=model, **options)

    return run


@pytest.fixture(scope="session")
def names(analyzer):
    """Each of a text's people and organisations by its fullest name, with its kind."""

    def run(text):
        analysis = msgspec.msgpack.decode(analyzer.analyze([("", text)])[0], type=Analysis)
        return {named.name: named.kind for named in analysis.names if named.kind != "location"}

    return run
