"""Which nouns describe which names: "rival Acme", "Acme, a unit of", "its Acme subsidiary"."""

from collections.abc import Iterator

from extractor.document.syntax.chunks import Phrase
from extractor.document.text.categories import is_job, kinds_of, last_part
from extractor.document.text.sentence import Word, text_at
from extractor.vocabulary import words

_ARTICLES = words("articles", "grammar")
_NAMED_BY_MODIFIER = words("named_by_modifier", "relation_words")
_HOLDERS = words("holder", "relation_words")
_STAKES = words("stake", "relation_words") - {"part"}
Description = tuple[int, int]  # a noun and a name


def _fits(noun: Word, name: Word) -> bool:
    if name.is_person:
        return "person" in kinds_of(noun.lemma) or noun.lemma in _HOLDERS
    is_persons = is_job(noun.lemma) and noun.lemma not in words("also_companies", "references")
    return not is_persons and noun.lemma not in _STAKES


def _is_determined(sentence: list[Word], phrase: Phrase) -> bool:
    return sentence[phrase.start].text in _ARTICLES or phrase.possessor is not None


def _naming_modifier(sentence: list[Word], phrase: Phrase) -> int | None:
    """The name in "its Acme unit", which is Acme, while "an Acme unit" is only owned by Acme."""
    noun = last_part(sentence[phrase.head].lemma)
    names = [
        index
        for index in range(phrase.first, phrase.head)
        if sentence[index].tag == "NAME" and sentence[index].is_company
        if sentence[index + 1].text != "-"
    ]
    if not names or noun == "parent":
        return None
    if phrase.possessor is not None or text_at(sentence, phrase.end) == "of":
        is_named = noun in _NAMED_BY_MODIFIER or "organization" in kinds_of(noun)
    else:
        is_whole = noun in _NAMED_BY_MODIFIER and noun not in words("unit", "relation_words")
        is_named = is_whole and sentence[phrase.first].text == "the"
    return names[-1] if is_named else None


def _person_before(sentence: list[Word], phrases: list[Phrase], phrase: Phrase) -> int | None:
    """In "Jane Roe, head of Acme and a director of Brisco", the director is still Jane Roe."""
    for earlier in reversed(phrases[: phrases.index(phrase)]):
        if sentence[earlier.head].is_person:
            between = sentence[earlier.end : phrase.start]
            has_verb = any(word.tag.startswith("VB") and word.dep != "amod" for word in between)
            return earlier.head if text_at(between, 0) == "," and not has_verb else None
    return None


def _follows_one_of(sentence: list[Word], phrase: Phrase) -> bool:
    return (
        text_at(sentence, phrase.start - 1) == "of" and text_at(sentence, phrase.start - 2) == "one"
    )


