"""Trains the name tagger on the spellings that full labels give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import spacy
import torch
from spacy.tokens import Doc
from torch import Tensor, nn
from torch.nn import functional

from extractor.document.names.passages import FEATURE_COUNT, Passage, Stretch, passages
from extractor.document.names.stretches import stretches
from extractor.document.names.tagger import BEGINS, INSIDE, KINDS, OUTSIDE
from extractor.document.text.legal_forms import all_forms
from extractor.document.text.sentence import Name, Sentence, prose_sentences, title_sentence
from extractor.document.text.tokens import Token, tokenize
from extractor.document.text.wordnet import is_common_word
from extractor.records import Kind
from extractor.training.bert import WIDTH, Bert
from extractor.training.fitting import Course, export, fit
from extractor.training.invented import invented_documents
from extractor.training.invented_names import coined_word
from extractor.training.labels import Labelled
from extractor.training.narrowing import Width

BASE, LAYERS = "cross-encoder/ms-marco-MiniLM-L6-v2", 4
NO_KIND = -100  # which the loss passes over


class NameTagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = Bert(BASE, LAYERS)
        self.features_in, self.features_out = (nn.Embedding(FEATURE_COUNT, WIDTH) for _ in "io")
        nn.init.normal_(self.features_in.weight, std=0.01)
        nn.init.normal_(self.features_out.weight, std=0.1)
        self.output = nn.Sequential(
            nn.Linear(WIDTH, 128), nn.GELU(), nn.Linear(128, 3 + len(KINDS))
        )

    def forward(self, pieces: Tensor, features: Tensor, lengths: Sequence[int] = ()) -> Tensor:
        """For each piece, the log chances of its place in a name, and then of the name's kind."""
        embedded = self.bert.words(pieces) + self.features_in(features).sum(1)
        states = self.bert(embedded, lengths)[-1] + self.features_out(features).sum(1)
        scores = self.output(states)
        return torch.cat([scores[:, :3].log_softmax(1), scores[:, 3:].log_softmax(1)], 1)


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


@dataclass
class _Example:
    passage: Passage
    places: list[int]  # of each token in a name
    kinds: list[int]

    @property
    def size(self) -> int:
        return len(self.passage.pieces) + 1


def _example(passage: Passage) -> _Example:
    example = _Example(passage, [], [])
    for sentence, first, end in passage.parts:
        inside = {i: name for name in sentence.names for i in range(name.first, name.end)}
        for index in range(first, end):
            name = inside.get(index)
            example.places.append(
                OUTSIDE if not name else BEGINS if name.first == index else INSIDE
            )
            example.kinds.append(KINDS.index(name.kind) if name else NO_KIND)
    return example


def _loss(model: NameTagger, batch: Sequence[_Example]) -> Tensor:
    inputs = [example.passage.inputs() for example in batch]
    lengths = [example.size for example in batch]
    joined = (torch.cat([torch.from_numpy(one[name]) for one in inputs]) for name in inputs[0])
    windows = model(*joined, lengths).split(lengths)
    scores = torch.cat([w[e.passage.word_starts] for w, e in zip(windows, batch, strict=True)])
    places = torch.tensor([place for example in batch for place in example.places])
    kinds = torch.tensor([kind for example in batch for kind in example.kinds])
    of_kinds = functional.nll_loss(scores[:, 3:], kinds, reduction="sum") / len(kinds)
    return functional.nll_loss(scores[:, :3], places) + 0.7 * of_kinds


def train_tagger(labelled: Sequence[Labelled], spacy_model: str, work: Path, path: Path) -> None:
    real = [labelled_sentences(one) for one in labelled if one.labels.names is not None]
    _add_places([sentence for document in real for sentence in document], spacy_model)

    def examples(random: Random) -> list[_Example]:
        invented = map(labelled_sentences, invented_documents(random, times=14))
        varied = (list(_varied(document, random)) for document in (*real, *invented))
        return [_example(passage) for document in varied for passage in _passages(document, random)]

    torch.manual_seed(0)
    model = NameTagger()
    course = Course(
        examples,
        lambda batch: _loss(model, batch),
        epochs=range(4),
        wide_epochs=2,
        width=Width(8, 512),
        rate=3e-4,
        pieces_a_batch=1200,
    )
    fit(model, course, work / "names.pt")
    export(model, next(_passages(real[0], Random(0))).inputs(), ["scores"], path)
