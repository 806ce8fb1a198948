"""Two like names that one story has for two things: "Acme" and "Acme Europe", or "Acme Corp".

They share that story's subject whether or not they are one, so other signs must decide.
"""

from collections.abc import Sequence
from math import log

from extractor.entities.cast import Cast
from extractor.entities.company_groups import Company
from extractor.entities.merging import Signs

_MOSTLY = 0.4  # of the rarer name's stories


def are_side_by_side(signs: Signs) -> bool:
    """Not if the pair model takes the two for one."""
    return signs["named together"] >= _MOSTLY and not signs["read as one"]


def signs_of_use(casts: Sequence[Cast], short: Company, long: Company) -> Signs:
    """How the first story that has both uses them."""
    few, many = sorted((short.places, long.places), key=len)
    story = min({story for story, _ in few}.intersection(story for story, _ in many))
    own, theirs = (next(n for s, n in group.places if s == story) for group in (short, long))
    brief, full = casts[story].names[own], casts[story].names[theirs]
    return {
        "side by side": True,
        "the short comes first": own < theirs,
        "one follows the other": abs(own - theirs) == 1,
        "the long opens the story": theirs < 2,
        "the long is in capitals": full.name.isupper() and not brief.name.isupper(),
        "mentions of the short": log(max(1, brief.mentions)),
        "mentions of the long": log(max(1, full.mentions)),
        "names in the story": log(len(casts[story].names) / 10),
    }
