"""Processes of our own, which take requests on standard input and reply on standard output."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import BinaryIO

Child = subprocess.Popen[bytes]


def start(
    module: str, *arguments: str, environment: Mapping[str, str] = {}, is_quiet: bool = False
) -> Child:
    return subprocess.Popen(
        # -P keeps the current folder, which may hold anyone's files, off the module path.
        (sys.executable, "-P", "-m", module, *arguments),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if is_quiet else None,
        env={**os.environ, **environment},
        # Ctrl-C is for the parent, which then stops its children.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows
    )


def end(child: Child) -> None:
    with suppress(OSError), child:  # closing the pipe to a dead process fails
        child.kill()


def take_output() -> BinaryIO:
    """In the child: the stream for its replies, which no stray print can then spoil."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return replies
