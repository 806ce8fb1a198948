"""Worker processes on this machine.

Each has pipes of its own. In the standard library's pools the workers share one, so a worker that
is killed while it replies hangs the pool, and the workers outlive a parent that is killed.
"""

import os
import pickle
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from extractor.errors import AskwhoError
from searchapp.index import child
from searchapp.index.job import Job, Outcomes, Texts

_ATTEMPTS = 3
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Workers(Protocol):
    """Something that analyses batches, here or on a cluster."""

    def count(self) -> int:
        """How many batches can be worked on at once."""

    def prepare(self, job: Job) -> None:
        """Batches of this job may follow."""

    def submit(self, job: Job, texts: Texts) -> Future[Outcomes]: ...

    def close(self) -> None:
        """Stop at once, and abandon what is under way."""


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_workers(
    count: int | None, scheduler: str | None, allow_unencrypted: bool, *, is_reading: bool
) -> Workers:
    if scheduler is None:
        return LocalWorkers(count or available_cores(), start_one=is_reading)
    from searchapp.index.cluster import ClusterWorkers

    return ClusterWorkers(scheduler, allow_unencrypted)


def _start() -> child.Child:
    return child.start("searchapp.index.worker", environment=_ONE_THREAD)


def _send(process: child.Child, job: Job, texts: Texts) -> None:
    assert process.stdin
    pickle.dump((job, texts), process.stdin)
    process.stdin.flush()


class LocalWorkers:
    """Starts further processes only as batches come, and replaces one that dies."""

    def __init__(self, count: int, *, start_one: bool = False) -> None:
        """With `start_one`, the first loads its libraries while the build loads its own."""
        self._spare = [_start()] if start_one else []
        self._count = count
        self._threads = ThreadPoolExecutor(count)  # each waits on one process
        self._processes: dict[int, child.Child] = {}  # by thread
        self._lock = threading.Lock()
        self._is_closed = False

    def count(self) -> int:
        return self._count

    def prepare(self, job: Job) -> None:
        """An empty batch has no reply, and makes a worker load the job's models."""
        for process in self._spare:
            with suppress(OSError):  # one that has died is replaced at its first batch
                _send(process, job, [])

    def submit(self, job: Job, texts: Texts) -> Future[Outcomes]:
        return self._threads.submit(self._analyze, job, texts)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._spare:
            child.end(self._spare.pop())
        while self._processes:
            child.end(self._processes.popitem()[1])

    def _analyze(self, job: Job, texts: Texts) -> Outcomes:
        for _ in range(_ATTEMPTS):
            process = self._own_process()
            assert process.stdout
            try:
                _send(process, job, texts)
                reply: Outcomes | AskwhoError = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                with self._lock:
                    child.end(self._processes.pop(threading.get_ident()))
                continue
            if isinstance(reply, AskwhoError):
                raise reply
            return reply
        raise AskwhoError(
            f"A worker died {_ATTEMPTS} times in a row, perhaps for lack of memory. "
            "Run the command again, with fewer --workers, and it will carry on."
        )

    def _own_process(self) -> child.Child:
        with self._lock:
            if self._is_closed:
                raise AskwhoError("The build was stopped.")
            thread = threading.get_ident()
            if thread not in self._processes:
                self._processes[thread] = self._spare.pop() if self._spare else _start()
            return self._processes[thread]
