"""Category phrases with what they are related to: NECOE's cases a, b and d, and lists of titles."""

from dataclasses import dataclass

from extractor.language.categories import kinds_of, last_part
from extractor.language.chunks import Phrase
from extractor.language.graph import IS
from extractor.language.reading import Reading
from extractor.language.wordnet import place_type, singular
from extractor.vocabulary import pairs, words

MOST_MODIFIERS = 4
_SKIPPED_TAGS = {"DT", "PRP$", "PDT", "CD", "$", "HYPH"}
_DATE_WORDS = {*words("calendar", "names"), "to", "until", "through", ",", "and"}
_PREPOSITIONS = words("prepositions", "roles")


@dataclass(slots=True)
class Category:
    phrase: Phrase
    noun: int
    text: str
    end: int  # after its objects
    related_to: str | None = None
    object: int | None = None  # a word that has a referent
    field: str | None = None
    case: str = ""  # how the object is given: the paper's a, b, c or d


def _spelled(reading: Reading, index: int) -> str:
    word, written = reading.graph.words[index], " ".join(reading.written(index).split())
    is_acronym = len(written) > 1 and written.isupper() and len(written) < 5
    is_origin = bool(place_type(f"{written} {reading.graph.text(index + 1)}"))  # "South African"
    return written if word.is_name or is_acronym or is_origin else word.text.replace("-ceo", "-CEO")


def _category_text(reading: Reading, phrase: Phrase, noun: int) -> str:
    said, kept = reading.graph.words, list[str]()
    for index in range(phrase.first, noun):
        word = said[index]
        if word.is_name or word.text in ("-", ",") or (index and said[index - 1].text == "-"):
            kept = [text for text in kept if text in words("ranks", "roles")]
        elif (
            word.tag in ("VBD", "VBN", "VBZ")
            and index > phrase.first
            and said[index - 1].tag.startswith("NN")
        ):
            kept.clear()  # the chunk ran over a verb
        elif word.tag not in _SKIPPED_TAGS and word.text not in words("status_words", "roles"):
            kept.append(_spelled(reading, index))
    kept = kept[-MOST_MODIFIERS:]
    while kept and kept[0] in ("and", "or", "percent"):
        del kept[0]
    head = _spelled(reading, noun)
    if said[noun].tag in ("NNS", "NNPS"):
        head = singular(said[noun].text)
    head = pairs("short_titles", "roles").get(head.rstrip("."), head)
    return " ".join([*kept, head]).removeprefix("ex-").removeprefix("then-")


def party_of(reading: Reading, phrase: Phrase) -> int | None:
    """The company or place that a phrase is, or is named for: "its Acme unit", "Acme's board"."""
    graph = reading.graph
    inside = [
        i
        for i in range(phrase.first, phrase.end)
        if graph.words[i].is_name and graph.text(i + 1) != "-"
    ]
    body = last_part(graph.words[phrase.head].lemma)
    stands_for = (
        "organization" in kinds_of(body)
        or body == "office"
        or body in words("bodies", "roles") | words("unit", "relations/words")
    )
    options = [phrase.head, *graph.targets(phrase.head, IS), *reversed(inside)]
    if stands_for and phrase.possessor is not None:
        options.append(phrase.possessor)
    parties = [i for i in options if graph.words[i].referent and not graph.words[i].is_person]
    return min(parties, key=lambda index: _is_place(reading, index), default=None)


def follow_prepositions(reading: Reading, category: Category, index: int, case: str) -> None:
    """Reads "of research at Acme" from `index` on. A company beats a place, and a place a field."""
    said = reading.graph.words
    for _ in range(4):
        if index >= len(said):
            return
        preposition = said[index].text
        continues_field = category.field and not category.object and preposition in ("and", ",")
        following = said[index + 1].text if index + 1 < len(said) else ""
        if (
            preposition == ","
            and index == category.noun + 1
            and following in words("departments", "names") - {"and", "of", "board", "investor"}
        ):
            preposition = "of"  # "vice president, finance"
        phrase = reading.graph.phrase_at.get(index + 1)
        if (
            phrase
            and preposition == ","
            and case == "a"
            and category.object is None
            and _is_employer(reading, phrase)
        ):
            category.related_to, category.object, category.case = (
                "of",
                phrase.head,
                "a",
            )  # "president, Acme"
            category.end = phrase.end
            return
        if phrase is None or not (preposition in _PREPOSITIONS or continues_field):
            return
        head, party = said[phrase.head], party_of(reading, phrase)
        if (
            head.is_person
            and category.field is None
            and phrase.noun is not None
            and "person" not in kinds_of(said[phrase.noun].lemma)
            and preposition in ("of", "for")
        ):
            category.field = " ".join(
                _spelled(reading, i)
                for i in range(phrase.first, phrase.head)
                if said[i].tag != "DT"
            )
            category.related_to, category.end = (
                preposition,
                phrase.head,
            )  # "Secretary of State Jane Roe"
            return
        if (
            head.is_person
            or head.tag == "CD"
            or (preposition in ("on", "from", "to") and party is None)
        ):
            return
        is_title = "person" in kinds_of(head.lemma) and head.lemma != "director"
        if (continues_field or said[index].text == ",") and (
            party is not None or is_title or head.lemma == "director" or head.tag == "PRP"
        ):
            return
        if party is not None:
            referent = said[party].referent
            is_place = referent is not None and referent.kind == "location"
            if preposition in ("to", "from", "on") and not said[category.noun].lemma.startswith(
                ("advis", "ambas", "consul", "counsel", "member")
            ):
                if preposition != "from" or is_place:
                    return
            if category.object is not None and (
                is_place or (category.case == case and not _is_place(reading, category.object))
            ):
                return
            if not (is_place and preposition == "in" and (case == "c" or category.field)):
                category.related_to, category.object, category.case = preposition, party, case
        elif category.field is None and category.object is None and case == "a":
            is_vague = (
                head.lemma in words("bodies", "roles")
                or said[phrase.start].text in ("this", "that", "our")
                or head.tag == "PRP"
            )
            if not is_vague and preposition in ("of", "for", "at", "in"):
                kept = [
                    i for i in range(phrase.first, phrase.end) if said[i].tag not in ("DT", "PRP$")
                ]
                category.field = (
                    " ".join(_spelled(reading, i) for i in kept).replace(" - ", "-") or None
                )
                category.related_to = preposition
        elif continues_field and preposition == "and" and category.field:
            category.field += " and " + " ".join(
                _spelled(reading, i) for i in range(phrase.first, phrase.end)
            )
        index = category.end = phrase.end
        if (
            category.field
            and category.object is not None
            and not _is_place(reading, category.object)
        ):
            return