def _around_commas(sentence: list[Word], phrases: list[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """Phrases with a comma between them, and at most "formerly" or "one of" beside it."""
    ends = {phrase.end: phrase for phrase in phrases}
    for phrase in phrases:
        comma = phrase.start - (3 if _follows_one_of(sentence, phrase) else 1)
        while text_at(sentence, comma) in words("between_name_and_noun", "relation_words"):
            comma -= 1
        is_possessor = text_at(sentence, phrase.end) == "'s"
        if text_at(sentence, comma) in (",", ":") and comma in ends and not is_possessor:
            yield ends[comma], phrase


def _opens_clause(sentence: list[Word], left: Phrase, right: Phrase) -> bool:
    """As in "After talks with Acme, the bank agreed"."""
    noun = sentence[right.head]
    verb = sentence[noun.head]
    if noun.dep == "nsubj" and verb.lemma in words("saying", "references"):
        return True
    follows_opening = sentence[left.head].dep == "pobj" and verb.head >= left.head
    return noun.is_subject and follows_opening and text_at(sentence, right.end) != "of"


def _described_before(
    sentence: list[Word], phrases: list[Phrase], left: Phrase, right: Phrase
) -> int | None:
    """The name that the noun after a comma describes, as in "Acme, a bank"."""
    name, noun = sentence[left.head], sentence[right.head]
    if _opens_clause(sentence, left, right):
        return None
    is_kind = bool(kinds_of(noun.lemma)) or noun.lemma == "part" or noun.lemma in _HOLDERS
    is_parsed_so = noun.dep == "appos" and _is_determined(sentence, right)
    if name.is_name and _fits(noun, name) and (is_kind or is_parsed_so):
        is_single = noun.tag == "NN" or _follows_one_of(sentence, right)
        return left.head if is_single or noun.dep == "appos" else None
    return _person_before(sentence, phrases, right) if is_job(noun.lemma) else None


def _introduces(sentence: list[Word], left: Phrase, right: Phrase) -> bool:
    """Whether the noun before a comma describes the name after it, as in "its parent, Acme,"."""
    noun, name = sentence[left.head], sentence[right.head]
    is_possessed, is_plural = left.possessor is not None, noun.tag == "NNS"
    if not name.is_name or not _fits(noun, name):
        return False
    if right.noun is not None:
        return is_plural and is_possessed  # "its shareholders, the tycoons Jane Roe and ..."
    if left.noun != left.head or not (is_possessed or kinds_of(noun.lemma)):
        return False
    if is_possessed and noun.tag == "NN" and _naming_modifier(sentence, left) is not None:
        return False  # "its Acme unit, Brisco and Corvid" is a list
    following = text_at(sentence, right.end)
    is_closed = (
        following in (",", ".", "") or name.dep == "appos" or (is_plural and following == "and")
    )
    is_object = text_at(sentence, left.start - 1) in words("common_prepositions", "grammar")
    return is_closed and (_is_determined(sentence, left) or (is_plural and not is_object))


def _by_commas(sentence: list[Word], phrases: list[Phrase]) -> Iterator[Description]:
    """The parser misses one in five of these, which the commas show plainly."""
    for left, right in _around_commas(sentence, phrases):
        if _introduces(sentence, left, right):
            yield left.head, right.head
        elif right.noun == right.head:
            name = _described_before(sentence, phrases, left, right)
            if name is not None:
                yield right.head, name


def _by_adjacency(sentence: list[Word], phrases: list[Phrase]) -> Iterator[Description]:
    """As in "rival Acme"."""
    for phrase in phrases:
        for name in range(phrase.first + 1, phrase.end):
            noun = sentence[name - 1]
            stands_alone = sentence[name].is_name and text_at(sentence, name + 1) != "-"
            if (
                stands_alone
                and noun.tag.startswith("NN")
                and (name == phrase.head or kinds_of(noun.lemma))
            ):
                yield name - 1, name


def _by_modifier(sentence: list[Word], phrases: list[Phrase]) -> Iterator[Description]:
    for phrase in phrases:
        if phrase.noun == phrase.head and (name := _naming_modifier(sentence, phrase)) is not None:
            yield phrase.head, name


def _by_parser(sentence: list[Word], phrases: list[Phrase]) -> Iterator[Description]:
    phrase_of = {index: phrase for phrase in phrases for index in range(phrase.first, phrase.end)}
    for index, word in enumerate(sentence):
        one, other = phrase_of.get(index), phrase_of.get(word.head)
        if word.dep == "appos" and one and other and one is not other:
            for noun, name in ((one, other), (other, one)):
                is_named = sentence[name.head].is_name and noun.noun == noun.head
                is_object = noun.head < name.start and sentence[name.start - 1].tag.startswith(
                    ("IN", "VB")
                )
                if is_named and not is_object and _fits(sentence[noun.head], sentence[name.head]):
                    yield noun.head, name.head


def find_descriptions(sentence: list[Word], phrases: list[Phrase]) -> dict[int, int]:
    """Each noun that describes a name, with that name. The surest sign comes first."""
    described: dict[int, int] = {}
    for find in (_by_adjacency, _by_commas, _by_modifier, _by_parser):
        for noun, name in find(sentence, phrases):
            described.setdefault(noun, name)
    return described
