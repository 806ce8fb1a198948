from types import SimpleNamespace

import pytest

from extractor.readers import Options, Problem, read_file


def _said(entry):
    """An entry in a few words: "Quell Inc > Brill Ltd 60", "Jane Roe > Quell Inc chair former"."""
    subject, other = (p and (p.name or p.numbers[0]) for p in (entry.subject, entry.object))
    stake = entry.stake and "-".join(
        dict.fromkeys(f"{n:g}" for n in (entry.stake.low, entry.stake.high))
    )
    status = entry.status != "current" and entry.status
    words = (
        subject,
        ">",
        other or entry.field,
        entry.role,
        stake,
        entry.is_indirect and "indirect",
    )
    return " ".join(filter(None, (*words, status)))


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Save the content under a name, and read that file into `documents` and `problems`."""
    folder = tmp_path_factory.mktemp("files")

    def save_and_read(name, content, text_column=None, **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        items = list(read_file(path, name, Options(text_column, **options)))
        documents = [item for item in items if not isinstance(item, Problem)]
        return SimpleNamespace(
            documents=documents,
            entries=[entry for document in documents for entry in document.entries],
            said=[_said(entry) for document in documents for entry in document.entries],
            texts=[document.text for document in documents],
            problems=[item for item in items if isinstance(item, Problem)],
        )

    return save_and_read
