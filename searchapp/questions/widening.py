"""Where a name as typed leads to nothing, the fuller names that it may be short for."""

from msgspec.structs import replace

from extractor.document.text.wordnet import is_common_word
from extractor.entities.keys import has_umbrella, legal_form, loose_key, name_words
from extractor.records import Entity
from searchapp.index.archive import Archive
from searchapp.questions.names import SHORT_FOR
from searchapp.questions.reading import Party, Reading
from searchapp.questions.vocabulary import words

_MOST_COMPARED = 20
_MOST_FOLLOWED = 4  # entities of the other name, whose links are read
_CLEAR_LEAD = 3  # times as many documents
_WITHOUT_A_LINK = ("shared_owners", "shared_holdings", "shared_people", "connection")


def _is_short_for(typed: str, name: str, is_person: bool) -> bool:
    """Kestrel for Nord Kestrel Lines, K&L for Kestrel and Lark, Tom Roe for Thomas J. Roe."""
    short, full = loose_key(typed).split(), loose_key(name).split()
    if not short or not full:
        return False
    if is_person:
        return short[-1] == full[-1] and (len(short) == 1 or short[0][0] == full[0][0])
    letters = "".join(word for word in short if word != "and")
    if typed.isupper() and letters == "".join(word[0] for word in full if word != "and"):
        return len(letters) > 1
    rest = iter(full)
    return all(word in rest for word in short)


def _adds_a_trade(typed: str, name: str) -> bool:
    """Kestrel Lines Holdings or Kestrel Lines Shipping, for a name of two words or more."""
    short, full = loose_key(typed).split(), loose_key(name).split()
    return full == short or (len(short) > 1 and full[:-1] == short and full[-1] in words("trades"))


def _renown(party: Party) -> int:
    return max((entity.document_count for entity in party.entities), default=0)


def _is_in_full(party: Party) -> bool:
    """Where there is an Acme Co, or the question says so, Acme Bottling is another firm."""
    key = loose_key(party.typed)
    own = (each.name for each in party.entities if loose_key(each.name) == key)
    return any(legal_form(name) or has_umbrella(name) for name in (party.typed, *own))


def _fuller(archive: Archive, party: Party) -> Party:
    """Only one that is as well known: Acme is not the little Acme Savings Bank."""
    parts = name_words(party.typed)
    is_whole = not party.entities and (parts[-1:] or [""])[0] in words("trades")
    if not parts or is_whole or (len(parts) == 1 and is_common_word(party.typed)):
        return _short_for(party, [])
    begun = [
        entity
        for entity in archive.completions(loose_key(party.typed), _MOST_COMPARED)
        if entity.kind == "organization" and entity not in party.entities
        if entity.document_count >= _renown(party) or _adds_a_trade(party.typed, entity.name)
        if _is_short_for(party.typed, entity.name, is_person=False)
        if len(parts) == 1 or name_words(entity.name)[0] == parts[0]  # not Royal Bank of Brill
        if not _is_in_full(party) or loose_key(entity.name) == loose_key(party.typed)
    ]
    best = [entity for entity in begun if loose_key(entity.name) == loose_key(begun[0].name)]
    others = (entity.document_count for entity in begun if entity not in best)
    is_clear = all(count * _CLEAR_LEAD < begun[0].document_count for count in others)
    return _short_for(party, best if is_clear else [])


def _linked(archive: Archive, party: Party, other: Party, is_yes_no: bool) -> Party:
    """Those so called among the parties to the other name's facts: the Fox that Disney bought."""
    ids = {
        id: None
        for each in other.entities[:_MOST_FOLLOWED]
        for fact in archive.facts_about(each.id)
        for id, name, kind in (
            (fact.subject, fact.subject_name, fact.subject_kind),
            (fact.object, fact.object_name, fact.object_kind),
        )
        if id and name and id != each.id and _is_short_for(party.typed, name, kind == "person")
    }
    # A yes must not pass from a firm to one of its units.
    least = _renown(party) if is_yes_no else 0
    entities = filter(None, map(archive.entity, ids))
    return _short_for(
        party, [e for e in entities if e not in party.entities and e.document_count >= least]
    )


def _short_for(party: Party, entities: list[Entity]) -> Party:
    return Party(party.typed, entities, SHORT_FOR)


def widened(archive: Archive, reading: Reading) -> list[Reading]:
    """The same question, of other entities."""
    choices: list[tuple[Party, ...]] = []
    if len(reading.parties) == 1:
        choices = [(_fuller(archive, reading.parties[0]),)]
    elif reading.parties:
        (x, y), is_yes_no = reading.parties, reading.form.is_yes_no
        if reading.form.kind not in _WITHOUT_A_LINK:
            choices = [
                (_linked(archive, x, y, is_yes_no), y),
                (x, _linked(archive, y, x, is_yes_no)),
            ]
        wide_x, wide_y = _fuller(archive, x), _fuller(archive, y)
        choices += [(wide_x, y), (x, wide_y), (wide_x, wide_y)]
    return [replace(reading, parties=each) for each in choices if all(p.entities for p in each)]
