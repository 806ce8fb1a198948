"""spaCy: entity labels for tokens, and tags and a parse for words."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import cast

import spacy
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from extractor.errors import AskwhoError
from extractor.language.sentence import Word
from extractor.language.tokens import Token

SENTENCES_A_BATCH = 128


class Model:
    def __init__(self, name: str) -> None:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is nearly twice as fast
        try:
            self._nlp = spacy.load(name, exclude=["attribute_ruler", "lemmatizer", "senter"])
        except (OSError, ValueError, ImportError, AttributeError) as error:
            raise AskwhoError(
                f"Cannot load the spaCy model {name!r}. Give --model an installed English model "
                "or its folder, or leave the option out."
            ) from error
        if missing := {"tagger", "parser", "ner"} - set(self._nlp.pipe_names):
            raise AskwhoError(
                f"The spaCy model {name!r} has no {' or '.join(sorted(missing))}. "
                "Use a whole English pipeline, such as en_core_web_md."
            )

    def forgetting(self) -> AbstractContextManager[object]:
        """Keeps new words out of spaCy's vocabulary, which would grow without end."""
        return self._nlp.memory_zone()

    def _run(self, components: list[str], docs: list[Doc]) -> list[Doc]:
        for name, component in self._nlp.pipeline:
            if name in components:
                docs = list(cast(Pipe, component).pipe(docs, batch_size=SENTENCES_A_BATCH))
        return docs

    def label(self, passages: Sequence[list[Token]]) -> None:
        docs = [Doc(self._nlp.vocab, [token.text for token in tokens]) for tokens in passages]
        for tokens, doc in zip(passages, self._run(["ner"], docs), strict=True):
            for entity in doc.ents:
                tokens[entity.start].begins_entity = True
                for token in tokens[entity.start : entity.end]:
                    token.label = entity.label_

    def parse(self, sentences: Sequence[list[Word]]) -> None:
        docs = [
            Doc(
                self._nlp.vocab,
                [word.text for word in words],
                sent_starts=[index == 0 for index in range(len(words))],
            )
            for words in sentences
        ]
        parsed = self._run(["tok2vec", "tagger", "parser"], docs)
        for words, doc in zip(sentences, parsed, strict=True):
            for word, token in zip(words, doc, strict=True):
                word.tag, word.dep, word.head = token.tag_, token.dep_, token.head.i
