"""The first stages, which both opinions build on: sentences, their names and their details."""

from collections.abc import Iterator
from itertools import islice

from extractor.document.names.lists import shorten_lists
from extractor.document.names.referents import Referents
from extractor.document.names.tagger import Tagger
from extractor.document.text.details import find_details
from extractor.document.text.sentence import Sentence, prose_sentences, title_sentence

SENTENCES_A_PIECE = 1500  # what is held in memory at once, however long a document is


def prepared_pieces(title: str, text: str, tagger: Tagger) -> Iterator[list[Sentence]]:
    referents, sentences = Referents(), prose_sentences(text)
    # The title comes last, so that the body names things first.
    piece = [*islice(sentences, SENTENCES_A_PIECE), *title_sentence(title)]
    while piece:
        tagger.find_names(piece)
        referents.link(piece)
        for sentence in piece:
            shorten_lists(sentence)
            find_details(sentence, title if sentence.in_title else text)
        yield piece
        piece = list(islice(sentences, SENTENCES_A_PIECE))
