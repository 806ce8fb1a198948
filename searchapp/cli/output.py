"""Writes a command's data to standard output, or to a file that is replaced only when complete."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from extractor.errors import AskwhoError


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
            _replace(output.resolve(), chunks)
    except BrokenPipeError:
        pass  # the reader, such as `head`, has all that it wants
    except OSError as error:
        raise AskwhoError(
            f"Cannot write to {output or 'standard output'}: {error.strerror}. "
            "Name a file in a folder that exists and has room with --output."
        ) from error


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".askwho-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
