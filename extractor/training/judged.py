"""Model-labelled verdicts on single readings, in stories that have no labels of their own.

Such a verdict costs a fraction of a whole story's labels, and was sought where the scorer was
unsure. judged.tsv has a line for each story: its id, and then `digest=verdict` for each reading.
"""

from functools import cache
from hashlib import blake2b
from pathlib import Path

JUDGED = Path(__file__).with_name("judged.tsv")


def digest(*reading: str) -> str:
    """Of a question or a type, and the names and the category that it is about."""
    return blake2b("\t".join(reading).encode(), digest_size=3).hexdigest()


@cache
def verdicts() -> dict[str, dict[str, str]]:
    """By story and digest: "1" for a true reading, and "0" for a false one."""
    rows = (line.split("\t") for line in JUDGED.read_text(encoding="utf-8").splitlines())
    return {story: dict(each.split("=") for each in own) for story, *own in rows}
