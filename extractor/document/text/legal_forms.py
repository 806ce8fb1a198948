"""Legal forms, which say only how a company is registered: "Ltd", "GmbH & Co. KG", "OOO"."""

from collections.abc import Sequence
from functools import cache

from extractor.vocabulary import DATA, pairs, words

MOST_WORDS = 6  # of one form


@cache
def all_forms() -> dict[str, str]:
    """Each spelling, in lower case and without full stops, with its standard one."""
    table = (DATA / "legal_forms" / "forms.tsv").read_text(encoding="utf-8")
    forms = dict(line.split("\t") for line in table.splitlines())
    own = words("legal", "legal_forms") | words("before_a_name", "legal_forms")
    forms |= {form: form for form in own - forms.keys()}
    same = pairs("same_form", "legal_forms")
    return {form: same.get(form) or same.get(usual, usual) for form, usual in forms.items()}


@cache
def _last_words() -> frozenset[str]:
    return frozenset(form.rpartition(" ")[2] for form in all_forms())


@cache
def _first_words() -> frozenset[str]:
    return frozenset(form.partition(" ")[0] for form in words("before_a_name", "legal_forms"))


def form_at_end(parts: Sequence[str]) -> int:
    """How many of the last words make one form. A name keeps one word at least."""
    if len(parts) < 2 or parts[-1] not in _last_words():
        return 0
    sizes = range(min(MOST_WORDS, len(parts) - 1), 0, -1)
    return next((size for size in sizes if " ".join(parts[-size:]) in all_forms()), 0)


def form_at_start(parts: Sequence[str]) -> int:
    if len(parts) < 2 or parts[0] not in _first_words():
        return 0
    sizes = range(min(MOST_WORDS, len(parts) - 1), 0, -1)
    before = words("before_a_name", "legal_forms")
    return next((size for size in sizes if " ".join(parts[:size]) in before), 0)
