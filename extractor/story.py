"""An analysed document, opened for the work that needs the whole corpus."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec

from extractor.document.candidates import Analysis
from extractor.records import AnalyzedDocument

SHARED_SENTENCES = 0.8  # of the shorter story's, for it to be a reprint
MOST_RIVALS = 8  # originals that one sentence leads to; a standard notice leads to thousands


@dataclass(slots=True)
class Story:
    key: str
    id: str
    date: str | None
    analysis: Analysis
    source: str  # the digest of the story that it reprints, or else its own
    is_reprint: bool = False  # so it teaches nothing
    entities: list[str] = field(default_factory=list)  # the id of each of the analysis's names


def _telling_sentences(analysis: Analysis) -> set[str]:
    return {excerpt.text for excerpt in analysis.excerpts if excerpt.span}


def _is_reprint(one: Analysis, other: Analysis) -> bool:
    """A reprint may be cut and retitled, but adds no sentence that could hold a fact."""
    short, long = sorted((one, other), key=lambda analysis: len(analysis.sketch))
    if len(set(short.sketch) & set(long.sketch)) < SHARED_SENTENCES * len(short.sketch):
        return False
    return _telling_sentences(short) <= _telling_sentences(long)


def _mark_reprints(stories: list[Story]) -> None:
    originals: dict[int | str, list[Story]] = defaultdict(list)
    for story in stories:
        keys: list[int | str] = [story.source, *story.analysis.sketch[:2]]
        rivals = (rival for key in keys for rival in originals.get(key, ()))
        if original := next((r for r in rivals if _is_reprint(story.analysis, r.analysis)), None):
            story.source, story.is_reprint = original.source, True
            continue
        for key in keys:
            if len(originals[key]) < MOST_RIVALS:
                originals[key].append(story)


def open_stories(documents: Iterable[AnalyzedDocument]) -> list[Story]:
    """The stories in an order that depends on their content, not on when they were added."""
    decode = msgspec.msgpack.Decoder(Analysis).decode
    stories = []
    for document in sorted(documents, key=lambda d: (d.id, d.date or "", d.analysis, d.key)):
        analysis = decode(document.analysis)
        stories.append(Story(document.key, document.id, document.date, analysis, analysis.story))
    _mark_reprints(stories)
    return stories
