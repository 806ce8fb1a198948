"""Who is whose wife, son and so on, by the seed patterns and by the pair model."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from extractor.document.candidates import Analysis, Mention, Path, TiedDetail
from extractor.document.syntax.paths import swapped
from extractor.patterns import PatternBook
from extractor.records import RELATIVE, Statement
from extractor.records.statement import PAIR_MODEL
from extractor.statements.citing import cite
from extractor.statements.scorer import LEAST_LEAD, chance
from extractor.statements.status import stance_of
from extractor.story import Story
from extractor.vocabulary import words

CLOSE_ODDS = 1.0  # "his sons A and B" has two subjects, which the model rates alike
# The labels hold too few relatives to fit a scorer to, so both opinions are taken with some doubt.
DOUBT = 1.5  # off the model's odds
PATTERN_CONFIDENCE = 0.8
_KIN = words("kin", "relation_words")
_MUTUAL = ("brothers", "sisters", "siblings", "cousins")
_NEAR = 40  # characters
_HIS = re.compile(r"\b(?:[Hh]is|[Hh]er|[Tt]heir) (?:[\w-]+ ){0,2}$")
_OF_A_RELATIVE = re.compile(rf"\b(?:{'|'.join(sorted(_KIN))}|(?:girl|boy)friend)['’]s $")
_WAS_MARRIED = re.compile(
    r"\b(?:no longer|previously|formerly|once) married|\bmarried to [^,;]{1,50} until"
)
_NAMES = re.compile(r",? (?:(?:[A-Z][\w.]*|and),? ){0,12}")
_BESIDE = re.compile(r"(?:, \d+)?,? (?:who )?(?:is |was |became )?")  # "A, his son"


class _Kinship(NamedTuple):
    subject: Mention
    other: Mention
    word: str
    excerpt: int
    pattern: str
    confidence: float


def _is_plain(path: Path, noun: str, analysis: Analysis) -> bool:
    """A path has only the noun of "ex-wife" or "son-in-law", so those are left to the model."""
    is_qualified = re.search(
        rf"(?:-|half |step ){noun}|{noun}s?[- ]in[- ]law", analysis.excerpts[path.x.excerpt].text
    )
    are_people = all(analysis.names[end.named].kind == "person" for end in (path.x, path.y))
    return are_people and not (is_qualified or path.mood.former or path.is_guessed)


def _by_patterns(analysis: Analysis, book: PatternBook) -> Iterator[_Kinship]:
    for path in analysis.paths:
        for rule, is_swapped in (fit for fit in book.fitting(path.link) if fit[0].type == RELATIVE):
            [noun] = _KIN.intersection(path.link.split())
            if _is_plain(path, noun, analysis):
                ends = (path.y, path.x) if is_swapped else (path.x, path.y)
                yield _Kinship(*ends, noun, path.x.excerpt, rule.pattern, PATTERN_CONFIDENCE)


def _is_misplaced(word: TiedDetail, subject: Mention, other: Mention, analysis: Analysis) -> bool:
    """The model often has the two the wrong way round, which their places in the sentence show."""
    text = analysis.excerpts[word.excerpt].text
    before, end = text[max(0, word.span[0] - _NEAR) : word.span[0]], word.span[1]
    if _OF_A_RELATIVE.search(before):
        return True

    def is_named_after(mention: Mention) -> bool:
        is_after = mention.excerpt == word.excerpt and mention.span[0] > end
        return is_after and bool(_NAMES.fullmatch(text, end, mention.span[0]))

    his = _HIS.search(before)
    if text[slice(*word.span)].lower() in _MUTUAL and not his:  # "brothers A and B"
        return subject.excerpt != other.excerpt
    if is_named_after(other) and word.value != "spouse":  # "his sons A and B", but "married B"
        return True
    if not his or is_named_after(subject):
        return False
    start = word.span[0] - len(his[0])
    # Of those named before "his son", only one right beside it can be the son.
    leading = [m for m in (subject, other) if m.excerpt == word.excerpt and m.span[1] <= start]
    beside = [m for m in leading if _BESIDE.fullmatch(text, m.span[1], start)]
    return subject not in beside and bool(beside or subject in leading)


def _by_the_model(analysis: Analysis) -> Iterator[_Kinship]:
    for word in (d for d in analysis.details if d.kind == "kinship" and d.subjects):
        # The model often ties the word to the relative on both sides, and nobody is their own son.
        best = max(word.subjects, key=lambda tie: tie.odds)
        others = [tie for tie in word.objects if tie.mention.named != best.mention.named]
        if not others:
            continue
        others.sort(key=lambda tie: -tie.odds)
        is_of_both = analysis.excerpts[word.excerpt].text[: word.span[0]].lower().endswith("their ")
        close = (tie for tie in word.subjects if tie.odds > best.odds - CLOSE_ODDS)
        for subject, other in product(close, others[: 1 + is_of_both]):
            ends = subject.mention, other.mention
            confidence = chance(subject.odds - DOUBT) * chance(other.odds - DOUBT)
            is_likely = confidence > LEAST_LEAD and word.excerpt in (end.excerpt for end in ends)
            if is_likely and not _is_misplaced(word, *ends, analysis):
                yield _Kinship(*ends, word.value, word.excerpt, PAIR_MODEL, confidence)


def _is_ruled_out(kin: _Kinship, analysis: Analysis, book: PatternBook) -> bool:
    """A pattern that the user switched off silences the model too, and so does a denial."""
    ends = {kin.subject.named, kin.other.named}
    return any(
        stance_of(path.mood) != "stated"
        or book.is_silenced(RELATIVE, path.link)
        or book.is_silenced(RELATIVE, swapped(path.link))
        for path in analysis.paths
        if path.x.excerpt == kin.excerpt and {path.x.named, path.y.named} == ends
    )


def relatives(story: Story, book: PatternBook) -> Iterator[Statement]:
    analysis = story.analysis
    found: dict[frozenset[str], _Kinship] = {}
    for kin in (*_by_patterns(analysis, book), *_by_the_model(analysis)):
        people = frozenset(story.entities[end.named] for end in (kin.subject, kin.other))
        if len(people) < 2 or _is_ruled_out(kin, analysis, book):
            continue
        first = found.setdefault(people, kin)
        if kin.pattern == PAIR_MODEL != first.pattern and kin.subject.named == first.subject.named:
            confidence = 1 - (1 - PATTERN_CONFIDENCE) * (1 - kin.confidence)
            found[people] = first._replace(confidence=confidence)
    for subject, other, word, excerpt, pattern, confidence in found.values():
        excerpts = excerpt, subject.excerpt, other.excerpt
        statement = cite(story, RELATIVE, [subject], [other], excerpts)
        has_ended = word == "spouse" and _WAS_MARRIED.search(analysis.excerpts[excerpt].text)
        yield replace(
            statement,
            category=word,
            status="former" if has_ended else "current",
            pattern=pattern,
            confidence=round(confidence, 3),
        )
