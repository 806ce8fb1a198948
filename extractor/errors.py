"""The error that users are meant to read."""


class AskwhoError(Exception):
    """A fault that the user can mend. Its message is one line: the cause, then the remedy."""
