"""Names that many organisations bear at once, such as "the Bank", "Tigers" and "Metals Division".

The same name in two stories is then no sign of one thing. It takes another name that both have.
"""

from collections.abc import Sequence

from extractor.document.text.wordnet import is_common_word, marks, singular
from extractor.entities.cast import Cast
from extractor.entities.company_names import is_national, stem_of
from extractor.entities.keys import legal_form, name_words
from extractor.entities.merging import Place
from extractor.vocabulary import words

_MOST_NAMES = 200  # a document that has more says nothing of who belongs with whom
_TRADES = words("units", "entities") | words("organization_endings", "names")


def is_anyones(name: str) -> bool:
    *rest, last = parts = name_words(name) or [""]
    if legal_form(name) or is_national(name):
        return False
    if not rest:
        is_plural = singular(last) != last and "n" in marks(singular(last)) and name.istitle()
        is_a_letter = len(last) == 1 and last.isalpha()
        return is_a_letter or is_plural or last in words("bare_bodies", "entities")
    if last in words("parts_of_a_firm", "entities"):
        return all(map(is_common_word, parts))
    return last == "group" and _TRADES.issuperset(rest)


def by_company_kept(casts: Sequence[Cast], places: list[Place]) -> list[list[Place]]:
    """The uses of one name, in sets whose stories are linked by other names. The largest first."""
    first_with: dict[object, Place] = {}  # each other name, and each story
    sets: dict[Place, list[Place]] = {}
    for place in places:
        own = sets[place] = [place]
        names = casts[place[0]].names[:_MOST_NAMES]
        itself = stem_of(casts[place[0]].names[place[1]].name)
        others = {stem_of(named.name) for named in names if named.kind != "location"} - {itself}
        for other in (place[0], *sorted(others)):
            few, own = sorted((sets[first_with.setdefault(other, place)], own), key=len)
            if few is not own:
                own += few
                sets.update(dict.fromkeys(few, own))
    found = (sorted(own) for place, own in sets.items() if own[0] == place)
    return sorted(found, key=len, reverse=True)
