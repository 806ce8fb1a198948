"""Whether "A and B" is one name or two."""

from extractor.language.habits import Habits
from extractor.language.runs import ends_like_organization, is_legal_form
from extractor.language.sentence import Name, text_at, texts_of
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, is_given_name, marks, place_type, singular
from extractor.vocabulary import words

_SINGULAR_VERBS = {"is", "was", "has", "says"}


def is_employer(tokens: list[Token], name: Name) -> bool:
    """As in "an analyst at brokers Sorrel, Pike and Hume" and "Sorrel and Pike analyst"."""
    before = {token.bare for token in tokens[max(0, name.first - 6) : name.first]}
    after = {token.bare for token in tokens[name.end + 2 : name.end + 4]}
    follows_job = before & words("titles", "names") and before & {"at", "with", "of", "for"}
    return bool(follows_job or after & {"analyst", "economist"})


class Conjunction:
    """Two names with "and" between them."""

    def __init__(self, tokens: list[Token], left: Name, right: Name, habits: Habits) -> None:
        self.tokens, self.left, self.right, self.habits = tokens, left, right, habits
        self.before_and, self.after_and = tokens[left.end - 1], tokens[right.first]
        self.last = tokens[right.end - 1]
        self.following = texts_of(tokens[right.end : right.end + 2])
        self.together = habits.around_and[left.text, self.after_and.text]
        self.is_one_entity = self.after_and.label == "ORG" and not self.after_and.begins_entity
        self.is_closed = ends_like_organization(self.last) or right.sign == "organization"
        self.is_ordinary = is_common_word(self.before_and.text) and is_common_word(
            self.after_and.text
        )

    def _left_is_complete(self) -> bool:
        """As in "Acme Inc and" and "Acme Group and"."""
        is_marked = self.left.sign == "organization" and "," not in self.left.text
        is_ending = self.before_and.bare in words("never_before_and", "names")
        return is_marked or is_ending or is_legal_form(self.before_and)

    def _has_a_person(self) -> bool:
        left = self.left
        if left.text in self.habits.surnames or "person" in (left.sign, self.right.sign):
            return True
        is_full_name = left.size > 1 and is_given_name(self.tokens[left.first].text)
        return is_full_name and not ends_like_organization(self.before_and)

    def _is_firm_of_partners(self) -> bool:
        """As in "an analyst at Sorrel and Pike"."""
        return (
            (self.right.size == 1 or ends_like_organization(self.last))
            and is_employer(self.tokens, self.left)
            and not ends_like_organization(self.before_and)
        )

    def _right_is_stub(self) -> bool:
        """As in "Acme Drilling and Testing Inc", where "Testing" starts no other name."""
        return (
            len(self.right.text.split()) == 2
            and is_legal_form(self.last)
            and self.is_ordinary
            and self.habits.first_words[self.after_and.text] <= self.together
        )

    def _left_stands_alone(self) -> bool:
        is_chance = self.together == 1 and not self.is_one_entity
        return self.habits.uses[self.left.text] > self.together and (
            self.left.size > 1 or is_chance
        )

    def _is_singular_subject(self) -> bool:
        """As in "Sorrel and Pike said it"."""
        is_singular = self.following == ["said", "it"] or not _SINGULAR_VERBS.isdisjoint(
            self.following[:1]
        )
        return is_singular and self.left.first <= 1

    def _acts_as_one(self) -> bool:
        """As in "its Sorrel and Pike unit"."""
        return (
            self.right.size == 1
            and text_at(self.tokens, self.left.first - 1) != ","
            and self.habits.uses[self.left.text] == self.together
            and text_at(self.tokens, self.right.end) in ("unit", "subsidiary", "division", "said")
        )

    def _stands_for_ampersand(self) -> bool:
        """Whether two words that are no names by themselves are used as one name."""
        are_lone = self.left.size == 1 and self.habits.uses[self.after_and.text] <= self.together
        if place_type(self.left.text) or not (are_lone or self.is_ordinary):
            return False
        return self.is_closed or self.is_one_entity or self.together > 1 or self._acts_as_one()

    def _ends_a_list(self) -> bool:
        """As in "Acme, Brisco Steel and Corvid Inc" and "between Brisco Steel and Corvid Inc"."""
        first = self.left.first
        if first < 2 or self.left.size == 1:
            return False
        before = self.tokens[first - 1].text
        return before in ("both", "between") or (
            before == "," and self.tokens[first - 2].text[0].isupper()
        )

    def _reads_as_a_trade(self) -> bool:
        """As in "Acme Oil and Gas Corp"."""
        around = self.before_and, self.after_and
        is_everyday = all("f" in marks(singular(token.bare)) for token in around)
        is_short = self.right.size <= 3 and not place_type(self.left.text)
        return (
            self.is_ordinary
            and (self.habits.is_telex or is_everyday)
            and (is_short or self.is_one_entity)
        )

    def is_one_name(self) -> bool:
        """The first rule that applies decides."""
        left, is_telex = self.left, self.habits.is_telex
        if self.after_and.bare in words("after_and", "names"):
            return not is_legal_form(self.before_and)
        if self._left_is_complete() or self._has_a_person():
            return False
        if is_telex and self._is_firm_of_partners():
            return not (place_type(left.text) or place_type(self.right.text) or left.text.isupper())
        if is_telex and self._right_is_stub():
            return True
        if self._left_stands_alone():
            return False
        if self._is_singular_subject():
            return not place_type(left.text)
        if is_telex and self._stands_for_ampersand():
            return self.tokens[left.first].label != "NORP" and not left.text.isupper()
        if not self.is_closed:
            return self.is_one_entity and self.together > 1
        if self._ends_a_list():
            return False
        return self._reads_as_a_trade() or (self.is_one_entity and self.right.size == 2)
