"""Rewrites a sentence as the words that the parser reads best."""

import re

from extractor.language.runs import closing_bracket
from extractor.language.sentence import Name, Sentence, Word
from extractor.language.tokens import Token
from extractor.language.wordnet import place_type
from extractor.records import Kind
from extractor.vocabulary import words

_PLACEHOLDERS: dict[Kind, str] = {"organization": "Company", "person": "Jane", "location": "Ohio"}
_SPELLED_OUT = {
    **{"pct": "percent", "%": "percent", "pc": "percent", "mln": "million", "bn": "billion"},
    **{"dlrs": "dollars", "dlr": "dollar", "stg": "pounds", "cts": "cents", "n't": "not"},
    **{"--": ",", "—": ",", "–": ",", "&": "and", "£": "$", "€": "$"},
}
_SILENT = {'"', "<", ">", "`", "*", "®", "™", *words("honorifics", "names")}
_SPECIAL = {*_SPELLED_OUT, *_SILENT, "of", "per"}
_DASHES = {"-", "--", "—", "–"}
_BASED = {"based", "headquartered", "listed"}
_KEEP_CASE = words("calendar", "names") - {"may", "march"}


def _dateline_end(tokens: list[Token]) -> int:
    """As in "LONDON, May 4 (Wire) - "."""
    for index, token in enumerate(tokens[1:12], 1):
        if token.text in _DASHES and token.start > tokens[index - 1].end:
            is_shouted = len(tokens[0].text) > 3 and not any(
                t.text.istitle() and t.bare not in words("calendar", "names")
                for t in tokens[:index]
            )
            return (index + 1) * (
                (tokens[index - 1].text == ")"
                and (tokens[0].text == "(" or tokens[0].text.isupper()))
                or is_shouted
            )
        if token.text.islower() and token.text.isalpha():
            break
    return 0


def _is_place(name: Name | None) -> bool:
    return bool(name and name.referent and name.referent.kind == "location")


