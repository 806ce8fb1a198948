"""Joins the parts of names that hold "and", "of", a comma or a possessive."""

from collections import Counter

from extractor.language.runs import is_legal_form
from extractor.language.sentence import Name, Sentence, spell
from extractor.language.spans import ends_like_organization
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, is_given_name, marks, place_type, singular
from extractor.vocabulary import words

_NEVER_AFTER_A_POSSESSIVE = {
    *(",", ".", ")", "<", "said", "says", "is", "was", "has", "had", "will", "would", "in", "for"),
    *("to", "with", "'", "also", "which", "as", "at", "on", "of"),
}
_SINGULAR_VERBS = {"is", "was", "has", "says"}


class Joiner:
    """Decides by how the whole document uses each part."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._uses = Counter(name.text for sentence in sentences for name in sentence.names)
        self._first_words = Counter(name.text.split()[0] for s in sentences for name in s.names)
        self._beginnings = {" ".join(text.split()[:2]) for text in self._uses}
        self._surnames = {
            text.split()[-1]
            for text in self._uses
            if " " in text and is_given_name(text.split()[0])
        }
        self._possessive: Counter[str] = Counter()
        self._of_uses: Counter[str] = Counter()
        self._ends_in_s: set[str] = set()
        marks_used = {token.text for sentence in sentences for token in sentence.tokens}
        # Old news wires have no ampersand, and give every company its legal form at first.
        self._is_telex = "&" not in marks_used and bool(marks_used & {"<", "dlrs", "pct", "Reuter"})
        self._pairs: Counter[tuple[str, str]] = Counter()
        for sentence in sentences:
            texts = [token.text for token in sentence.tokens]
            for name, following in zip(sentence.names, [*sentence.names[1:], None], strict=False):
                after = texts[name.end : name.end + 2]
                self._of_uses[name.text] += after[:1] == ["of"]
                if after[:1] == ["'s"]:
                    self._possessive[name.text] += 1
                    if _NEVER_AFTER_A_POSSESSIVE.issuperset(after[1:]) or after[1:] == ["and"]:
                        self._ends_in_s.add(name.text)
                if following and after[:1] == ["and"] and following.first == name.end + 1:
                    self._pairs[name.text, following.text.split()[0]] += 1

    def _always_possessive(self, text: str) -> bool:
        return self._first_words[text] <= self._possessive[text] > 0 and not place_type(text)

    def _joins_by_and(self, tokens: list[Token], left: Name, right: Name) -> bool:
        last, first = tokens[left.end - 1], tokens[right.first]
        if first.bare in words("after_and", "names"):
            return not is_legal_form(last)
        if (
            is_legal_form(last)
            or left.text in self._surnames
            or (left.sign == "organization"
            and "," not in left.text)
            or "person" in (left.sign, right.sign)
        ):
            return False
        if last.bare in ("group", "holdings", "partners", "bancorp", "airlines", "airways"):
            return False
        together = self._pairs[left.text, first.text]
        one_entity = first.label == "ORG" and not first.begins_entity
        if (
            is_given_name(tokens[left.first].text)
            and left.end - left.first > 1
            and not ends_like_organization(last)
        ):
            return False
        is_partner = right.end - right.first == 1 or ends_like_organization(tokens[right.end - 1])
        if (
            self._is_telex
            and is_partner
            and _is_employer(tokens, left)
            and not ends_like_organization(last)
        ):
            return (
                not place_type(left.text) and not place_type(right.text) and not left.text.isupper()
            )
        is_stub = (
            len(right.text.split()) == 2
            and is_legal_form(tokens[right.end - 1])
            and is_common_word(first.text)
        )
        if (
            is_stub
            and is_common_word(last.text)
            and self._is_telex
            and self._first_words[first.text] <= together
        ):
            return True  # "... and Testing Inc"
        if self._uses[left.text] > together and (
            left.end - left.first > 1 or (together == 1 and not one_entity)
        ):
            return False  # the left part also stands alone
        after = [token.text for token in tokens[right.end : right.end + 2]]
        is_singular = after == ["said", "it"] or bool(after and after[0] in _SINGULAR_VERBS)
        closed = ends_like_organization(tokens[right.end - 1]) or right.sign == "organization"
        if is_singular and left.first <= 1:
            return not place_type(left.text)
        lone_words = left.end - left.first == 1 and self._uses[first.text] <= together
        ordinary = is_common_word(last.text) and is_common_word(first.text)
        if self._is_telex and not place_type(left.text) and (lone_words or ordinary):
            is_pair = (
                right.end - right.first == 1
                and tokens[left.first - 1].text != ","
                and self._uses[left.text] == together
            )
            if (
                closed
                or one_entity
                or together > 1
                or (is_pair and after[:1] in (["unit"], ["subsidiary"], ["division"], ["said"]))
            ):
                return tokens[left.first].label != "NORP" and not left.text.isupper()
        if not closed:
            return one_entity and together > 1
        if left.first >= 2 and tokens[left.first - 1].text in (",", "both", "between"):
            listed = tokens[left.first - 1].text != "," or tokens[left.first - 2].text[0].isupper()
            if listed and left.end - left.first > 1:
                return False
        short = right.end - right.first <= 3 and not place_type(left.text)
        is_everyday = all("f" in marks(singular(token.bare)) for token in (last, first))
        return (ordinary and (self._is_telex or is_everyday) and (short or one_entity)) or (
            one_entity and right.end - right.first == 2
        )

    def _joins_by_of(self, tokens: list[Token], left: Name, right: Name) -> bool:
        last = tokens[left.end - 1]
        if left.sign == "person" or right.sign == "person" or tokens[left.end].text == "<":
            return False
        if last.bare in words("heads_before_of", "names"):
            alone = left.end - left.first == 1
            if last.bare in ("bank", "association", "fund") and not alone:
                return place_type(right.text) == "country" or tokens[right.first].label != "GPE"
            return alone or not is_legal_form(tokens[right.end - 1])
        if tokens[left.end].text != "of":
            return False
        if (
            left.end - left.first == 1
            and is_common_word(last.text)
            and self._first_words[last.text] == self._of_uses[last.text]
        ):
            return (
                last.label in ("ORG", "WORK_OF_ART", "PRODUCT")
                and not tokens[right.first].begins_entity
            )
        if right.text.lower() in words("places_inside_names", "names"):
            whole = last.label == "ORG" and not tokens[right.first].begins_entity
            return "America" in right.text and (whole or last.bare in ("corp", "co", "corporation"))
        if last.label == "PERSON" or not ends_like_organization(tokens[right.end - 1]):
            return False
        home = spell(tokens[right.first : right.end - 1]).rstrip(",")
        in_texas_inc = is_legal_form(tokens[right.end - 1]) and bool(place_type(home))
        return in_texas_inc or tokens[right.first].text == "America"

    def _joins_by_possessive(self, tokens: list[Token], left: Name, right: Name) -> bool:
        rest = tokens[right.first : right.end]
        if f"{left.text}'s {rest[0].text}" in self._beginnings:
            return True
        if is_legal_form(rest[0]) or left.text in ("People", "Children", "Women", "Men", "Who"):
            return not is_legal_form(tokens[left.end - 1])
        return (
            self._always_possessive(left.text)
            and left.sign is None
            and ends_like_organization(rest[-1])
            and len(rest) <= 2 + is_legal_form(rest[-1])
            and is_common_word(rest[0].text)
            and not ends_like_organization(tokens[left.end - 1])
        )

    def _joins(self, tokens: list[Token], left: Name, right: Name) -> bool:
        between = [token.text for token in tokens[left.end : right.first]]
        if between == ["and"]:
            return self._joins_by_and(tokens, left, right)
        return between in (["of"], ["for"], ["of", "the"], ["on"]) and self._joins_by_of(
            tokens, left, right
        )

    def _is_first_partner(self, tokens: list[Token], left: Name, right: Name) -> bool:
        """As in "Sorrel, Pike & Hume Inc": lone surnames, a comma, and the rest of a firm."""
        if [token.text for token in tokens[left.end : right.first]] != [","]:
            return False
        rest = [token.text for token in tokens[right.first + 1 : right.end]]
        listed = left.first >= 2 and tokens[left.first - 1].text == "," and left.first > 0
        follows = tokens[right.end].text if right.end < len(tokens) else ""
        return (
            left.end - left.first == 1
            and not left.sign
            and not place_type(left.text)
            and rest[:1] in (["&"], ["and"], [","])
            and (ends_like_organization(tokens[right.end - 1]) or _is_employer(tokens, left))
            and self._uses[left.text] >= self._first_words[left.text]
            and tokens[left.first].label != "NORP"
            and not (follows == "and" and not listed)
        )

    def join(self, sentence: Sentence) -> list[Name]:
        tokens = sentence.tokens
        whole: list[Name] = []
        for name in sentence.names:  # first, so that "Smith and Roe's Corp" ends in a legal form
            is_possessive = whole and [
                token.text for token in tokens[whole[-1].end : name.first]
            ] == ["'s"]
            if is_possessive and self._joins_by_possessive(tokens, whole[-1], name):
                name = _merged(tokens, whole.pop(), name)
            whole.append(name)
        names: list[Name] = []
        for name in whole:
            if names and self._joins(tokens, names[-1], name):
                name = _merged(tokens, names.pop(), name)
            while names and self._is_first_partner(tokens, names[-1], name):
                name = _merged(tokens, names.pop(), name)
            names.append(name)
        for name in names:
            is_state = place_type(name.text) in ("country", "nationality")
            if is_state and name.end < len(tokens) and tokens[name.end].text == "government":
                name.end, name.text, name.sign = (
                    name.end + 1,
                    f"{name.text} government",
                    "organization",
                )
            elif name.text in self._ends_in_s and self._always_possessive(name.text):
                last = tokens[name.end - 1]
                if name.sign != "person" and not ends_like_organization(last):
                    name.end += name.end < len(tokens) and tokens[name.end].text == "'s"
                    name.text = spell(tokens[name.first : name.end])
        return names


def _is_employer(tokens: list[Token], name: Name) -> bool:
    """As in "an analyst at brokers Sorrel, Pike and Hume" and "Sorrel and Pike analyst"."""
    before = [token.bare for token in tokens[max(0, name.first - 6) : name.first]]
    after = [token.bare for token in tokens[name.end + 1 : name.end + 4]]
    is_after_job = not words("titles", "names").isdisjoint(before) and not {
        "at",
        "with",
        "of",
        "for",
    }.isdisjoint(before)
    return is_after_job or not {"analyst", "economist"}.isdisjoint(after[1:])


def _merged(tokens: list[Token], left: Name, right: Name) -> Name:
    return Name(left.first, right.end, spell(tokens[left.first : right.end]), "organization")
