"""Where a sentence says that two names are one: "Acme Trading (ATL)", "Acme, formerly Brisco"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extractor.document.text.sentence import Name, Sentence, text_at
from extractor.vocabulary import words

LONGEST_JOINT = 9  # tokens between the two names


class OtherName(NamedTuple):
    main: Name
    other: Name
    is_former: bool = False


def _defines(sentence: Sentence, full: Name, short: Name, between: str) -> bool:
    """As in `Acme Trading Ltd (ATL)` and `Acme Trading Ltd (the "Trader")`."""
    if between.lstrip(">").replace('"', "").lower() not in ("(", "(the"):
        return False
    if '"' in between:
        return True
    is_like = short.text.isupper() or short.text[0] == full.text[0]
    is_shorter = len(short.text) < len(full.text) and short.kind != "location"
    return is_like and is_shorter and text_at(sentence.tokens, short.end) == ")"


def other_names(sentence: Sentence) -> Iterator[OtherName]:
    for first, second in pairwise(sentence.names):
        if second.first - first.end > LONGEST_JOINT or first.kind == "location":
            continue
        between = [token.text for token in sentence.tokens[first.end : second.first]]
        if _defines(sentence, first, second, "".join(between)):
            yield OtherName(first, second)
        following = text_at(sentence.tokens, second.end)
        if first.kind != second.kind or following == "'s" or _is_job_or_unit(following):
            continue
        plain = " ".join(re.findall(r"\w+", " ".join(between).lower()))
        if "and" in between and "it" not in between:
            continue  # what "was sold to Acme and renamed Brisco" is not Acme
        joint = " ".join(word for word in plain.split() if word not in words("fillers", "names"))
        if joint in words("before_a_former_name", "names"):
            yield OtherName(first, second, is_former=True)
        elif joint in words("before_a_new_name", "names"):
            yield OtherName(second, first, is_former=True)
        elif joint in words("before_another_name", "names"):
            yield OtherName(first, second)


def _is_job_or_unit(word: str) -> bool:
    """ "Acme, formerly a Brisco unit" was never called Brisco."""
    return word in words("jobs", "roles") or word in words("unit", "relation_words")
