"""How much of a company is held."""

from msgspec import Struct


class Stake(Struct, frozen=True, array_like=True, gc=False):
    """A range of percentages, so that a bound or a majority is never taken for a figure."""

    low: float
    high: float
    includes_low: bool = True  # "at least 25%", against "more than 25%"
    includes_high: bool = True
    in_figures: bool = True  # "more than 50%", against the same range implied by "owns"

    @classmethod
    def exactly(cls, percent: float) -> "Stake":
        return cls(percent, percent)

    @property
    def percent(self) -> float | None:
        return self.low if self.low == self.high and self.in_figures else None

    @property
    def is_whole(self) -> bool:
        return self.low >= 100

    @property
    def gives_control(self) -> bool:
        return self.low > 50 or (self.low == 50 and not self.includes_low)

    def contains(self, other: "Stake") -> bool:
        starts_before = (self.low, not self.includes_low) <= (other.low, not other.includes_low)
        return starts_before and (self.high, self.includes_high) >= (
            other.high,
            other.includes_high,
        )

    def agrees_with(self, other: "Stake") -> bool:
        """Whether the two say the same, one of them perhaps more exactly."""
        return self.contains(other) or other.contains(self)


class HasStake:
    """What a record's range says, for the records that have one."""

    __slots__ = ()
    stake: Stake | None

    @property
    def percent(self) -> float | None:
        """The stake, if it is an exact figure."""
        return self.stake.percent if self.stake else None

    @property
    def is_whole(self) -> bool:
        return self.stake is not None and self.stake.is_whole

    @property
    def control(self) -> bool:
        """Whether it is the whole or a majority."""
        return self.stake is not None and self.stake.gives_control


WHOLE = Stake(100, 100, in_figures=False)  # "wholly owned", "outright"
# "Owns", "bought", "a unit of": all or a majority.
CONTROL = Stake(50, 100, includes_low=False, in_figures=False)
MAJORITY = Stake(50, 100, includes_low=False, includes_high=False, in_figures=False)
MINORITY = Stake(0, 50, includes_low=False, in_figures=False)
UNSIZED = Stake(0, 100, includes_low=False, in_figures=False)  # "a stake"
