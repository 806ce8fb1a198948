"""Text to sentences and tokens, keeping each token's place in the text."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from extractor.document.text.legal_forms import all_forms
from extractor.vocabulary import words

MOST_TOKENS = 150  # a longer "sentence" is a table or a run of text, and is cut into parts
LONGEST_LIST = 2000  # tokens; names and commas count only towards this
_WRAPPED_LINE = 130  # text with longer lines was not hard-wrapped, so its line ends part paragraphs
_IN_CAPITALS = ("CO", "CORP", "INC", "LTD", "PT", "PTE", "PTY", "PVT", "SDN")
_SHORTENED = {
    word
    for word in words("abbreviations", "names") | words("state_abbreviations", "names")
    if word.isalpha()
}
_ABBREVIATIONS = "|".join([*sorted(map(str.capitalize, _SHORTENED)), *_IN_CAPITALS])
_DOMAINS = "|".join(sorted(words("domains", "names")))
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_LETTERS = rf"\w\u0300-\u036f{_INVISIBLE}"
_NICKNAME = r"""["“(][A-Z][a-z]{1,20}["”)]"""  # as in William M. "Bill" Roe
_TOKEN = re.compile(
    rf"""
      (?!https?:)[a-z]+(?=[ \n,])
    | (?:https?://|www\.)\S+ | [\w.+-]{{1,64}}@\w[\w.-]{{0,250}}\w
    | (?:[A-Z]\.)(?:[^\W\d_a-z]\.){{1,5}} | S\.p\.A\b\.? | Ph\.D\b\.? | (?:[A-Z]\.){{1,5}}[A-Z]\b
    | (?:[a-z]\.){{2,4}} | S\.[aà]\.?[ ]?r\.l\b\.? | S\.r\.l\b\.?
    | [A-Z]\.(?=\s+(?:(?:{_NICKNAME}|&)\s+)?[A-Z]) | (?:{_ABBREVIATIONS})\. | A/S\b
    | \d{{1,20}}(?:[.,·]\d{{1,20}}){{0,8}}(?:(?=(?:bn|m|mln|k|pc)\b)|(?![.,]?\d|\w))
    | ['’][sS]\b | [A-Za-z]{{1,6}}(?=n['’]t\b) | n['’]t\b
    | [{_LETTERS}]+ (?: (?: & | \.(?=(?:{_DOMAINS})\b) | ['’](?!(?:[sS]|re|ve|ll|d|m)\b) ) \w+ )*
    | --+ | \S
    """,
    re.VERBOSE,
)
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n\s*|\n(?:\t| {2,})\s*|\f")
_LINE_BREAK = re.compile(rf"{_PARAGRAPH_BREAK.pattern}|\n(?=[^a-z])")
_PLAIN_MARKS = str.maketrans("’‘“”„«»‐", "''" + 5 * '"' + "-", _INVISIBLE)
_AFTER_A_COMPANY = frozenset().union(
    *(words(name, "names") for name in ("titles", "title_modifiers", "calendar", "numbered_things"))
)
_CLOSING_FORMS = ("inc", "corp", "ltd", "co", "bhd", "tbk")
_DONE_AGAIN = {f"re{verb}": verb for verb in words("done_again", "relation_words")}
_CLOSERS = {'"', "'", ")"}


class Token(Struct, gc=False):
    text: str  # without ligatures, curly quotes and soft hyphens
    start: int
    end: int
    bare: str  # the form in which word lists hold it


def _plain(text: str) -> str:
    if text.isascii():
        return _DONE_AGAIN.get(text, text)  # the model takes "retook control" for a loss
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS).replace(" ", "") or text


def tokenize(text: str, start: int, end: int) -> list[Token]:
    return [
        Token(plain, *match.span(), plain.lower().replace(".", ""))
        for match in _TOKEN.finditer(text, start, end)
        if (plain := _plain(match[0]))
    ]


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    wrapped = all(len(line) <= _WRAPPED_LINE for line in text.split("\n"))
    start = 0
    for gap in (_PARAGRAPH_BREAK if wrapped else _LINE_BREAK).finditer(text):
        yield start, gap.start()
        start = gap.end()
    yield start, len(text)


def _ends_sentence(token: Token, following: Token) -> bool:
    if following.bare in all_forms() and following.bare not in words("opening_forms", "names"):
        return False  # "Acme! Inc", "Acme Sdn. Bhd."
    if token.text in (".", "?", "!"):
        if following.start == token.end:  # "1986.The" lacks a space, but "ACM.N" is a ticker
            is_a_word = len(following.text) > 1 and following.text[0].isalpha()  # not "$4.1B"
            return following.text == '"' or (is_a_word and following.text.istitle())
        return not following.text.islower() and following.text not in (",", "-", "'s")
    if following.text == '"' and following.start > token.end:
        return token.bare in _CLOSING_FORMS  # a quotation opens after "... of Acme Inc."
    if not token.text.endswith(".") or not following.text[0].isupper():
        return False
    if len(token.text) == 2 or token.bare in words("honorifics", "names"):
        return False
    if following.bare in words("function_words", "names") and following.text.istitle():
        return "." not in following.text
    # "... bought Acme Corp. Brisco said" has two sentences; "Acme Corp. Chairman Jane Roe" has one.
    return token.bare in _CLOSING_FORMS and following.bare not in _AFTER_A_COMPANY


def _split(tokens: list[Token]) -> Iterator[list[Token]]:
    start = plain = 0
    for index, token in enumerate(tokens):
        if index < start:
            continue
        plain = 0 if index == start else plain + (token.text != "," and not token.text.istitle())
        end = index + 1
        if token.text[-1] in ".?!":
            while (
                end < len(tokens)
                and tokens[end].text in _CLOSERS
                and tokens[end].start == tokens[end - 1].end
            ):
                end += 1
            if end == len(tokens) or _ends_sentence(token, tokens[end]):
                yield tokens[start:end]
                start = end
        if end > start and (plain >= MOST_TOKENS or end - start >= LONGEST_LIST):
            yield tokens[start:end]
            start = end
    if start < len(tokens):
        yield tokens[start:]


def is_prose(tokens: list[Token]) -> bool:
    """Tables of figures hold no facts of ours, and are a fifth of a news wire."""
    figures = sum(token.text[0].isdigit() for token in tokens)
    return len(tokens) > 2 and (figures < 4 or figures * 10 < len(tokens) * 3)


def split_sentences(text: str) -> Iterator[list[Token]]:
    for start, end in _paragraphs(text):
        yield from _split(tokenize(text, start, end))
