"""Cuts runs of capitalised tokens down to names: titles, first words and nationalities go."""

from collections.abc import Iterator
from dataclasses import dataclass

from extractor.language.runs import is_legal_form, is_no_name
from extractor.language.sentence import Name, Sentence, spell
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, is_given_name, marks, place_type, singular
from extractor.vocabulary import words

_TITLES = words("titles", "names")
_MODIFIERS = words("title_modifiers", "names")
_ENDINGS = words("organization_endings", "names")
_REGIONS = {"West", "East", "North", "South", "Anglo", "Franco", "Sino", "Latin", "New"}
_OPENERS = {'"', "'", "(", ":", "--", "-", "—", "–", "•", "*"}


@dataclass
class Usage:
    """How the rest of the document writes its words."""

    capitalised: set[str]  # words with a capital in mid-sentence
    runs: set[str]  # in mid-sentence


def starts_sentence(tokens: list[Token], index: int) -> bool:
    if index == 0:
        return True
    before = tokens[index - 1]
    return before.text in _OPENERS and (before.text != "-" or before.end < tokens[index].start)


def usage_of(sentences: list[Sentence]) -> Usage:
    usage = Usage(set(), set())
    for sentence in sentences:
        for run in sentence.names:
            first = run.first + starts_sentence(sentence.tokens, run.first)
            if first == run.first:
                usage.runs.add(run.text)
            elif run.end - run.first > 1 and ends_like_organization(sentence.tokens[run.end - 1]):
                first = run.first
            usage.capitalised.update(token.text for token in sentence.tokens[first : run.end])
    return usage


def ends_like_organization(token: Token) -> bool:
    return is_legal_form(token) or token.bare in _ENDINGS


def _is_title(tokens: list[Token], index: int, run: Name) -> bool:
    token, rest = tokens[index], tokens[index + 1 : run.end]
    if token.bare in _TITLES or (token.bare.endswith("s") and token.bare[:-1] in _TITLES):
        if rest and (ends_like_organization(rest[-1]) or rest[-1].bare == "district"):
            return False
        if token.bare in ("justice", "head", "judge", "coach", "mayor") and index > run.first:
            return bool(rest) or token.label != "PERSON"  # also surnames
        return bool(rest) or token.bare not in ("justice", "partners", "advisors", "advisers")
    if token.bare in ("prince", "youtuber") and rest and not ends_like_organization(rest[-1]):
        return True
    if not rest or rest[0].label != "PERSON" or not rest[0].begins_entity:
        return False
    return (token.bare in words("doubtful_titles", "names") and token.label in ("", "PERSON")) or (
        "P" in marks(singular(token.bare)) and token.label in ("", "PERSON") and len(rest) > 1
    )


def _split_at_titles(tokens: list[Token], run: Name) -> Iterator[Name]:
    """ "Acme Chief Executive Jane Roe" is two names."""
    first, after_title = run.first, False
    for index in range(run.first, run.end):
        bare = tokens[index].bare
        honorific = bare in words("honorifics", "names") and index + 1 < run.end
        honorific = honorific and tokens[index + 1].text != "&" and tokens[index].text.istitle()
        trailing = after_title and index == first and bare in ("general", "elect", "-", "&", "/")
        if not (honorific or trailing or _is_title(tokens, index, run)):
            continue
        end = index
        is_office = bare in ("minister", "secretary")  # "Fisheries Minister"
        while end > first and (
            tokens[end - 1].bare in _MODIFIERS
            or tokens[end - 1].text in "-&"
            or (
                is_office
                and is_common_word(tokens[end - 1].text)
                and not place_type(tokens[end - 1].text)
                and not ends_like_organization(tokens[end - 1])
            )
        ):
            end -= 1
        if end > first:
            yield Name(first, end)
        first, after_title = index + 1, True
    if first == run.first:
        yield run
    elif first < run.end:
        yield Name(first, run.end, sign="person")


def _is_ordinary_first_word(tokens: list[Token], name: Name, usage: Usage) -> bool:
    token, rest = tokens[name.first], tokens[name.first + 1 : name.end]
    if token.bare in words("function_words", "names") and token.text.istitle():
        if rest and token.bare not in ("the", "a", "an", "former", "ex"):
            within = not starts_sentence(tokens, name.first) or any(
                run.startswith(spell([token, rest[0]])) for run in usage.runs
            )
            if within or rest[0].text in "-&":
                return False
            is_stub = len(rest) == 2 and is_legal_form(rest[1]) and is_common_word(rest[0].text)
            if (
                is_stub
                and spell(rest) not in usage.runs
                and token.label == "ORG"
                and "r" in marks(token.bare)
            ):
                return False
        return "." not in token.text and (bool(rest) or starts_sentence(tokens, name.first))
    if not starts_sentence(tokens, name.first) or token.text in usage.capitalised:
        return False
    if not token.text.istitle() or not is_common_word(token.text) or name.sign:
        return False
    if not rest:
        after = [following.text for following in tokens[name.end : name.end + 2]]
        if after[:1] == ["and"] and any(
            is_legal_form(t) for t in tokens[name.end + 2 : name.end + 4]
        ):
            return False
        if after[:1] == ["-"] and after[-1] in words("held_by", "relations/words"):
            return token.bare in (
                "state",
                "government",
                "family",
                "foreign",
                "employee",
                "privately",
                "wholly",
            )
        if (
            after[:1] in (["and"], ["of"])
            and after[-1].istitle()
            and "n" in marks(singular(token.bare))
        ):
            return token.label != "ORG" and token.bare not in _ENDINGS | words(
                "heads_before_of", "names"
            )
        if (
            (token.label == "ORG"
            and marks(token.bare))
            or (after[:1]
            and after[0] in words("after_first_word", "references"))
        ):
            return "P" in marks(singular(token.bare))
        is_rare = marks(token.bare).startswith("n") and "f" not in marks(token.bare)
        return not (
            is_rare
            and (token.label or after[:1] in (["was"], ["is"], [","], ["'s"], ["has"], ["said"]))
        )
    if rest[0].text in "-&" or (len(rest) == 1 and ends_like_organization(rest[0])):
        return False
    if (
        token.bare in words("companies", "references")
        and token.bare not in _ENDINGS
        and not ends_like_organization(rest[0])
    ):
        return True  # "Insurer Acme"
    remainder = spell(rest)
    describes = "P" in marks(singular(token.bare)) or token.bare.endswith(("ing", "ly", "ed"))
    if token.label:
        return rest[0].begins_entity and describes
    return rest[0].begins_entity or remainder in usage.runs or token.bare.endswith(("ing", "ly"))


