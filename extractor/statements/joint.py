"""Whether a figure, or control, is that of several holders together and not of each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from extractor.records import OWNERSHIP, Span, Stake, Statement
from extractor.records.statement import Evidence
from extractor.statements.status import is_held

_NEAR = 80  # characters
_TAG = r"(?:>| <[\w.]+>| \((?!\d|about|approx)[^()%]{1,40}\)){0,3}"  # a ticker or a short name
_WITH = r"(?:and|(?:together|along|jointly|in concert) with)"
_EACH = re.compile(
    r"(?i)\b(?:each(?! (?:share|of its))|apiece|respectively|equal(?:ly)?|both|stakes|50[-/:]50)\b"
)
_AS_ONE = re.compile(r"\b(?:joint\w*|together|along with|group|consortium|partnership|their)\b")
_ASIDE = r"(?:,[^,;%]{1,50},|(?:, [A-Z][\w&.-]*(?: [A-Z][\w&.-]*){0,3}){0,5},?)"  # or more names
_AND = re.compile(rf"{_TAG}{_ASIDE} {_WITH} (?:[\w.'’-]+,? ){{0,5}}<?")
_COMMA = re.compile(rf"{_TAG}, (?:the )?<?")
_NO_LIST = re.compile(r" and .*\b(?:its|subsidiar\w+|units?|affiliate\w*|parent|by|from|to|of)\b")
_WITH_OTHERS = re.compile(
    rf"{_TAG}(?:-led (?:[\w-]+ )?(?:group|consortium|syndicate)\b|,? {_WITH} (?:[\w-]+ ){{0,3}}"
    r"(?:family|wife|husband|spouse|sons?|daughters?|children|brothers?|sisters?|relatives"
    r"|associates|allies|partners|investors|shareholders|parties)\b(?!['’]))"
)
_LEADING = re.compile(
    r"\b(?:(?:group|consortium|syndicate|investors)(?: of [\w -]{1,40})?,? (?:led|headed) by"
    r"|consortium (?:of|including|comprising)) (?:(?!that |which )[\w.'’-]+,? ){0,5}<?$"
)
_CONTROL_OF = re.compile(r"\bjoint control (?:of|over) $")
_CONTROLLED = re.compile(rf"{_TAG},? (?:\w+ ){{0,3}}jointly (?:controlled|owned)\b")


@lru_cache(maxsize=10)
def _is_in(wording: re.Pattern[str], text: str) -> bool:
    """Cached, since a list gives as many statements as its one sentence has names."""
    return bool(wording.search(text))


def _says(statement: Statement, wording: re.Pattern[str]) -> bool:
    return any(_is_in(wording, evidence.text) for evidence in statement.sentences)


def _figure(statement: Statement) -> Stake | None:
    return statement.stake if statement.stake and statement.stake.in_figures else None


def _has_unnamed_partners(evidence: Evidence) -> bool:
    """As "Ada Moss and her family" and "a group led by Ada Moss" have."""
    if not evidence.subject_span:
        return False
    start, end = evidence.subject_span
    before, after = evidence.text[max(0, start - _NEAR) : start], evidence.text[end:]
    leads = _LEADING.search(before) and not after.startswith(("'s", "’s"))
    return bool(leads or _WITH_OTHERS.match(after))


def _is_called_joint(evidence: Evidence) -> bool:
    if not evidence.object_span:
        return False
    start, end = evidence.object_span
    before = evidence.text[max(0, start - _NEAR) : start]
    return bool(_CONTROL_OF.search(before) or _CONTROLLED.match(evidence.text, end))


def _says_so_itself(statement: Statement) -> bool:
    """Half of a firm that is "jointly owned" is each owner's own."""
    is_called_so = not statement.percent and any(map(_is_called_joint, statement.sentences))
    return is_called_so or any(map(_has_unnamed_partners, statement.sentences))


def _listed(text: str, names: Sequence[Span]) -> Iterator[Span]:
    """Those of the names that stand in a list such as "Acme, Brisco and Corvane"."""
    is_in_list = False
    for following, name in pairwise(reversed(names)):
        between = text[name[1] : following[0]]
        is_last = bool(_AND.fullmatch(between)) and not _NO_LIST.search(between)
        is_in_list = is_last or (is_in_list and bool(_COMMA.fullmatch(between)))
        if is_in_list:
            yield from (name, following)


def _partners(alike: Sequence[Statement]) -> set[str]:
    """Of those who have or seek one stake in one firm, the ones that a sentence lists together."""
    by_sentence: dict[str, dict[Span, str]] = defaultdict(dict)
    for statement in alike:
        # Bidders in a list are as often rivals.
        if is_held(statement.status) or statement.percent or _says(statement, _AS_ONE):
            for evidence in statement.sentences:
                if evidence.subject_span:
                    by_sentence[evidence.text][evidence.subject_span] = statement.subject
    return {
        subjects[name]
        for text, subjects in by_sentence.items()
        for name in _listed(text, sorted(subjects))
    }


def with_joint_holders(statements: Sequence[Statement]) -> Iterator[Statement]:
    """The statements of one story. A parent and its own unit are not joint holders."""
    units = {(each.subject, each.object) for each in statements if each.control}
    groups: dict[object, list[Statement]] = defaultdict(list)
    for statement in statements:
        if statement.type == OWNERSHIP and not _says(statement, _EACH):
            groups[statement.object, statement.status, _figure(statement)].append(statement)
    joint: set[Statement] = set()
    for alike in groups.values():
        partners = sorted(_partners(alike))
        is_one_group = all(pair in units or pair[::-1] in units for pair in pairwise(partners))
        joint.update(
            each
            for each in alike
            if each.control or _figure(each)  # a stake of no stated size is as true of each holder
            if (each.subject in partners and not is_one_group) or _says_so_itself(each)
        )
    return (
        replace(each, is_joint=True) if joint and each in joint else each for each in statements
    )
