"""What a question gets back, for the terminal, the page and the API alike."""

from typing import Any, Literal

from msgspec import Struct

from extractor.facts import Fact
from extractor.facts.fact import Standing
from extractor.records import Entity, Span, Stake, Status
from extractor.records.stake import HasStake
from searchapp.index.schema import Citation

Verdict = Literal["yes", "no"]
Basis = Literal["stated", "not_stated"]

MOST_SOURCES = 5  # under one fact


class Link(Struct, frozen=True):
    """One fact of an answer, with the sentences that state it."""

    fact: Fact
    text: str
    evidence: tuple[Citation, ...]  # the best few of fact.statement_count
    ended_by: "Link | None" = None  # the successor's fact, where only that shows the end


class Answer(Struct, HasStake, frozen=True, kw_only=True):
    """One fact, or one chain or path of facts."""

    name: str  # who or what was asked for
    entity: str | None  # its id, where it is an entity
    claim: str  # a plain sentence without its date
    text: str  # the same, with "as of" or "undated"
    status: Status
    as_of: str | None
    is_stale: bool  # undated, or last reported long before the archive's newest stories
    stake: Stake | None  # along a chain, the product of the stakes
    links: tuple[Link, ...]  # a chain's from the owner down, a path's from X to Y; none for a name
    group: str = ""  # a heading that sets namesakes apart; empty where only one entity fits

    @property
    def is_joint(self) -> bool:
        return any(link.fact.is_joint for link in self.links)

    @property
    def standing(self) -> Standing:
        return self.links[0].fact.standing if self.links else "fact"


class Mention(Struct, frozen=True, kw_only=True):
    """A passage that has a name in it. It is no answer."""

    key: str  # the document's
    document: str  # its id
    title: str
    date: str | None
    passage: str
    span: Span | None  # of the passage in the document's text
    is_notes: bool  # the user's own, and no evidence


class Reply(Struct, frozen=True, kw_only=True):
    """One page of the answers to a question, best first."""

    question: str
    kind: str  # a Form.kind, or "unknown"
    reading: str = ""  # how the question was read: "The owners of Acme Corp"
    verdict: Verdict | None = None
    basis: Basis | None = None  # whether the documents show the verdict, or are only silent
    message: str = ""  # why there is no answer, or why the verdict is "no"
    notes: tuple[str, ...] = ()  # a corrected typo, namesakes, facts left out as undated
    entities: tuple[Entity, ...] = ()  # that the question named
    typed_names: tuple[str, ...] = ()  # those names, as they were typed
    answers: tuple[Answer, ...] = ()
    claims: tuple[Answer, ...] = ()  # allegations and denials, which are no answers
    leads: tuple[Answer, ...] = ()  # nor are these: the best few of `lead_count`
    lead_count: int = 0
    related: tuple[Answer, ...] = ()  # where there is no answer: the best facts about its names
    total: int = 0  # on all pages, after the filters
    page: int = 1
    pages: int = 1
    statuses: dict[Status, int] = {}  # of the answers, under the other filter alone
    years: dict[str, int] = {}
    suggestions: tuple[str, ...] = ()  # names like one that was not found
    suggested_questions: tuple[str, ...] = ()  # the question with each of them in its place
    mentions: tuple[Mention, ...] = ()
    search: str = ""  # a plain search that may find what no fact says
    forms: tuple[str, ...] = ()  # that work, where the question was not understood

    @property
    def verdict_in_words(self) -> str:
        if self.basis == "not_stated":
            return "Your documents do not say."
        return f"{self.verdict.title()}." if self.verdict else ""

    def as_json(self) -> dict[str, Any]:
        """The object that `askwho ask --json` and /api/ask give."""
        return {
            "question": self.question,
            "kind": self.kind,
            "reading": self.reading,
            "verdict": self.verdict,
            "basis": self.basis,
            "message": self.message,
            "notes": list(self.notes),
            "entities": [
                {"id": entity.id, "name": entity.name, "kind": entity.kind}
                for entity in self.entities
            ],
            "answers": [_answer_json(answer) for answer in self.answers],
            "claims": [_answer_json(claim) for claim in self.claims],
            "leads": [_answer_json(lead) for lead in self.leads],
            "related": [_answer_json(answer) for answer in self.related],
            "total": self.total,
            "page": self.page,
            "pages": self.pages,
            "suggestions": list(self.suggestions),
            "mentions": [
                {
                    "document": mention.document,
                    "key": mention.key,
                    "title": mention.title,
                    "date": mention.date,
                    "passage": mention.passage,
                    "notes": mention.is_notes,
                }
                for mention in self.mentions
            ],
            "forms": list(self.forms),
        }


def _answer_json(answer: Answer) -> dict[str, Any]:
    return {
        "name": answer.name,
        "entity": answer.entity,
        "text": answer.text,
        "status": answer.status,
        "as_of": answer.as_of,
        "stale": answer.is_stale,
        "percent": answer.percent,
        "group": answer.group,
        "facts": [
            {
                "id": link.fact.id,
                "text": link.text,
                "standing": link.fact.standing,
                "doubt": link.fact.doubt,
                "speakers": list(link.fact.speakers),
                "disputed": link.fact.is_disputed,
                "confidence": link.fact.confidence,
                "sources": link.fact.sources,
                "corrected": list(link.fact.corrected),
            }
            for link in answer.links
        ],
        "evidence": [
            {
                "document": citation.document_id,
                "key": citation.document,
                "date": citation.date,
                "sentence": citation.sentence,
                "sentences": [each.text for each in citation.sentences],
                "title": citation.title,
                "url": citation.url,
                "page": citation.page,
                "ocr": citation.ocr,
                "fact": link.fact.id,
                "statement": citation.id,
            }
            for own in answer.links
            for link in filter(None, (own, own.ended_by))
            for citation in link.evidence
        ],
    }
