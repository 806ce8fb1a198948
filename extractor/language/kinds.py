"""Whether a name is a person's, an organisation's or a place's, from one document."""

from collections import Counter

from extractor.language.runs import is_legal_form
from extractor.language.sentence import Name
from extractor.language.spans import ends_like_organization
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, is_given_name, place_type, singular
from extractor.records import Kind
from extractor.vocabulary import words

SURE = 10  # the weight of a sign that leaves no doubt
_LABELS: dict[str, Kind] = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "location",
    "LOC": "location",
}


def _looks_like_full_name(parts: list[Token]) -> bool:
    return (
        2 <= len(parts) <= 4
        and not ends_like_organization(parts[-1])
        and not any(part.text.isupper() and "." not in part.text for part in parts)
        and not any(part.text in ("&", "and", "of") for part in parts)
    )


def _is_job(word: str) -> bool:
    return word in words("titles", "names") or word in words("jobs", "roles")


def _person_context(parts: list[Token], before: list[str], after: list[str]) -> float:
    if not _looks_like_full_name(parts):
        return 0
    weight = 2.5 * is_given_name(parts[0].text)
    weight += 1.5 * any(len(part.text) == 2 and part.text[1] == "." for part in parts[1:])
    if before and _is_job(singular(before[-1])) and before[-1] not in ("partner", "producer"):
        weight += 3
    if after[:1] == [","]:
        described = after[1:]
        stop = next((i for i, w in enumerate(described) if w in ("of", "at", "for", ",")), None)
        if after[1:2] == ["who"] or any(_is_job(word) for word in described[:stop]):
            weight += 2.5
    if after[:2] in (["said", "he"], ["said", "she"]):
        weight += 3
    return weight + (before[-1:] in (["said"], ["says"]) and after[:1] == [","])


def _organization_context(before: list[str], after: list[str]) -> float:
    if after[:2] in (["said", "it"], ["said", "its"], ["says", "it"], [",", "which"]):
        return 3
    if before and before[-1] in words("companies", "references"):
        return 3
    following = after[1:] if after[:1] == ["'s"] else after
    if following and singular(following[0]) in words("of_companies", "references"):
        return 0.9 if after[:1] == ["'s"] else 2
    return 0


def votes(tokens: list[Token], name: Name) -> Counter[Kind]:
    """What one occurrence of a name says of its kind."""
    parts = tokens[name.first : name.end]
    before = [token.text.lower() for token in tokens[max(0, name.first - 2) : name.first]]
    after = [token.text.lower() for token in tokens[name.end : name.end + 6]]
    weights: dict[Kind, float] = {"person": 0, "organization": 0, "location": 0}
    if place_type(name.text) == "country" and name.sign != "person":
        weights["location"] = SURE
    elif len(parts) > 1 and is_legal_form(parts[-1]):
        weights["organization"] = 3 * SURE
    elif name.sign:
        weights[name.sign] = SURE
    elif len(parts) > 1 and ends_like_organization(parts[-1]) and parts[-1].label != "PERSON":
        weights["organization"] = SURE
    else:
        if kind := _LABELS.get(parts[-1].label):
            # spaCy takes most one-word companies that it does not know for people or towns.
            placed = kind == "location" and before[-1:] in (["in"], ["of"], [","], ["near"])
            weights[kind] += 2 * (len(parts) > 1 or kind == "organization" or placed)
        weights["person"] += _person_context(parts, before, after)
        weights["organization"] += _organization_context(before, after)
        is_town = after[:1] == [","] and len(after) > 1 and after[1].endswith(".") and 2 < len(after[1]) < 7
        weights["location"] += SURE * (is_town or (name.text.endswith(".") and " " not in name.text and before[-1:] == [","]))
        weights["location"] += 2.5 * (place_type(name.text) == "place") + 3 * (after[1:2] == ["based"])
        if len(parts) == 1 and after[:2] in (["said", "he"], ["said", "she"], [",", "who"]):
            weights["person"] += 2.5
        if before[-1:] in (["a"], ["an"], ["new"]) and after[:1] and not after[0].isalpha():
            weights["organization"] = 0  # "an Acme," is a product
        if all(is_common_word(part.text) for part in parts) and weights["person"] < 3:
            weights["person"] /= 2
    return Counter({kind: round(2 * weight) for kind, weight in weights.items() if weight})


def decide(tally: Counter[Kind]) -> tuple[Kind, int]:
    """The kind with the most votes, and how certain it is."""
    if not tally:
        return "organization", 0
    kind, weight = tally.most_common(1)[0]
    lead = 2 * weight - tally.total()
    return kind, 2 if lead >= SURE + 2 else 1
