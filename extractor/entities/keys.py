"""The forms in which names are compared. They are never shown."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from extractor.document.text.legal_forms import all_forms, form_at_end, form_at_start
from extractor.vocabulary import pairs, words

# The "Co" of "Acme-Co" is part of the name, and no legal form.
_DROPPED = re.compile(r"[.'’\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]|(?<=\w)-(?=co\b(?!-))")
_IS_PLAIN = re.compile(r"[A-Za-z0-9 ]*").fullmatch
_DOMAIN = re.compile(r"(?<=\w)\.com\b", re.IGNORECASE)
_WORD = re.compile(r"a/s\b|\w+")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_AND, _UMBRELLAS = frozenset({"and"}), words("umbrella", "legal_forms")
_SPELLED_OUT = pairs("spelled_out", "legal_forms")


def name_words(name: str) -> list[str]:
    """The words of a name without case, accents or punctuation; "&" is "and"."""
    if _IS_PLAIN(name):
        return name.lower().split()
    plain = unicodedata.normalize("NFKD", name.replace("&", " and ")).casefold()
    return _WORD.findall(_DROPPED.sub("", plain).translate(_UNDECOMPOSED))


class _Keys(NamedTuple):
    strict: str
    loose: str
    form: str
    family: str


def _without_endings(parts: list[str], endings: frozenset[str]) -> str:
    while size := form_at_end(parts) or (len(parts) > 1 and parts[-1] in endings):
        parts = parts[:-size]
    parts = parts[form_at_start(parts) :]
    return " ".join(map(_SPELLED_OUT.get, parts, parts))


@lru_cache(maxsize=60_000)
def _keys(name: str) -> _Keys:
    """All at once, as a build needs each of them for every name."""
    parts = name_words(name)
    written = parts[-size:] if (size := form_at_end(parts)) else parts[: form_at_start(parts)]
    form = all_forms().get(" ".join(written), "")
    if "." in name:
        parts = name_words(_DOMAIN.sub("", name))
    if len(parts) > 1 and parts[0] == "the":
        del parts[0]
    strict = _without_endings(parts, _AND)
    loose = strict if _UMBRELLAS.isdisjoint(parts) else _without_endings(parts, _UMBRELLAS | _AND)
    return _Keys(strict, loose, form, pairs("families", "legal_forms").get(form, form))


def name_key(name: str) -> str:
    """A name without its article and legal form: "The Acme Group, Inc." is "acme group"."""
    return _keys(name).strict


def loose_key(name: str) -> str:
    """As name_key, and without "Group" or "Holdings": "The Acme Group, Inc." is "acme"."""
    return _keys(name).loose


def has_umbrella(name: str) -> bool:
    """Whether it ends in "Group" or "Holdings"."""
    keys = _keys(name)
    return keys.loose != keys.strict


def legal_form(name: str) -> str:
    """The legal form in its standard spelling, whether it stands before the name or after it."""
    return _keys(name).form


def drops_a_form(short: str, long: str) -> bool:
    """True of "Acme Co" and "Acme Co Ltd" or "Acme Co Inc"."""
    rest = long.rpartition(" ")[0]
    return legal_form(long) in ("ltd", "inc") and legal_form(rest) == legal_form(short) != ""


def legal_family(name: str) -> str:
    """The legal form, with those that writers mix up as one: "Corp" and "Inc" are both "inc"."""
    return _keys(name).family
