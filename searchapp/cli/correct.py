"""askwho correct"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from extractor.errors import AskwhoError
from extractor.facts import STATUS_ORDER, Fact
from extractor.records import IS_A, OWNERSHIP, RELATIVE, Entity
from searchapp.cli.options import index_option
from searchapp.cli.output import write_output
from searchapp.cli.terminal import printable
from searchapp.corrections import actions, adding, log, review
from searchapp.corrections.records import Correction
from searchapp.corrections.targets import entities_called, fact_id, one_entity
from searchapp.index.archive import Archive
from searchapp.questions.wording import sentence

_STATEMENTS_SHOWN = 3
_LARGEST_IMPORT = 100_000_000  # bytes

_note_option = click.option("--note", default="", metavar="TEXT", help="Why you made it.")
_fact_argument = click.argument("target", metavar="FACT", nargs=-1, required=True)


def _say(text: str) -> None:
    click.echo(printable(text))


def _report(correction: Correction) -> None:
    _say(correction.describe())
    _say(f"To take it back: askwho correct undo {correction.id}")


@click.group()
def command() -> None:
    """Correct facts and entities. Corrections act at once, outlast rebuilds and can be undone.

    FACT is a fact's id, or the names of its two parties. ENTITY is a name or an id. Each of these
    commands takes --index DIR.

    \b
    Example:
      askwho correct show "Pellam Shipping"
      askwho correct reject "Corvane Industries" "Pellam Shipping"
    """


def _show_fact(archive: Archive, fact: Fact, limit: int | None) -> None:
    _say(f"{fact.id}  {sentence(fact)}")
    citations = archive.citations(fact, limit)
    for citation in citations:
        _say(f"    {citation.id}  {citation.document_id}, {citation.date or 'undated'}")
        _say(f"      {citation.sentence}")
    if more := fact.statement_count - len(citations):
        _say(f"    and {more} more: askwho correct show {fact.id}")


@command.command()
@click.argument("name", metavar="ENTITY_OR_FACT_ID")
@index_option
def show(name: str, index_path: Path) -> None:
    """Show an entity's facts and statements, with their ids.

    \b
    Example:
      askwho correct show "Pellam Shipping"
    """
    archive = Archive(index_path).pinned()
    if fact := archive.fact(name):
        _show_fact(archive, fact, None)
        return
    for entity in entities_called(archive, name):
        also = f"; also called {'; '.join(entity.aliases)}" if entity.aliases else ""
        _say(f"{entity.name} (id {entity.id}, {entity.kind}{also})")
        for fact in (*archive.facts_about(entity.id), *archive.set_aside(entity.id)):
            _show_fact(archive, fact, _STATEMENTS_SHOWN)
        click.echo()


@command.command()
@_fact_argument
@_note_option
@index_option
def reject(target: tuple[str, ...], note: str, index_path: Path) -> None:
    """Reject a fact or, given a statement's id, only that statement.

    \b
    Example:
      askwho correct reject "Corvane Industries" "Pellam Shipping"
    """
    archive = Archive(index_path)
    chosen = fact_id(archive, target)
    make = actions.reject_statement if "." in chosen else actions.reject
    _report(make(archive, chosen, note))


@command.command()
@_fact_argument
@_note_option
@index_option
def confirm(target: tuple[str, ...], note: str, index_path: Path) -> None:
    """Mark a fact as checked, or make a lead a fact. The next build learns from it.

    \b
    Example:
      askwho correct confirm "Corvane Industries" "Pellam Shipping" --note "in the register"
    """
    archive = Archive(index_path)
    _report(actions.confirm(archive, fact_id(archive, target), note))


@command.command()
@_fact_argument
@_note_option
@index_option
def swap(target: tuple[str, ...], note: str, index_path: Path) -> None:
    """Turn a fact around. Name its parties in the order that it has now.

    \b
    Example:
      askwho correct swap "Pellam Shipping" "Skerrow Ferries"
    """
    archive = Archive(index_path)
    _report(actions.swap(archive, fact_id(archive, target), note))


@command.command()
@_fact_argument
@click.argument(
    "new_status", metavar="STATUS", type=click.Choice(STATUS_ORDER, case_sensitive=False)
)
@click.option("--end", default="", metavar="DATE", help="When it ended, for a former fact.")
@_note_option
@index_option
def status(target: tuple[str, ...], new_status: str, end: str, note: str, index_path: Path) -> None:
    """Make a fact current, planned, former or cancelled.

    \b
    Example:
      askwho correct status "Corvane Industries" "Pellam Shipping" former --end 2021-06
    """
    archive = Archive(index_path)
    _report(actions.set_status(archive, fact_id(archive, target), new_status, note, end=end))


def _ids(entities: Sequence[Entity]) -> str:
    return ", ".join(f"{entity.id} ({entity.name})" for entity in entities)


_NEW_KIND = click.Choice(adding.NEW_KINDS)


@command.command()
@click.argument("subject")
@click.argument("object", default="")
@click.option(
    "--source", required=True, metavar="TEXT", help="Where you have it from. It is shown."
)
@click.option("--type", metavar="TYPE", help=f"Default: {OWNERSHIP}, or {IS_A} with --role.")
@click.option("--stake", "--percent", default="", help='60, "25 to 50", "more than 50", all...')
@click.option("--indirect", flag_value="yes", help="The stake is held through others.")
@click.option("--joint", flag_value="yes", help="The stake is held together with others.")
@click.option("--role", default="", help=f"A post; with --type {RELATIVE}, what kin SUBJECT is.")
@click.option(
    "--status",
    type=click.Choice(STATUS_ORDER, case_sensitive=False),
    help="Default: current, or former with --end.",
)
@click.option("--start", default="", metavar="DATE", help="Since when it holds, at this stake.")
@click.option("--end", default="", metavar="DATE", help="When it ended.")
@click.option("--date", default="", metavar="DAY", help="The source's date. Default: today.")
@click.option(
    "--new-subject", type=_NEW_KIND, help="SUBJECT is new to the index, and of this kind."
)
@click.option("--new-object", type=_NEW_KIND, help="The same for OBJECT.")
@_note_option
@index_option
def add(note: str, index_path: Path, **fields: str | None) -> None:
    """Add a fact of your own, or change a stake or date by saying what it is.

    SUBJECT is the owner, supplier, plaintiff or person. A party is a name or an id.

    \b
    Examples:
      askwho correct add "Corvane Industries" "Pellam Shipping" --stake 60 --start 2021 --source "Annual return, 2022"
      askwho correct add "Una Vell" "Pellam Shipping" --role director --source "Company register"
    """  # noqa: E501
    fields["type"] = fields["type"] or (IS_A if fields["role"] else OWNERSHIP)
    typed = adding.Typed(**{name: value or "" for name, value in fields.items()})
    try:
        _report(adding.add(Archive(index_path), typed, note))
    except adding.WhichPartyError as error:
        known = f"Give the id of one: {_ids(error.candidates)}." if error.candidates else ""
        raise AskwhoError(
            f"{error} {known or 'The index has none.'} If it is new, add --new-{error.side} "
            f"{' or '.join(adding.NEW_KINDS)}."
        ) from error


@command.command()
@click.argument("entity")
@click.argument("into")
@_note_option
@index_option
def merge(entity: str, into: str, note: str, index_path: Path) -> None:
    """Merge ENTITY into another, which keeps its name.

    \b
    Example:
      askwho correct merge "Skerrow Ferries" "Pellam Shipping"
    """
    archive = Archive(index_path)
    absorbed, kept = one_entity(archive, entity), one_entity(archive, into)
    _report(actions.merge(archive, absorbed.id, kept.id, note))


@command.command()
@click.argument("entity")
@click.option("--name", "names", multiple=True, help="A spelling that is another's. Repeatable.")
@click.option(
    "--document",
    "documents",
    multiple=True,
    metavar="ID",
    help="A document that means another. Repeatable.",
)
@click.option(
    "--as", "new_name", metavar="NAME", help="The new entity's name. Default: its spelling."
)
@_note_option
@index_option
def split(
    entity: str,
    names: tuple[str, ...],
    documents: tuple[str, ...],
    new_name: str | None,
    note: str,
    index_path: Path,
) -> None:
    """Split a wrong merge: some spellings or documents get an entity of their own.

    \b
    Example:
      askwho correct split "Pellam Shipping" --name "Pellam Lines"
    """
    archive = Archive(index_path)
    _report(
        actions.split(archive, one_entity(archive, entity).id, names, documents, new_name, note)
    )


@command.command()
@click.argument("entity")
@click.argument("name")
@click.option("--keep-apart", is_flag=True, help="Another has that name, and is not the same.")
@_note_option
@index_option
def rename(entity: str, name: str, keep_apart: bool, note: str, index_path: Path) -> None:
    """Give an entity another name. The old one still finds it.

    \b
    Example:
      askwho correct rename "Pellam Shipping" "Pellam Shipping Lines"
    """
    archive = Archive(index_path)
    own = one_entity(archive, entity).id
    try:
        _report(actions.rename(archive, own, name, note, keep_apart=keep_apart))
    except actions.NameInUseError as error:
        merges = " or ".join(f"`askwho correct merge {own} {each.id}`" for each in error.others)
        raise AskwhoError(
            f"{error} If they are the same, merge them with {merges}. If not, add --keep-apart."
        ) from error


@command.command("disable-pattern")
@click.argument("type")
@click.argument("pattern")
@_note_option
@index_option
def disable_pattern(type: str, pattern: str, note: str, index_path: Path) -> None:
    """Switch off a pattern, written as `askwho patterns` shows it.

    \b
    Example:
      askwho correct disable-pattern ownership_of "X rescue Y"
    """
    _report(actions.disable_pattern(Archive(index_path), type, pattern, note))


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@index_option
def list_corrections(as_json: bool, index_path: Path) -> None:
    """List all corrections, oldest first.

    \b
    Example:
      askwho correct list
    """
    archive = Archive(index_path).pinned()
    corrections = archive.corrections()
    against = {each.correction.id: each.citations for each in review.questioned(archive)}
    if as_json:
        listed = [
            msgspec.to_builtins(each)
            | {"description": each.describe(), "applies": applies, "questioned": each.id in against}
            for each, applies in corrections
        ]
        click.echo(json.dumps(listed, indent=2))
        return
    for correction, applies in corrections:
        note = f" ({correction.note})" if correction.note else ""
        lapsed = "" if applies else "  [no longer applies]"
        _say(f"{correction.id}  {correction.made[:10]}  {correction.describe()}{note}{lapsed}")
        for citation in against.get(correction.id, [])[:_STATEMENTS_SHOWN]:
            _say(f"    In question: {citation.sentence} ({citation.document_id})")
    if not corrections:
        _say("There are no corrections.")


@command.command()
@click.argument("correction_ids", metavar="ID...", nargs=-1, required=True)
@index_option
def undo(correction_ids: tuple[str, ...], index_path: Path) -> None:
    """Take corrections back and erase them, by the ids that `askwho correct list` shows.

    \b
    Example:
      askwho correct undo 5f0c2a91
    """
    for correction in log.undo(index_path, *correction_ids):
        _say(f"Undone. {correction.describe()}")


@command.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Default: standard output.",
)
@index_option
def export(output: Path | None, index_path: Path) -> None:
    """Write all corrections as JSON Lines.

    \b
    Example:
      askwho correct export --output corrections.jsonl
    """
    write_output([log.export_corrections(index_path)], output, index_path)


@command.command("import")
@click.argument("file", type=click.File("rb"))
@index_option
def import_corrections(file: BinaryIO, index_path: Path) -> None:
    """Add the corrections of an export. Those that are here already are skipped.

    \b
    Example:
      askwho correct import corrections.jsonl
    """
    data = file.read(_LARGEST_IMPORT + 1)
    if len(data) > _LARGEST_IMPORT:
        raise AskwhoError(f"{file.name} is over {_LARGEST_IMPORT // 10**6} MB. Import it in parts.")
    added = log.import_corrections(index_path, data, file.name)
    _say(f"Added {added} correction{'' if added == 1 else 's'}.")
    if lapsed := sum(not applies for _, applies in Archive(index_path).corrections()):
        _say(f"Kept, but not applying to this index: {lapsed}. See `askwho correct list`.")
