"""The facts that the last build brought or changed, as `askwho status` gives them."""

from collections.abc import Iterator
from typing import Any

from searchapp.corrections.news_wording import headline, was
from searchapp.index.news import News
from searchapp.questions.wording import sentence


def news_lines(news: News | None, most: int) -> Iterator[str]:
    if news is None or not news.is_known:
        return
    yield headline(news)
    for item in news[:most]:
        kind = "Changed" if item.before else "New"
        watched = " (watched)" if item.is_watched else ""
        yield f"  {kind}{watched}: {sentence(item.fact)} {was(item)}".rstrip()
    if len(news) > most:
        yield f"  and {len(news) - most:,} more, which --news {len(news)} lists"


def news_as_json(news: News | None, most: int) -> dict[str, Any] | None:
    if news is None or not news.is_known:
        return None
    facts = [
        {
            "id": item.fact.id,
            "text": sentence(item.fact),
            "before": was(item) or None,
            "watched": item.is_watched,
        }
        for item in news[:most]
    ]
    return {"new": news.new, "changed": news.changed, "gone": news.gone, "facts": facts}
