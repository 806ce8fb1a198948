"""A noun phrase as a category, and how it is worded."""

from dataclasses import dataclass
from itertools import dropwhile

from extractor.document.candidates import ObjectCase
from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.reading import Reading
from extractor.document.text.wordnet import place_type, singular
from extractor.vocabulary import pairs, words

MOST_MODIFIERS = 4
_SKIPPED_TAGS = {"DT", "PRP$", "PDT", "CD", "$", "HYPH"}


@dataclass(slots=True)
class Category:
    phrase: Phrase
    noun: int
    text: str
    end: int  # after its objects
    related_to: str | None = None
    object: int | None = None  # a word that has a referent
    field: str | None = None
    case: ObjectCase = ""

    @property
    def is_bare(self) -> bool:
        return self.field is None and self.object is None

    def relate(self, preposition: str | None, party: int | None, case: ObjectCase) -> None:
        self.related_to, self.object, self.case = preposition, party, case


def spelled(reading: Reading, index: int) -> str:
    word, written = reading.graph.words[index], " ".join(reading.written(index).split())
    is_acronym = len(written) > 1 and written.isupper() and len(written) < 5
    is_origin = bool(place_type(f"{written} {reading.graph.text(index + 1)}"))  # "South African"
    return written if word.is_name or is_acronym or is_origin else word.text.replace("-ceo", "-CEO")


def _modifiers(reading: Reading, phrase: Phrase, noun: int) -> list[str]:
    """The words that belong to the title: "senior oil" in "former Acme senior oil analyst"."""
    graph = reading.graph
    kept: list[str] = []
    for index in range(phrase.first, noun):
        word = graph.words[index]
        follows_noun = index > phrase.first and graph.words[index - 1].tag.startswith("NN")
        if word.is_name or word.text in ("-", ",") or graph.text(index - 1) == "-":
            kept = [text for text in kept if text in words("ranks", "roles")]
        elif follows_noun and word.tag in ("VBD", "VBN", "VBZ"):
            kept.clear()  # the chunk ran over a verb
        elif word.tag not in _SKIPPED_TAGS and word.text not in words("status_words", "roles"):
            kept.append(spelled(reading, index))
    return list(dropwhile(lambda text: text in ("and", "or", "percent"), kept[-MOST_MODIFIERS:]))


def category_text(reading: Reading, phrase: Phrase, noun: int) -> str:
    word = reading.graph.words[noun]
    head = singular(word.text) if word.tag in ("NNS", "NNPS") else spelled(reading, noun)
    head = pairs("short_titles", "roles").get(head.rstrip("."), head)
    text = " ".join([*_modifiers(reading, phrase, noun), head])
    return text.removeprefix("ex-").removeprefix("then-")
