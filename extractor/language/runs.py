"""Runs of capitalised tokens, from which names are cut. They need no model."""

import re

from extractor.language.sentence import Name, spell
from extractor.language.tokens import Token
from extractor.language.wordnet import is_common_word, place_type
from extractor.vocabulary import words

LEGAL = words("legal", "legal_forms")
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


def _continuation(tokens: list[Token], end: int) -> int:
    """How many more tokens belong to a run that has reached `end`."""
    token, last = tokens[end], tokens[end - 1]
    if is_legal_form(token):
        return 1
    if token.text == "(":  # Acme (Pacific) Ltd
        closing = closing_bracket(tokens, end)
        inside = closing and closing - end < 5 and closing + 1 < len(tokens)
        return closing - end + 2 if closing and inside and is_legal_form(tokens[closing + 1]) else 0
    follows = end + 1 < len(tokens)
    if token.text == "," and follows:
        after = tokens[end + 1]
        joined = after.bare in words("generations", "names") and after.text[0].isupper()
        return 2 if joined or (is_legal_form(after) and after.bare not in ("company", "na")) else 0
    if (
        token.text == "'"
        and follows
        and tokens[end + 1].text in ("N", "n", "R")
        and end + 2 < len(tokens)
    ):
        return 3 + (tokens[end + 2].text == "'" and end + 3 < len(tokens))  # Shop 'N Save
    if (
        last.text.endswith("in")
        and _touches(tokens, end, "'")
        and follows
        and is_capitalised(tokens, end + 1)
    ):
        return 2  # a dropped g
    if token.text == "Partnership":
        return 1
    if (
        is_legal_form(last)
        and end > 1
        and is_capitalised(tokens, end - 2) | (tokens[end - 2].text in ",&)")
        and last.bare not in ("companies", "cie")
    ):
        return 0
    if is_capitalised(tokens, end) or _touches(tokens, end, "+"):
        return 1
    if _touches(tokens, end, "!") and follows and is_legal_form(tokens[end + 1]):
        return 2
    if not follows or not is_capitalised(tokens, end + 1):
        is_tight = follows and _touches(tokens, end, "-") and token.end == tokens[end + 1].start
        if is_tight and tokens[end + 1].text.isalpha() and not is_common_word(tokens[end + 1].text):
            return 2  # Chong-gyu
        particles = words("particles", "names")
        two = token.text in particles and follows and tokens[end + 1].text in particles
        if (two or token.text in ("al", "el")) and end + 2 < len(tokens):
            return 3 * (is_capitalised(tokens, end + 2) and (two or tokens[end + 1].text == "-"))
        return 0
    hyphenated = (
        token.text in "-/" and last.end == token.start and token.end == tokens[end + 1].start
    )
    return 2 * (hyphenated or token.text == "&" or token.text in words("particles", "names"))


def _bracketed_name(tokens: list[Token], opening: int) -> Name | None:
    """News wires put a company without a ticker between angle brackets."""
    for closing in range(opening + 2, min(opening + 16, len(tokens))):
        if tokens[closing].text == ">" and is_capitalised(tokens, opening + 1):
            return Name(
                opening + 1, closing - (tokens[closing - 1].text == "'s"), sign="organization"
            )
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
