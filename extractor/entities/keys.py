"""The forms in which names are compared. They are never shown."""

import re
import unicodedata
from functools import lru_cache

from extractor.document.text.legal_forms import all_forms, form_at_end, form_at_start
from extractor.vocabulary import pairs, words

# The "Co" of "Acme-Co" is part of the name, and no legal form.
_DROPPED = re.compile(r"[.'’\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]|(?<=\w)-(?=co\b(?!-))")
_IS_PLAIN = re.compile(r"[A-Za-z0-9 ]*").fullmatch
_DOMAIN = re.compile(r"(?<=\w)\.com\b", re.IGNORECASE)
_WORD = re.compile(r"a/s\b|\w+")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})


def name_words(name: str) -> list[str]:
    """The words of a name without case, accents or punctuation; "&" is "and"."""
    if _IS_PLAIN(name):
        return name.lower().split()
    plain = unicodedata.normalize("NFKD", name.replace("&", " and ")).casefold()
    return _WORD.findall(_DROPPED.sub("", plain).translate(_UNDECOMPOSED))


def _without_endings(name: str, endings: frozenset[str]) -> str:
    parts = name_words(_DOMAIN.sub("", name))
    if len(parts) > 1 and parts[0] == "the":
        del parts[0]
    while size := form_at_end(parts) or (len(parts) > 1 and parts[-1] in endings):
        del parts[-size:]
    del parts[: form_at_start(parts)]
    return " ".join(map(pairs("spelled_out", "legal_forms").get, parts, parts))


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """A name without its article and legal form: "The Acme Group, Inc." is "acme group"."""
    return _without_endings(name, frozenset({"and"}))


@lru_cache(maxsize=50_000)
def loose_key(name: str) -> str:
    """As name_key, and without "Group" or "Holdings": "The Acme Group, Inc." is "acme"."""
    return _without_endings(name, words("umbrella", "legal_forms") | {"and"})


def has_umbrella(name: str) -> bool:
    """Whether it ends in "Group" or "Holdings"."""
    return loose_key(name) != name_key(name)


@lru_cache(maxsize=50_000)
def legal_form(name: str) -> str:
    """The legal form in its standard spelling, whether it stands before the name or after it."""
    parts = name_words(name)
    form = parts[-size:] if (size := form_at_end(parts)) else parts[: form_at_start(parts)]
    return all_forms().get(" ".join(form), "")


def drops_a_form(short: str, long: str) -> bool:
    """True of "Acme Co" and "Acme Co Ltd" or "Acme Co Inc"."""
    rest = long.rpartition(" ")[0]
    return legal_form(long) in ("ltd", "inc") and legal_form(rest) == legal_form(short) != ""


def legal_family(name: str) -> str:
    """The legal form, with those that writers mix up as one: "Corp" and "Inc" are both "inc"."""
    form = legal_form(name)
    return pairs("families", "legal_forms").get(form, form)
