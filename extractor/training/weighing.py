"""The last two stages of training, which need the analyses: the patterns, and then the scorer."""

from collections.abc import Sequence

from extractor.corpus import Corpus
from extractor.records import AnalyzedDocument
from extractor.training.answer_key import AnswerKey
from extractor.training.labels import Labelled
from extractor.training.patterns import learn_patterns
from extractor.training.report import report_ownership
from extractor.training.scorer import fit_scorer


def _keys(corpus: Corpus, labelled: Sequence[Labelled]) -> list[AnswerKey]:
    by_id = {one.document.id: one for one in labelled}
    return [AnswerKey(story, by_id[story.id]) for story in corpus.stories if story.id in by_id]


def train_patterns_and_scorer(
    documents: Sequence[AnalyzedDocument], labelled: Sequence[Labelled]
) -> None:
    corpus = Corpus(documents)
    keys = _keys(corpus, labelled)
    learn_patterns(corpus.stories, [key for key in keys if not key.is_held_back])
    # Opened again, to have the new patterns.
    labelled_ids = {key.story.id for key in keys}
    corpus = Corpus(document for document in documents if document.id in labelled_ids)
    keys = _keys(corpus, labelled)
    fit_scorer(keys, corpus.book)
    report_ownership([key for key in keys if key.is_held_back], corpus.book)
