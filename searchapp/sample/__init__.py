"""A small archive of invented news, for the demo and the tests."""

from pathlib import Path

ARTICLES = Path(__file__).with_name("articles.jsonl")
