from types import SimpleNamespace

import pytest

from extractor.readers import Problem, read_file


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Save the content under a name, and read that file into `documents` and `problems`."""
    folder = tmp_path_factory.mktemp("files")

    def save_and_read(name, content, text_column=None):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        items = list(read_file(path, name, text_column))
        documents = [item for item in items if not isinstance(item, Problem)]
        return SimpleNamespace(
            documents=documents,
            texts=[document.text for document in documents],
            problems=[item for item in items if isinstance(item, Problem)],
        )

    return save_and_read
