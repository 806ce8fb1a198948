"""One build of the index, open for reading."""

import weakref
from pathlib import Path

from searchapp.index.layout import SUMMARY, WHOLE
from searchapp.index.seal import require_sealed
from searchapp.index.store import DocumentStore
from searchapp.index.tables import WhooshTables, damaged


class Generation:
    """Opens all its files at once, as the next build deletes them. Closes them when unused."""

    def __init__(self, folder: Path) -> None:
        require_sealed(folder)
        self.folder = folder
        self.tables = WhooshTables(folder)
        weakref.finalize(self, self.tables.close)
        self.store = DocumentStore(folder)
        weakref.finalize(self, self.store.close)
        summary = self.tables.get(SUMMARY, WHOLE)
        if summary is None:
            raise damaged(folder)
        self.summary = summary
