"""Mends slips in the words of a question that are not names: "who onws Acme"."""

import re
from functools import cache

from extractor.document.text.wordnet import is_common_word
from searchapp.questions.forms import FORMS
from searchapp.questions.vocabulary import table, words

# A first word before another capital begins a name.
_WORD = re.compile(r"^[A-Za-z]{3,}(?= [a-z])|\b[a-z]{4,}\b")
_MOST_GUESSES = 5


@cache
def _known() -> list[str]:
    listed = " ".join(entry for name in table("words") for entry in words(name))
    worded = " ".join(wording for form in FORMS for wording in form.wordings)
    roots = dict.fromkeys(re.findall(r"[a-z]{3,}", f"{listed} {worded}"))
    plurals = (re.sub("(?<=[^aeiou])y$", "ie", root) + "s" for root in roots)
    return [*roots, *plurals, *(f"{root.removesuffix('e')}ed" for root in roots)]


def respelled(question: str, roles: list[str]) -> list[tuple[str, str]]:
    """Each word that is not English, with each word of questions that it is one slip from."""
    from rapidfuzz import process  # only a question with a slip waits for this
    from rapidfuzz.distance import OSA

    known = [*_known(), *roles, *(f"{role}s" for role in roles)]
    slips = []
    for word in _WORD.findall(question):
        near = process.extract(word.lower(), known, scorer=OSA.distance, score_cutoff=1)
        if near and near[0][1] == 1 and not is_common_word(word):
            slips += [(word, meant) for meant, _, _ in near]
    # A filler makes any question fit, so it is the last guess.
    fillers = words("fillers")
    slips.sort(key=lambda slip: slip[1] in fillers or slip[1].removesuffix("s") in fillers)
    return list(dict.fromkeys(slips))[:_MOST_GUESSES]
