"""How a statement shows what the user did to it."""

from msgspec.structs import replace

from extractor.facts.fact import ADDED
from searchapp.index.schema import Citation

OVERRULED = "overruled"  # still shown, but a statement of the user's counts in its place
USER = "user"  # in place of the pattern, on a statement that the user made
DOCUMENT_PREFIX = "correction-"  # and then its id, in place of such a statement's document


def is_users(citation: Citation) -> bool:
    return citation.pattern == USER


def is_ending(citation: Citation) -> bool:
    """Whether it is the one that making a fact former adds. It names no source."""
    return is_users(citation) and ADDED not in citation.corrected


def marked(citation: Citation, mark: str) -> Citation:
    return replace(citation, corrected=tuple(dict.fromkeys((*citation.corrected, mark))))


def without(marks: tuple[str, ...], *dropped: str) -> tuple[str, ...]:
    return tuple(mark for mark in marks if mark not in dropped)
