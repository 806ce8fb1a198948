"""The categories of a sentence, with the titles of one list standing together."""

from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.graph import Graph
from extractor.document.syntax.reading import Reading
from extractor.document.syntax.titles.category import Category, category_text
from extractor.document.syntax.titles.objects import follow_prepositions, relate_to_owner
from extractor.document.text.categories import kinds_of
from extractor.document.text.sentence import Word, texts_of
from extractor.vocabulary import words

_CALENDAR = words("calendar", "names")
_DATE_WORDS = _CALENDAR | words("inside_a_date", "roles")


def _read_category(reading: Reading, phrase: Phrase, noun: int) -> Category:
    category = Category(phrase, noun, category_text(reading, phrase, noun), noun + 1)
    relate_to_owner(reading.graph, category)
    following = texts_of(reading.graph.words[noun + 1 : noun + 4])
    if category.text == "member" and following[:1] == ["of"] and "board" in following:
        category.text = "board member"
    if noun == phrase.head:
        follow_prepositions(reading, category, phrase.end, "a")
    return category


def _pass_on_objects(
    titles: list[Category], cases: tuple[str, ...], exempt: frozenset[str]
) -> None:
    """Gives a title without an object that of the title before it, if that is of one of `cases`."""
    donor = None
    for title in titles:
        if title.object is not None:
            donor = title if title.case in cases else None
        elif donor and title.text.split()[-1] not in exempt:
            title.relate(donor.related_to, donor.object, donor.case)


def _share_objects(titles: list[Category]) -> None:
    """Both titles are Acme's in "chairman and CEO of Acme" and in "Acme's chairman and CEO"."""
    _pass_on_objects(titles[::-1], ("a",), exempt=words("without_employer", "roles"))
    _pass_on_objects(titles, ("b", "d"), exempt=frozenset())


def _has_bearer(said: list[Word], title: Category) -> bool:
    """Whether a person is named right after it."""
    return any(word.is_person and word.is_name for word in said[title.end : title.end + 1])


def _have_one_bearer(graph: Graph, earlier: Category, later: Category) -> bool:
    said = graph.words
    if earlier.end != earlier.noun + 1 or later.phrase.possessor is not None:
        return False
    if said[graph.described.get(earlier.noun, earlier.noun)].is_person:
        return False
    has_own_employer = any(word.is_name for word in said[later.phrase.first : later.noun])
    return earlier.object is not None or not has_own_employer


def _split_before_bearer(graph: Graph, titles: list[Category]) -> list[list[Category]]:
    """In "Jane Roe, head of Acme, and chairman John Doe", only the last title is John Doe's."""
    own = len(titles) - 1
    while own and _have_one_bearer(graph, titles[own - 1], titles[own]):
        own -= 1
    return [titles[:own], titles[own:]] if own else [titles]


def _continues_list(said: list[Word], last: Category, phrase: Phrase) -> bool:
    """Whether only "and" or a comma, and perhaps a date, stands between two titles."""
    between = [word.text for word in said[last.end : phrase.start] if word.tag != "RB"]
    opens_date = bool(between) and between[0] in words("opens_a_date", "roles")
    if opens_date and all(text.lower() in _DATE_WORDS or text.isdigit() for text in between[1:]):
        between = [text for text in between[-2:] if text in (",", "and")]
    return between in (["and"], [","], [",", "and"], ["/"])


def _is_possessor(said: list[Word], phrase: Phrase) -> bool:
    return phrase.noun == phrase.head and phrase.end < len(said) and said[phrase.end].tag == "POS"


def category_lists(reading: Reading) -> list[list[Category]]:
    graph, said = reading.graph, reading.graph.words
    lists: list[list[Category]] = []
    open_list: list[Category] = []  # one of `lists`, to which more titles may come
    for phrase in graph.phrases:
        if phrase.noun is None or _is_possessor(said, phrase):
            continue
        if open_list and said[phrase.head].lemma in _CALENDAR:
            continue
        category = _read_category(reading, phrase, phrase.noun)
        if "person" not in kinds_of(said[phrase.noun].lemma):
            lists.append([category])
            continue
        if open_list and _continues_list(said, open_list[-1], phrase):
            open_list.append(category)
        else:
            open_list = [category]
            lists.append(open_list)
        if _has_bearer(said, category):  # the name ends the list
            open_list[:], *rest = _split_before_bearer(graph, open_list)
            lists += rest
            open_list = []
    for titles in lists:
        _share_objects(titles)
    return lists
