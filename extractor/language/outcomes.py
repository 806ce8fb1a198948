"""Sentences that say how "the deal" ended without naming its parties. They need no parse."""

import re
from itertools import pairwise

from extractor.candidates import Modality
from extractor.language.sentence import Word
from extractor.vocabulary import words

_DEFINITE = {"the", "its", "their", "that", "'s"}
_COMPLETED = re.compile(
    r"^(completed|closed) the \w+|\w+ (was |has been |has )?(completed|closed)\b"
)
_DEALS = words("deal", "cues")
_OPEN = (words("possible", "cues") | words("planned", "cues")) - _DEALS
_UNSURE = _OPEN | words("negative", "cues")


def outcome_of_the_deal(sentence: list[Word]) -> Modality:
    """One of "dropped", "done", and "denied" where the sentence takes back the one before it."""
    texts = [word.text for word in sentence]
    for index, text in enumerate(texts):
        if text not in _DEALS and text not in words("reports", "cues"):
            continue
        if _DEFINITE.isdisjoint(texts[max(0, index - 3) : index]):
            continue
        nearby = texts[max(0, index - 5) : index + 6]
        phrases = {*nearby, *map(" ".join, pairwise(nearby))}
        if not _UNSURE.isdisjoint(set(texts[: index + 5]) - {text}):
            continue
        if phrases & words("taken_back", "cues"):
            return "denied"
        if text in _DEALS and phrases & words("came_to_nothing", "cues"):
            return "dropped"
        is_ahead = not {"to", "once", "when", "until", "after"}.isdisjoint(texts[:index])
        is_completed = _COMPLETED.search(" ".join(texts[max(0, index - 2) : index + 4]))
        if text in _DEALS and is_completed and not is_ahead and _OPEN.isdisjoint(texts):
            return "done"
    return ""
