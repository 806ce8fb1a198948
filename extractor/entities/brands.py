"""A well-known firm that one story takes for short for its own product or arm.

A story that opens on "Acme Maps" and goes on about "Acme" reads just like one about a firm called
Acme Maps. Only the other stories show that Acme is a firm by itself.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from extractor.document.candidates import Named
from extractor.document.text.wordnet import is_common_word, marks
from extractor.entities.cast import Cast
from extractor.entities.keys import legal_form, loose_key, name_words
from extractor.records import Span, Statement
from extractor.vocabulary import words

_WELL_KNOWN = 10  # stories, in one year and those beside it
_FAR_BETTER_KNOWN = 5  # times as many
_A_REFERENCE = re.compile(r"(?:[Ii]ts?|(?:[Tt]he )?(?:company|firm|group))?")
_OF_A_FULL_NAME = words("sorts", "entities") | words("organization_endings", "names")


class Brand(NamedTuple):
    product: int  # among the story's names
    maker: int
    name: str  # the maker's


def _brand_in(named: Named) -> str:
    """The short form that opens the name, unless the rest is what a firm's full name ends in."""
    if named.kind != "organization" or legal_form(named.name):
        return ""
    short = (alias for alias in named.aliases if named.name.startswith(f"{alias} "))
    brand = next(short, "")
    is_in_full = _OF_A_FULL_NAME.issuperset(name_words(named.name[len(brand) :]))
    return "" if not brand or is_in_full or _is_anyones(brand) else brand


def _is_anyones(brand: str) -> bool:
    """Every story has its own "United", and its own "Bank"."""
    *_, last = parts = name_words(brand)
    is_a_sort = last in words("bodies", "names") | {"bank"} or marks(last).rstrip("f") == "a"
    return is_a_sort and all(map(is_common_word, parts))


def _uses(casts: Iterable[Cast], keys: set[str]) -> Counter[tuple[str, int]]:
    return Counter(
        (key, cast.year)
        for cast in casts
        for named in cast.names
        if named.kind == "organization" and (key := loose_key(named.name)) in keys
    )


def with_makers(casts: Sequence[Cast]) -> Iterator[tuple[int, Cast, list[Brand]]]:
    """The stories that change, by number, each with the makers added after its own names."""
    found = {
        story: own
        for story, cast in enumerate(casts)
        if (own := [(n, b) for n in cast.parties if (b := _brand_in(cast.names[n]))])
    }
    keys = {
        loose_key(name)
        for story, own in found.items()
        for number, brand in own
        for name in (brand, casts[story].names[number].name)
    }
    uses = _uses(casts if keys else (), keys)
    for story, own in found.items():
        cast = casts[story]
        names, brands = list(cast.names), []
        for number, brand in own:
            known, product = (
                sum(uses[loose_key(name), cast.year + step] for step in (-1, 0, 1))
                for name in (brand, names[number].name)
            )
            if known >= max(_WELL_KNOWN, _FAR_BETTER_KNOWN * product):
                brands.append(Brand(number, len(names), brand))
                names.append(replace(names[number], name=brand, aliases=[], former_names=[]))
                names[number] = replace(names[number], aliases=[])
        if brands:
            parties = (*cast.parties, *(brand.maker for brand in brands))
            yield story, replace(cast, names=names, parties=parties), brands


def _means(brand: Brand, statement: Statement, span: Span | None) -> bool:
    """The bare name does, and so does an "it" or "the company"."""
    written = statement.sentence[slice(*span)] if span else ""
    return loose_key(written) == loose_key(brand.name) or bool(_A_REFERENCE.fullmatch(written))


def of_the_makers(said: Statement, brands: Iterable[Brand], entities: Sequence[str]) -> Statement:
    """A statement is about the product only where it spells that name out."""
    for brand in brands:
        product, maker = entities[brand.product], entities[brand.maker]
        if said.subject == product and _means(brand, said, said.subject_span):
            said = replace(said, subject=maker, subject_text=brand.name)
        elif said.object == product and _means(brand, said, said.object_span):
            said = replace(said, object=maker, object_text=brand.name)
    return said
