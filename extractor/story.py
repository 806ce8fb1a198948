"""An analysed document, opened for the work that needs the whole corpus."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec

from extractor.candidates import Analysis
from extractor.records import AnalyzedDocument


@dataclass(slots=True)
class Story:
    key: str
    id: str
    date: str | None
    analysis: Analysis
    is_reprint: (
        bool  # an earlier story of the corpus has the same text, so this one teaches nothing
    )
    entities: list[str] = field(default_factory=list)  # the id of each of the analysis's names


def open_stories(documents: Iterable[AnalyzedDocument]) -> list[Story]:
    """The stories in an order that depends on their content, not on when they were added."""
    decode = msgspec.msgpack.Decoder(Analysis).decode
    stories, seen = [], set()
    for document in sorted(documents, key=lambda d: (d.id, d.date or "", d.analysis, d.key)):
        analysis = decode(document.analysis)
        stories.append(
            Story(document.key, document.id, document.date, analysis, analysis.story in seen)
        )
        seen.add(analysis.story)
    return stories
