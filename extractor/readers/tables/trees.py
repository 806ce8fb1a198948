"""A group drawn as a tree of lines, with a holding at the end of each branch."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from extractor.readers.parties import has_legal_form, party
from extractor.readers.stakes import read_stake
from extractor.readers.tables.columns import UnclearError, mostly
from extractor.readers.tables.names import name_in
from extractor.readers.tables.rows import ROW, Row, row_line
from extractor.records import OWNERSHIP, Stake
from extractor.records.document import Entry
from extractor.records.stake import CONTROL, UNSIZED

BRANCH = "└ "  # opens each row under the first, once the tree is marked
_TRUNK = r"[ \t│┃|]*+"
_BRANCH = re.compile(rf"({_TRUNK})(?:[├└┣┗╰+`\\]|(?<=\|))[─━—_-]++>? *+([^|\n]*[^\W\d][^|\n]*)")
_BARE_TRUNK = re.compile(_TRUNK)
_STAKE = re.compile(r"[(\[]?(\d{1,3}(?:[.,]\d+)? ?%)(?: owned)?[)\]]?")
_OF_A_GROUP = re.compile(r"(?i)\b(?:group|corporate|company|holding) (?:structure|chart|tree)\b")
_LONGEST_LINE = 200


def tree_ranges(lines: Sequence[str], *, has_indents: bool) -> Iterator[tuple[int, int, str]]:
    """The first line of each tree, the line after its last, and the tree as marked rows."""
    root = None
    branches: dict[int, re.Match[str]] = {}
    for number, line in enumerate([*lines, "."]):
        if root is not None and (branch := _BRANCH.fullmatch(line[:_LONGEST_LINE].rstrip())):
            branches[number] = branch
        elif not _BARE_TRUNK.fullmatch(line):
            if root is not None and mostly([_has_a_party(each[2]) for each in branches.values()]):
                yield root, max(branches) + 1, _marked(lines[root], branches, has_indents)
            root, branches = number if ROW not in line else None, {}


def _has_a_party(words: str) -> bool:
    return has_legal_form(_parted(words)[0]) or bool(_STAKE.search(words))


def _parted(words: str) -> list[str]:
    """A name, and its stake if it has one."""
    stakes = _STAKE.findall(words)
    name = re.split(r" {2,}|\t", _STAKE.sub("  ", words).strip(" \t:,–—-─>"))[0].strip(" :,–—-")
    return [name, *stakes[:1]]


def _marked(root: str, branches: dict[int, re.Match[str]], has_indents: bool) -> str:
    rows, open_places = [row_line([root])], list[int]()
    for branch in branches.values():
        place = len(branch[1].expandtabs()) - branch[1].endswith("|")
        open_places = [*(each for each in open_places if each < place), place]
        name, *stake = _parted(branch[2])
        rows.append(row_line([BRANCH + name, *stake], len(open_places) * has_indents))
    return "\n".join(rows)


def is_tree(rows: Sequence[Row]) -> bool:
    return len(rows) > 1 and all(row.cells[0].startswith(BRANCH) for row in rows[1:])


def _branches(rows: Sequence[Row]) -> Iterator[tuple[int, int, Stake | None]]:
    """The number of each row, that of the row that it hangs from, and its stake."""
    above = {0: 0}
    for number, row in enumerate(rows[1:], 1):
        above[row.tier] = number
        yield number, above[row.tier - 1], read_stake("".join(row.cells[1:]))


def tree_entries(
    rows: Sequence[Row], caption: str, topic: str | None
) -> Iterator[tuple[int, int, Entry]]:
    """Each with the number of its row, and that of the row that it hangs from."""
    if not rows[1].tier:
        raise UnclearError(
            "is a tree whose indents are lost in this format", "save it as plain text"
        )
    names = [name_in(_parted(row.cells[0].removeprefix(BRANCH))[0]) for row in rows]
    parties = [name and party(name.text, aliases=name.aliases) for name in names]
    totals: dict[int, float] = defaultdict(float)
    branches = list(_branches(rows))
    for _, parent, stake in branches:
        totals[parent] += stake.low if stake else 0
    # People and their stakes stand below a company that they own, and nobody owns over 100%.
    is_upward = any(each and each.kind == "person" for each in parties[1:])
    is_downward = max(totals.values()) > 101 or bool(parties[0] and parties[0].kind == "person")
    if not is_upward and not is_downward:
        is_upward = bool(re.search(r"(?i)\b(?:(?:share|stock)holders|owners)\b", caption))
        is_downward = topic == "holdings" or bool(_OF_A_GROUP.search(caption))
    if is_upward == is_downward:
        raise UnclearError(
            "is a tree that does not show whether the top owns its branches, or they the top",
            'head it "Subsidiaries" or "Shareholders"',
        )
    unstated = CONTROL if is_downward and topic == "holdings" else UNSIZED
    for number, parent, stake in branches:
        owner, owned = (parties[n] for n in ((number, parent) if is_upward else (parent, number)))
        if owner and owned and (stake is None or stake.high):
            owned = party(owned.name, "organization", aliases=owned.aliases)
            entry = Entry(type=OWNERSHIP, subject=owner, object=owned, stake=stake or unstated)
            yield number, parent, entry
