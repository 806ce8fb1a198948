"""A small archive of invented news, for the demo and the tests."""

from pathlib import Path

ARTICLES = Path(__file__).with_name("articles.jsonl")
# A table of subsidiaries, a register's records, and a story with a denial and a relative.
OTHERS = tuple(map(ARTICLES.with_name, ("tarnwick-report.md", "register.jsonl", "ferry-rival.md")))
FILES = (ARTICLES, *OTHERS)
