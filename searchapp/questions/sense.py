"""Whether what fits a wording as a role is one: "Bank of Brill" and "Acme Steel" are names."""

from extractor.document.text.wordnet import is_common_word, singular
from extractor.entities.keys import name_key, name_words
from extractor.facts.categories import canonical, is_kind_of
from extractor.records import IS_A, Entity
from searchapp.index.archive import Archive
from searchapp.questions import classifier
from searchapp.questions.jobs import holders_of, is_job, post_and_field, singular_role
from searchapp.questions.matching import TOKEN, Fit
from searchapp.questions.names import Names
from searchapp.questions.reading import Party, Reading
from searchapp.questions.spotting import is_wording, spot_names
from searchapp.questions.vocabulary import stem, words
from searchapp.questions.wording import is_sole_post

_OF_A_POST = ("successor", "predecessor", "when_in_post")


def makes_sense(archive: Archive, names: Names, fit: Fit, reading: Reading) -> bool:
    person = fit.slots.get("P")
    if person and reading.missing:
        # "Who replaced Ana Roe?" is understood, also where no story has her.
        return fit.form.kind in _OF_A_POST and person.istitle() and not names.exact(person)
    if not all(_is_own_name(party) for party in reading.parties if party.typed in fit.empty_names):
        return False
    if fit.passed_over and spot_names(f"the {fit.passed_over}", names):
        return False  # whoever buys "the Brill stake from" Acme is not its customer
    if not set(fit.passed_over.lower().split()).isdisjoint(words("particulars")):
        return False  # "what year was Acme bought" does not ask what Acme bought
    if any(_is_stray(party) for party in reading.parties) or _has_a_plain_word(reading):
        return False
    if fit.form.kind == "is_relative":
        return any(entity.kind == "person" for entity in reading.parties[1].entities)
    if reading.role is None:
        # Someone may be called Partners or Baker, but not in "the partners of Acme".
        return not (fit.form.kind == "position" and person and is_common_word(person))
    role = _Role(archive, reading.role)
    if not reading.parties:
        return role.makes_a_list(reading.cues)
    if person and fit.form.kind in ("who_is", "position"):
        # WordNet has a john and a mark, so the word before a surname must be that person's role.
        return role.is_held_by(reading.parties[0].entities)
    if person and fit.form.kind in _OF_A_POST:
        # In "Acme's chairman before Roe" the role has a name in it, and is nobody's.
        return role.is_held_by(reading.parties[0].entities)
    if "O" in fit.slots and _is_a_kind(archive, fit.slots["O"], reading.role):
        return False
    if not fit.empty_names and role.is_held_at(reading.parties[-1].entities):
        return True
    if "O" in fit.slots and (fit.empty_names or not role.stands_apart(fit.slots["O"])):
        return False
    if "O" in fit.slots and holders_of(archive, singular_role(f"{fit.slots['O']} {reading.role}")):
        return False  # a "Liberal senator" is a kind of senator
    return role.is_known()


def _is_stray(party: Party) -> bool:
    """In "which investors own Acme", neither Investors Group nor a Mr Own is meant."""
    return bool(party.entities) and is_wording(party.typed) and not _is_own_name(party)


def _has_a_plain_word(reading: Reading) -> bool:
    """Beside a name with capitals, the "airlines" of "airlines owned by Acme" is no firm."""
    plain = [p for p in reading.parties if p.typed.islower() and is_common_word(singular(p.typed))]
    is_cased = any(not party.typed.islower() for party in reading.parties)
    return is_cased and any(singular(party.typed) != party.typed for party in plain)


def _is_a_kind(archive: Archive, name: str, role: str) -> bool:
    """ "Trade secretaries" are a kind of secretary, also where a body is called Trade."""
    is_plain = name.islower() and all(map(is_common_word, name.split()))
    return is_plain and len(holders_of(archive, singular_role(f"{name} {role}"))) > 1


def _is_own_name(party: Party) -> bool:
    """A firm may be called Who's Who, but "it" is not every firm with those initials."""
    return any(name_key(entity.name) == name_key(party.typed) for entity in party.entities)


class _Role:
    def __init__(self, archive: Archive, typed: str) -> None:
        self._archive = archive
        self._typed = typed
        self._role = role = singular_role(typed)
        self._is_plural = name_words(role) != name_words(typed)
        is_abbreviated = canonical(role).split() != name_words(role)
        self._is_post = is_sole_post(role) or is_abbreviated
        self._looks_like_name = typed.istitle() and not self._is_post

    def makes_a_list(self, cues: frozenset[str]) -> bool:
        holders = holders_of(self._archive, self._role)[:1]
        if "list" in cues or not holders:
            return bool(holders)
        is_person = "who" in cues and holders[0].subject_kind == "person"
        return not self._looks_like_name and (self._is_plural or is_person)

    def is_held_by(self, people: list[Entity]) -> bool:
        roles = (fact for person in people for fact in self._archive.facts(person.id, type=IS_A))
        return any(is_kind_of(fact.category or "", self._role) for fact in roles)

    def is_held_at(self, places: list[Entity]) -> bool:
        roles = (fact for place in places for fact in self._archive.roles(self._role, place.id))
        return any(fact.subject_kind == "person" for fact in roles)

    def stands_apart(self, name: str) -> bool:
        """Whether it can be told from the name beside it, with no "of" or "'s" between them."""
        has_other_case = self._typed.islower() and not name.islower()
        has_field = bool(post_and_field(self._role)[1])
        is_marked = self._is_plural or self._is_post or has_other_case
        may_be_modifier = name.islower() and is_common_word(name)  # "oil analysts"
        return is_marked and not may_be_modifier and not self._looks_like_name and not has_field

    def is_known(self) -> bool:
        """As a job, or in the plural as a kind of organisation."""
        parts = TOKEN.findall(self._typed.lower())
        if "'s" in parts or any(map(_asks_for_more, parts)):
            return False
        is_kind = self._is_plural and not self._looks_like_name
        holders = self._archive.roles(self._role)[:1]
        return any(is_kind or fact.subject_kind == "person" for fact in holders) or is_job(
            self._role
        )


def _asks_for_more(word: str) -> bool:
    """WordNet has a bidder, a date and a successor as people, but they are no posts."""
    return classifier.is_telling(word) and stem(word) not in map(stem, words("also_posts"))
