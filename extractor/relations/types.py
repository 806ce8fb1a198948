"""Relation types: the built-in ones, and those of a user's TOML file."""

import re
import tomllib
from collections.abc import Mapping

import msgspec

from extractor.errors import AskwhoError
from extractor.records import IS_A, OWNERSHIP

_TYPE_NAME = re.compile(r"[^\W\d]\w{0,59}")
_EXAMPLE = 'as in: [ownership_of] with pairs = [["Acme", "Brisco"]] and examples = ["X bought Y"]'
LONGEST_EXAMPLE = 300  # characters


class RelationType(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A type as a user gives it."""

    directed: bool = True
    pairs: tuple[tuple[str, str], ...] = ()
    examples: tuple[str, ...] = ()


class BuiltInType(RelationType, frozen=True):
    """A type that has shipped patterns, and that the pair model and the scorer know."""


BUILT_IN_TYPES: Mapping[str, RelationType] = {
    OWNERSHIP: BuiltInType(),
    "partnership_with": BuiltInType(directed=False),
    "competitor_of": BuiltInType(directed=False),
    "supplier_of": BuiltInType(),
    "sued": BuiltInType(),
}


def _fault(name: str, relation: RelationType) -> str | None:
    if name == IS_A or not _TYPE_NAME.fullmatch(name):
        return f"this cannot name a relation. Use letters, digits and _, and not {IS_A}"
    if not relation.pairs and not relation.examples:
        return f"there is nothing to learn from. Give pairs, examples or both, {_EXAMPLE}"
    for pair in relation.pairs:
        if not all(map(str.strip, pair)) or pair[0].casefold() == pair[1].casefold():
            return f"the pair {list(pair)} needs two different names"
    for example in relation.examples:
        if len(example) > LONGEST_EXAMPLE:
            return f"an example is longer than {LONGEST_EXAMPLE} characters. Shorten it"
        if not all(re.search(rf"\b{letter}\b", example) for letter in "XY"):
            return f'the example {example!r} needs both X and Y, as in "X bought Y"'
    return None


def read_relation_file(text: str, name: str) -> dict[str, RelationType]:
    try:
        tables = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise AskwhoError(f"{name} is not valid TOML: {error}. Write it {_EXAMPLE}.") from error
    if not tables:
        raise AskwhoError(f"{name} defines no relation. Add one, {_EXAMPLE}.")
    relations = {}
    for heading, table in tables.items():
        try:
            relation = msgspec.convert(table, RelationType)
        except msgspec.ValidationError as error:
            raise AskwhoError(f"{name}, [{heading}]: {error}. Write it {_EXAMPLE}.") from error
        if fault := _fault(heading.lower(), relation):
            raise AskwhoError(f"{name}, [{heading}]: {fault}.")
        relations[heading.lower()] = relation
    return relations


def with_built_in(relations: Mapping[str, RelationType]) -> dict[str, RelationType]:
    """The user's types add to ours, or replace those of the same name."""
    return {**BUILT_IN_TYPES, **relations}
