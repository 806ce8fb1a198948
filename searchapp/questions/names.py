"""From a name as typed to the entities that it can mean."""

from functools import cache

from extractor.document.text.wordnet import is_common_word, is_given_name
from extractor.entities.keys import legal_form, loose_key, name_words
from extractor.records import IS_A, Entity
from searchapp.index.archive import Archive
from searchapp.index.names import is_in_the_news
from searchapp.questions import wording
from searchapp.questions.reading import Party
from searchapp.questions.vocabulary import words

SHORT_FOR = "was taken as short for"
MOST_SUGGESTIONS = 5
_MOST_COMPARED = 20  # names like the one typed
_CLEAR_LEAD = 20  # times as many documents as any other name that is as near
_FEW_DOCUMENTS = 3
_SHORTEST_CORRECTED = 5  # letters: shorter names are all one letter from each other
_LONGEST_LOOKALIKE = 8  # letters: up to here, a word is often one letter from another firm's name


class Names:
    """Looks names up for one question, each only once."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.exact = cache(self._exact)
        self.shortened = cache(self._shortened)
        self.corrected = cache(self._corrected)
        self._near = cache(lambda typed: archive.near(typed, _MOST_COMPARED))

    def nearest(self, typed: str) -> Party:
        """Of a name as it stands, or else with a word added or a typo mended."""
        if self.exact(typed):
            return Party(typed, self.exact(typed))
        if longer := self.shortened(typed):
            return Party(typed, longer, SHORT_FOR)
        if shorter := self._without_middle_name(typed):
            return Party(typed, shorter, "was not found in full, and was taken for")
        if owners := self.possessors(typed):
            return Party(typed, owners, "was read as the possessive of")
        return Party(typed, self.corrected(typed), "was not found, and was corrected to")

    def possessors(self, typed: str) -> list[Entity]:
        """Of "acmes", as in "acmes biggest deal". With capitals, Acmes would be a name itself."""
        entities = self.exact(typed[:-1]) if typed.islower() and typed.endswith("s") else []
        return [entity for entity in entities if entity.document_count > _FEW_DOCUMENTS]

    def _exact(self, typed: str) -> list[Entity]:
        entities = [match.entity for match in self._archive.named(typed)]
        if typed.lower().endswith("'s"):
            # Names are compared without apostrophes, but "William's" is not Williams.
            # Nor is a stray "Acme's" that some story made a name the firm that is meant.
            least = max((each.document_count for each in self.exact(typed[:-2])), default=0)
            entities = [e for e in entities if _has_apostrophe(e) and e.document_count >= least]
        title, _, rest = typed.partition(" ")
        if not entities and rest and title.lower().rstrip(".") in words("honorifics"):
            return [entity for entity in self.exact(rest) if entity.kind == "person"]
        if entities and all(_is_bare(entity, typed) for entity in entities):
            entities += [entity for entity in self.shortened(typed)[:1] if entity not in entities]
        return _likely(entities, typed)

    def _shortened(self, typed: str) -> list[Entity]:
        """The firms that are called so with one word for their trade added: Kestrel Lines.

        Failing that, those whose name it is but for the end.
        """
        longer = [
            entity
            for entity in self._archive.names.one_word_longer(typed)
            if loose_key(entity.name).rpartition(" ")[2] in words("trades")
        ]
        if not longer and " " in typed:
            begun = self._archive.names.beginning(name_words(typed), _MOST_COMPARED)
            longer = [e for e in begun if e.kind == "organization" and _is_cut_short(typed, e.name)]
        return longer if longer and not is_common_word(typed) else []  # an English word begins many

    def _without_middle_name(self, typed: str) -> list[Entity]:
        """The Jane Roe of "Jane Ann Roe", where no story gives her a middle name."""
        if len(parts := typed.split()) != 3:
            return []
        first, middle, last = (part.strip('"()') for part in parts)
        is_nickname = middle != parts[1]
        if is_common_word(middle) and not is_given_name(middle) and not is_nickname:
            return []
        found = self.exact(f"{first} {last}")
        found = found or (self.exact(f"{middle} {last}") if is_nickname else [])
        return [e for e in found if e.kind == "person" and len(name_words(e.name)) == 2]

    def _corrected(self, typed: str) -> list[Entity]:
        """Those meant by a name with a small typo, if it is clear which name that is."""
        near = [found for found in self._near(typed) if found.edits == 1]
        if not near:
            return []
        best = max(near, key=lambda found: found.entity.document_count)
        meant = loose_key(best.name)
        others = (found.entity for found in near if loose_key(found.name) != meant)
        if any(other.document_count * _CLEAR_LEAD > best.entity.document_count for other in others):
            return []
        is_short = " " not in meant and len(meant) <= _LONGEST_LOOKALIKE
        if is_short and not is_in_the_news(best.entity, self._archive.document_count):
            return []  # more likely a firm that the archive lacks
        if not self._is_typo(loose_key(typed), meant, best.entity.kind == "person"):
            return []
        return _likely([found.entity for found in near if loose_key(found.name) == meant], meant)

    def _is_typo(self, typed: str, meant: str, is_person: bool) -> bool:
        if len(typed.split()) != len(meant.split()) or len(meant) < _SHORTEST_CORRECTED:
            return False
        pairs = zip(typed.split(), meant.split(), strict=True)
        slips = [(word, right) for word, right in pairs if word != right]
        if len(slips) != 1 or not _is_slip(*slips[0]):
            return False
        # Jane Reid is no typo for Jane Reed, nor Acme Mines for Acme Lines.
        word = slips[0][0]
        return not (is_common_word(word) or self._archive.mentions(word if is_person else typed, 1))

    def suggestions(self, typed: str) -> list[str]:
        """Names that are spelled like it, that it begins, or that begin it."""
        parts = loose_key(typed).split()
        is_phrase = len(parts) > 1 and typed.islower() and all(map(is_common_word, parts))
        if is_phrase and self._archive.mentions(typed, 1):
            return []  # plain words that the stories use, such as "golden parachute"
        entities = [
            *(match.entity for match in self._archive.named(typed)),
            *(found.entity for found in self._near(typed)),
            *self._archive.completions(" ".join(parts), MOST_SUGGESTIONS),
        ]
        for part in (parts[:-1], parts[1:], parts[:1]):
            text = " ".join(part)
            if text and len(entities) < MOST_SUGGESTIONS:
                is_telling = len(part) > 1 or not entities or not is_common_word(text)
                entities += self.exact(text) or self._archive.completions(
                    text, 3 if is_telling else 0
                )
        return list(dict.fromkeys(entity.name for entity in entities))[:MOST_SUGGESTIONS]


def description(archive: Archive, entity: Entity) -> str:
    """Its best known role, which tells it from its namesakes."""
    roles = archive.facts(subject=entity.id, type=IS_A)
    best = max(roles, key=lambda fact: (fact.object is not None, fact.sources), default=None)
    if best is None:
        return ""
    return (
        wording.role(best) if best.status == "current" else f"{best.status}: {wording.role(best)}"
    )


def _is_cut_short(typed: str, name: str) -> bool:
    """As "Kestrel Oil" is of Kestrel Oil Co of Texas, and "Great Nor" of Great Northern."""
    short = name_words(typed)
    if loose_key(name.partition(" of ")[0]).split() == short:
        return bool(legal_form(name.partition(" of ")[0]))
    full = loose_key(name).split()
    is_clipped = len(short[-1]) > 2 and len(full[-1]) > len(short[-1]) + 3
    return is_clipped and full[:-1] == short[:-1] and full[-1].startswith(short[-1])


def _is_bare(entity: Entity, typed: str) -> bool:
    """Whether no story gives this firm a fuller name, so that it may be a better known one."""
    names = (entity.name, *entity.aliases)
    return entity.kind == "organization" and all(name_words(n) == name_words(typed) for n in names)


def _likely(entities: list[Entity], typed: str) -> list[Entity]:
    """Without those that one story calls so for short: Acme is not the little Acme Savings Bank."""
    key = loose_key(typed)
    own = [entity for entity in entities if loose_key(entity.name) == key]
    if any(entity.kind != "person" or " " in key for entity in own):
        least = max(entity.document_count for entity in own)
        if all(_is_bare(entity, typed) for entity in own):
            # No story spells this one out, so it may well be those that others call so.
            least = min(least, max(least // _CLEAR_LEAD, _FEW_DOCUMENTS))
        entities = [e for e in entities if e in own or e.document_count > least]
    return sorted(entities, key=lambda entity: -entity.document_count)


def _has_apostrophe(entity: Entity) -> bool:
    return any("'" in name or "’" in name for name in (entity.name, *entity.aliases))


def _is_slip(word: str, right: str) -> bool:
    """Names that differ in their first letter or in a digit are other names."""
    same_start = word[0] == right[0] or word[:2] == right[1::-1]
    return same_start and (word + right).isalpha() and len(right) > 3
