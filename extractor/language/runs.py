"""Runs of capitalised tokens, from which names are cut. They need no model."""

import re

from extractor.language.sentence import Name, spell, text_at
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, place_type
from extractor.vocabulary import words

LEGAL = words("legal", "legal_forms")
ENDINGS = words("organization_endings", "names")
_PARTICLES = words("particles", "names")
_NOT_NAMES = words("not_names", "names") | words("calendar", "names")
_INNER_CAPITAL = re.compile(r"[a-z]{1,3}[A-Z][a-z]|\d+[A-Z]|\di$|\d+(?:st|nd|rd|th)$|[a-z]+\.com$")
_AMOUNT = re.compile(r"[\d.,]+[MBK]$")
_TICKER = re.compile(
    r"(?:[A-Za-z ]{2,20}: ?)?[A-Z0-9]{1,6}[a-z]?(?:[.-][A-Z]{1,2})?(?:, ?[A-Z.]+)*"
)


def is_capitalised(tokens: list[Token], index: int) -> bool:
    text = tokens[index].text
    if "@" in text or "//" in text:
        return False
    if text[0].isupper():
        return not _touches(tokens, index + 1, "$")  # the A of A$5
    if text.isdigit() and len(text) == 1 and _touches(tokens, index + 1, "-"):  # "5-Star"
        return index + 2 < len(tokens) and tokens[index + 2].text.istitle()
    if (text.islower() and text.isalpha()) or not _INNER_CAPITAL.match(text):
        return False
    if text[0].isdigit() and text.islower():  # "21st" only as in "21st Century"
        return index + 1 < len(tokens) and tokens[index + 1].text.istitle()
    return not (_AMOUNT.match(text) and index and tokens[index - 1].text in "$£€")


def _touches(tokens: list[Token], index: int, text: str) -> bool:
    """Whether the token is `text`, with no space before it."""
    return (
        0 < index < len(tokens)
        and tokens[index].text == text
        and tokens[index - 1].end == tokens[index].start
    )


def is_legal_form(token: Token) -> bool:
    return token.bare in LEGAL and (token.text[0].isupper() or token.text in ("plc", "ltd", "inc"))


def closing_bracket(tokens: list[Token], opening: int) -> int | None:
    for index in range(opening + 1, min(opening + 30, len(tokens))):
        if tokens[index].text in (">", ")", "]"):
            return index
    return None


def is_ticker(tokens: list[Token], opening: int) -> bool:
    closing = closing_bracket(tokens, opening)
    return bool(closing and closing > opening + 1) and bool(
        _TICKER.fullmatch(spell(tokens[opening + 1 : closing]))
    )


def _bracketed_part(tokens: list[Token], opening: int) -> int:
    """The length of "(Pacific) Ltd" in "Acme (Pacific) Ltd", or 0."""
    closing = closing_bracket(tokens, opening)
    if closing is None or closing - opening >= 5 or closing + 1 == len(tokens):
        return 0
    return closing - opening + 2 if is_legal_form(tokens[closing + 1]) else 0


def _follows_comma(token: Token) -> bool:
    """As in "Acme, Inc" and "John Doe, Jr"."""
    is_generation = token.bare in words("generations", "names") and token.text[0].isupper()
    return is_generation or (is_legal_form(token) and token.bare not in ("company", "na"))


def _apostrophe_part(tokens: list[Token], index: int) -> int:
    """The length of the rest of "Shop 'N Save" or "Rockin' Records", or 0."""
    if text_at(tokens, index + 1) in ("N", "n", "R") and index + 2 < len(tokens):
        return 4 if tokens[index + 2].text == "'" and index + 3 < len(tokens) else 3
    drops_g = tokens[index - 1].text.endswith("in") and _touches(tokens, index, "'")
    return 2 if drops_g and index + 1 < len(tokens) and is_capitalised(tokens, index + 1) else 0


