"""How much of a company is held."""

from msgspec import Struct


class Stake(Struct, frozen=True, array_like=True, gc=False):
    """A range of percentages, so that a bound or a majority is never taken for a figure."""

    low: float
    high: float
    includes_low: bool = True  # "at least 25%", against "more than 25%"
    includes_high: bool = True

    @classmethod
    def exactly(cls, percent: float) -> "Stake":
        return cls(percent, percent)

    @property
    def percent(self) -> float | None:
        return self.low if self.low == self.high else None

    @property
    def gives_control(self) -> bool:
        return self.low > 50 or (self.low == 50 and not self.includes_low)


CONTROL = Stake(50, 100, includes_low=False)  # "owns", "bought", "a unit of": all or a majority
MAJORITY = Stake(50, 100, includes_low=False, includes_high=False)  # "a majority stake"
MINORITY = Stake(0, 50, includes_low=False)
UNSIZED = Stake(0, 100, includes_low=False)  # "a stake"
