"""What OCR has found. It is kept with the documents, and so erased with them."""

from searchapp.index.draft import Draft


class StoredScans:
    """Those of one file, while it is read. A picture that another file has is known too."""

    def __init__(self, draft: Draft, file: str) -> None:
        self._draft, self._file = draft, file
        self._used: dict[str, bytes] = {}

    def get(self, digest: str) -> bytes | None:
        rows = self._draft.query("SELECT words FROM scans WHERE digest = ? LIMIT 1", digest)
        return rows[0][0] if rows else self._used.get(digest)

    def __setitem__(self, digest: str, words: bytes) -> None:
        self._used[digest] = words

    def store(self) -> None:
        known = self._draft.query("SELECT digest FROM scans WHERE file = ?", self._file)
        if {digest for (digest,) in known} != self._used.keys():
            self._draft.delete_scans(self._file)
            for scan in self._used.items():
                self._draft.query("INSERT INTO scans VALUES (?, ?, ?)", self._file, *scan)
