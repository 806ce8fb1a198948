"""Rewrites the table of forms in docs/questions.md from searchapp/questions/forms.toml."""

import re
from pathlib import Path

from searchapp.questions.forms import FORMS

PAGE = Path(__file__).parent.parent / "docs" / "questions.md"
HEADER = "| form | gives | example | `kind` |\n| --- | --- | --- | --- |\n"


def main() -> None:
    rows = "".join(f"| {f.usage} | {f.meaning} | {f.example} | `{f.kind}` |\n" for f in FORMS)
    old_table = re.escape(HEADER) + r"(?:\|.*\n)*"
    page = re.sub(old_table, lambda _: HEADER + rows, PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
