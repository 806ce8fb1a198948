"""Joins the parts of names that hold "and", "of", a comma or a possessive."""

from extractor.language.conjunctions import Conjunction, is_employer
from extractor.language.habits import Habits
from extractor.language.runs import ends_like_organization, is_legal_form
from extractor.language.sentence import Name, Sentence, spell, text_at, texts_of
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, place_type
from extractor.vocabulary import words


def _merged(tokens: list[Token], left: Name, right: Name) -> Name:
    return Name(left.first, right.end, spell(tokens[left.first : right.end]), "organization")


def _is_institution_of(tokens: list[Token], left: Name, right: Name) -> bool:
    """True of "Bank of Ohio", but in "Acme Bank of Ohio" the place is only its home."""
    if left.size == 1:
        return True
    if tokens[left.end - 1].bare in ("bank", "association", "fund"):
        return place_type(right.text) == "country" or tokens[right.first].label != "GPE"
    return not is_legal_form(tokens[right.end - 1])


def _is_place_with_ending(tokens: list[Token], name: Name) -> bool:
    """As in "Acme of Texas Inc"."""
    last = tokens[name.end - 1]
    if tokens[name.first].text == "America":
        return ends_like_organization(last)
    return is_legal_form(last) and bool(
        place_type(spell(tokens[name.first : name.end - 1]).rstrip(","))
    )


class Joiner:
    """Decides by how the whole document uses each part."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._habits = Habits(sentences)

    def _joins_by_preposition(self, tokens: list[Token], left: Name, right: Name) -> bool:
        last, runs_on = tokens[left.end - 1], not tokens[right.first].begins_entity
        if "person" in (left.sign, right.sign):
            return False
        if last.bare in words("heads_before_of", "names"):
            return _is_institution_of(tokens, left, right)
        if tokens[left.end].text != "of":
            return False
        is_never_alone = self._habits.first_words[last.text] == self._habits.before_of[last.text]
        if left.size == 1 and is_never_alone and is_common_word(last.text):
            return runs_on and last.label in ("ORG", "WORK_OF_ART", "PRODUCT")
        if right.text.lower() in words("places_inside_names", "names"):
            is_one_entity = last.label == "ORG" and runs_on
            return "America" in right.text and (
                is_one_entity or last.bare in ("corp", "co", "corporation")
            )
        return last.label != "PERSON" and _is_place_with_ending(tokens, right)

    def _joins_by_possessive(self, tokens: list[Token], left: Name, right: Name) -> bool:
        """As in "Roe's Inc" and "Roe's Stores Inc"."""
        if texts_of(tokens[left.end : right.first]) != ["'s"]:
            return False
        first, last = tokens[right.first], tokens[right.end - 1]
        if f"{left.text}'s {first.text}" in self._habits.beginnings:
            return True
        if is_legal_form(first) or left.text in words("possessive_openers", "names"):
            return not is_legal_form(tokens[left.end - 1])
        if left.sign or ends_like_organization(tokens[left.end - 1]):
            return False
        is_short = right.size <= (3 if is_legal_form(last) else 2)
        is_generic = is_short and is_common_word(first.text) and ends_like_organization(last)
        return is_generic and self._habits.is_always_possessive(left.text)

    def _joins(self, tokens: list[Token], left: Name, right: Name) -> bool:
        between = texts_of(tokens[left.end : right.first])
        if between == ["and"]:
            return Conjunction(tokens, left, right, self._habits).is_one_name()
        is_preposition = between in (["of"], ["for"], ["of", "the"], ["on"])
        return is_preposition and self._joins_by_preposition(tokens, left, right)

    def _is_lone_surname(self, tokens: list[Token], name: Name) -> bool:
        if (
            name.size > 1
            or name.sign
            or place_type(name.text)
            or tokens[name.first].label == "NORP"
        ):
            return False
        return self._habits.uses[name.text] >= self._habits.first_words[name.text]

    def _is_first_partner(self, tokens: list[Token], left: Name, right: Name) -> bool:
        """As in "Sorrel, Pike & Hume Inc": lone surnames, a comma, and the rest of a firm."""
        if texts_of(tokens[left.end : right.first]) != [","] or right.size == 1:
            return False
        if tokens[right.first + 1].text not in ("&", "and", ","):
            return False
        follows_comma = left.first >= 2 and tokens[left.first - 1].text == ","
        opens_a_list = text_at(tokens, right.end) == "and" and not follows_comma
        is_firm = ends_like_organization(tokens[right.end - 1]) or is_employer(tokens, left)
        is_also_a_town = left.size == 1 and is_employer(tokens, left) and "&" in right.text
        is_partner = is_also_a_town or self._is_lone_surname(tokens, left)
        return is_firm and not opens_a_list and is_partner

    def _extend(self, tokens: list[Token], name: Name) -> None:
        """Takes in the word after "French government" and the "'s" of a firm called "Roe's"."""
        following = text_at(tokens, name.end)
        if following == "government" and place_type(name.text) in ("country", "nationality"):
            name.end += 1
            name.text, name.sign = f"{name.text} government", "organization"
        is_complete = name.sign == "person" or ends_like_organization(tokens[name.end - 1])
        if following == "'s" and not is_complete and self._habits.ends_in_s(name.text):
            name.end += 1
            name.text = spell(tokens[name.first : name.end])

    def join(self, sentence: Sentence) -> list[Name]:
        tokens = sentence.tokens
        whole: list[Name] = []
        for name in sentence.names:  # first, so that "Smith and Roe's Corp" ends in a legal form
            if whole and self._joins_by_possessive(tokens, whole[-1], name):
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
            self._extend(tokens, name)
        return names
