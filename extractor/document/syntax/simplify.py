"""Rewrites a sentence as the words that the parser reads best."""

from extractor.document.syntax.asides import Asides, past_dateline
from extractor.document.text.sentence import Name, Sentence, Word, text_at, texts_of
from extractor.document.text.wordnet import place_type
from extractor.records import Kind
from extractor.vocabulary import pairs, words

_PLACEHOLDERS: dict[Kind, str] = {"organization": "Company", "person": "Jane", "location": "Ohio"}
_SPELLED_OUT = pairs("spelled_out", "grammar")
_SILENT = words("silent_marks", "grammar") | words("honorifics", "names")
_SPECIAL = {*_SPELLED_OUT, *_SILENT, *words("alias_marks", "names"), "of", "per"}
_KEEP_CASE = words("calendar", "names") - {"may", "march"}


class _Rewriter:
    def __init__(self, sentence: Sentence) -> None:
        self.tokens = sentence.tokens
        self.texts = [*texts_of(sentence.tokens), ""]  # so that looking ahead is safe
        self.names = {name.first: name for name in sentence.names if name.referent}
        self.details = sentence.details
        self.asides = Asides(sentence)
        self.words: list[Word] = []

    def _append(self, text: str, first: int, end: int) -> int:
        """Adds one word for the tokens from `first` to `end`, and returns `end`."""
        self.words.append(Word(text, self.tokens[first].start, self.tokens[end - 1].end))
        if (detail := self.details.get(first)) and detail.kind == "date":
            self.words[-1].when = detail.value
        return end

    def _is_attached(self, index: int) -> bool:
        return index > 0 and self.tokens[index - 1].end == self.tokens[index].start

    def _is_plain(self, index: int) -> bool:
        """Most words are, and need none of the rules."""
        token = self.tokens[index]
        if token.bare != token.text or not token.text.isalpha() or token.text in _SPECIAL:
            return False
        return self.texts[index + 1] not in ("-", "/") and index not in self.names

    def _skip_aside(self, index: int) -> int:
        last = self.words[-1] if self.words else None
        end = max(self.asides.past_origin(index, last), self.asides.past_brackets(index, last))
        if last and last.referent:
            end = max(end, self.asides.past_alias(index))
        if last and last.is_person and self.texts[index] == ",":
            detail_end, needs_comma = self.asides.past_personal_detail(index)
            end = max(end, detail_end)
            if needs_comma:
                self._append(",", index, index + 1)
        return end

    def _is_silent(self, index: int) -> bool:
        text = self.texts[index]
        if text == "'":  # a quote, unless it is the possessive of a plural
            return not (self._is_attached(index) and self.texts[index - 1].endswith("s"))
        if text == "-" and self.texts[index + 1] in ("owned", "controlled"):
            # "majority-owned" parses better as two words
            return self._is_attached(index) and bool(self.words) and not self.words[-1].is_name
        return self.tokens[index].bare in _SILENT

    def _compound_end(self, index: int) -> int:
        """Where "loss-making" or "co-founder" ends."""
        end = index + 1
        while self.texts[end] == "-" and self._is_attached(end) and self.texts[end + 1].isalpha():
            if end + 1 in self.names or self.texts[end + 1] in words("held_by", "relation_words"):
                break
            end += 2
        return end

    def _add_name(self, name: Name) -> int:
        assert name.referent
        self._append(_PLACEHOLDERS[name.referent.kind], name.first, name.end)
        self.words[-1].referent = name.referent
        self.words[-1].reference = "ambiguous" if name.ambiguous else "name"
        return name.end

    def _add(self, index: int) -> int:
        token = self.tokens[index]
        if name := self.names.get(index):
            return self._add_name(name)
        if self.texts[index : index + 2] == ["per", "cent"]:
            return self._append("percent", index, index + 2)
        if self._is_silent(index):
            if token.text == '"' and self.words and self.words[-1].text == ",":
                self.words[-1].ends_quote = self.words[-1].end == token.start
            return index + 1
        if token.text in ("(", ")") or (token.text == "-" and not self._is_attached(index)):
            return self._append(",", index, index + 1)
        end = self._compound_end(index) if token.text.isalpha() else index + 1
        text = "".join(self.texts[index:end])
        if not (token.bare in _KEEP_CASE or place_type(text) or text in ("I", "May", "March")):
            text = text.lower()
        return self._append(_SPELLED_OUT.get(text, text), index, end)

    def rewrite(self) -> list[Word]:
        index = past_dateline(self.tokens)
        while index < len(self.tokens):
            if ends := self.asides.accuser_at(index, self.words[-1] if self.words else None):
                self.words[-1].accuser = self.tokens[index].start, self.tokens[ends[0] - 1].end
                index = ends[1]
            elif self._is_plain(index):
                index = self._append(self.texts[index], index, index + 1)
            else:
                end = self._skip_aside(index)
                index = end if end > index else self._add(index)
        return self.words


def simplify(sentence: Sentence) -> list[Word]:
    said = _Rewriter(sentence).rewrite()
    # What is left out leaves commas at the start, and side by side.
    return [
        word
        for i, word in enumerate(said)
        if word.text != "," or text_at(said, i - 1) not in ("", ",")
    ]
