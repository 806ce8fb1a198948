"""A local worker process: batches come in on standard input, and analyses go out on output."""

import gc
import os
import pickle
import queue
import sys
import threading
from importlib import import_module
from typing import Any, BinaryIO

from extractor.errors import AskwhoError
from searchapp.index.child import take_output
from searchapp.index.job import Job, Outcomes, Texts, analyze_batch

_OBJECTS_A_COLLECTION = 100_000  # by default, the search for cycles would take 3% of the time


def main() -> None:
    replies = take_output()
    requests: queue.SimpleQueue[tuple[Job, Texts]] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(_take_input(), requests), daemon=True).start()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    _load_libraries()
    while True:
        reply: Outcomes | AskwhoError
        job, texts = requests.get()
        try:
            reply = analyze_batch(job, texts)
        except AskwhoError as error:
            reply = error
        if not texts:
            continue
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:  # the build has ended
            os._exit(0)


def _load_libraries() -> None:
    """NLTK would spend a second on importing SciPy and scikit-learn, if they are installed."""
    unwanted: dict[str, Any] = dict.fromkeys(("scipy", "sklearn"))
    sys.modules.update(unwanted)
    import_module("nltk")
    for name in unwanted:
        del sys.modules[name]
    import_module("extractor.document.analysis")


def _take_input() -> BinaryIO:
    """On Windows, a library that looks at standard input as it loads waits for any read of it."""
    stream = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    return stream


def _receive(stream: BinaryIO, requests: "queue.SimpleQueue[tuple[Job, Texts]]") -> None:
    """The input ends when the build does, however it ends. Then the worker stops at once."""
    try:
        while True:
            requests.put(pickle.load(stream))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
