"""Writes a command's data to standard output, or to a file that is replaced only when complete."""

import sys
from collections.abc import Iterable
from pathlib import Path

from extractor.errors import AskwhoError
from searchapp.index.writing import replace_file


def write_output(chunks: Iterable[bytes], output: Path | None, index_path: Path) -> None:
    try:
        if output is None or output == Path("-"):
            # A stream of its own, so that nothing is left for Python to fail on as it exits.
            with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
                stream.writelines(chunks)
        elif output.exists() and not output.is_file():  # a pipe or a device is not to be replaced
            with output.open("wb") as stream:
                stream.writelines(chunks)
        elif output.resolve().is_relative_to(index_path.resolve()):
            raise AskwhoError(f"{output} is inside the index folder. Name a file outside it.")
        else:
            replace_file(output.resolve(), chunks, is_private=False)
    except BrokenPipeError:
        pass  # the reader, such as `head`, has all that it wants
    except OSError as error:
        raise AskwhoError(
            f"Cannot write to {output or 'standard output'}: {error.strerror}. "
            "Name a file in a folder that exists and has room with --output."
        ) from error
