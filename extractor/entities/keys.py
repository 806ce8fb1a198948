"""The forms in which names are compared. They are never shown."""

import re
import unicodedata
from functools import lru_cache

from extractor.vocabulary import pairs, words

_DROPPED = re.compile(r"[.'’\u0300-\u036f]")
_DOMAIN = re.compile(r"(?<=\w)\.com\b", re.IGNORECASE)
_MODEL = re.compile(r"[a-z][A-Z]\w* SE")  # "ePad SE" is no European company
_WORD = re.compile(r"a/s\b|\w+")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})


def name_words(name: str) -> list[str]:
    """The words of a name without case, accents or punctuation; "&" is "and"."""
    plain = unicodedata.normalize("NFKD", name.replace("&", " and ")).casefold()
    return _WORD.findall(_DROPPED.sub("", plain).translate(_UNDECOMPOSED))


def _without_endings(name: str, endings: frozenset[str]) -> str:
    parts = name_words(_DOMAIN.sub("", name))
    if len(parts) > 1 and parts[0] == "the":
        del parts[0]
    while len(parts) > 1 and (parts[-1] in endings or parts[-1] == "and"):
        parts.pop()
    return " ".join(pairs("spelled_out", "legal_forms").get(part, part) for part in parts)


@lru_cache(maxsize=200_000)
def name_key(name: str) -> str:
    """A name without its article and legal form: "The Acme Group, Inc." is "acme group"."""
    return _without_endings(name, words("legal", "legal_forms"))


@lru_cache(maxsize=200_000)
def loose_key(name: str) -> str:
    """As name_key, and without "Group" or "Holdings": "The Acme Group, Inc." is "acme"."""
    return _without_endings(name, words("legal", "legal_forms") | words("umbrella", "legal_forms"))


@lru_cache(maxsize=200_000)
def legal_family(name: str) -> str:
    """The legal form, with those that writers mix up as one: "Corp" and "Inc" are both "inc"."""
    parts = name_words(name)
    if len(parts) < 2 or parts[-1] not in words("legal", "legal_forms") or _MODEL.fullmatch(name):
        return ""
    return next(
        (form for form in ("inc", "ltd") if parts[-1] in words(form, "legal_forms")), parts[-1]
    )
