"""The paper's links between two companies: all the words between them, and the key-phrase.

Only its experiments use them, so they are found here, from the names that a build found.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from extractor.document.candidates import Named
from extractor.document.syntax.parser import Parser
from extractor.document.syntax.simplify import simplify
from extractor.document.text.sentence import Name, Referent, Word, prose_sentences
from extractor.document.text.tokens import tokenize
from extractor.document.text.wordnet import infinitive

LONGEST_CONTEXT = 12  # words
LONGEST_NAME = 10  # tokens
MOST_COMPANIES = 8  # in one sentence; the pairs of a longer list say nothing
# The paper's four kinds, over one letter a word: "to" and a verb, a verb with or without a
# preposition, and a noun with one.
_KEY_PHRASE = re.compile(r"TV|VP|V|NP")
_LETTERS = {"TO": "T", "IN": "P", "RP": "P", "NN": "N", "NNS": "N"}
Link = tuple[str, int, int]  # its text, and two of the story's names


def _key_phrase(between: list[Word]) -> str | None:
    """The one key-phrase of a context. The paper drops contexts with several, or with "to be"."""
    letters = "".join(
        "V" if word.tag.startswith("VB") else _LETTERS.get(word.tag, "-") for word in between
    )
    found = list(_KEY_PHRASE.finditer(letters))
    if len(found) != 1 or infinitive(between[found[0].start()].text) == "be":
        return None
    return " ".join(word.text for word in between[found[0].start() : found[0].end()])


def _with_two_companies(text: str, numbers: dict[Referent, int]) -> Iterator[list[Word]]:
    known = {
        tuple(token.text.rstrip(".") for token in tokenize(spelling, 0, len(spelling))): referent
        for referent in numbers
        for spelling in (referent.name, *referent.aliases)
    }
    for sentence in prose_sentences(text):
        said, free = [token.text.rstrip(".") for token in sentence.tokens], 0
        for first in (i for i, word in enumerate(said) if not word.islower()):
            for end in range(min(len(said), first + LONGEST_NAME), first, -1):
                if first >= free and (referent := known.get(tuple(said[first:end]))):
                    sentence.names.append(Name(first, end, {referent.kind: 1}, referent=referent))
                    free = end
        if len({name.referent for name in sentence.names if name.kind == "organization"}) > 1:
            yield simplify(sentence)


def surface_links(text: str, names: list[Named], parser: Parser) -> tuple[list[Link], list[Link]]:
    """A story's contexts, and its key-phrases."""
    numbers = {Referent(n.name, n.kind, 1, aliases=n.aliases): i for i, n in enumerate(names)}
    sentences = list(_with_two_companies(text, numbers))
    parser.parse(sentences)
    contexts, phrases = [], []
    for said in sentences:
        companies = [
            (i, numbers[w.referent]) for i, w in enumerate(said) if w.referent and w.is_company
        ]
        for (first, x), (second, y) in combinations(companies[:MOST_COMPANIES], 2):
            between = said[first + 1 : second]
            if x != y and len(between) <= LONGEST_CONTEXT:
                context = " ".join("someone" if w.is_name else w.text.lower() for w in between)
                contexts.append((f"X {context} Y", x, y))
                if phrase := _key_phrase(between):
                    phrases.append((f"X {phrase.lower()} Y", x, y))
    return contexts, phrases
