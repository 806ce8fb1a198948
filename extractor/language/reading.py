"""A parsed sentence with all that the candidate finders need to know of it."""

from dataclasses import dataclass

from extractor.candidates import Mention
from extractor.language.discourse import Discourse
from extractor.language.graph import Graph
from extractor.language.sentence import Referent


@dataclass(slots=True)
class Reading:
    graph: Graph
    text: str  # of the whole title or document
    start: int  # of the sentence in that text
    excerpt: int
    numbers: dict[Referent, int]  # each referent's place in Analysis.names
    discourse: Discourse  # as it stood before this sentence

    def written(self, index: int) -> str:
        word = self.graph.words[index]
        return self.text[word.start : word.end]

    def _offset(self, position: int) -> int:
        """A place in the text as a place in the excerpt, where white space is collapsed."""
        return len(" ".join((self.text[self.start : position] + ".").split())) - 1

    def number(self, referent: Referent) -> int:
        return self.numbers.setdefault(referent, len(self.numbers))

    def implied(self, referent: Referent) -> Mention:
        return Mention(self.number(referent), "implied", None)

    def mention(self, index: int) -> Mention:
        word = self.graph.words[index]
        assert word.referent
        if word.reference == "implied":
            return self.implied(word.referent)
        first = (
            self.graph.phrase_of[index].first
            if word.tag == "NN" and index in self.graph.phrase_of
            else index
        )
        span = self._offset(self.graph.words[first].start), self._offset(word.end)
        return Mention(self.number(word.referent), word.reference, span)
