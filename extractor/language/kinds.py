"""Whether a name is a person's, an organisation's or a place's, from one document."""

from collections import Counter
from itertools import takewhile

from extractor.language.categories import is_company_noun, is_job
from extractor.language.runs import is_legal_form
from extractor.language.sentence import Name
from extractor.language.spans import ends_like_organization
from extractor.language.tokens import Token
from extractor.language.wordnet import (
    infinitive,
    is_common_word,
    is_given_name,
    place_type,
    singular,
)
from extractor.records import Kind
from extractor.vocabulary import words

SURE = 20  # the weight of a sign that leaves no doubt
_LABELS: dict[str, Kind] = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "location",
    "LOC": "location",
}
_ENDS_A_NOUN_PHRASE = {
    "of",
    "at",
    "for",
    "in",
    "with",
    "that",
    "which",
    "who",
    "and",
    ",",
    ".",
    "to",
    "by",
    "based",
    "said",
}


class _Context:
    """The words around one use of a name, in lower case."""

    def __init__(self, tokens: list[Token], name: Name) -> None:
        self.before = [token.text.lower() for token in tokens[max(0, name.first - 2) : name.first]]
        self.after = [token.text.lower() for token in tokens[name.end : name.end + 9]]
        self.previous = self.before[-1] if self.before else ""
        self.next = self.after[0] if self.after else ""
        is_described = self.next == "," or (
            self.next in ("is", "was") and self.after[1:2] in (["a"], ["an"], ["the"])
        )
        phrase = list(takewhile(lambda word: word not in _ENDS_A_NOUN_PHRASE, self.after[1:]))
        self.description = phrase[-1] if phrase and is_described else ""

    def has(self, sign: str) -> bool:
        """Whether the words before or after are in the lists before_SIGN or after_SIGN."""
        before, after = words(f"before_{sign}", "references"), words(f"after_{sign}", "references")
        return (
            self.previous in before
            or " ".join(self.before) in before
            or self.next in after
            or " ".join(self.after[:2]) in after
        )


def _looks_like_full_name(parts: list[Token]) -> bool:
    return (
        2 <= len(parts) <= 4
        and len(
            {part.text.isupper() for part in parts if len(part.text) > 2 and "." not in part.text}
        )
        < 2
        and not any(part.text in ("&", "and", "of") for part in parts)
    )


def _person_weight(parts: list[Token], context: _Context) -> int:
    weight = 6 * context.has("person")
    if len(parts) == 1:
        return weight
    if not _looks_like_full_name(parts):
        return 0
    weight += 5 * is_given_name(parts[0].text.title())
    weight += 3 * any(len(part.text) == 2 and part.text[1] == "." for part in parts[1:])
    if parts[-1].label == "PERSON":  # spaCy takes any two words that it does not know for a person
        weight += 1 if is_common_word(parts[-1].text) else 4
    is_title = context.previous not in ("partner", "owner") or context.before[0] in words(
        "title_modifiers", "names"
    )
    if is_job(singular(context.previous)) and is_title:
        weight += 6
    if is_job(context.description) and context.description not in ("partner", "owner"):
        weight += 5
    return weight + 2 * (context.previous in ("said", "says") and context.next == ",")


def _organization_weight(parts: list[Token], context: _Context) -> int:
    if context.previous in ("a", "an", "new") and not context.next.isalpha():
        return 0  # "an Acme," is a product
    weight = 4 * (parts[-1].label == "ORG") + 6 * context.has("company")
    weight += 8 * (
        context.previous == "based"
        or is_company_noun(context.previous)
        or is_company_noun(context.description)
    )
    if len(context.before) == 2 and context.previous in ("of", "at") and is_job(context.before[0]):
        weight += 12 if context.previous == "at" else 3
    if singular(context.next) in words("only_of_companies", "references"):
        is_appointed = (
            infinitive(context.previous) in words("appoint", "roles") or context.previous == ","
        )
        is_boss = context.next in ("ceo", "chairman", "president") and is_given_name(parts[0].text)
        weight += SURE * (not (place_type(parts[0].text) or is_appointed or is_boss))
    elif context.next in words("of_companies", "references") or singular(context.next) in words(
        "of_companies", "references"
    ):
        weight += 4
    elif context.next == "'s" and singular("".join(context.after[1:2])) in words(
        "of_companies", "references"
    ):
        weight += 2
    return weight + 2 * (
        len(parts) > 1 and is_common_word(parts[-1].text) and not is_given_name(parts[0].text)
    )


def _location_weight(name: Name, parts: list[Token], context: _Context) -> int:
    states = words("state_abbreviations", "names")
    is_town = context.next == "," and "".join(context.after[1:2]).removesuffix(".") in states
    if is_town or (context.previous == "," and name.text.lower().removesuffix(".") in states):
        return SURE
    # spaCy takes most one-word companies that it does not know for people or towns.
    is_placed = context.previous in ("in", "near", ",") or (
        context.previous == "of" and context.before[0] in words("legal", "legal_forms")
    )
    labelled = _LABELS.get(parts[-1].label) == "location" and (len(parts) > 1 or is_placed)
    return (
        4 * labelled
        + 5 * (place_type(name.text) == "place")
        + 6 * (context.after[1:2] == ["based"])
    )


def votes(tokens: list[Token], name: Name) -> Counter[Kind]:
    """What one use of a name says of its kind."""
    parts = tokens[name.first : name.end]
    if place_type(name.text) == "country" and name.sign != "person":
        return Counter({"location": SURE})
    if len(parts) > 1 and is_legal_form(parts[-1]):
        return Counter({"organization": 3 * SURE})
    if (
        len(parts) > 2
        and parts[-1].bare in words("generations", "names")
        and is_given_name(parts[0].text)
    ):
        return Counter({"person": SURE})
    if name.sign:
        return Counter({name.sign: SURE})
    context = _Context(tokens, name)
    person = _person_weight(parts, context)
    if (
        len(parts) > 1
        and ends_like_organization(parts[-1])
        and not (person > 8 and len(parts) == 2)
    ):
        return Counter({"organization": SURE})
    return +Counter[Kind](
        {
            "person": person,
            "organization": _organization_weight(parts, context),
            "location": _location_weight(name, parts, context),
        }
    )


def acts(tokens: list[Token], name: Name) -> bool:
    """Whether this use shows a company rather than a product."""
    after = [token.bare for token in tokens[name.end : name.end + 2] if token.text != "'s"]
    is_marked = name.sign == "organization" or (
        name.end - name.first > 1 and is_legal_form(tokens[name.end - 1])
    )
    return is_marked or (bool(after) and after[0] in words("of_those_who_act", "references"))


def decide(tally: Counter[Kind]) -> tuple[Kind, int]:
    """The kind with the most votes, and how certain it is."""
    if not tally:
        return "organization", 0
    kind, weight = tally.most_common(1)[0]
    lead = 2 * weight - tally.total()
    return kind, 2 if lead >= SURE // 2 + 2 else int(weight > 2)