def _is_employer(reading: Reading, phrase: Phrase) -> bool:
    word = reading.graph.words[phrase.head]
    closes = reading.graph.text(phrase.end) in (",", ".", "")
    return (
        closes
        and phrase.start == phrase.head
        and word.tag == "NAME"
        and not _is_place(reading, phrase.head)
    )


def _is_place(reading: Reading, index: int) -> bool:
    referent = reading.graph.words[index].referent
    return referent is not None and referent.kind == "location"


def _read_category(reading: Reading, phrase: Phrase, noun: int) -> Category:
    said = reading.graph.words
    category = Category(phrase, noun, _category_text(reading, phrase, noun), noun + 1)
    embedded = [i for i in range(phrase.first, noun) if said[i].is_name and said[i + 1].text != "-"]
    owners = [(i, "d") for i in reversed(embedded)] + [(phrase.possessor, "b")]
    for index, case in sorted(
        owners, key=lambda owner: owner[0] is None or _is_place(reading, owner[0])
    ):
        if index is not None and not said[index].referent and index in reading.graph.phrase_of:
            index = party_of(reading, reading.graph.phrase_of[index])
        if index is not None and said[index].referent and not said[index].is_person:
            category.related_to, category.object, category.case = "of", index, case
            break
    on_board = [word.text for word in said[noun + 1 : noun + 4]]
    if category.text == "member" and on_board[:1] == ["of"] and "board" in on_board:
        category.text = "board member"
    if noun == phrase.head:
        follow_prepositions(reading, category, phrase.end, "a")
    return category


def _share_objects(titles: list[Category]) -> None:
    """ "Chairman and president of Acme" and "Acme's chairman and president" are both Acme's twice."""
    for donor_case, ordered in (("a", titles[::-1]), ("bd", titles)):
        donor = None
        for title in ordered:
            if title.object is not None:
                donor = title if title.case in donor_case else None
            elif donor and (
                donor_case == "bd"
                or title.text.split()[-1] not in words("without_employer", "roles")
            ):
                title.related_to, title.object, title.case = (
                    donor.related_to,
                    donor.object,
                    donor.case,
                )


def _bearer(reading: Reading, category: Category) -> int | None:
    """The person who is named right after a title."""
    said = reading.graph.words
    return (
        category.end
        if category.end < len(said) and said[category.end].is_person and said[category.end].is_name
        else None
    )


def _split_before_bearer(reading: Reading, titles: list[Category]) -> list[list[Category]]:
    """In "Jane Roe, head of Acme, and chairman John Doe", only the last title is John Doe's."""
    graph = reading.graph
    own = len(titles) - 1
    while (
        own
        and titles[own - 1].end == titles[own - 1].noun + 1
        and graph.phrase_of[titles[own].noun].possessor is None
    ):
        if graph.words[graph.described.get(titles[own - 1].noun, titles[own - 1].noun)].is_person:
            break
        if (
            any(word.is_name for word in graph.words[titles[own].phrase.first : titles[own].noun])
            and titles[own - 1].object is None
        ):
            break
        own -= 1
    if not own:
        return []
    tail = titles[own:]
    del titles[own:]
    return [tail]


def category_lists(reading: Reading) -> list[list[Category]]:
    """Every noun phrase of the sentence as a category; titles joined by "and" or commas stand together."""
    said = reading.graph.words
    lists: list[list[Category]] = []
    open_list: list[Category] = []
    for phrase in reading.graph.phrases:
        if phrase.noun is None or (
            phrase.end < len(said) and said[phrase.end].tag == "POS" and phrase.noun == phrase.head
        ):
            continue
        category = _read_category(reading, phrase, phrase.noun)
        is_title = "person" in kinds_of(said[phrase.noun].lemma)
        if open_list and said[phrase.head].lemma in words("calendar", "names"):
            continue
        between = (
            [word.text for word in said[open_list[-1].end : phrase.start] if word.tag != "RB"]
            if open_list
            else []
        )
        if between[:1] in (["since"], ["from"], ["until"], ["in"]) and all(
            text.lower() in _DATE_WORDS or text.isdigit() for text in between[1:]
        ):
            between = [text for text in between[-2:] if text in (",", "and")]
        if is_title and between in (["and"], [","], [",", "and"], ["/"]):
            open_list.append(category)
            if _bearer(reading, category) is not None:
                lists += _split_before_bearer(reading, open_list)
        else:
            lists.append([category])
            if is_title:
                open_list = lists[-1]
        if _bearer(reading, category) is not None and is_title:
            open_list = []  # the name ends the list
    for titles in lists:
        _share_objects(titles)
    return lists
