"""Gives the tagger's names their legal forms, which a list knows better, and clean edges."""

import re
from collections.abc import Sequence

from extractor.document.names.other_names import past_alias_mark
from extractor.document.text.legal_forms import MOST_WORDS, all_forms
from extractor.document.text.sentence import Name, Sentence, spell, text_at, texts_of
from extractor.document.text.tokens import Token
from extractor.document.text.wordnet import place_type
from extractor.entities.keys import name_words
from extractor.vocabulary import words

_JOINTS = {",", "&", "and", "."}  # before a form: "Acme, Inc.", "GmbH & Co. KG"
# After a ticker or an aside, if there is one.
_SINGULAR_VERB = re.compile(r"(?: ?<[A-Z.]+>)?(?:, an? [^,]+,)? ?(?:said its?|is|has)\b")
_LONGEST_ASIDE = 20  # tokens
_LOOSE_ENDS = {*_JOINTS, "of", "the", "-", "--", "–", "—", "/", ":", ";", "(", "<", ">", "for"}


def _form(tokens: list[Token]) -> str:
    """The tokens as the list would spell them, or "" if they are written as plain words are."""
    is_plain = all(token.text.islower() and token.text.isalpha() for token in tokens)
    if is_plain and tokens[0].bare not in words("in_lower_case", "legal_forms"):
        return ""
    return " ".join(name_words(spell(tokens))) if tokens[-1].text[0].isalpha() else ""


def _end_of_forms(tokens: list[Token], end: int, others: list[Name]) -> int:
    """Past the forms that follow a name, unless they open another: "Acme and PT Brisco"."""
    first = end + (text_at(tokens, end) in _JOINTS)
    for last in range(min(len(tokens), first + MOST_WORDS), first, -1):
        if tokens[first].text[0].isalpha() and _form(tokens[first:last]) in all_forms():
            opens_another = any(first <= name.first < last < name.end for name in others)
            is_word = tokens[first].bare in words("also_words", "legal_forms") and first > end
            return end if opens_another or is_word else _end_of_forms(tokens, last, others)
    return end


def _start_of_form(tokens: list[Token], first: int, free: int) -> int:
    end = first - (text_at(tokens, first - 1) in ('"', "'"))
    for start in range(max(free, end - MOST_WORDS), end):
        if _form(tokens[start:end]) in words("before_a_name", "legal_forms"):
            return start
    return first


def _trim(tokens: list[Token], name: Name) -> None:
    while name.first < name.end and tokens[name.end - 1].text in _LOOSE_ENDS:
        name.end -= 1
    while name.first < name.end and (
        not tokens[name.first].text[0].isalnum() or tokens[name.first].text in _LOOSE_ENDS
    ):
        name.first += 1
    inside = texts_of(tokens[name.first : name.end])
    if ")" in inside[:-1] and "(" not in inside:  # the end of an aside that stands before the name
        name.first += inside.index(")") + 1
    for opening, closing in ('""', "''", "()"):
        inside = texts_of(tokens[name.first : name.end])
        is_open = inside.count(opening) > inside.count(closing) or (
            opening == closing and inside.count(opening) % 2
        )
        if inside[-1:] == [closing] and opening not in inside[:-1]:
            name.end -= 1
        elif is_open and text_at(tokens, name.end) == closing:
            name.end += 1
        elif is_open and opening == closing == text_at(tokens, name.first - 1):
            name.first -= 1


def _drop_honours(tokens: list[Token], name: Name) -> None:
    """ "Jane Roe QC" is Jane Roe. In a name that is all capitals, "AO" may be the surname."""
    while name.end - name.first > 2 and not tokens[name.first].text[1:].isupper():
        last = tokens[name.end - 1]
        if last.text.istitle() and "." not in last.text:
            return
        if last.text != "," and last.bare not in words("honours", "names"):
            return
        name.end -= 1


def _is_only_a_form(tokens: list[Token]) -> bool:
    parts = [token.bare for token in tokens if token.text not in _JOINTS]
    is_initials = len(tokens) == 1 and tokens[0].text.isupper() and tokens[0].text.isalpha()
    if is_initials:  # "SAS" and "SIA" are companies too
        return parts[0] in words("never_a_name", "legal_forms")
    return " ".join(parts) in all_forms() or all(part in all_forms() for part in parts)


def _is_numbered_thing(tokens: list[Token]) -> bool:
    """As "Class B" is."""
    is_numbered = len(tokens) == 2 and len(tokens[1].bare) == 1 and tokens[1].bare.isalpha()
    return is_numbered and tokens[0].bare in words("numbered_things", "names")


def _is_a_defined_term(tokens: list[Token], name: Name) -> bool:
    """As "the Target" is in a notice, though some firm has that name."""
    is_the = text_at(tokens, name.first - 1).lower() == "the"
    return is_the and spell(tokens[name.first : name.end]).lower() in words("parties", "names")


