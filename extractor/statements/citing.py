"""The parts that every statement has: its parties, its source and its sentences."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from extractor.document.candidates import Analysis, Mention
from extractor.document.text.dates import resolve
from extractor.records import Statement
from extractor.records.statement import Evidence
from extractor.story import Story

MOST_SENTENCES = 4


def position(analysis: Analysis, excerpt: int) -> int:
    """Where a sentence stands in its story. The title comes first."""
    span = analysis.excerpts[excerpt].span
    return span[0] if span else -1


def past_date(story: Story, when: str) -> str | None:
    """A date that lies ahead of its story is a plan's, and no fact's."""
    date = resolve(when, story.date)
    return None if date and story.date and date > story.date else date


def _evidence(
    analysis: Analysis, excerpt: int, subjects: Iterable[Mention], objects: Iterable[Mention]
) -> Evidence:
    subject, other = (
        next((mention.span for mention in mentions if mention.excerpt == excerpt), None)
        for mentions in (subjects, objects)
    )
    return Evidence(
        analysis.excerpts[excerpt].text, analysis.excerpts[excerpt].span, subject, other
    )


def cite(
    story: Story,
    type_name: str,
    subjects: Sequence[Mention],
    objects: Sequence[Mention],
    excerpts: Iterable[int],
) -> Statement:
    """Each side's mentions are marked where they stand. The first excerpt is the deciding one."""
    analysis = story.analysis
    chosen = list(dict.fromkeys(excerpts))[:MOST_SENTENCES]
    return Statement(
        type=type_name,
        subject=story.entities[subjects[0].named],
        subject_text=analysis.names[subjects[0].named].name,
        object=story.entities[objects[0].named] if objects else None,
        object_text=analysis.names[objects[0].named].name if objects else None,
        document=story.key,
        date=story.date,
        story=story.source,
        sentences=tuple(_evidence(analysis, excerpt, subjects, objects) for excerpt in chosen),
    )


def with_listed(story: Story, statement: Statement) -> Iterator[Statement]:
    """The statement, and the same of each name for which its party stands in a long list."""
    yield statement
    analysis = story.analysis
    for stand_in, mention in analysis.listed:
        entity, name = story.entities[mention.named], analysis.names[mention.named].name
        span = analysis.excerpts[mention.excerpt].span
        cited = [evidence for evidence in statement.sentences if evidence.span == span]
        if not cited or entity in (statement.subject, statement.object):
            continue
        others = tuple(evidence for evidence in statement.sentences if evidence.span != span)
        if story.entities[stand_in] == statement.object:
            marked = replace(cited[0], object_span=mention.span)
            yield replace(statement, object=entity, object_text=name, sentences=(marked, *others))
        elif story.entities[stand_in] == statement.subject:
            marked = replace(cited[0], subject_span=mention.span)
            yield replace(statement, subject=entity, subject_text=name, sentences=(marked, *others))
