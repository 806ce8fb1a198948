"""The real model and extractor, on texts about invented companies."""

import msgspec
import pytest

from extractor.corpus import extract
from extractor.document.analysis import Analyzer
from extractor.document.candidates import Analysis
from extractor.document.syntax.download import ensure_model
from extractor.records import AnalyzedDocument
from extractor.records.statement import LEAST_CONFIDENCE


def is_sound(statement):
    return statement.confidence >= LEAST_CONFIDENCE and statement.stance == "stated"


@pytest.fixture(scope="session")
def model():
    return ensure_model(None, print)


@pytest.fixture(scope="session")
def analyzer(model):
    return Analyzer(model)


@pytest.fixture(scope="session")
def extraction(analyzer, model):
    """All that some texts say. Each is a document, whose id is its position."""

    def run(*texts, title="", date="2020-06-15", with_doubtful=False, **options):
        analyses = analyzer.analyze([(title, text) for text in texts])
        documents = [
            AnalyzedDocument(str(number), str(number), date, analysis)
            for number, analysis in enumerate(analyses)
        ]
        found = extract(documents, model=model, **options)
        if with_doubtful:
            return found
        return msgspec.structs.replace(found, statements=list(filter(is_sound, found.statements)))

    return run


@pytest.fixture(scope="session")
def names(analyzer):
    """Each of a text's people and organisations by its fullest name, with its kind."""

    def run(text):
        analysis = msgspec.msgpack.decode(analyzer.analyze([("", text)])[0], type=Analysis)
        return {named.name: named.kind for named in analysis.names if named.kind != "location"}

    return run
