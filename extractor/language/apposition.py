"""Which nouns describe which names: "rival Acme", "Acme, a unit of", "its Acme subsidiary"."""

from collections.abc import Iterator

from extractor.language.categories import is_job, kinds_of, last_part
from extractor.language.chunks import Phrase
from extractor.language.sentence import Word
from extractor.vocabulary import words

_ARTICLES = {"a", "an", "the", "another", "one", "both"}
_NAMED_BY_MODIFIER = words("named_by_modifier", "relations/words")


def _fits(noun: Word, name: Word) -> bool:
    if name.is_person:
        return "person" in kinds_of(noun.lemma) or noun.lemma in words("holder", "relations/words")
    return not is_job(noun.lemma) and noun.lemma not in words("stake", "relations/words") - {"part"}


def _text(sentence: list[Word], index: int) -> str:
    return sentence[index].text if 0 <= index < len(sentence) else ""


def _person_before(sentence: list[Word], phrases: list[Phrase], position: int) -> int | None:
    """In "Jane Roe, head of Acme and a director of Brisco", the director is still Jane Roe."""
    for phrase in reversed(phrases[:position]):
        if sentence[phrase.head].is_person:
            between = sentence[phrase.end : phrases[position].start]
            plain = not any(word.tag.startswith("VB") and word.dep != "amod" for word in between)
            return phrase.head if plain and between and between[0].text == "," else None
    return None


def _after_comma(sentence: list[Word], phrases: list[Phrase]) -> Iterator[tuple[int, int]]:
    """The parser misses one in five of these, which the commas show plainly."""
    ends = {phrase.end: phrase for phrase in phrases}
    for position, phrase in enumerate(phrases):
        if _text(sentence, phrase.end) == "'s":
            continue
        comma = phrase.start - 1
        is_one_of = [_text(sentence, comma - 1), _text(sentence, comma)] == ["one", "of"]
        comma -= 2 * is_one_of
        while _text(sentence, comma) in words("between_name_and_noun", "relations/words"):
            comma -= 1
        left = ends.get(comma)
        if _text(sentence, comma) not in (",", ":") or left is None:
            continue
        word, other = sentence[phrase.head], sentence[left.head]
        if (
            other.tag == "NNS"
            and word.is_name
            and phrase.noun is not None
            and _fits(other, word)
            and left.possessor is not None
        ):
            yield left.head, phrase.head  # "its largest shareholders, the tycoons Jane Roe and ..."
        if phrase.noun == phrase.head:
            opened = sentence[phrase.start].text in _ARTICLES or phrase.possessor is not None
            typed = (
                bool(kinds_of(word.lemma))
                or word.lemma == "part"
                or word.lemma in words("holder", "relations/words")
            )
            opens_clause = (
                word.dep in ("nsubj", "nsubjpass") and sentence[word.head].head > left.head - 1
            )
            if word.dep == "nsubj" and sentence[word.head].lemma in words("saying", "references"):
                continue
            if opens_clause and other.dep == "pobj" and _text(sentence, phrase.end) != "of":
                continue
            if other.is_name and _fits(word, other) and (typed or (opened and word.dep == "appos")):
                if word.tag == "NN" or word.dep == "appos" or is_one_of:
                    yield phrase.head, left.head
            elif is_job(word.lemma) and (person := _person_before(sentence, phrases, position)):
                yield phrase.head, person
        elif word.is_name and left.noun == left.head and phrase.noun is None:
            if (
                left.possessor is not None
                and _naming_modifier(sentence, left) is not None
                and other.tag == "NN"
            ):
                continue  # "its Acme unit, Brisco and Corvid" is a list
            closed = _text(sentence, phrase.end) in (",", ".", "") or word.dep == "appos"
            determined = (
                left.possessor is not None
                or sentence[left.start].text in _ARTICLES
                or (other.tag == "NNS"
                and sentence[left.start - 1].text not in ("of", "with", "for", "from", "to", "by"))
            )
            listed = other.tag == "NNS" and _text(sentence, phrase.end) in (",", "and")
            if (
                (closed or listed)
                and determined
                and (kinds_of(other.lemma) or left.possessor is not None)
                and _fits(other, word)
            ):
                yield left.head, phrase.head


def _by_parser(sentence: list[Word], phrases: list[Phrase]) -> Iterator[tuple[int, int]]:
    phrase_of = {index: phrase for phrase in phrases for index in range(phrase.first, phrase.end)}
    for index, word in enumerate(sentence):
        one, other = phrase_of.get(index), phrase_of.get(word.head)
        if word.dep == "appos" and one and other and one is not other:
            for noun, name in ((one, other), (other, one)):
                named = sentence[name.head].is_name and noun.noun == noun.head
                is_object = noun.head < name.head and sentence[name.start - 1].tag.startswith(
                    ("IN", "VB")
                )
                if named and not is_object and _fits(sentence[noun.head], sentence[name.head]):
                    yield noun.head, name.head


def find_descriptions(sentence: list[Word], phrases: list[Phrase]) -> dict[int, int]:
    """Each noun that describes a name, with that name."""
    described: dict[int, int] = {}
    for phrase in phrases:
        for index in range(phrase.first + 1, phrase.end):
            noun, name = sentence[index - 1], sentence[index]
            if name.is_name and noun.tag.startswith("NN") and _text(sentence, index + 1) != "-":
                if index == phrase.head or kinds_of(noun.lemma):
                    described[index - 1] = index
    for noun_index, name_index in _after_comma(sentence, phrases):
        described.setdefault(noun_index, name_index)
    for phrase in phrases:
        if (
            phrase.noun == phrase.head
            and (modifier := _naming_modifier(sentence, phrase)) is not None
        ):
            described.setdefault(phrase.head, modifier)
    for noun_index, name_index in _by_parser(sentence, phrases):
        described.setdefault(noun_index, name_index)
    return described


def _naming_modifier(sentence: list[Word], phrase: Phrase) -> int | None:
    """ "Its Acme unit" is Acme, while "an Acme unit" is only owned by Acme."""
    noun = last_part(sentence[phrase.head].lemma)
    names = [
        index
        for index in range(phrase.first, phrase.head)
        if sentence[index].referent
        and sentence[index].tag == "NAME"
        and sentence[index].referent.kind == "organization"  # type: ignore[union-attr]
        and sentence[index + 1].text != "-"
    ]
    if (
        not names
        or not (noun in _NAMED_BY_MODIFIER or "organization" in kinds_of(noun))
        or noun == "parent"
    ):
        return None
    owned = phrase.possessor is not None or _text(sentence, phrase.end) == "of"
    a_part = noun in words("unit", "relations/words") or noun not in _NAMED_BY_MODIFIER
    return names[-1] if owned or (sentence[phrase.first].text == "the" and not a_part) else None
