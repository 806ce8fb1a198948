"""How one document uses each of its names, which shows where a name ends."""

from collections import Counter
from itertools import pairwise

from extractor.language.sentence import Name, Sentence, text_at
from extractor.language.tokens import Token
from extractor.language.wordnet import is_given_name, place_type
from extractor.vocabulary import words

_TELEX_MARKS = {"<", "dlrs", "pct", "Reuter"}


class Habits:
    def __init__(self, sentences: list[Sentence]) -> None:
        names = [name.text for sentence in sentences for name in sentence.names]
        self.uses = Counter(names)
        self.first_words = Counter(text.split()[0] for text in names)
        self.beginnings = {" ".join(text.split()[:2]) for text in self.uses}
        self.surnames = {
            text.split()[-1] for text in self.uses if " " in text and is_given_name(text.split()[0])
        }
        self.before_of: Counter[str] = Counter()
        self.around_and: Counter[tuple[str, str]] = (
            Counter()
        )  # a name, and the next name's first word
        self._possessive: Counter[str] = Counter()
        self._possessing_nothing: set[str] = set()
        texts = {token.text for sentence in sentences for token in sentence.tokens}
        # Old news wires have no ampersand, and give every company its legal form at first.
        self.is_telex = "&" not in texts and not texts.isdisjoint(_TELEX_MARKS)
        for sentence in sentences:
            self._count(sentence.tokens, sentence.names)

    def _count(self, tokens: list[Token], names: list[Name]) -> None:
        for name in names:
            if text_at(tokens, name.end) == "of":
                self.before_of[name.text] += 1
            elif text_at(tokens, name.end) == "'s":
                self._possessive[name.text] += 1
                after = text_at(tokens, name.end + 1)
                if after in ("", "and") or after in words("never_after_a_possessive", "names"):
                    self._possessing_nothing.add(name.text)
        for name, following in pairwise(names):
            if text_at(tokens, name.end) == "and" and following.first == name.end + 1:
                self.around_and[name.text, following.text.split()[0]] += 1

    def is_always_possessive(self, text: str) -> bool:
        return self._possessive[text] >= max(1, self.first_words[text]) and not place_type(text)

    def ends_in_s(self, text: str) -> bool:
        """As in "Roe's said", where the company is called "Roe's"."""
        return text in self._possessing_nothing and self.is_always_possessive(text)
