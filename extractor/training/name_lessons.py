"""The name tagger's lessons, from the spellings that full labels give."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.tokens import Doc

from extractor.document.names.passages import Passage, Stretch, passages
from extractor.document.names.stretches import stretches
from extractor.document.names.tagger import BEGINS, INSIDE, KINDS, OUTSIDE
from extractor.document.text.legal_forms import all_forms
from extractor.document.text.sentence import Name, Sentence, prose_sentences, title_sentence
from extractor.document.text.tokens import Token, tokenize
from extractor.document.text.wordnet import is_common_word
from extractor.records import Kind
from extractor.training.bases import TEACHER_END, TEACHER_START, teacher_pieces
from extractor.training.invented import invented_documents
from extractor.training.invented_names import coined_word
from extractor.training.labels import Labelled, Labels, Text
from extractor.training.lessons import Lesson, View

VARIANTS = 5  # of each labelled document
NameKey = NDArray[np.float16]  # for each token, the chance of each place and then of each kind


def _spelling_key(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.bare for token in tokens if token.bare)


def _is_cased_as(found: Sequence[Token], spelled: Sequence[Token]) -> bool:
    """ "ACME" and "Acme" may be the name "Acme", but "acme" is a word."""
    return not found[0].text.islower() or spelled[0].text.islower()


def labelled_sentences(labelled: Labelled) -> list[Sentence]:
    """The sentences, with a name wherever a labelled spelling stands, the longest first."""
    known: dict[tuple[str, ...], tuple[Kind, list[Token]]] = {}
    for label in labelled.labels.names or ():
        for spelling in label.spellings:
            tokens = tokenize(spelling, 0, len(spelling))
            known.setdefault(_spelling_key(tokens), (label.kind, tokens))
    openers = {key[0] for key in known if key}
    document = labelled.document
    sentences = [*title_sentence(document.title), *prose_sentences(document.text)]
    for sentence in sentences:
        tokens, free = sentence.tokens, 0
        for first in (i for i, token in enumerate(tokens) if token.bare in openers):
            for end in range(min(len(tokens), first + 24), first, -1) if first >= free else ():
                kind, spelled = known.get(_spelling_key(tokens[first:end]), (None, []))
                if kind and tokens[end - 1].bare and _is_cased_as(tokens[first:end], spelled):
                    sentence.names.append(Name(first, end, {kind: 1.0}))
                    free = end
                    break
    return sentences


def _add_places(sentences: list[Sentence], model: str) -> None:
    """The labels name only those places that are a party, so spaCy marks the rest."""
    nlp = spacy.load(model, enable=["ner"])

    def unnamed(sentence: Sentence) -> set[int]:
        taken = {i for name in sentence.names for i in range(name.first, name.end)}
        return set(range(len(sentence.tokens))) - taken

    wanted = [s for s in sentences if any(s.tokens[i].text[0].isupper() for i in unnamed(s) - {0})]
    docs = (Doc(nlp.vocab, [token.text for token in s.tokens]) for s in wanted)
    for sentence, doc in zip(wanted, nlp.pipe(docs), strict=True):
        for place in (entity for entity in doc.ents if entity.label_ in ("GPE", "LOC")):
            first = place.start + (place[0].lower_ == "the")
            end = place.end - (place[-1].text == "'s")
            if first < end and unnamed(sentence).issuperset(range(first, end)):
                sentence.names.append(Name(first, end, {"location": 1.0}))


def _varied(sentences: list[Sentence], random: Random) -> Iterator[Sentence]:
    """Some documents get invented names, lest the model learn the famous ones by heart, and some
    sentences get a headline's capitals."""
    swaps: dict[str, str] = {}
    if random.random() < 0.3:
        named = (
            token
            for sentence in sentences
            for name in sentence.names
            for token in sentence.tokens[name.first : name.end]
            if name.kind != "location" and len(token.text) > 3 and token.text.istitle()
        )
        rare = (t.text for t in named if not is_common_word(t.text) and t.bare not in all_forms())
        swaps = {text: coined_word(random) for text in rare}
    for sentence in sentences:
        chance, tokens = random.random(), []
        for token in sentence.tokens:
            text = swaps.get(token.text, token.text)
            if chance < 0.04:
                text = text.upper() if chance < 0.025 else text[0].upper() + text[1:]
            tokens.append(Token(text, token.start, token.end, text.lower().replace(".", "")))
        yield Sentence(tokens, sentence.in_title, sentence.names)


def _passages(sentences: list[Sentence], random: Random) -> Iterator[Passage]:
    """Half the documents are read as in a build, and half in whole sentences, to see more uses."""
    if random.random() < 0.5:
        return passages(sentences, stretches(sentences))
    with_names = (s for s in sentences if any(stretches([s])))
    return passages(sentences, (Stretch(s, 0, len(s.tokens)) for s in with_names))


def _key(passage: Passage) -> NameKey:
    key, row = np.zeros((len(passage.word_starts), 3 + len(KINDS)), np.float16), 0
    for sentence, first, end in passage.parts:
        inside = {i: name for name in sentence.names for i in range(name.first, name.end)}
        for index in range(first, end):
            if name := inside.get(index):
                place = BEGINS if name.first == index else INSIDE
                key[row, [place, 3 + KINDS.index(name.kind)]] = 1
            else:
                key[row, OUTSIDE] = 1
            row += 1
    return key


def _views(passage: Passage) -> tuple[View, View]:
    """A row is a piece and its features. Each token is asked about at its first piece."""
    short = np.column_stack(list(passage.inputs().values())).astype(np.uint16)
    edge = passage.features[0]
    full, starts = [(TEACHER_START, *edge)], []
    places = ((s.tokens, index) for s, first, end in passage.parts for index in range(first, end))
    for place, start in zip(places, passage.word_starts, strict=True):
        starts.append(len(full))
        full += [(piece, *passage.features[start]) for piece in teacher_pieces(*place)]
    return (
        View(short, np.array(passage.word_starts, np.uint16)),
        View(np.array([*full, (TEACHER_END, *edge)], np.uint16), np.array(starts, np.uint16)),
    )


def name_lessons(
    labelled: Sequence[Labelled], unlabelled: Sequence[Text], spacy_model: str
) -> Iterator[Lesson[NameKey]]:
    """Documents whose labels give no names count as unlabelled."""
    real = [labelled_sentences(one) for one in labelled if one.labels.names is not None]
    _add_places([sentence for document in real for sentence in document], spacy_model)
    random = Random(0)

    def varied(document: list[Sentence]) -> Iterator[Passage]:
        return _passages(list(_varied(document, random)), random)

    for _ in range(VARIANTS):
        invented = map(labelled_sentences, invented_documents(random, times=14))
        for passage in (passage for one in (*real, *invented) for passage in varied(one)):
            yield Lesson(*_views(passage), _key(passage), 1 / VARIANTS)
    for text in (*unlabelled, *(one.document for one in labelled if one.labels.names is None)):
        for passage in varied(labelled_sentences(Labelled(text, Labels(text.id)))):
            yield Lesson(*_views(passage), None)
