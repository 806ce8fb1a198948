"""The news of a build in words, for the page and the terminal alike."""

from msgspec.structs import replace

from searchapp.index.news import Item, News
from searchapp.questions.wording import claim


def headline(news: News) -> str:
    if not news.is_known:
        return "The facts were rebuilt, and the earlier ones could not be read to compare them."
    if news.is_first:
        return f"This was the first build, so all its facts are new: {news.new:,}."
    if not (news or news.gone):
        return "The last build changed no fact."
    return (
        f"Facts after the last build: {news.new:,} new, {news.changed:,} changed, "
        f"{news.gone:,} gone."
    )


def was(item: Item) -> str:
    """Empty for a new fact."""
    if item.before is None:
        return ""
    before = replace(
        item.fact,
        status=item.before.status,
        stake=item.before.stake,
        firmness=item.before.firmness,
        is_disputed=item.before.is_disputed,
        is_joint=item.before.is_joint,
        stance="stated",
        deal=None,
        successor=None,
        doubt=None,
    )
    return f"Before: {claim(before)}"
