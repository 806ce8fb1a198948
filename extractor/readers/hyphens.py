"""Words that are split at a line's end."""

import re

from extractor.document.text.wordnet import is_common_word
from extractor.vocabulary import words

_WORD = re.compile(r"\w+(?:-\w+)*")
_FIRST_PART = re.compile(r"\w+")
_SPLIT = re.compile(r"\b([^\W\d]++)- *+\n *+(?!(?:and|or|to)\b)(?=([^\W\d]+))")


def spellings_in(text: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(text)}


def with_words_joined(text: str) -> str:
    spellings = spellings_in(text) if _SPLIT.search(text) else set()
    return _SPLIT.sub(
        lambda split: split[1] + "-" * keeps_hyphen(split[1], split[2], spellings), text
    )


def keeps_hyphen(head: str, next_line: str, spellings: set[str]) -> bool:
    """Whether the hyphen belongs to the word, going first by how the document spells it."""
    match = _FIRST_PART.match(next_line)
    if not match:
        return True
    tail = match[0]
    if f"{head}-{tail}".lower() in spellings:
        return True
    if f"{head}{tail}".lower() in spellings or (head + tail).isupper():
        return False
    starts_a_word = not tail[0].islower() or tail in words("compound_endings", "hyphens")
    return starts_a_word or head[-1].isdigit() or _are_two_words(head, tail)


def _are_two_words(head: str, tail: str) -> bool:
    """As "cost-cutting" is. A name such as Blackthorn is in no dictionary, so it is left out."""
    return (
        head.islower()
        and head not in words("word_beginnings", "hyphens")
        and all(len(part) > 2 and is_common_word(part) for part in (head, tail))
        and tail not in words("word_endings", "hyphens")
        and not is_common_word(head + tail)
    )
