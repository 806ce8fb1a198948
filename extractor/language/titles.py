"""Splits runs of capitalised tokens at titles: "Acme Chief Executive Jane Roe" is two names."""

from collections.abc import Iterator

from extractor.language.runs import ends_like_organization
from extractor.language.sentence import Name
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, marks, place_type, singular
from extractor.vocabulary import words

_TITLES = words("titles", "names")


def _is_title_before_person(token: Token, rest: list[Token]) -> bool:
    """As in "King John Doe" and "Banker Jane Roe", where spaCy starts a person after the word."""
    if not rest or rest[0].label != "PERSON" or not rest[0].begins_entity:
        return False
    is_job = len(rest) > 1 and "P" in marks(singular(token.bare))
    return token.label in ("", "PERSON") and (
        is_job or token.bare in words("doubtful_titles", "names")
    )


def _is_title(tokens: list[Token], index: int, run: Name) -> bool:
    token, rest = tokens[index], tokens[index + 1 : run.end]
    if token.bare in _TITLES or token.bare.removesuffix("s") in _TITLES:
        if rest:
            return not (ends_like_organization(rest[-1]) or rest[-1].bare == "district")
        if index > run.first and token.bare in words("titles_or_surnames", "names"):
            return token.label != "PERSON"
        return token.bare not in words("titles_or_endings", "names")
    if token.bare in ("prince", "youtuber") and rest and not ends_like_organization(rest[-1]):
        return True
    return _is_title_before_person(token, rest)


def _is_honorific(tokens: list[Token], index: int, run: Name) -> bool:
    token = tokens[index]
    is_before_name = index + 1 < run.end and tokens[index + 1].text != "&"
    return is_before_name and token.bare in words("honorifics", "names") and token.text.istitle()


def _modifies_title(token: Token, title: Token) -> bool:
    """As in "Deputy Chairman" and "Fisheries Minister"."""
    if token.bare in words("title_modifiers", "names") or token.text in ("-", "&"):
        return True
    if title.bare not in ("minister", "secretary") or not is_common_word(token.text):
        return False
    return not place_type(token.text) and not ends_like_organization(token)


def split_at_titles(tokens: list[Token], run: Name) -> Iterator[Name]:
    first = run.first
    for index in range(run.first, run.end):
        is_trailing = run.first < first == index and tokens[index].bare in words(
            "after_a_title", "names"
        )
        if is_trailing or _is_honorific(tokens, index, run) or _is_title(tokens, index, run):
            end = index
            while end > first and _modifies_title(tokens[end - 1], tokens[index]):
                end -= 1
            if end > first:
                yield Name(first, end)
            first = index + 1
    if first == run.first:
        yield run
    elif first < run.end:
        yield Name(first, run.end, sign="person")
