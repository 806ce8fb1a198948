"""Finds what only distracts the parser: datelines, home towns, tickers, ages and accusers.

Each function gives the place where the sentence goes on, which is `index` if nothing is skipped.
"""

from extractor.document.names.other_names import past_alias_mark
from extractor.document.text.sentence import Name, Sentence, Word, text_at, texts_of
from extractor.document.text.tokens import Token
from extractor.document.text.wordnet import infinitive, place_type
from extractor.vocabulary import words

_DASHES = {"-", "--", "—", "–"}
_BASED = {"based", "headquartered", "listed"}
_NO_CLAUSE = {"to", "of", "in", "on", "that", ",", ".", ""}  # after a verb of saying
_LONGEST_ACCUSER = 4  # words


def is_accuser(noun: str) -> bool:
    return noun.lower().removesuffix("s") in words("accusers", "cues")


def _is_dateline(tokens: list[Token]) -> bool:
    first = tokens[0].text
    return tokens[-1].text in (")", "/") and (first == "(" or first.isupper())


def past_dateline(tokens: list[Token]) -> int:
    """As in "LONDON, May 4 (Wire) - "."""
    for index, token in enumerate(tokens[1:18], 1):
        if token.text in _DASHES and _is_dateline(tokens[:index]):
            return index + 1
        if token.text.islower() and token.text.isalpha():
            break
    return 0


def _is_place(name: Name) -> bool:
    return name.referent is not None and name.referent.kind == "location"


def _may_be_state(name: Name) -> bool:
    return len(name.text.split()) <= 2 and (bool(place_type(name.text)) or len(name.text) <= 6)


def _closing_bracket(tokens: list[Token], opening: int) -> int | None:
    later = range(opening + 1, min(opening + 30, len(tokens)))
    return next((index for index in later if tokens[index].text in (">", ")", "]")), None)


class Asides:
    """`last` is always the last word that was kept."""

    def __init__(self, sentence: Sentence) -> None:
        self._tokens = sentence.tokens
        self._texts = texts_of(sentence.tokens) + [""] * 6  # so that looking ahead is safe
        self._names = {name.first: name for name in sentence.names if name.referent}

    def _past_place(self, index: int) -> int:
        """As in "Springfield, Ill."."""
        town = self._names.get(index)
        if not town or not (_is_place(town) or place_type(town.text)):
            return index
        state = self._names.get(town.end + 1) if self._texts[town.end] == "," else None
        may_be_town = _is_place(town) or text_at(self._tokens, index - 1) in ("its", "of", "a")
        if state and (state.text.endswith(".") or (may_be_town and place_type(state.text))):
            return state.end if _may_be_state(state) else town.end
        return town.end if _is_place(town) else index

    def _past_home(self, index: int) -> int:
        """As in "Acme of Japan" and "Acme of Springfield, Ill., said"."""
        texts = self._texts
        start = index + 2 if texts[index + 1] == "the" else index + 1
        end = self._past_place(start)
        if end == start or texts[end] == "'s":
            return index
        closes = texts[end] == "," and texts[end + 1] not in ("a", "an", "the")
        return end + 1 if closes and "," in texts[start:end] else end

    def past_origin(self, index: int, last: Word | None) -> int:
        texts, name = self._texts, self._names.get(index)
        end = max(self._past_place(index), name.end if name else index + 1)
        if texts[end] == "-" and texts[end + 1] in _BASED:
            return end + 2  # "Boston-based"
        if texts[end] == "based" and name and texts[end + 1] not in ("in", "on"):
            return end + 1
        if last is None:
            return index
        if (
            last.text in words("before_a_town", "grammar")
            and texts[end] == ","
            and "," in texts[index:end]
        ):
            return end + 1  # "a Springfield, Ill., bank"
        if last.is_person and texts[index : index + 3] in ([",", "D", "-"], [",", "R", "-"]):
            return index + 4  # a party and a state
        return self._past_home(index) if last.is_company and texts[index] == "of" else index

    def accuser_at(self, index: int, last: Word | None) -> tuple[int, int] | None:
        """In "who prosecutors have said owns it", the ends of "prosecutors" and of "said"."""
        if last is None or last.text not in ("who", "whom", "which", "that"):
            return None
        for noun in range(index, min(index + _LONGEST_ACCUSER, len(self._tokens))):
            text = self._texts[noun].lower()
            if is_accuser(text) or text == "they":
                verb = noun + 1 + (self._texts[noun + 1] in ("have", "has", "had"))
                saying = words("asserting", "cues") | words("alleging", "cues")
                is_said = infinitive(self._texts[verb]) in saying
                is_aside = is_said and self._texts[verb + 1] not in _NO_CLAUSE
                return (noun + 1, verb + 1) if is_aside else None
            if (
                text != "the"
                and text not in words("of_accusers", "cues")
                and not place_type(self._texts[noun])
            ):
                break
        return None

    def past_alias(self, index: int) -> int:
        """As in "Acme LLC d/b/a Brisco"."""
        end = past_alias_mark(self._tokens, index)
        return self._names[end].end if end > index and end in self._names else index

    def _tells_something(self, opening: int, closing: int, last: Word | None) -> bool:
        """As in "Acme (a unit of Brisco)" and "Jane Roe (chairman)"."""
        inside = self._texts[opening + 1 : closing]
        if (
            last
            and last.is_person
            and not words("titles", "names").isdisjoint(map(str.lower, inside))
        ):
            return True
        has_name = any(index in self._names for index in range(opening, closing))
        prose = inside[1:] if inside[:1] == ["the"] else inside
        return has_name and any(text.islower() for text in prose)

    def past_brackets(self, index: int, last: Word | None) -> int:
        """As around a ticker, an acronym or a sum in another currency."""
        text = self._texts[index]
        if text not in ("(", "<", "[") or (text == "<" and index + 1 in self._names):
            return index
        closing = _closing_bracket(self._tokens, index)
        return (
            index if closing is None or self._tells_something(index, closing, last) else closing + 1
        )

    def past_personal_detail(self, comma: int) -> tuple[int, bool]:
        """As in "Jane Roe, PhD" and "Jane Roe, 54,". Also whether a comma must stand in for it."""
        texts, verbs = self._texts, words("verbs", "roles")
        first = texts[comma + 1]
        if first.lower().replace(".", "") in words("degrees", "names"):
            return comma + 2, False
        if first in ("age", "aged") and texts[comma + 2].isdigit():
            end = comma + 3
            return (end + 1 if texts[end] == "," and texts[end + 1] in verbs else end), False
        end = comma + 4 if texts[comma + 2 : comma + 4] == ["years", "old"] else comma + 2
        if first.isdigit() and len(first) == 2 and texts[end] in (",", "and", "."):
            return end + 1, texts[end] != "," or texts[end + 1] not in verbs
        return comma, False
