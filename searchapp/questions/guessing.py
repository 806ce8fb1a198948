"""Reads a question that no wording fits: its names and role first, then its form."""

from collections.abc import Sequence

from extractor.document.text.wordnet import is_common_word, marks, place_type
from searchapp.index.archive import Archive
from searchapp.questions import classifier
from searchapp.questions.forms import Form
from searchapp.questions.jobs import holders_of, is_job, singular_role
from searchapp.questions.matching import TOKEN
from searchapp.questions.names import Names
from searchapp.questions.reading import Reading
from searchapp.questions.spotting import Spot, is_cased, spot_names
from searchapp.questions.vocabulary import words

_LONGEST_ROLE = 3  # words
_MOST_UNKNOWN_WORDS = 3


def _role(archive: Archive, plain: list[str], free: set[int], first_names: set[int]) -> range:
    """Where the longest role stands. One word that questions use anyway, like "owner", is none."""
    for length in range(_LONGEST_ROLE, 0, -1):
        for start in range(len(plain) - length + 1):
            span = range(start, start + length)
            parts = plain[start : span.stop]
            if not free.issuperset(span) or all(map(classifier.knows, parts)):
                continue
            if parts[0] in words("role_edges") + words("fillers") or parts[-1] in words(
                "role_edges"
            ):
                continue
            role = singular_role(" ".join(parts))
            holders = holders_of(archive, role)[:1]
            if any(fact.subject_kind == "person" for fact in holders) or (
                length == 1 and start not in first_names and is_job(role)
            ):
                return span
    return range(0)


def _has_another_name(
    typed: list[str], unknown: set[int], spots: list[Spot], has_case: bool
) -> bool:
    """Whether an unknown word may be a name, or a part of one: Acme Widgets is not Acme."""
    beside = {at for spot in spots for at in (spot.start - 1, spot.end)}
    return any(
        not is_common_word(typed[at])
        or (typed[at][0].isupper() and at > 0)
        or (at in beside and not (has_case and typed[at].islower()))
        for at in unknown
    )


def guess(question: str, archive: Archive, names: Names, forms: Sequence[Form]) -> Reading | None:
    tokens = list(TOKEN.finditer(question))
    typed = [token[0] for token in tokens]
    plain = [word.casefold() for word in typed]
    spots = spot_names(question, names)
    free = set(range(len(plain))).difference(*(range(spot.start, spot.end) for spot in spots))
    if len(spots) > 2 or any(plain[at] in words("negations") for at in free):
        return None
    # WordNet has a john and a mark, but before a surname such a word is someone's name.
    first_names = {spot.start - 1 for spot in spots if spot.party.entities[0].kind == "person"}
    role = _role(archive, plain, free, first_names)
    free -= set(role)
    has_case = is_cased(tokens)
    # A capital marks a name even where the word is one of questions too: Acme Today.
    unknown = {
        at
        for at in free
        if not classifier.knows(plain[at])
        or (has_case and at and typed[at].istitle() and typed[at] != "I")
    }
    if len(unknown) > _MOST_UNKNOWN_WORDS or _has_another_name(typed, unknown, spots, has_case):
        return None

    placed = {at: plain[at] for at in free} | dict.fromkeys(role[:1], classifier.ROLE)
    for spot in spots:
        is_person = spot.party.entities[0].kind == "person"
        placed[spot.start] = classifier.PERSON if is_person else classifier.ORGANIZATION
    chosen = classifier.classify([placed[at] for at in sorted(placed)])
    if chosen is None:
        return None
    kind, slots = chosen
    form = next(form for form in forms if form.kind == kind)
    if kind == "list" and not role:
        return None
    parties = tuple(
        spot.party for _, spot in sorted(zip(slots, spots, strict=True), key=lambda item: item[0])
    )
    asked = " ".join(typed[at] for at in role) if "{R}" in form.reading else None
    return Reading(form, parties, asked or None, frozenset(plain[at] for at in free), is_guess=True)


def without_descriptions(question: str, names: Names) -> str:
    """Makes "Who owns Acme?" of "Who owns the Swiss toolmaker Acme?"."""
    tokens = list(TOKEN.finditer(question))
    for spot in reversed(spot_names(question, names) if is_cased(tokens) else []):
        start = spot.start
        while start > 1 and spot.start - start < _LONGEST_ROLE and _describes(tokens[start - 1][0]):
            start -= 1
        is_noun = "n" in marks(tokens[spot.start - 1][0])
        if start < spot.start and is_noun and tokens[spot.start][0][0].isupper():
            question = question[: tokens[start].start()] + question[tokens[spot.start].start() :]
    return question


def _describes(word: str) -> bool:
    is_plain = word.islower() and is_common_word(word) and not classifier.knows(word)
    return is_plain or place_type(word) == "nationality"
