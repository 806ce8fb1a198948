"""Checks a sentence that the pair model cites for how a deal ended against the words in it."""

import re
from itertools import pairwise

from extractor.document.candidates import Analysis, Opinion
from extractor.document.text.wordnet import infinitive
from extractor.statements.citing import position
from extractor.vocabulary import words

_NOT_YET = words("negative", "cues") | {"will", "would", "should", "could", "expect", "delay"}
_UNDOING = words("dropped", "cues") | words("denied", "cues") | {"annul", "void", "reverse"}


def lemmas_in(text: str) -> set[str]:
    """Each word as written and as a verb, and each two together, as "call off"."""
    said = re.findall(r"[a-z]+", text.lower())
    verbs = list(map(infinitive, said))
    return {*said, *verbs, *map(" ".join, pairwise(verbs))}


def _later_sentences(opinion: Opinion, analysis: Analysis) -> list[set[str]]:
    last = max(position(analysis, end.excerpt) for end in (opinion.x, opinion.y))
    later = (excerpt for excerpt in opinion.cited if position(analysis, excerpt) > last)
    return [lemmas_in(analysis.excerpts[excerpt].text) for excerpt in later]


def is_closed_later(opinion: Opinion, analysis: Analysis) -> bool:
    """As by "The deal closed on Friday", but not by "The deal will close on Friday"."""
    return any(
        said & words("done", "cues") and not said & (_NOT_YET | _UNDOING)
        for said in _later_sentences(opinion, analysis)
    )


def may_be_off(opinion: Opinion, analysis: Analysis) -> bool:
    """A later "not", as in "The price was not given", calls no deal off."""
    own = lemmas_in(analysis.excerpts[opinion.y.excerpt].text)
    is_undone = any(said & _UNDOING for said in (own, *_later_sentences(opinion, analysis)))
    return is_undone or bool(own & words("negative", "cues"))
