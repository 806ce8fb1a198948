"""The choices that an index remembers from one build to the next."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from extractor.errors import AskwhoError
from extractor.readers.source import UnreadableError, decode
from extractor.relations.types import RelationType, read_relation_file
from searchapp.index.draft import Draft
from searchapp.index.sources import path_text

MAX_RELATION_FILE_BYTES = 10_000_000


class RelationFile(NamedTuple):
    """A file of relation types that is known to be good."""

    name: str
    text: str
    types: list[str]


def load_relation_file(path: Path) -> RelationFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_RELATION_FILE_BYTES + 1)
        if len(data) > MAX_RELATION_FILE_BYTES:
            raise UnreadableError(f"over the limit of {MAX_RELATION_FILE_BYTES:,} bytes; split it")
        text = decode(data)
    except (OSError, UnreadableError) as error:
        reason = f"{error.strerror}; check the path" if isinstance(error, OSError) else error
        raise AskwhoError(f"Cannot read the relations file {path}: {reason}.") from error
    name = path_text(path)
    return RelationFile(name, text, list(read_relation_file(text, name)))


def remember_relations(draft: Draft, file: RelationFile) -> None:
    """Keep the file as the user wrote it. It replaces the types of the same names, and no other."""
    for name in file.types:
        draft.query("REPLACE INTO relation_types VALUES (?, ?, ?)", name, file.name, file.text)


def remembered_relations(draft: Draft) -> dict[str, RelationType]:
    rows = draft.query("SELECT type, file_name, file_text FROM relation_types ORDER BY type")
    return {name: read_relation_file(text, file_name)[name] for name, file_name, text in rows}


def remember_model(draft: Draft, model: str) -> None:
    if model == "default":
        draft.remember("model", None)
    else:
        is_folder = Path(model, "meta.json").is_file()
        draft.remember("model", str(Path(model).resolve()) if is_folder else model)


def remembered_model(draft: Draft, index_path: Path) -> str | None:
    """The model's name or folder. One that may have come with someone else's index is refused."""
    model = draft.setting("model")
    if model is None or (model.isidentifier() and find_spec(model)):
        return model
    folder = Path(model).resolve()
    if folder.exists() and (str(folder) != model or folder.is_relative_to(index_path.resolve())):
        raise AskwhoError(
            f"The index names the spaCy model {model}, which may have come with it and so is not "
            "loaded. Run `askwho index` with `--model default`, or a model outside the index."
        )
    return model
