"""spaCy: tags and a parse for words."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import chain

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from extractor.document.text.sentence import Word
from extractor.errors import AskwhoError

SENTENCES_A_BATCH = 128
MOST_WORDS = 50_000
# The list of all known strings takes most of the time of loading. We need only the labels.
_UNUSED = ["attribute_ruler", "lemmatizer", "ner", "senter", "tokenizer", "strings"]
_REMEDY = "Give --model an English pipeline such as en_core_web_lg, or `--model default`."


class Parser:
    def __init__(self, name: str) -> None:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is nearly twice as fast
        try:
            self._nlp = spacy.load(name, exclude=_UNUSED)
        except (OSError, ValueError, ImportError, AttributeError) as error:
            raise AskwhoError(f"Cannot load the spaCy model {name!r}. {_REMEDY}") from error
        if self._nlp.lang != "en":
            raise AskwhoError(
                f"The spaCy model {name!r} is for the language {self._nlp.lang!r}. {_REMEDY}"
            )
        if missing := {"tagger", "parser"} - set(self._nlp.pipe_names):
            raise AskwhoError(
                f"The spaCy model {name!r} has no {' or '.join(sorted(missing))}. {_REMEDY}"
            )
        for label in chain.from_iterable(self._nlp.pipe_labels.values()):
            self._nlp.vocab.strings.add(label)

    def parse(self, sentences: Sequence[list[Word]]) -> None:
        # The vocabulary keeps the first words, which include the commonest, and then stops growing.
        with self._nlp.memory_zone() if len(self._nlp.vocab) > MOST_WORDS else nullcontext():
            docs = [
                Doc(
                    self._nlp.vocab,
                    [word.text for word in words],
                    sent_starts=[index == 0 for index in range(len(words))],
                )
                for words in sentences
            ]
            parsed = self._nlp.pipe(docs, batch_size=SENTENCES_A_BATCH)
            for words, doc in zip(sentences, parsed, strict=True):
                for word, token in zip(words, doc, strict=True):
                    word.tag, word.dep, word.head = token.tag_, token.dep_, token.head.i
