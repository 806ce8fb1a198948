"""Where things are in an index folder, and which build of it is live.

    askwho-index.json               the format's version
    corrections.jsonl               the user's corrections
    watched.txt                     the names that the user watches
    token                           the secret in the link that `askwho serve` prints
    documents/GENERATION.sqlite     the user's text and settings; never changed once it is there
    uploads/DIGEST/NAME             the originals of the files that were added in the page
    waiting/                        changes from the page that no build has taken yet
    derived/GENERATION/             the facts: the Whoosh index and its seal
    derived/analyses.sqlite         the cache
    derived/findings.sqlite         what each story says by itself, also a cache

The live generation is the newest one in documents/, so one rename switches text and facts together.
"""

import json
import re
from pathlib import Path

from extractor.errors import AskwhoError
from searchapp.index.writing import replace_file

FORMAT = 2
MARKER = "askwho-index.json"
GENERATION = r"\d{8}-[0-9a-f]{8}"

_DOCUMENTS_FILE = re.compile(rf"({GENERATION})\.sqlite")


class IndexFolder:
    """The paths of one index. It holds no absolute path of its own, so it can be moved."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.marker_path = path / MARKER
        self.corrections_path = path / "corrections.jsonl"
        self.token_path = path / "token"
        self.documents_path = path / "documents"
        self.waiting_path = path / "waiting"
        self.derived_path = path / "derived"
        self.cache_path = self.derived_path / "analyses.sqlite"
        self.findings_path = self.derived_path / "findings.sqlite"

    def exists(self) -> bool:
        """Whether a build has ever finished here."""
        return self.generation() is not None

    def generation(self) -> Path | None:
        """The derived folder of the live build. Cheap enough to ask on every request."""
        try:
            names = [path.name for path in self.documents_path.iterdir()]
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:  # Not the same as no index: a build would then start a new one.
            raise self._cannot_open(error) from error
        generations = [match[1] for name in names if (match := _DOCUMENTS_FILE.fullmatch(name))]
        return self.derived_path / max(generations) if generations else None

    def require(self) -> Path:
        """The derived folder of the live build, or an error that says why there is none."""
        self.check_format()
        generation = self.generation()
        if generation is None:
            raise AskwhoError(
                f"There is no index at {self.path}. Build one with `askwho index PATH`, "
                "or name another with --index."
            )
        return generation

    def create(self) -> None:
        """Make the folder an index, if it is none yet, and close it to other accounts."""
        self.check_format()
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)
        self.marker_path.touch(mode=0o600)
        if not self.marker_path.stat().st_size:
            self.mark_as_current()
        self.documents_path.mkdir(mode=0o700, exist_ok=True)
        self.derived_path.mkdir(mode=0o700, exist_ok=True)

    def mark_as_current(self) -> None:
        """From here on, releases that know only an earlier format refuse the folder."""
        marker = json.dumps({"format": FORMAT}) + "\n"
        replace_file(self.marker_path, [marker.encode()], is_private=True)

    def check_format(self) -> int:
        """The format of an index that this release can read, or may make here. Refuses all else."""
        try:
            is_used = self.path.exists() and (self.path.is_file() or any(self.path.iterdir()))
            if not self.marker_path.exists():
                if is_used:
                    raise AskwhoError(
                        f"{self.path} is not an Askwho index, so it was left alone. "
                        "Name an index, or a new or empty folder, with --index."
                    )
                return FORMAT
            marker = self.marker_path.read_bytes()
            # A first build that was stopped at its very start leaves the marker empty.
            found: int = json.loads(marker)["format"] if marker else FORMAT
            is_newer = found > FORMAT
        except OSError as error:
            raise self._cannot_open(error) from error
        except (ValueError, KeyError, TypeError) as error:
            raise AskwhoError(
                f"{self.marker_path} is damaged, so the index's format is unknown. Restore it, "
                f'or write {{"format": {FORMAT}}} in it if this release made the index.'
            ) from error
        if is_newer:
            raise AskwhoError(
                f"The index at {self.path} has a newer format than this release can read. "
                "Upgrade Askwho, or name another folder with --index."
            )
        return found

    def _cannot_open(self, error: OSError) -> AskwhoError:
        return AskwhoError(
            f"Cannot open the index at {self.path}: {error.strerror}. "
            "Check its permissions, or name another with --index."
        )


def documents_file(generation: Path) -> Path:
    """The stored text that a generation's facts were derived from."""
    return generation.parent.parent / "documents" / f"{generation.name}.sqlite"
