"""Which names of jobs are the same job, and which are kinds of another."""

from functools import cache, lru_cache

from extractor.document.text.wordnet import broader_terms
from extractor.entities.keys import name_words
from extractor.vocabulary import words


def _listed(name: str) -> frozenset[str]:
    return words(name, "categories")


@cache
def _pairs(name: str) -> list[list[str]]:
    return sorted(entry.split("=") for entry in _listed(name))


@lru_cache(maxsize=50_000)
def canonical(category: str) -> str:
    """The form in which categories are compared: "Group CEO" is "group chief executive"."""
    text = f" {' '.join(name_words(category))} "
    for short, long in _pairs("same"):
        text = text.replace(f" {short} ", f" {long} ")
    return text.strip()


def _up_to_head(category: str) -> list[str]:
    """The words up to the noun that names the job: "senior analyst" of "senior analyst of oil"."""
    parts = canonical(category).split()
    for position, word in enumerate(parts[1:], start=1):
        if word in _listed("prepositions"):
            return parts[:position]
    trails = len(parts) > 1 and parts[-1] in _listed("trailing")
    return parts[:-1] if trails else parts


@lru_cache(maxsize=50_000)
def head_noun(category: str) -> str:
    return "".join(_up_to_head(category)[-1:])


@lru_cache(maxsize=50_000)
def nouns_for(category: str) -> frozenset[str]:
    """The nouns whose lists take in this category: its own, and synonyms and broader ones."""
    parts = _up_to_head(category)
    phrases = [" ".join(parts[start:]) for start in range(len(parts))]
    plain = [phrase for phrase in phrases if phrase not in _listed("literal")]
    broader = {canonical(term) for phrase in plain for term in broader_terms(phrase)}
    broader |= {noun for kind, noun in _pairs("kinds") if kind in phrases}
    broader -= {noun for kind, noun in _pairs("not_kinds") if kind in phrases} | _listed("literal")
    return frozenset(term for term in broader if " " not in term).union(parts[-1:])


def _with_rank(noun: str, category: str) -> str:
    """ "president vice" for a senior vice president, who is in no list of presidents."""
    return " ".join(
        [noun, *sorted((set(canonical(category).split()) - {noun}) & _listed("lesser"))]
    )


def lists_for(category: str, *, is_person: bool) -> list[str]:
    """The keys of the lists that take in a category. WordNet's kinds are kinds of people."""
    head = head_noun(category)
    broader = nouns_for(category) - {head} if is_person else ()
    return sorted({_with_rank(head, category), *broader} - {""})


def list_asked(asked: str) -> tuple[str, list[str], bool]:
    """A list's key, the words that a category must have too, and whether kinds are left out."""
    head = head_noun(asked)
    modifiers = set(canonical(asked).split()) - {head}
    return _with_rank(head, asked), sorted(modifiers), bool(modifiers & _listed("literal"))


def _has_modifiers(canonical_category: str, asked: str) -> bool:
    """Whether a category that comes under the asked noun also has the words that go with it."""
    head = head_noun(asked)
    have, want = set(canonical_category.split()), set(canonical(asked).split()) - {head}
    if not want <= have:
        return False
    if head_noun(canonical_category) == head:
        return not (have - want - {head}) & _listed("lesser")
    # A chief operating officer is an executive, and a chief, but no chief executive.
    return not want & _listed("literal")


def is_kind_of(category: str, asked: str) -> bool:
    """Whether someone of this category belongs in a list of `asked`, which is in the singular."""
    head = head_noun(asked)
    comes_under = head == head_noun(category) or (
        head not in _listed("literal") and head in nouns_for(category)
    )
    return bool(head) and comes_under and _has_modifiers(canonical(category), asked)