def _is_closed(tokens: list[Token], end: int) -> bool:
    """A legal form ends a name, unless it is the first word."""
    last = tokens[end - 1]
    if end < 2 or not is_legal_form(last) or last.bare in ("companies", "cie"):
        return False
    return is_capitalised(tokens, end - 2) or tokens[end - 2].text in (",", "&", ")")


def _joined_part(tokens: list[Token], index: int) -> int:
    """The length of a joint and its word, as in "Pike & Hume" or "Jan van der Roe", or 0."""
    joint, following = tokens[index], tokens[index + 1]
    is_tight = tokens[index - 1].end == joint.start and joint.end == following.start
    if joint.text == "!" and _touches(tokens, index, "!") and is_legal_form(following):
        return 2
    if is_capitalised(tokens, index + 1):
        is_hyphen = is_tight and joint.text in ("-", "/")
        return 2 if is_hyphen or joint.text == "&" or joint.text in _PARTICLES else 0
    if is_tight and joint.text == "-" and following.text.isalpha():
        return 0 if is_common_word(following.text) else 2  # Chong-gyu
    is_article = joint.text in ("al", "el") and following.text == "-"
    if is_article or (joint.text in _PARTICLES and following.text in _PARTICLES):
        return 3 if index + 2 < len(tokens) and is_capitalised(tokens, index + 2) else 0
    return 0


def _continuation(tokens: list[Token], end: int) -> int:
    """How many more tokens belong to a run that has reached `end`."""
    token, is_last = tokens[end], end + 1 == len(tokens)
    if is_legal_form(token) or token.text == "Partnership":
        return 1
    if token.text == "(":
        return _bracketed_part(tokens, end)
    if token.text == ",":
        return 2 if not is_last and _follows_comma(tokens[end + 1]) else 0
    if token.text == "'":
        return _apostrophe_part(tokens, end)
    if _is_closed(tokens, end):
        return 0
    if is_capitalised(tokens, end) or _touches(tokens, end, "+"):
        return 1
    return 0 if is_last else _joined_part(tokens, end)


def _bracketed_name(tokens: list[Token], opening: int) -> Name | None:
    """News wires put a company without a ticker between angle brackets."""
    for closing in range(opening + 2, min(opening + 16, len(tokens))):
        if tokens[closing].text == ">" and is_capitalised(tokens, opening + 1):
            end = closing - 1 if tokens[closing - 1].text == "'s" else closing
            return Name(opening + 1, end, sign="organization")
    return None


def find_runs(tokens: list[Token]) -> list[Name]:
    runs: list[Name] = []
    index = 0
    while index < len(tokens):
        text = tokens[index].text
        end = index + 1
        if text in ("<", "(", "[") and is_ticker(tokens, index):
            end = (closing_bracket(tokens, index) or index) + 1
            if runs and index - runs[-1].end <= 1 and (text == "<" or end - index > 3):
                runs[-1].sign = "organization"
            if text == "(" and end - index == 3:
                runs.append(Name(index + 1, index + 2))  # may be an acronym, which is used later
        elif text == "<" and (name := _bracketed_name(tokens, index)):
            runs.append(name)
            end = name.end
        elif is_capitalised(tokens, index):
            while end < len(tokens) and (more := _continuation(tokens, end)):
                end += more
            runs.append(Name(index, end))
        index = end
    for run in runs:
        run.text = spell(tokens[run.first : run.end])
    return runs


def is_no_name(text: str) -> bool:
    plain = text.lower().removesuffix(".")
    if text in ("US", "X"):
        return False
    return (
        plain in _NOT_NAMES
        or len(plain) < 2
        or (plain in words("function_words", "names") and not text.isupper())
    )


def needs_model(run: Name) -> bool:
    """Whether spaCy could tell more of this run than the word lists do."""
    if is_no_name(run.text) or place_type(run.text) in ("country", "nationality"):
        return False
    return run.first > 0 or run.end > 1 or not is_common_word(run.text)


def ends_like_organization(token: Token) -> bool:
    return is_legal_form(token) or token.bare in ENDINGS
