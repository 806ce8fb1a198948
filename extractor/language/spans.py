"""Cuts runs of capitalised tokens down to names: titles, first words and nationalities go."""

from extractor.language.first_words import Usage, is_ordinary_first_word
from extractor.language.runs import ENDINGS, ends_like_organization, is_no_name
from extractor.language.sentence import Name, Sentence, spell, text_at
from extractor.language.titles import split_at_titles
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, is_given_name, place_type
from extractor.vocabulary import words

_CALENDAR = words("calendar", "names")


def _starts_label_or_date(tokens: list[Token], index: int, name: Name) -> bool:
    """As in "Acme Class A", "Acme Q1", "Acme Monday" and "March Three"."""
    token, is_last = tokens[index], index + 1 == name.end
    if token.bare in words("numbered_things", "names"):
        return is_last or len(tokens[index + 1].text) <= 3
    if token.bare not in _CALENDAR:
        return token.bare in words("after_a_name", "names")
    if is_last:
        return token.bare.endswith("day") or token.label == "DATE"
    return tokens[index + 1].bare in words("small_numbers", "names")


def _trim(tokens: list[Token], name: Name, usage: Usage) -> Name | None:
    while name.size and (
        tokens[name.first].text in ("-", "&", "/") or is_ordinary_first_word(tokens, name, usage)
    ):
        name.first += 1
    for index in range(name.first, name.end):
        if _starts_label_or_date(tokens, index, name):
            name.end = index
            break
        bare = tokens[index].bare
        if index == name.first and bare in _CALENDAR and bare.endswith("day"):
            name.first += 1  # "on Monday Acme said"
    return name if name.size else None


def _is_ordinary_after_origin(origin: list[Token], rest: list[Token]) -> bool:
    """Old news wires put a capital after every full stop: "a U.S. Engineering firm"."""
    is_slip = origin[0].text.endswith(".") and rest[0].bare not in words("after_a_country", "names")
    return len(rest) == 1 and (is_slip or not rest[0].label) and is_common_word(rest[0].text)


def _is_name_after_origin(origin: list[Token], rest: list[Token], usage: Usage) -> bool:
    """As in "the U.K. Acme Group" and "Frenchman Jean Roe"."""
    if rest[0].begins_entity and rest[0].label == "PERSON":
        return True
    if spell(rest) in usage.runs and not ends_like_organization(rest[0]):
        return True
    is_someone = is_given_name(rest[0].text) or origin[-1].text.endswith(("hman", "lander"))
    is_person = is_someone and not ends_like_organization(rest[-1])
    return len(rest) > 1 and (is_person or origin[0].text in ("U.K.", "UK"))


def _split_off_origin(tokens: list[Token], name: Name, usage: Usage) -> list[Name]:
    for index in range(name.first + 1, min(name.first + 3, name.end)):
        origin, rest = tokens[name.first : index], tokens[index : name.end]
        if name.sign or place_type(spell(origin)) not in ("country", "nationality"):
            continue
        if _is_ordinary_after_origin(origin, rest):
            return [Name(name.first, index)]
        if _is_name_after_origin(origin, rest, usage):
            return [Name(name.first, index), Name(index, name.end)]
    return [name]


def _starts_person(before: Token, token: Token) -> bool:
    """Whether spaCy starts a person here, and the two words bear that out."""
    if not token.begins_entity or token.label != "PERSON" or before.label == "PERSON":
        return False
    if is_given_name(before.text) or "." in before.text:
        return False
    return is_given_name(token.text) or before.label == "ORG" or is_common_word(before.text)


def _split_off_person(tokens: list[Token], name: Name) -> list[Name]:
    """One run holds two names in "told Acme Jane Roe would go"."""
    if ends_like_organization(tokens[name.end - 1]):
        return [name]
    for index in range(name.first + 1, name.end - 1):
        before, token = tokens[index - 1], tokens[index]
        if before.bare in ENDINGS and index > name.first + 1 and is_given_name(token.text):
            return [Name(name.first, index), Name(index, name.end, sign="person")]
        if _starts_person(before, token):
            if name.sign == "organization":
                break
            person = Name(index, name.end, sign=name.sign)
            follows_name = before.label in ("ORG", "GPE") and not name.sign
            return [Name(name.first, index), person] if follows_name else [person]
    return [name]


def _ends_in_a_portfolio(tokens: list[Token], run: Name) -> bool:
    """As "Trade" does in "Trade and Industry Secretary"."""
    after = [token.bare for token in tokens[run.end : run.end + 3]]
    is_office = after[:1] == ["and"] and after[2:] in (["minister"], ["secretary"])
    return is_office and is_common_word(tokens[run.end - 1].text)


def cut_names(sentence: Sentence, usage: Usage) -> list[Name]:
    tokens, names = sentence.tokens, []
    for run in sentence.names:
        if text_at(tokens, run.first - 1) == "<":
            names.append(run)
            continue
        if _ends_in_a_portfolio(tokens, run):
            run.end -= 1
        for part in split_at_titles(tokens, run):
            if trimmed := _trim(tokens, part, usage):
                for piece in _split_off_origin(tokens, trimmed, usage):
                    names += _split_off_person(tokens, piece)
    for name in names:
        name.text = spell(tokens[name.first : name.end])
    return names


def _is_origin(text: str) -> bool:
    """As in "South African" and "Anglo-Dutch"."""
    return place_type(text) == "nationality" or all(
        place_type(part) == "nationality" or part in words("regions", "names")
        for part in text.replace("-", " ").split()
    )


def is_party(name: Name) -> bool:
    parts = name.text.lower().split()
    is_department = not name.sign and words("departments", "names").issuperset(parts)
    if is_department or name.text == "Board of Directors":
        return False
    return not is_no_name(name.text) and not _is_origin(name.text)
