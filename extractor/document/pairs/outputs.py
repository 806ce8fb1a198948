"""What the pair model says of each pair of nodes, as log odds."""

from typing import get_args

from extractor.records import OWNERSHIP, Status

LEAST_ODDS = -4.0  # what scores lower is not kept, and counts as this
FEW_SENTENCES = 4  # so short a text is read whole

TYPES = (OWNERSHIP, "partnership_with", "competitor_of", "supplier_of", "sued")
STATUSES: tuple[Status, ...] = get_args(Status)
# Each of these is asked of every pair, and an entity pair has the sum over its mention pairs.
LINKS = (
    *TYPES,
    *(f"owns {status}" for status in STATUSES),  # a stake and a bid can both hold
    "same",  # two names of one entity
    "subject",  # a detail, and who has that title, stake or date
    "object",  # a detail, and what it is a title at, or a stake in
)
# These are asked only where one of their links holds.
QUALITIES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(STATUSES, (*TYPES[1:], "subject")),
    "control held": ("owns current", "owns former"),
    "minority held": ("owns current", "owns former"),
    "control sought": ("owns planned", "owns cancelled"),
    "starts": ("subject",),
    "ends": ("subject",),
}
OUTPUT = {name: column for column, name in enumerate((*LINKS, *QUALITIES))}