class _Rewriter:
    def __init__(self, sentence: Sentence) -> None:
        self.tokens = sentence.tokens
        self.texts = [token.text for token in sentence.tokens] + [""] * 6
        self.names = {name.first: name for name in sentence.names if name.referent}
        self.words: list[Word] = []

    def _after_place(self, index: int) -> int:
        """Where "Springfield, Ill." ends, if a place starts at `index`."""
        town = self.names.get(index)
        if not town or (town.referent and town.referent.certainty == 2 and not _is_place(town)):
            return index
        state = self.names.get(town.end + 1) if self.texts[town.end] == "," else None
        if state and (
            state.text.endswith(".")
            or (
                place_type(state.text)
                and (_is_place(town) or self.texts[index - 1] in ("its", "of", "a"))
            )
        ):
            return state.end if len(state.text.split()) <= 2 and _is_state(state) else town.end
        return town.end if _is_place(town) else index

    def _skip_origin(self, index: int) -> int:
        """Past "Boston-based", or past "of Japan" after a company."""
        name = self.names.get(index)
        end = max(self._after_place(index), name.end if name else index + 1)
        if self.texts[end] == "-" and self.texts[end + 1] in _BASED:
            return end + 2
        if self.texts[end] == "based" and name and self.texts[end + 1] not in ("in", "on"):
            return end + 1
        last = self.words[-1] if self.words else None
        if (
            last
            and last.text in ("a", "an", "its", "the", "by")
            and self.texts[end] == ","
            and "," in self.texts[index:end]
        ):
            return end + 1  # "a Springfield, Ill., bank"
        if (
            last
            and last.is_person
            and self.texts[index] == ","
            and self.texts[index + 1][:2] in ("D", "R")
            and self.texts[index + 2] == "-"
        ):
            return index + 4  # a party and a state
        after_company = last and last.referent and last.referent.kind == "organization"
        if after_company and self.texts[index] == "of":
            start = index + 1 + (self.texts[index + 1] == "the")
            end = self._after_place(start)
            if end > start and self.texts[end] != "'s":
                two_parts = "," in self.texts[start:end]
                closes = self.texts[end] == "," and self.texts[end + 1] not in ("a", "an", "the")
                return end + (two_parts and closes)
        return index

    def _skip_aside(self, index: int) -> int:
        """Past a ticker, an acronym, a sum in another currency or a person's age."""
        texts = self.texts
        if texts[index] in ("(", "<", "[") and (closing := closing_bracket(self.tokens, index)):
            inside = texts[index + 1 : closing]
            names = any(position in self.names for position in range(index, closing))
            telling = names and sum(text.islower() for text in inside) > (inside[:1] == ["the"])
            telling = telling or (
                self.words
                and self.words[-1].is_person
                and not words("titles", "names").isdisjoint(map(str.lower, inside))
            )
            is_name = texts[index] == "<" and index + 1 in self.names
            if (
                inside[1:] in (["%"], ["pct"], ["percent"])
                and self.words
                and re.fullmatch(r"\d\d?(\.\d+)?", inside[0])
            ):
                self.words[-1].stake = float(inside[0])
            return index if telling or is_name else closing + 1
        if texts[index] == "," and self.words and self.words[-1].is_person:
            if texts[index + 1].lower().replace(".", "") in words("degrees", "names"):
                return index + 2
            if texts[index + 1] in ("age", "aged") and texts[index + 2].isdigit():
                return (
                    index
                    + 3
                    + (texts[index + 3] == "," and texts[index + 4] in words("verbs", "roles"))
                )
        if texts[index] == "," and texts[index + 1].isdigit() and len(texts[index + 1]) == 2:
            end = index + 2 + 2 * (texts[index + 2 : index + 4] == ["years", "old"])
            if self.words and self.words[-1].is_person and texts[end] in (",", "and", "."):
                described = texts[end] != "," or texts[end + 1] not in words("verbs", "roles")
                self.words += [
                    Word(",", self.tokens[index].start, self.tokens[index].end)
                ] * described
                return end + 1
        return index

    def _compound_end(self, index: int) -> int:
        """Where "loss-making" or "co-founder" ends."""
        end = index + 1
        while (
            self.texts[end] == "-"
            and self.texts[end + 1].isalpha()
            and end + 1 not in self.names
            and self.tokens[end - 1].end == self.tokens[end].start
            and self.texts[end + 1] not in words("held_by", "relations/words")
        ):
            end += 2
        return end

    def _add(self, index: int) -> int:
        token = self.tokens[index]
        if name := self.names.get(index):
            assert name.referent
            reference = "ambiguous" if name.ambiguous else "name"
            end = self.tokens[name.end - 1].end
            text = _PLACEHOLDERS[name.referent.kind]
            self.words.append(Word(text, token.start, end, name.referent, reference))
            return name.end
        if self.texts[index : index + 2] == ["per", "cent"]:
            self.words.append(Word("percent", token.start, self.tokens[index + 1].end))
            return index + 2
        is_quote = token.text == "'" and not (
            index
            and self.texts[index - 1].endswith("s")
            and self.tokens[index - 1].end == token.start
        )
        hyphen = token.text == "-" and index and self.tokens[index - 1].end == token.start
        if (
            hyphen
            and self.texts[index + 1] in ("owned", "controlled")
            and self.words
            and not self.words[-1].is_name
        ):
            return index + 1  # "majority-owned" parses better as two words
        if token.bare in _SILENT or is_quote:
            if token.text == '"' and self.words and self.words[-1].text == ",":
                self.words[-1].ends_quote = self.words[-1].end == token.start
            return index + 1
        if token.text in "()" or (token.text == "-" and not hyphen):
            self.words.append(Word(",", token.start, token.end))
            return index + 1
        end = self._compound_end(index) if token.text.isalpha() else index + 1
        text = "".join(self.texts[index:end])
        if not (token.bare in _KEEP_CASE or place_type(text) or text in ("I", "May", "March")):
            text = text.lower()
        self.words.append(Word(_SPELLED_OUT.get(text, text), token.start, self.tokens[end - 1].end))
        return end

    def rewrite(self) -> list[Word]:
        index = _dateline_end(self.tokens)
        while index < len(self.tokens):
            token = self.tokens[index]
            is_plain = (
                token.bare == token.text and token.text.isalpha() and token.text not in _SPECIAL
            )
            if (
                is_plain and self.texts[index + 1] != "-" and index not in self.names
            ):  # most words are
                self.words.append(Word(token.text, token.start, token.end))
                index += 1
                continue
            skipped = max(self._skip_origin(index), self._skip_aside(index))
            index = skipped if skipped > index else self._add(index)
        return [
            word
            for word, before in zip(self.words, [None, *self.words], strict=False)
            if word.text != "," or (before and before.text != ",")
        ]


def _is_state(name: Name) -> bool:
    return bool(place_type(name.text)) or len(name.text) <= 6


def simplify(sentence: Sentence) -> list[Word]:
    return _Rewriter(sentence).rewrite()
