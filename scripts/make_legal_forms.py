"""Writes extractor/data/legal_forms/ from the organisation types of OpenSanctions' rigour.

pip download --no-deps rigour==1.4.1
python scripts/make_legal_forms.py rigour-1.4.1-py3-none-any.whl
"""

import argparse
import ast
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extractor.document.text.legal_forms import MOST_WORDS
from extractor.document.text.wordnet import is_common_word, place_type
from extractor.entities.keys import name_words
from extractor.vocabulary import DATA, words

FOLDER = DATA / "legal_forms"
LEAST_LETTERS = 3  # nearly any two letters are a form somewhere


def _is_plain_word(word: str) -> bool:
    """Without a word such as "Fund" or "Bank", a name would be another name."""
    return len(word) > 2 and (is_common_word(word) or bool(place_type(word.title())))


def _is_usable(parts: list[str]) -> bool:
    form = " ".join(parts)
    if not form.isascii() or len(form) < LEAST_LETTERS or len(parts) > MOST_WORDS:
        return False
    if form in words("not_forms", "legal_forms") or len(parts[-1]) == 1:
        return False
    return not any(map(_is_plain_word, parts))


def _forms(types: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for entry in types:
        if "display" in entry:
            standard = "".join(name_words(entry["display"]))
            for spelling in (entry["display"], *entry.get("aliases", ())):
                if standard.isascii() and _is_usable(parts := name_words(spelling)):
                    yield " ".join(parts), standard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    with zipfile.ZipFile(parser.parse_args().wheel) as wheel:
        source = wheel.read("rigour/data/names/org_types.py").decode()
        licence = wheel.read(next(name for name in wheel.namelist() if name.endswith("LICENSE")))
    types = ast.literal_eval(source.partition(" = ")[2])
    rows = sorted(dict(reversed(list(_forms(types)))).items())
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "LICENSE").write_bytes(licence)
    (FOLDER / "forms.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
