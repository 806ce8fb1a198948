"""A statement as one flat row, which JSON Lines and CSV share."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from extractor.facts import is_stale
from searchapp.export.selection import Cited
from searchapp.questions.stakes import extent


class Row(Struct, kw_only=True, gc=False):
    """The fields in the order in which they are written. docs/exports.md describes them."""

    subject: str
    type: str
    object: str | None
    category: str | None
    related_to: str | None
    status: str
    latest_status: str
    percent: float | None
    stake: str | None
    control: bool
    deal: str | None
    event_date: str | None
    date: str | None
    sentence: str
    document: str
    title: str
    page: int | None
    url: str | None
    subject_text: str
    object_text: str | None
    subject_kind: str
    object_kind: str | None
    subject_id: str
    object_id: str | None
    fact_id: str
    statement_id: str
    pattern: str
    confidence: float
    corrected: tuple[str, ...]
    sentences: list[str]
    percent_min: float | None
    percent_max: float | None
    indirect: bool
    price: float | None
    currency: str | None
    price_per_share: bool | None
    standing: str
    stance: str
    speaker: str | None
    disputed: bool
    fact_confidence: float
    ocr: bool
    as_of: str | None
    stale: bool
    joint: bool


def rows(cited: Iterable[Cited], newest: str | None) -> Iterator[Row]:
    for fact, citations in cited:
        for citation in citations:
            parties = [(fact.subject_name, fact.subject_kind), (fact.object_name, fact.object_kind)]
            if citation.subject == fact.object:  # a relation without direction, told the other way
                parties.reverse()
            (subject, subject_kind), (object, object_kind) = parties
            stake, price = citation.stake, citation.price
            yield Row(
                subject=subject or "",
                type=citation.type,
                object=object,
                category=citation.category,
                related_to=citation.related_to,
                status=citation.status,
                latest_status=fact.status,
                percent=citation.percent,
                stake=extent(citation.stake),
                control=citation.control,
                deal=citation.deal,
                event_date=citation.event_date,
                date=citation.date,
                sentence=citation.sentence,
                document=citation.document_id,
                title=citation.title,
                page=citation.page,
                url=citation.url,
                subject_text=citation.subject_text,
                object_text=citation.object_text,
                subject_kind=subject_kind or "",
                object_kind=object_kind,
                subject_id=citation.subject,
                object_id=citation.object,
                fact_id=fact.id,
                statement_id=citation.id,
                pattern=citation.pattern,
                confidence=round(citation.confidence, 3),
                corrected=tuple(dict.fromkeys((*fact.corrected, *citation.corrected))),
                sentences=[each.text for each in citation.sentences],
                percent_min=stake.low if stake else None,
                percent_max=stake.high if stake else None,
                indirect=citation.is_indirect,
                price=price.amount if price else None,
                currency=price.currency if price else None,
                price_per_share=price.per_share if price else None,
                standing=fact.standing,
                stance=citation.stance,
                speaker=citation.speaker,
                disputed=fact.is_disputed,
                fact_confidence=round(fact.confidence, 3),
                ocr=citation.ocr,
                as_of=fact.as_of,
                stale=is_stale(fact.as_of, newest),
                joint=citation.is_joint,
            )
