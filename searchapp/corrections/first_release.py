"""Finds what a pattern hid in release 0.1, from the analyses that it left in the folder.

This release has other patterns, and may read the same claim by one that nobody switched off.
The analyses are MessagePack, so those of a stranger's folder are safe to read.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, json, msgpack
from msgspec.structs import replace

from extractor.document.syntax.paths import swapped
from extractor.facts.fact import digest
from extractor.patterns import FOLDER
from extractor.records import IS_A
from searchapp.corrections.records import Claim
from searchapp.index.store import DocumentStore

Pattern = tuple[str, str]  # its type and its text


# The first fields of that release's records.
class _Named(Struct, array_like=True):
    name: str
    kind: str
    certainty: int
    aliases: list[str]


class _Excerpt(Struct, array_like=True):
    text: str


class _Mention(Struct, array_like=True):
    named: int


class _Link(Struct, array_like=True):
    link: str
    excerpt: int
    x: _Mention
    y: _Mention


class _Role(Struct, array_like=True):
    middles: list[str]
    verb_links: list[str]
    excerpt: int
    subject: _Mention
    category: str
    noun: str
    mood: Any = None
    related_to: str | None = None
    object: _Mention | None = None


class _Analysis(Struct, array_like=True):
    story: str
    names: list[_Named]
    excerpts: list[_Excerpt]
    paths: list[_Link]
    contexts: list[_Link]
    key_phrases: list[_Link]
    roles: list[_Role]


@cache
def _seeds(type: str) -> dict[str, re.Pattern[str]]:
    """That release's seed patterns in their order, each with the links that it fitted."""
    table = json.decode((FOLDER / "first_release.json").read_bytes())
    return {name: re.compile(links) for name, links in table.get(type, {}).items()}


def _readings(analysis: _Analysis, type: str) -> Iterator[tuple[list[str], Claim]]:
    """Each claim that a sentence might make, with the links that would give it."""

    def names(mention: _Mention | None) -> tuple[str, ...]:
        named = mention and analysis.names[mention.named]
        return (named.name, *named.aliases) if named else ()

    def sentence(number: int) -> str:
        return digest(analysis.excerpts[number].text)

    if type == IS_A:
        for role in analysis.roles:
            parties = names(role.subject), names(role.object)
            claim = Claim("", *parties, role.category, sentence(role.excerpt))
            yield [*role.verb_links, *role.middles], claim
        return
    for each in (*analysis.paths, *analysis.contexts, *analysis.key_phrases):
        x, y, said_in = names(each.x), names(each.y), sentence(each.excerpt)
        yield [each.link], Claim("", x, y, None, said_in)
        yield [swapped(each.link)], Claim("", y, x, None, said_in)


def _hidden(analysis: _Analysis, type: str, off: Collection[str]) -> Iterator[tuple[str, Claim]]:
    """A document that also said it in another way was still shown, less the one sentence."""
    seeds = _seeds(type)
    found, shown = [], set()
    for links, claim in _readings(analysis, type):
        for link in links:
            seed = next((name for name, fits in seeds.items() if fits.fullmatch(link)), None)
            if pattern := next((each for each in (seed, link) if each in off), None):
                found.append((pattern, claim))
            elif seed:
                shown.add((claim.subject, claim.object, claim.category))
            if pattern or seed:
                break
    for pattern, claim in found:
        terms = (claim.subject, claim.object, claim.category)
        yield pattern, claim if terms in shown else Claim("", *terms)


def hidden_claims(
    analyses: Path, store: DocumentStore, patterns: Collection[Pattern]
) -> dict[Pattern, list[Claim]]:
    """Nothing where the analyses are gone or damaged. The wordings stay switched off even then."""
    by_type = defaultdict(set)
    for type, text in patterns:
        by_type[type].add(text)
    claims: dict[Pattern, list[Claim]] = defaultdict(list)
    address = f"{analyses.absolute().as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
        for story, packed in database.execute("SELECT story, analysis FROM analyses"):
            with suppress(DecodeError, IndexError, TypeError):
                analysis = msgpack.decode(packed, type=_Analysis)
                ids = store.query("SELECT DISTINCT id FROM documents WHERE story = ?", story)
                for type, off in by_type.items():
                    for text, claim in dict.fromkeys(_hidden(analysis, type, off)):
                        claims[type, text] += (replace(claim, document=each) for (each,) in ids)
    return claims
