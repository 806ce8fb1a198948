"""Whether a name is a person's, an organisation's or a place's, from one document."""

from collections import Counter
from itertools import takewhile

from extractor.language.categories import is_company_noun, is_job, kinds_of
from extractor.language.runs import LEGAL, ends_like_organization, is_legal_form
from extractor.language.sentence import Name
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
CLEAR_LEAD = 12  # over the other kinds together
_ALSO_COMPANIES = ("partner", "owner")
_ENDS_A_NOUN_PHRASE = words("after_a_noun_phrase", "grammar")


class _Context:
    """The words around one use of a name, in lower case."""

    def __init__(self, tokens: list[Token], name: Name) -> None:
        self.before = [token.text.lower() for token in tokens[max(0, name.first - 2) : name.first]]
        self.after = [token.text.lower() for token in tokens[name.end : name.end + 9]]
        self.previous = self.before[-1] if self.before else ""
        self.next = self.after[0] if self.after else ""
        self.second = self.after[1] if len(self.after) > 1 else ""
        is_defined = self.next in ("is", "was") and self.second in ("a", "an", "the")
        is_described = is_defined or self.next == ","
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


def _total(*signs: tuple[int, bool]) -> int:
    """The sum of the weights whose signs are present."""
    return sum(weight for weight, is_present in signs if is_present)


def _looks_like_full_name(parts: list[Token]) -> bool:
    cases = {part.text.isupper() for part in parts if len(part.text) > 2 and "." not in part.text}
    has_joint = any(part.text in ("&", "and", "of") for part in parts)
    return 2 <= len(parts) <= 4 and len(cases) < 2 and not has_joint


def _follows_title(context: _Context) -> bool:
    """A "partner" may be a company, but not a "managing partner"."""
    if context.previous in _ALSO_COMPANIES and context.before[0] not in words(
        "title_modifiers", "names"
    ):
        return False
    return is_job(singular(context.previous))


def _person_weight(parts: list[Token], context: _Context) -> int:
    if len(parts) == 1:
        return 6 if context.has("person") else 0
    if not _looks_like_full_name(parts):
        return 0
    is_labelled = parts[-1].label == "PERSON"  # as are any two words that spaCy does not know
    has_initial = any(len(part.text) == 2 and part.text[1] == "." for part in parts[1:])
    return _total(
        (6, context.has("person")),
        (6, _follows_title(context)),
        (5, is_given_name(parts[0].text.title())),
        (5, is_job(context.description) and context.description not in _ALSO_COMPANIES),
        (3, has_initial),
        (1 if is_common_word(parts[-1].text) else 4, is_labelled),
        (2, context.previous in ("said", "says") and context.next == ","),
    )


def _weight_of_next_noun(parts: list[Token], context: _Context) -> int:
    """As in "Acme analyst", "Acme shares" and "Acme's board"."""
    noun, of_companies = singular(context.next), words("of_companies", "references")
    if noun in words("only_of_companies", "references"):
        is_appointed = context.previous == "," or infinitive(context.previous) in words(
            "appoint", "roles"
        )
        is_boss = context.next in ("ceo", "chairman", "president") and is_given_name(parts[0].text)
        return 0 if place_type(parts[0].text) or is_appointed or is_boss else SURE
    if context.next in of_companies or noun in of_companies:
        return 4
    return 2 if context.next == "'s" and singular(context.second) in of_companies else 0


def _organization_weight(parts: list[Token], context: _Context) -> int:
    if context.previous in ("a", "an", "new") and not context.next.isalpha():
        return 0  # "an Acme," is a product
    is_described = is_company_noun(context.previous) or is_company_noun(context.description)
    follows_job = (
        context.previous in ("of", "at") and len(context.before) == 2 and is_job(context.before[0])
    )
    ends_plainly = len(parts) > 1 and is_common_word(parts[-1].text)
    return _weight_of_next_noun(parts, context) + _total(
        (12 if context.previous == "at" else 3, follows_job),
        (8, is_described or context.previous == "based"),
        (6, context.has("company")),
        (4, parts[-1].label == "ORG"),
        (2, ends_plainly and not is_given_name(parts[0].text)),
    )


def _location_weight(name: Name, parts: list[Token], context: _Context) -> int:
    states = words("state_abbreviations", "names")
    is_town = context.next == "," and context.second.removesuffix(".") in states
    if is_town or (context.previous == "," and name.text.lower().removesuffix(".") in states):
        return SURE
    # spaCy takes most one-word companies that it does not know for people or towns.
    is_home = context.previous == "of" and context.before[0] in LEGAL
    is_credible = len(parts) > 1 or is_home or context.previous in ("in", "near", ",")
    return _total(
        (6, context.second == "based"),
        (5, place_type(name.text) == "place"),
        (4, parts[-1].label in ("GPE", "LOC") and is_credible),
    )


def _is_workplace(tokens: list[Token], name: Name) -> bool:
    """As in "an analyst at risk consultant Acme Brisco", where the consultant is a firm."""
    before = [token.text for token in tokens[max(0, name.first - 5) : name.first]]
    job, at, trade = (part.split() for part in " ".join(before).partition(" at "))
    is_plain = bool(trade) and all(word.isalpha() and word.islower() for word in trade)
    return bool(at) and is_plain and is_job(job[-1]) and "organization" in kinds_of(trade[-1])


def votes(tokens: list[Token], name: Name) -> Counter[Kind]:
    """What one use of a name says of its kind."""
    parts = tokens[name.first : name.end]
    if place_type(name.text) == "country" and name.sign != "person":
        return Counter({"location": SURE})
    if len(parts) > 1 and is_legal_form(parts[-1]):
        return Counter({"organization": 3 * SURE})
    is_junior = len(parts) > 2 and parts[-1].bare in words("generations", "names")
    if is_junior and is_given_name(parts[0].text):
        return Counter({"person": SURE})
    if name.sign:
        return Counter({name.sign: SURE})
    if _is_workplace(tokens, name):
        return Counter({"organization": SURE})
    context = _Context(tokens, name)
    person = _person_weight(parts, context)
    may_be_surname = len(parts) == 2 and person > 8  # "said analyst Jane Banks"
    if len(parts) > 1 and ends_like_organization(parts[-1]) and not may_be_surname:
        return Counter({"organization": SURE})
    weights: dict[Kind, int] = {
        "person": person,
        "organization": _organization_weight(parts, context),
        "location": _location_weight(name, parts, context),
    }
    return Counter({kind: weight for kind, weight in weights.items() if weight})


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
    if lead >= CLEAR_LEAD:
        return kind, 2
    return kind, 1 if weight > 2 else 0
