"""Real sentences, and clauses of them, each as a text by itself, for teachers to write keys for.

Without them the only short texts are invented, and a reader takes any short text for the template
that it is most like.
"""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from extractor.document.pairs.sieve import may_be_evidence
from extractor.document.text.sentence import Name, Sentence, spell, text_at

LONGEST = 32  # tokens
_BEFORE_A_CLAUSE = {",", ";", ":", "that", "said", "after", "because", "when", "while", "but"}
_CLOSED = ('."', "?", "!")
_AFTER_A_CLAUSE = {",", ";", "--", "—", "because", "after", "while"}


def _parties(sentence: Sentence) -> list[Name]:
    """Two names or more, or else one person with a title."""
    names = [name for name in sentence.names if name.kind != "location"]
    has_a_title = any(detail.kind == "title" for detail in sentence.details.values())
    is_a_role = has_a_title and any(name.kind == "person" for name in names)
    return names if is_a_role or len({name.referent for name in names}) > 1 else []


def _in_full(sentence: Sentence, first: int, end: int) -> str:
    """Each name is first given in its fullest form, since the rest of its story is gone."""
    tokens = sentence.tokens[first:end]
    inside = (name for name in sentence.names if first <= name.first and name.end <= end)
    first_uses = {name.referent: name for name in reversed(list(inside))}
    for name in sorted(first_uses.values(), key=lambda name: -name.first):
        own = tokens[name.first - first : name.end - first]
        fullest = name.referent.name if name.referent else name.text
        tokens[name.first - first : name.end - first] = [
            replace(own[0], text=fullest, end=own[-1].end)
        ]
    text = spell(tokens).rstrip(" ,;.")
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(_CLOSED) else '.'}"


def _clause(sentence: Sentence, names: Sequence[Name], random: Random) -> tuple[int, int]:
    """The tokens around two names that follow each other."""
    tokens, place = sentence.tokens, random.randrange(max(1, len(names) - 1))
    one, other = names[place], names[min(place + 1, len(names) - 1)]
    starts = (n for n in range(one.first, 0, -1) if text_at(tokens, n - 1) in _BEFORE_A_CLAUSE)
    ends = (n for n in range(other.end, len(tokens)) if tokens[n].text in _AFTER_A_CLAUSE)
    return next(starts, 0), next(ends, len(tokens))


def snippets(sentences: Sequence[Sentence], random: Random) -> Iterator[str]:
    for sentence in (each for each in sentences if not each.in_title and may_be_evidence(each)):
        if names := _parties(sentence):
            spans = {(0, len(sentence.tokens)), _clause(sentence, names, random)}
            short = ((first, end) for first, end in sorted(spans) if end - first <= LONGEST)
            yield from (_in_full(sentence, *span) for span in short)