def _trim(tokens: list[Token], name: Name, usage: Usage) -> Name | None:
    while name.first < name.end and (
        _is_ordinary_first_word(tokens, name, usage) or tokens[name.first].text in "-&/"
    ):
        name.first += 1
    for index in range(name.first, name.end):
        token, last = tokens[index], index + 1 == name.end
        numbered = token.bare in words("numbered_things", "names") and (
            last or len(tokens[index + 1].text) <= 3
        )
        dated = token.bare in words("calendar", "names") and (
            token.bare.endswith("day") or (last and token.label == "DATE")
        )
        if (
            token.bare in words("calendar", "names")
            and not last
            and tokens[index + 1].bare in words("small_numbers", "names")
        ):
            name.end = index  # "March Three"
            break
        if numbered or (dated and last) or token.bare in ("q1", "q2", "q3", "q4", "ipo"):
            name.end = index
            break
        if dated and index == name.first:
            name.first += 1
    return name if name.first < name.end else None


def _split_off_origin(tokens: list[Token], name: Name, usage: Usage) -> Iterator[Name]:
    """ "the U.K. Acme Group Plc" holds a place and a company."""
    for index in range(name.first + 1, min(name.first + 3, name.end)):
        origin, rest = tokens[name.first : index], tokens[index : name.end]
        if place_type(spell(origin)) not in ("country", "nationality") or name.sign:
            continue
        # Old news wires put a capital after every full stop: "a U.S. Engineering firm".
        is_slip = origin[0].text.endswith(".") and rest[0].bare not in words(
            "after_a_country", "names"
        )
        ordinary = (
            len(rest) == 1 and (is_slip or not rest[0].label) and is_common_word(rest[0].text)
        )
        known = spell(rest) in usage.runs and not ends_like_organization(rest[0])
        known = known or (origin[0].text in ("U.K.", "UK") and len(rest) > 1)
        is_someone = is_given_name(rest[0].text) or origin[-1].text.endswith(("hman", "lander"))
        known = known or (len(rest) > 1 and is_someone and not ends_like_organization(rest[-1]))
        if ordinary or known or (rest[0].begins_entity and rest[0].label == "PERSON"):
            yield Name(name.first, index)
            if not ordinary:
                yield Name(index, name.end)
            return
    yield name


def _split_off_person(tokens: list[Token], name: Name) -> Iterator[Name]:
    """ "told Acme Jane Roe would go" has two names in one run."""
    for index in range(name.first + 1, name.end - 1):
        before, token = tokens[index - 1], tokens[index]
        new_person = token.begins_entity and token.label == "PERSON" and before.label != "PERSON"
        fits = is_given_name(token.text) or before.label == "ORG" or is_common_word(before.text)
        if (
            before.bare in _ENDINGS
            and index > name.first + 1
            and is_given_name(token.text)
            and not ends_like_organization(tokens[name.end - 1])
        ):
            yield from (Name(name.first, index), Name(index, name.end, sign="person"))
            return
        if new_person and fits and not is_given_name(before.text) and "." not in before.text:
            if ends_like_organization(tokens[name.end - 1]) or name.sign == "organization":
                break
            if before.label in ("ORG", "GPE") and not name.sign:
                yield Name(name.first, index)
            yield Name(index, name.end, sign=name.sign)
            return
    yield name


def cut_names(sentence: Sentence, usage: Usage) -> list[Name]:
    tokens, names = sentence.tokens, []
    for run in sentence.names:
        if run.first and tokens[run.first - 1].text == "<":
            names.append(run)
            continue
        after = [token.bare for token in tokens[run.end : run.end + 3]]
        if (
            after[:1] == ["and"]
            and after[2:] in (["minister"], ["secretary"])
            and is_common_word(tokens[run.end - 1].text)
        ):
            run.end -= 1  # "Trade and Industry Secretary"
        for part in _split_at_titles(tokens, run):
            if trimmed := _trim(tokens, part, usage):
                for piece in _split_off_origin(tokens, trimmed, usage):
                    names += _split_off_person(tokens, piece)
    for name in names:
        name.text = spell(tokens[name.first : name.end])
    return names


def is_party(name: Name) -> bool:
    parts = name.text.replace("-", " ").split()
    origins = [part for part in parts if place_type(part) == "nationality" or part in _REGIONS]
    is_department = not name.sign and words("departments", "names").issuperset(
        name.text.lower().split()
    )
    return not (
        is_department
        or name.text == "Board of Directors"
        or is_no_name(name.text)
        or place_type(name.text) == "nationality"
        or origins == parts
    )
