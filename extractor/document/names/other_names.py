"""Where a sentence says that two names are one: "Acme Trading (ATL)", "Acme, formerly Brisco"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extractor.document.text.sentence import Name, Sentence, text_at
from extractor.document.text.tokens import Token
from extractor.vocabulary import words

LONGEST_JOINT = 12  # tokens between the two names
# Neither changes what the rest says: "Acme, a listed company, was formerly", "renamed in 1999 as".
_DESCRIPTION = re.compile(
    r"^, (?:an?|the) (?:(?!of |for |by |that |which )[\w-]+ ){1,6}(?:,|(?=formerly |previously ))"
)
_DATE = re.compile(r"(?<=\w) (?:in|on) (?:[A-Z][a-z]+ )?\d+(?: , \d{4})?\b")


class OtherName(NamedTuple):
    main: Name
    other: Name
    is_former: bool = False


def past_alias_mark(tokens: list[Token], index: int) -> int:
    """Where the sentence goes on after a "d/b/a" or the like at this place, if there is one."""
    end = index + 1
    while text_at(tokens, end) == "/" and end < index + 5:
        end += 2
    mark = "".join([token.bare for token in tokens[index:end]])
    return end if mark in words("alias_marks", "names") else index


def _defines(sentence: Sentence, full: Name, short: Name, between: str) -> bool:
    """As in `Acme Trading Ltd (ATL)` and `Acme Trading Ltd (the "Trader")`."""
    if between.lstrip(">").replace('"', "").lower() not in ("(", "(the"):
        return False
    if '"' in between:
        return True
    is_like = short.text.isupper() or short.text[0] == full.text[0]
    is_shorter = len(short.text) < len(full.text) and short.kind != "location"
    return is_like and is_shorter and text_at(sentence.tokens, short.end) == ")"


def _joint(sentence: Sentence, first: Name, between: list[str]) -> str:
    """The telling words between two names, or none if they speak of a third."""
    before = [token.text for token in sentence.tokens[max(first.first - 2, 0) : first.first]]
    if before == ["name", "from"] and between == ["to"]:
        return "renamed"
    # What "was sold to Acme and renamed Brisco" is not Acme.
    if "and" in between and "it" not in between and before != ["known", "as"]:
        return ""
    text = _DATE.sub("", _DESCRIPTION.sub("", " ".join(between)))
    if re.match(r", (?:was|is|has|had|will|said|changed)\b", text):
        return ""  # nor is "Brisco, which bought Acme, was renamed"
    plain = [
        word for word in re.findall(r"\w+", text.lower()) if word not in words("fillers", "names")
    ]
    # In "Acme said previously Brisco must pay", a lone adverb is not about a name.
    is_of_a_clause = len(plain) == 1 and ("said" in between or between[-1] == ",")
    return "" if is_of_a_clause else " ".join(plain)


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
        joint = _joint(sentence, first, between)
        if joint in words("before_a_former_name", "names"):
            yield OtherName(first, second, is_former=True)
        elif joint in words("before_a_new_name", "names"):
            yield OtherName(second, first, is_former=True)
        elif joint in words("before_another_name", "names"):
            yield OtherName(first, second)


def _is_job_or_unit(word: str) -> bool:
    """ "Acme, formerly a Brisco unit" was never called Brisco."""
    return word in words("jobs", "roles") or word in words("unit", "relation_words")
