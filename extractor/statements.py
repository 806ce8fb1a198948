"""A story's verdicts and quadruples as statements."""

from extractor.candidates import Mention, Mood
from extractor.language.dates import resolve
from extractor.records import IS_A, Statement, Status
from extractor.relations.status import Verdict
from extractor.roles.quadruples import Quadruple
from extractor.story import Story


def _event_date(story: Story, mood: Mood, status: Status, is_event: bool) -> str | None:
    """When it began or, for a former fact, ended. The date of a plan is not the date of a fact."""
    if not is_event or status == "planned" or mood.modality not in ("", "done", "dropped"):
        return None
    date = resolve(mood.when, story.date)
    return None if date and story.date and date > story.date else date


def _statement(
    story: Story, excerpt: int, subject: Mention, other: Mention | None, **details: object
) -> Statement:
    analysis = story.analysis
    fields: dict[str, object] = {
        "subject": story.entities[subject.named],
        "subject_text": analysis.names[subject.named].name,
        "subject_span": subject.span,
        "document": story.key,
        "date": story.date,
        "story": analysis.story,
        "sentence": analysis.excerpts[excerpt].text,
        "span": analysis.excerpts[excerpt].span,
    }
    if other:
        fields |= {
            "object": story.entities[other.named],
            "object_text": analysis.names[other.named].name,
            "object_span": other.span,
        }
    return Statement(**(details | fields))  # type: ignore[arg-type]


def relation_statement(story: Story, verdict: Verdict) -> Statement:
    claim, mood = verdict.claim, verdict.claim.candidate.mood
    is_event = verdict.status != "former" or verdict.deal == "sale"
    return _statement(
        story,
        claim.candidate.excerpt,
        claim.subject,
        claim.object,
        type=claim.rule.type,
        status=verdict.status,
        percent=verdict.percent,
        control=verdict.control,
        deal=verdict.deal,
        firmness=verdict.firmness,
        event_date=_event_date(story, mood, verdict.status, is_event),
        pattern=claim.rule.pattern,
        confidence=round(claim.confidence, 3),
    )


def role_statement(story: Story, quadruple: Quadruple) -> Statement:
    candidate = quadruple.candidate
    is_event = (quadruple.status == "former") == quadruple.rule.ends_role
    return _statement(
        story,
        candidate.excerpt,
        candidate.subject,
        quadruple.object,
        type=IS_A,
        category=candidate.category,
        related_to=candidate.related_to if quadruple.object or candidate.field else None,
        object_text=candidate.field,
        status=quadruple.status,
        event_date=_event_date(story, candidate.mood, quadruple.status, is_event),
        pattern=quadruple.rule.pattern,
        confidence=round(quadruple.confidence, 3),
    )
