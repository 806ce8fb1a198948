"""Where a story's text says that one person came after another."""

import re
from bisect import bisect_right
from itertools import accumulate

from extractor.document.text.tokens import split_sentences
from extractor.entities.keys import name_words
from extractor.records.statement import Evidence

_FOLLOWS = (
    r"(?<!he would )(?<!could )(?<!might )(?<!may )(?<!like to )"
    r"(?:succeeds?|succeeding|replaces?|replacing|over from|successor to|place of"
    r"|(?:succeeded|replaced)(?!(?: \w+){0,5} by ))(?! (?:in|with) )"
)
_POSSESSIVE = re.compile(r"['’]s\b")
_MAY_TELL = re.compile(r"(?i)succe[es]|replac|over\s+from|place\s+of|predecessor")


class Handovers:
    """People are given by their surnames, in plain words. `holders` are all who may be meant."""

    def __init__(self, text: str, holders: set[str]) -> None:
        sentences = split_sentences(text) if _MAY_TELL.search(text) else ()
        spans = [(tokens[0].start, tokens[-1].end) for tokens in sentences]
        self._sentences = [Evidence(" ".join(text[a:b].split()), (a, b)) for a, b in spans]
        texts = (_POSSESSIVE.sub("", each.text) for each in self._sentences)
        plain = [f"{' '.join(name_words(text))} . " for text in texts]
        self._plain, self._ends = "".join(plain), list(accumulate(map(len, plain)))
        # A word of the same sentence. No holder's surname may stand between the two.
        self._gap = rf"(?: (?!(?:{'|'.join(sorted(holders))})\b)\w+)"

    def saying(self, later: str, earlier: str) -> tuple[Evidence, ...]:
        """The sentences from the one name to the other, or none."""
        gap = self._gap
        # The name's own sentence, or a next one that goes on with a pronoun.
        about = rf"{gap}{{0,40}}(?: \.{gap}{{0,8}} (?:s?he|his|her){gap}{{0,12}})?"
        not_another = rf"(?!(?: \w+){{0,4}} {_FOLLOWS})"  # "and Bo Ames as president, succeeding"
        ways = (
            rf"{later}{about} {_FOLLOWS}(?! (?:him|her|his) ){gap}{{0,9}} {earlier}{not_another}",
            rf"{earlier}{about} (?:succeeded|replaced){gap}{{0,6}} by{gap}{{0,9}} {later}",
            rf"{earlier}(?:{gap}| \.){{0,80}} {later}{gap}{{0,30}} {_FOLLOWS} (?:him|her)",
            rf"{later}{about} predecessor{gap}{{0,3}} {earlier}",
            rf"{earlier}{about} successor(?! to){gap}{{0,3}} {later}",
        )
        for way in ways if self._plain else ():
            if found := re.search(rf"\b{way}\b", self._plain):
                first, last = (bisect_right(self._ends, at) for at in found.span())
                return tuple(self._sentences[first : last + 1])
        return ()
