"""How a deal or a holding ended, by the words after it, as a check on the pair model."""

import re
from itertools import pairwise

from extractor.document.candidates import Analysis, Opinion, Path
from extractor.document.text.wordnet import infinitive
from extractor.statements.citing import position
from extractor.vocabulary import words

NEAR_ENOUGH = 500  # characters between the starts of two sentences, for "the deal" to point back
BEYOND_DOUBT = 6.0  # the pair model's log odds
_NOT_YET = words("negative", "cues") | {"will", "would", "should", "could", "expect", "delay"}
_CLOSED = re.compile(
    r"The (?:deal|transaction|acquisition) (?:was |has |has been )?(?:clos|complet)ed"
)
_ENDING = words("sell", "relation_words") | words("former", "cues") | {"until"}
_OF_DEGREE = re.compile(r"\b(?:nearly|almost) (?=\w+ly\b|all\b|half\b|an?\b|\W?\d)")
_A_NEGATION = re.compile(
    r"(?:\b(?:not|no|never|(?:declin|refus)\w+ to)|n['’]t)(?: (?:intention of|plans? to|further))?"
    r" (?P<denied>\w+)(?P<a_bid> (?:its|their|the) (?:\S+ ){0,4}(?:bid|offer)\b)?"
)
_OF_SOMETHING_ELSE = re.compile(r"(?:Separately|Elsewhere|In (?:other|unrelated) news)\b")
_BUYING = {"buys", "bids"}
_UNDOING = words("dropped", "cues") | words("denied", "cues") | {"annul", "void", "reverse"}


def lemmas_in(text: str) -> set[str]:
    """Each word as written and as a verb, and each two together, as "call off"."""
    said = re.findall(r"[a-z]+", text.lower())
    verbs = list(map(infinitive, said))
    return {*said, *verbs, *map(" ".join, pairwise(verbs))}


def _later_sentences(opinion: Opinion, analysis: Analysis) -> list[str]:
    last = max(position(analysis, end.excerpt) for end in (opinion.x, opinion.y))
    later = (excerpt for excerpt in opinion.cited if position(analysis, excerpt) > last)
    texts = (analysis.excerpts[excerpt].text for excerpt in later)
    return [text for text in texts if not _OF_SOMETHING_ELSE.match(text)]


def is_closed_later(opinion: Opinion, analysis: Analysis, *, is_likely: bool) -> bool:
    """As by "The deal closed on Friday", but not by "The deal will close on Friday".

    Unless the model finds it likely, the sentence must open with just such words.
    """
    later = (t for t in _later_sentences(opinion, analysis) if is_likely or _CLOSED.match(t))
    return any(
        said & words("done", "cues") and not said & (_NOT_YET | _UNDOING)
        for said in map(lemmas_in, later)
    )


def called_off_in(paths: list[Path], analysis: Analysis) -> int | None:
    """The excerpt in which "the deal" is called off, where the deal last named is these paths'."""

    def place(excerpt: int, offset: int) -> tuple[int, int]:
        return position(analysis, excerpt), offset

    def end_of(path: Path) -> tuple[int, int]:
        return place(path.x.excerpt, max(path.x.span[0], path.y.span[0]))

    own = [end_of(path) for path in paths if path.x_side in _BUYING and analysis.undoings]
    if not own:
        return None
    last, parties = max(own), {paths[0].x.named, paths[0].y.named}
    others = [
        end_of(path)
        for path in analysis.paths
        if not _BUYING.isdisjoint((path.x_side, path.y_side))
        if {path.x.named, path.y.named} != parties
    ]
    for excerpt, offset in analysis.undoings:
        undone = place(excerpt, offset)
        is_next = last < undone and not any(last < other < undone for other in others)
        if is_next and undone[0] - last[0] < NEAR_ENOUGH:
            return excerpt
    return None


def tells_of_a_ruling(analysis: Analysis) -> bool:
    """Or of any other end to a suit."""
    endings = words("ending_a_suit", "cues")
    return any(lemmas_in(excerpt.text) & endings for excerpt in analysis.excerpts)


def _without_idle_negations(text: str) -> str:
    """Such as "declined to comment" and "will not withdraw"."""

    def kept(negation: re.Match[str]) -> str:
        kinds = ("aside", "dropped", "altering") if negation["a_bid"] else ("aside", "dropped")
        is_idle = any(lemmas_in(negation["denied"]) & words(kind, "cues") for kind in kinds)
        return "" if is_idle else negation[0]

    return _A_NEGATION.sub(kept, text)


def may_be_off(opinion: Opinion, analysis: Analysis) -> bool:
    """A later "not", as in "The price was not given", calls no deal off. Nor does "almost all"."""
    written = analysis.excerpts[opinion.y.excerpt].text
    texts = list(map(_without_idle_negations, (written, *_later_sentences(opinion, analysis))))
    own, *later = (lemmas_in(_OF_DEGREE.sub("", text)) for text in texts)
    if opinion.odds > BEYOND_DOUBT and texts == [written]:
        return True  # "came to nothing" and its like are in no list
    return any(said & _UNDOING for said in (own, *later)) or bool(own & words("negative", "cues"))


def is_dropped_after_all(opinion: Opinion, analysis: Analysis) -> bool:
    """As in "was close to a takeover of Brisco but withdrew"."""
    rest = analysis.excerpts[opinion.y.excerpt].text[opinion.y.span[1] :]
    return bool(lemmas_in(" ".join(rest.partition(" but ")[2].split()[:2])) & _UNDOING)


def may_have_ended(opinion: Opinion, analysis: Analysis) -> bool:
    """A purchase stands unless the story has another deal, or a later word of an end."""
    deals = (path for path in analysis.paths if path.x_side or path.y_side)
    if any(path.x.excerpt != opinion.y.excerpt for path in deals):
        return True
    start = position(analysis, opinion.y.excerpt)
    later = (e for n, e in enumerate(analysis.excerpts) if position(analysis, n) >= start)
    return any(lemmas_in(excerpt.text) & _ENDING for excerpt in later)
