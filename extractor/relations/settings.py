"""How relation patterns are learned."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    """The defaults are Askwho's own. benchmarks/papers.py also runs the paper's."""

    selection: Literal["hit", "cov"] = "hit"
    top_patterns: int = 10  # Hit: new patterns a round
    top_pairs: int = 400  # Hit: new seed pairs a round
    threshold: float = 0.7  # Cov
    holistic: bool = True
    rounds: int = 10

    # The guards against drift.
    agreement: float = 0.8  # on direction, and on type
    supporting_pairs: int = 3
    known_share: float = 0.2  # of a link's pairs that anything else is said of
    known_share_if_well_seeded: float = 0.7
    skips_lists: bool = True  # "X and Y" is no directed pattern