def without_aside(tokens: list[Token], name: Name) -> list[Name]:
    """The tagger may run on into brackets, as in "Acme Ltd (Acme)", and so make one name of two."""
    said = [token.text for token in tokens[name.first : name.end]]
    if "(" not in said[1:] or ")" in said[:-1]:
        return [name]
    opening = name.first + said.index("(", 1)
    aside = Name(opening + 1, name.end - (said[-1] == ")"), name.kinds)
    if place_type(spell(tokens[aside.first : aside.end])):
        return [name]  # "Acme (India)"
    return [Name(name.first, opening, name.kinds), *([aside] if aside.first < aside.end else [])]


def drop_possessives(sentences: Sequence[Sentence]) -> None:
    """A shop's name may end in "'s", but not a person's, nor one that is also used without.

    In capitals it is a headline's possessive, unless the story has it in small letters too.
    """
    names = [(sentence.tokens, name) for sentence in sentences for name in sentence.names]
    without = {
        spell(tokens[name.first : name.end]).lower()
        for tokens, name in names
        if text_at(tokens, name.end).lower() != "'s"
    }
    ending_so = [
        (tokens, name, spell(tokens[name.first : name.end - 1]).lower())
        for tokens, name in names
        if name.end - name.first > 1 and tokens[name.end - 1].bare == "'s"
    ]
    shops = {stem for tokens, name, stem in ending_so if tokens[name.end - 1].text.islower()}
    for _, name, stem in ending_so:
        name.end -= name.kind != "organization" or stem in without or stem not in shops


def _is_said_to_be_one(tokens: list[Token], first: int, end: int) -> bool:
    """As in "Acme and Brisco Inc said it", and in the brackets that a wire puts around a name."""
    end = _end_of_forms(tokens, end, [])
    is_marked = (text_at(tokens, first - 1), text_at(tokens, end)) == ("<", ">")
    after = spell(tokens[end : end + _LONGEST_ASIDE])
    return is_marked or (first == 0 and bool(_SINGULAR_VERB.match(after)))


def _goes_on(before: Name, name: Name, sentence: Sentence) -> bool:
    """Outside a headline, two firms with nothing between them are nearly always one."""
    tokens = sentence.tokens
    if not before.kind == name.kind == "organization" or tokens[before.end - 1].bare in all_forms():
        return False
    if before.end == name.first:  # a logo's caption repeats the name that follows it
        is_repeated = spell(tokens[before.first : before.end]) == spell(
            tokens[name.first : name.end]
        )
        return not (sentence.in_title or is_repeated)
    trade, *rest = (token.bare for token in tokens[name.first : name.end])
    is_only_a_trade = trade in words("second_trades", "names") and set(rest) <= all_forms().keys()
    return spell(tokens[before.end : name.first]) in ("and", "&") and (
        is_only_a_trade or _is_said_to_be_one(tokens, before.first, name.end)
    )


def _joined(sentence: Sentence) -> list[Name]:
    joined: list[Name] = []
    for name in sentence.names:
        if joined and _goes_on(joined[-1], name, sentence):
            joined[-1].end = name.end
        else:
            joined.append(name)
    return joined


def _with_aliases(sentence: Sentence) -> list[Name]:
    """A trading name is often of plain words, which the tagger misses or cuts."""
    tokens, names = sentence.tokens, sentence.names
    for name in sentence.names:
        first = end = past_alias_mark(tokens, name.end)
        while first > name.end and (
            text_at(tokens, end)[:1].isupper() or text_at(tokens, end) == "&"
        ):
            end += 1
        if end > first and not any(each.first <= first and end <= each.end for each in names):
            others = (each for each in names if not first <= each.first < end)
            names = sorted([*others, Name(first, end, name.kinds)], key=lambda each: each.first)
    return names


def _with_nicknames(sentence: Sentence) -> list[Name]:
    """The tagger may stop at the nickname in `William M. (Bill) Roe`."""
    tokens, names = sentence.tokens, sentence.names
    for name in (name for name in sentence.names if name.kind == "person"):
        after = [text_at(tokens, name.end + step) for step in range(4)]
        has_nickname = (after[0], after[2]) in (("(", ")"), ('"', '"')) and after[1].istitle()
        if has_nickname and after[3].istitle() and len(tokens[name.end - 1].bare) == 1:
            rest = [each for each in names if name.end <= each.first < name.end + 4]
            name.end = max([name.end + 4, *(each.end for each in rest)])
            names = [each for each in names if all(each is not part for part in rest)]
    return names


def settle_spans(sentence: Sentence) -> None:
    tokens, settled = sentence.tokens, list[Name]()
    sentence.names = _joined(sentence)
    sentence.names = _with_aliases(sentence)
    sentence.names = _with_nicknames(sentence)
    for number, name in enumerate(sentence.names):
        free = settled[-1].end if settled else 0
        name.first = max(name.first, free)
        _trim(tokens, name)
        own = tokens[name.first : name.end]
        if not own or _is_only_a_form(own) or _is_numbered_thing(own) or spell(own) == "The":
            continue
        if _is_a_defined_term(tokens, name):
            continue
        if name.kind == "organization":
            name.first = _start_of_form(tokens, name.first, free)
            _trim(tokens, name)
            name.end = _end_of_forms(tokens, name.end, sentence.names[number + 1 : number + 4])
        elif name.kind == "person":
            _drop_honours(tokens, name)
        name.text = spell(tokens[name.first : name.end])
        settled.append(name)
    sentence.names = settled
