"""What a category is related to, in NECOE's cases.

a: "chairman of Acme"   b: "Acme's chairman"   c: "chairman Jane Roe of Acme"   d: "Acme chairman"
"""

from extractor.document.candidates import ObjectCase
from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.graph import Graph
from extractor.document.syntax.graph.core import IS
from extractor.document.syntax.reading import Reading
from extractor.document.syntax.titles.category import Category, spelled
from extractor.document.text.categories import kinds_of, last_part
from extractor.vocabulary import words

MOST_PREPOSITIONS = 4
_DEPARTMENTS = words("departments", "names") - {"and", "of", "board", "investor"}
_PARTS = words("bodies", "roles") | words("unit", "relation_words") | {"office"}
_ATTACHED_TO = tuple(words("attached_to", "roles"))


def _names_in(graph: Graph, first: int, end: int) -> list[int]:
    """The last first, and without those that only modify, as in "Acme-owned"."""
    backwards = reversed(range(first, end))
    return [i for i in backwards if graph.words[i].is_name and graph.text(i + 1) != "-"]


def party_of(graph: Graph, phrase: Phrase) -> int | None:
    """The company or place that a phrase is, or is named for: "its Acme unit", "Acme's board"."""
    said = graph.words
    options = [
        phrase.head,
        *graph.targets(phrase.head, IS),
        *_names_in(graph, phrase.first, phrase.end),
    ]
    noun = last_part(said[phrase.head].lemma)
    if phrase.possessor is not None and (noun in _PARTS or "organization" in kinds_of(noun)):
        options.append(phrase.possessor)
    parties = [i for i in options if said[i].is_company or said[i].is_place]
    return min(parties, key=lambda index: said[index].is_place, default=None)


def relate_to_owner(graph: Graph, category: Category) -> None:
    """Cases d and b. A company beats a place."""
    said, phrase = graph.words, category.phrase
    named = _names_in(graph, phrase.first, category.noun)
    owners: list[tuple[int, ObjectCase]] = [(name, "d") for name in named]
    if phrase.possessor is not None:
        owners.append((phrase.possessor, "b"))
    for owner, case in sorted(owners, key=lambda option: said[option[0]].is_place):
        is_nameless = not said[owner].referent and owner in graph.phrase_of
        party = party_of(graph, graph.phrase_of[owner]) if is_nameless else owner
        if party is not None and (said[party].is_company or said[party].is_place):
            category.relate("of", party, case)
            return


class _Follower:
    """Reads the prepositional phrases after one category into it."""

    def __init__(self, reading: Reading, category: Category, case: ObjectCase) -> None:
        self.reading, self.category, self.case = reading, category, case
        self.graph, self.said = reading.graph, reading.graph.words

    def _spell(self, first: int, end: int, without: tuple[str, ...] = ()) -> str:
        kept = (i for i in range(first, end) if self.said[i].tag not in without)
        return " ".join(spelled(self.reading, i) for i in kept)

    def _has_company(self) -> bool:
        return self.category.object is not None and not self.said[self.category.object].is_place

    def _preposition(self, index: int) -> str:
        """The comma of "vice president, finance" reads as "of"."""
        text = self.graph.text(index)
        follows_title = text == "," and index == self.category.noun + 1
        return "of" if follows_title and self.graph.text(index + 1) in _DEPARTMENTS else text

    def _is_employer_after_comma(self, phrase: Phrase) -> bool:
        """As in "president, Acme."."""
        word = self.said[phrase.head]
        is_alone = phrase.start == phrase.head and self.graph.text(phrase.end) in (",", ".", "")
        is_wanted = self.case == "a" and self.category.object is None
        return is_wanted and is_alone and word.tag == "NAME" and not word.is_place

    def _take_field_before_bearer(self, preposition: str, phrase: Phrase) -> None:
        """As in "Secretary of State Jane Roe"."""
        category = self.category
        if category.field is not None or phrase.noun is None or preposition not in ("of", "for"):
            return
        if "person" not in kinds_of(self.said[phrase.noun].lemma):
            category.field = self._spell(phrase.first, phrase.head, without=("DT",))
            category.related_to, category.end = preposition, phrase.head

    def _take_party(self, preposition: str, party: int) -> bool:
        """A company beats a place, and a place a field. False where the reading ends."""
        category, is_place = self.category, self.said[party].is_place
        is_loose = preposition in ("to", "on") or (preposition == "from" and is_place)
        if is_loose and not self.said[category.noun].lemma.startswith(_ATTACHED_TO):
            return False
        if is_place and category.object is not None:
            return False
        if self._has_company() and category.case == self.case:
            return False
        is_only_where = is_place and preposition == "in" and (self.case == "c" or category.field)
        if not is_only_where:
            category.relate(preposition, party, self.case)
        return True

    def _take_field(self, preposition: str, phrase: Phrase) -> None:
        """As in "head of research and development"."""
        category, head = self.category, self.said[phrase.head]
        if category.is_bare and self.case == "a":
            is_pointer = (
                self.said[phrase.start].text in ("this", "that", "our") or head.tag == "PRP"
            )
            is_vague = is_pointer or head.lemma in words("bodies", "roles")
            if not is_vague and preposition in ("of", "for", "at", "in"):
                field = self._spell(phrase.first, phrase.end, without=("DT", "PRP$"))
                category.field, category.related_to = field.replace(" - ", "-") or None, preposition
        elif preposition == "and" and category.field:
            category.field += f" and {self._spell(phrase.first, phrase.end)}"

    def step(self, index: int) -> bool:
        """Reads the preposition at `index` and its phrase, and tells whether more may follow."""
        category, preposition = self.category, self._preposition(index)
        phrase = self.graph.phrase_at.get(index + 1)
        if phrase is None:
            return False
        if preposition == "," and self._is_employer_after_comma(phrase):
            category.relate("of", phrase.head, "a")
            category.end = phrase.end
            return False
        continues_field = category.field and not category.object and preposition in ("and", ",")
        if not continues_field and preposition not in words("prepositions", "roles"):
            return False
        head, party = self.said[phrase.head], party_of(self.graph, phrase)
        if head.is_person:
            self._take_field_before_bearer(preposition, phrase)
            return False
        if head.tag == "CD" or (party is None and preposition in ("on", "from", "to")):
            return False
        is_no_field = party is not None or head.tag == "PRP" or "person" in kinds_of(head.lemma)
        if is_no_field and self.graph.text(index) in ("and", ","):
            return False
        if party is None:
            self._take_field(preposition, phrase)
        elif not self._take_party(preposition, party):
            return False
        category.end = phrase.end
        return not (category.field and self._has_company())


def follow_prepositions(reading: Reading, category: Category, index: int, case: ObjectCase) -> None:
    """Cases a and c: reads "of research at Acme" from `index` on."""
    follower = _Follower(reading, category, case)
    for _ in range(MOST_PREPOSITIONS):
        if not follower.step(index):
            return
        index = category.end
