"""Stakes and prices in words, for every answer, page and export. A bound is never a figure."""

from extractor.records import Price, Stake
from extractor.records.stake import CONTROL, MAJORITY, MINORITY, WHOLE

_SYMBOLS = {"USD": "$", "GBP": "£", "EUR": "€"}
_SCALES = ((1e12, " trillion"), (1e9, " billion"), (1e6, " million"))
_LABELS: dict[Stake | None, str] = {
    WHOLE: "wholly owned",
    CONTROL: "control",
    MAJORITY: "majority stake",
    MINORITY: "minority stake",
}


def percent(figure: float) -> str:
    return f"{figure:g}%"


def size(stake: Stake | None) -> str | None:
    """ "9%", "more than 50%" or "25 to 50%"; None where the documents give no figure."""
    if stake is None or not stake.in_figures:
        return None
    low, high = percent(stake.low), percent(stake.high)
    if stake.percent is not None:
        return low
    if stake.low <= 0:
        return f"{'up to' if stake.includes_high else 'less than'} {high}"
    if stake.high >= 100:
        return f"{'at least' if stake.includes_low else 'more than'} {low}"
    return f"{stake.low:g} to {high}"


def part_of(company: str | None, stake: Stake | None) -> str:
    """What is held: "Brill", "9% of Brill", "a majority of Brill", "a stake in Brill"."""
    if figure := size(stake):
        return f"{figure} of {company}"
    if stake == CONTROL:
        return f"{company}"
    if stake == WHOLE:
        return f"all of {company}"
    if stake == MAJORITY:
        return f"a majority of {company}"
    return f"a {'minority ' * (stake == MINORITY)}stake in {company}"


def label(stake: Stake | None) -> str:
    """What goes on an arrow: "9% stake", "control"."""
    if figure := size(stake):
        return f"{figure} stake"
    return _LABELS.get(stake, "stake of unstated size")


def extent(stake: Stake | None) -> str | None:
    """The class of a stake, so that a part is never read as the whole."""
    if stake is None:
        return None
    if stake.is_whole:
        return "whole"
    if stake.gives_control:
        return "majority" if MAJORITY.contains(stake) else "whole or majority"
    if stake.percent == 50:
        return "half"
    return "minority" if stake.high <= 50 else "unstated size"


def money(price: Price) -> str:
    """ "$13.7 billion", "£4.20 a share", "300 million CHF"."""
    unit, scale = next((each for each in _SCALES if price.amount >= each[0]), (1, ""))
    figure = f"{price.amount / unit:,.3f}".rstrip("0").rstrip(".")
    if not scale and figure[-2:-1] == ".":
        figure += "0"
    symbol = _SYMBOLS.get(price.currency)
    amount = f"{symbol}{figure}{scale}" if symbol else f"{figure}{scale} {price.currency}".strip()
    if price.each:
        return f"{amount}, or {money(Price(price.each, price.currency, per_share=True))}"
    return f"{amount} a share" if price.per_share else amount
