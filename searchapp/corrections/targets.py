"""Finds what a command line means by a name or an id. It never guesses between two."""

from collections.abc import Sequence

from extractor.errors import AskwhoError
from extractor.facts import Fact
from extractor.records import Entity
from searchapp.index.archive import Archive

_MOST_LISTED = 8


def entities_called(archive: Archive, text: str) -> list[Entity]:
    if entity := archive.entity(text):
        return [entity]
    if matches := archive.named(text):
        by_name = [match.entity for match in matches if match.match != "surname"]
        return by_name or [match.entity for match in matches]
    similar = [near.entity for near in archive.near(text)] or archive.completions(text, 5)
    hint = (
        f"Did you mean {' or '.join(each.name for each in similar)}?"
        if similar
        else "Check the spelling."
    )
    raise AskwhoError(f'Nothing in the index is called "{text}". {hint}')


def one_entity(archive: Archive, text: str) -> Entity:
    found = entities_called(archive, text)
    if len(found) > 1:
        ids = ", ".join(f"{entity.id} ({entity.name})" for entity in found[:_MOST_LISTED])
        raise AskwhoError(f'"{text}" fits {len(found)} entities. Give the id of one: {ids}.')
    return found[0]


def fact_id(archive: Archive, target: Sequence[str]) -> str:
    """The id that was given, or that of the only fact from one named party to another."""
    if len(target) == 1:
        return target[0]
    if len(target) != 2:
        raise AskwhoError("Give a fact's id, or its two parties with each name in quotes.")
    subjects, objects = (entities_called(archive, name) for name in target)
    object_ids = {entity.id for entity in objects}
    found: list[Fact] = [
        fact
        for subject in subjects
        for fact in (*archive.facts(subject.id), *archive.set_aside(subject.id))
        if fact.object in object_ids
    ]
    found = [fact for fact in found if fact.is_sound] or found
    if len(found) == 1:
        return found[0].id
    if not found:
        raise AskwhoError(
            f"No fact goes from {target[0]} to {target[1]}. Name the owner, supplier, plaintiff or "
            "person first; `askwho correct show NAME` lists the facts."
        )
    ids = ", ".join(f"{f.id} ({f.category or f.type}, {f.status})" for f in found[:_MOST_LISTED])
    raise AskwhoError(f"{len(found)} facts join those two. Give the id of one: {ids}.")
