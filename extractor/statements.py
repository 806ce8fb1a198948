"""A story's verdicts and quadruples as statements."""

from msgspec.structs import replace

from extractor.candidates import Mention, Mood
from extractor.language.dates import resolve
from extractor.records import IS_A, OWNERSHIP, Evidence, Stake, Statement, Status
from extractor.records.stake import CONTROL, MAJORITY, UNSIZED
from extractor.relations.verdicts import Verdict
from extractor.roles.quadruples import Quadruple
from extractor.story import Story


def _event_date(story: Story, mood: Mood, status: Status, is_event: bool) -> str | None:
    """When it began or, for a former fact, ended. The date of a plan is not the date of a fact."""
    if not is_event or status == "planned" or mood.modality not in ("", "done", "dropped"):
        return None
    date = resolve(mood.when, story.date)
    return None if date and story.date and date > story.date else date


def _statement(
    story: Story, type_name: str, excerpt: int, subject: Mention, other: Mention | None
) -> Statement:
    """The parties and the source, which every type of statement has."""
    analysis = story.analysis
    quoted = analysis.excerpts[excerpt]
    return Statement(
        type=type_name,
        subject=story.entities[subject.named],
        subject_text=analysis.names[subject.named].name,
        object=story.entities[other.named] if other else None,
        object_text=analysis.names[other.named].name if other else None,
        document=story.key,
        date=story.date,
        story=analysis.story,
        sentences=(
            Evidence(quoted.text, quoted.span, subject.span, other.span if other else None),
        ),
    )


def _stake(verdict: Verdict) -> Stake | None:
    if verdict.claim.rule.type != OWNERSHIP:
        return None
    if verdict.percent is not None:
        return Stake.exactly(verdict.percent)
    if not verdict.control:
        return UNSIZED
    return MAJORITY if verdict.claim.candidate.extent == "majority" else CONTROL


def relation_statement(story: Story, verdict: Verdict) -> Statement:
    claim, mood = verdict.claim, verdict.claim.candidate.mood
    is_event = verdict.status != "former" or verdict.deal == "sale"
    return replace(
        _statement(story, claim.rule.type, claim.candidate.excerpt, claim.subject, claim.object),
        status=verdict.status,
        stake=_stake(verdict),
        deal=verdict.deal,
        firmness=verdict.firmness,
        event_date=_event_date(story, mood, verdict.status, is_event),
        pattern=claim.rule.pattern,
        confidence=round(claim.confidence, 3),
    )


def role_statement(story: Story, quadruple: Quadruple) -> Statement:
    candidate = quadruple.candidate
    is_event = (quadruple.status == "former") == quadruple.rule.ends_role
    statement = _statement(story, IS_A, candidate.excerpt, candidate.subject, quadruple.object)
    return replace(
        statement,
        category=candidate.category,
        related_to=candidate.related_to if quadruple.object or candidate.field else None,
        object_text=statement.object_text or candidate.field,
        status=quadruple.status,
        event_date=_event_date(story, candidate.mood, quadruple.status, is_event),
        pattern=quadruple.rule.pattern,
        confidence=round(quadruple.confidence, 3),
    )
