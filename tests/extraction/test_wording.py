"""The words by which the scorer checks the model."""

from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.statements.wording import around, between, lemmas


def test_names_and_figures_are_told_to_the_scorer_only_as_such():
    said = lemmas("Arvon Mills Corp bought 2,500 shares of Cresset’s unit")
    assert said == ["N", "buy", "0", ",", "0", "share", "of", "N", "'s", "unit"]


@settings(derandomize=True, database=None)
@given(st.lists(st.from_regex(r"[A-Z][A-Za-z]{1,9}", fullmatch=True), min_size=3, max_size=3))
def test_the_words_are_the_same_whoever_is_named(names):
    def words(x, other, y):
        text = f"{x}, a rival of {other}, sold {y} today."
        spans = (0, len(x)), (len(text) - len(f"{y} today."), len(text) - len(" today."))
        return [*around("X", text, spans[0]), *between(text, *spans)]

    assert words(*names) == words("Arvon", "Cresset", "Belcourt")
