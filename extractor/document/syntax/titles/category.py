"""A noun phrase as a category, and how it is worded."""

from dataclasses import dataclass
from itertools import dropwhile

from extractor.document.candidates import ObjectCase
from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.graph import Graph
from extractor.document.syntax.reading import Reading
from extractor.document.text.categories import is_job, kinds_of
from extractor.document.text.wordnet import place_type, singular
from extractor.vocabulary import pairs, words

MOST_MODIFIERS = 4
_SKIPPED_TAGS = {"DT", "PRP$", "PDT", "CD", "$", "HYPH"}
_PASSED_OVER = words("status_words", "roles") | words("opinions", "roles")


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


def _ends_another_phrase(reading: Reading, index: int, noun: int) -> bool:
    """A title with capitals begins at them, as in "the tariffs President Roe imposed"."""
    word = reading.graph.words[index]
    if not (reading.written(index + 1).istitle() and reading.written(noun).istitle()):
        return False
    if word.lemma in words("calendar", "names"):
        return True
    is_a_body = word.tag == "NN" and (kinds_of(word.lemma) or word.text in words("ranks", "roles"))
    return word.tag.startswith("NN") and reading.written(index).islower() and not is_a_body


def _is_passed_over(graph: Graph, index: int) -> bool:
    word = graph.words[index]
    is_a_unit = len(word.text) < 3 and graph.words[index - 1].end == word.start  # as in "100m"
    return word.tag in _SKIPPED_TAGS or word.text in _PASSED_OVER or is_a_unit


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
        elif _ends_another_phrase(reading, index, noun):
            kept.clear()
        elif not _is_passed_over(graph, index):
            kept.append(spelled(reading, index))
    return list(dropwhile(lambda text: text in ("and", "or", "percent"), kept[-MOST_MODIFIERS:]))


def category_text(reading: Reading, phrase: Phrase, noun: int) -> str:
    said = reading.graph.words
    is_a_style = said[noun].text.rstrip(".").lower() in words("after_a_job", "roles")
    noun -= is_a_style and noun > phrase.first and is_job(said[noun - 1].lemma)
    word = said[noun]
    head = singular(word.text) if word.tag in ("NNS", "NNPS") else spelled(reading, noun)
    head = pairs("short_titles", "roles").get(head.rstrip("."), head)
    text = " ".join([*_modifiers(reading, phrase, noun), head])
    return text.removeprefix("ex-").removeprefix("then-")
