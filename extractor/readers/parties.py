"""A name as tables and registers write it, to a party."""

import re
import unicodedata

from extractor.document.text.wordnet import is_given_name
from extractor.entities.keys import legal_family, name_words
from extractor.records import Kind
from extractor.records.document import Party
from extractor.vocabulary import words

_SURNAME_FIRST = re.compile(r"([^,]+), ([^,]+?)(?:, \w+\.?)?")
_AFTER_A_NAME = re.compile(r",? (?:[OMCK]BE|[QK]C|MP|F?CA|CPA|CFA|Ph\.?D\.?|M\.D\.|Esq\.?)$")
_SUFFIX = re.compile(r"(?i)(?:jr|sr|ii|iii|iv)\.?")
_CAPITALS = re.compile(r"[^\W\d_]{2,}")


def has_legal_form(name: str) -> bool:
    return bool(legal_family(name))


def is_legal_form(word: str) -> bool:
    return has_legal_form(f"x {word}")


def is_organization(name: str) -> bool:
    parts = name_words(name)
    return (
        has_legal_form(name)
        or not words("organization", "tables").isdisjoint(parts)
        or any(len(part) > 2 and is_legal_form(part) for part in parts)
    )


def party(
    name: str,
    kind: Kind | None = None,
    numbers: tuple[str, ...] = (),
    aliases: tuple[str, ...] = (),
    likely: Kind | None = None,
) -> Party:
    """`kind` is what the record says, and `likely` what it is if the name does not show."""
    name = unicodedata.normalize("NFC", " ".join(name.replace("\0", "").split()))
    kind = kind or (_kind(name) if name else None) or likely
    return Party(_as_spoken(name) if kind == "person" else name, kind, numbers, aliases)


def _kind(name: str) -> Kind | None:
    if is_organization(name):
        return "organization"
    parts = name.split()
    if not 2 <= len(parts) <= 6:
        return None
    is_person = (
        _is_honorific(parts[0])
        or bool(_SURNAME_FIRST.fullmatch(name) or re.search(r" [A-Z]\. \w", name))
        or (len(parts) <= 3 and is_given_name(parts[0].title()))
    )
    return "person" if is_person else None


def _is_honorific(word: str) -> bool:
    return word.lower().rstrip(".") in words("honorifics", "tables")


def _as_spoken(name: str) -> str:
    """ "ROE, Dr Jane" is "Jane Roe"."""
    name = _AFTER_A_NAME.sub("", name)
    if (turned := _SURNAME_FIRST.fullmatch(name)) and not _SUFFIX.fullmatch(turned[2]):
        name = f"{turned[2]} {turned[1]}"
    parts = name.split()
    while len(parts) > 2 and _is_honorific(parts[0]):
        del parts[0]
    return _CAPITALS.sub(_in_small_letters, " ".join(parts))


def _in_small_letters(word: re.Match[str]) -> str:
    return word[0].title() if word[0].isupper() and not _SUFFIX.fullmatch(word[0]) else word[0]
