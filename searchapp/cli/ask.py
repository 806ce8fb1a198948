"""askwho ask"""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path

import click

from extractor.facts import STATUS_ORDER
from extractor.records import Status
from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable
from searchapp.index.archive import Archive
from searchapp.index.schema import Citation
from searchapp.questions import LONGEST_QUESTION, ask, wording
from searchapp.questions.forms import FORMS
from searchapp.questions.paging import PER_PAGE
from searchapp.questions.reply import Answer, Reply

_MOST_LEADS = 5
_FORMS = "\n".join(f"  {form.usage}" for form in FORMS)


@click.command(
    "ask",
    epilog=f"""\b
Questions (up to {LONGEST_QUESTION} characters), each also "in 1987" or "as of March 2019":
{_FORMS}

\b
Example:
  askwho ask "Who ultimately owns Skerrow Ferries?"
""",
)
@click.argument("question", nargs=-1)
@index_option
@click.option("--json", "as_json", is_flag=True, help="Print the reply as one JSON object.")
@click.option(
    "--page",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help=f"Which {PER_PAGE} answers to show.",
)
@click.option("--all", "unpaged", is_flag=True, help="Show every answer, not one page.")
@click.option("--status", type=click.Choice(STATUS_ORDER), help="Only answers with this status.")
def command(
    question: tuple[str, ...],
    index_path: Path,
    as_json: bool,
    page: int,
    unpaged: bool,
    status: Status | None,
) -> None:
    """Answer a question, with the sentences that say so."""
    per_page = None if unpaged else PER_PAGE
    reply = ask(
        Archive(index_path), " ".join(question), page=page, per_page=per_page, status=status
    )
    click.echo(json.dumps(reply.as_json(), indent=2) if as_json else "\n".join(_lines(reply)))


def _bold(text: str) -> str:
    return click.style(printable(text), bold=True)


def _dim(text: str) -> str:
    return click.style(printable(text), dim=True)


def _lines(reply: Reply) -> Iterator[str]:
    if reply.reading:
        yield _dim(f"Read as: {reply.reading}")
    yield from map(printable, reply.notes)
    if reply.verdict:
        yield _bold(reply.verdict_in_words)
    if reply.message:
        yield printable(reply.message)
    group = ""
    for answer in reply.answers:
        if answer.group != group:
            group = answer.group
            yield f"\n{_bold(f'== {group} ==')}"
        yield ""
        yield from _answer_lines(answer)
    if reply.pages > 1:
        place = f"page {reply.page} of {reply.pages}"
        yield f"\n{reply.total:,} answers; {place}. Use --page N or --all."
    elif reply.total > 1:
        yield f"\n{reply.total:,} answers."
    if reply.claims:
        yield f"\n{_bold('Alleged or denied (not facts):')}"
    for claim in reply.claims:
        yield from _answer_lines(claim)
    if reply.leads:
        yield f"\n{_bold(f'Less certain ({reply.lead_count:,}, not facts):')}"
    for lead in reply.leads[:_MOST_LEADS]:
        yield from _answer_lines(lead)
    if reply.suggestions:
        yield f"\nDid you mean: {printable('; '.join(reply.suggestions))}"
    if reply.related:
        yield f"\n{_bold('Related facts (about these names, not answers):')}"
    yield from (printable(f"  {fact.text}") for fact in reply.related)
    if reply.mentions:
        yield f"\n{_bold('Mentions (passages with the name, not answers):')}"
    for mention in reply.mentions:
        yield printable(f'  "{mention.passage}"')
        notes = ", my notes" * mention.is_notes
        yield _dim(f"    {mention.document}, {mention.date or 'undated'}{notes}")
    if reply.search:
        yield f"\nTo search the text: askwho search {printable(shlex.quote(reply.search))}"
    if reply.forms:
        yield "\nThese forms work:"
        yield from (printable(f"  {form}") for form in reply.forms)


def _answer_lines(answer: Answer) -> Iterator[str]:
    mark = wording.badge(answer.standing, answer.status, answer.as_of, answer.is_stale)
    yield _bold(answer.text if mark == "current" else f"[{mark}] {answer.text}")
    indent = "  " if len(answer.links) == 1 else "    "
    for link in answer.links:
        if len(answer.links) > 1:
            yield printable(f"  {link.text}")
        for citation in (*link.evidence, *(link.ended_by.evidence[:1] if link.ended_by else ())):
            yield printable(f'{indent}"{citation.sentence}"')
            yield _dim(f"{indent}  {_source(citation)}")
        more = link.fact.statement_count - len(link.evidence)
        marks = [f"{more} more statements"] * (more > 0)
        marks += filter(None, [wording.doubt(link.fact)])
        marks += [f"{mark} by you" for mark in link.fact.corrected]
        yield _dim(f"{indent}{'; '.join([f'fact {link.fact.id}', *marks])}")


def _source(citation: Citation) -> str:
    page = citation.page and f"page {citation.page}"
    parts = (
        citation.document_id,
        page,
        citation.ocr and "OCR",
        citation.date or "undated",
        citation.title,
    )
    return ", ".join(str(part) for part in parts if part)
