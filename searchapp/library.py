"""Askwho's answers, for use from Python."""

from os import PathLike
from pathlib import Path

from extractor.records import Status
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.summary import Reporter
from searchapp.index.upgrade import make_ready
from searchapp.questions import ask
from searchapp.questions.reply import Reply


class Index:
    """An open index. It is safe across threads, and follows rebuilds and corrections."""

    def __init__(self, path: Path) -> None:
        IndexFolder(path).require()
        make_ready(path, Reporter())
        self._archive = Archive(path)

    def ask(self, question: str, *, status: Status | None = None) -> Reply:
        """All the answers to a question, best first, or only those with one status."""
        return ask(self._archive, question, per_page=None, status=status)


def open_index(path: str | PathLike[str]) -> Index:
    """Opens a folder that `askwho index` built. Raises AskwhoError if it is none."""
    return Index(Path(path).expanduser())
