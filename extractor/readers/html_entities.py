"""Text that was scraped from the web often keeps its "&amp;" and "&nbsp;"."""

import html
import re
from html.entities import html5

_ENTITY = re.compile(r"&(?:amp;)?(#?\w{2,8};)")


def _character(entity: re.Match[str]) -> str:
    is_known = entity[1].startswith("#") or entity[1] in html5
    return html.unescape(f"&{entity[1]}") if is_known else entity[0].replace("&amp;", "&")


def without_entities(text: str) -> str:
    return _ENTITY.sub(_character, text)
