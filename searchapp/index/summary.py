"""What a build tells the user, as it goes and at its end."""

from msgspec import Struct

from extractor.readers import Problem


class Reporter:
    """Follows a build. This one says nothing; the command line's draws a progress bar."""

    def notice(self, message: str) -> None:
        """Something that the user should know now."""

    def stage(self, name: str, done: int = 0, total: int | None = None) -> None:
        """How far the build has come."""

    def problems(self, problems: list[Problem]) -> None:
        """What could not be read, when the build is about to fail for that."""


class Changes(Struct):
    """What reading or removing did to the stored documents."""

    files: int = 0
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    dropped: int = 0
    kept: int = 0  # in their old form, as their file can no longer be read in full

    @property
    def read(self) -> int:
        return self.added + self.updated + self.unchanged


class Summary(Struct, kw_only=True):
    """The outcome of a build."""

    finished: str = ""  # ISO 8601, in UTC
    changes: Changes
    documents: int = 0
    stories: int = 0  # copies count once
    undated: int = 0  # documents, less those whose rows all have dates
    analyzed: int = 0  # the stories that were not in the cache
    statements: int = 0
    entities: int = 0
    problems: list[Problem] = []  # of the paths that this build read
    notices: list[str] = []
    seconds: dict[str, float] = {}  # by stage
