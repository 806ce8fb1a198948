"""Workers on a Dask distributed cluster."""

import ipaddress
import logging
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from extractor.errors import AskwhoError
from searchapp.index.job import Job, Outcomes, Texts, analyze_batch

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 60
_RECOUNT_SECONDS = 2


def checked_address(address: str, allow_unencrypted: bool) -> str:
    """The address with its scheme, unless documents would cross a network in the clear."""
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or parts.scheme not in ("tcp", "tls"):
        raise AskwhoError(
            f"{address} is not a scheduler's address. Write tls://HOST:PORT or tcp://HOST:PORT."
        )
    if parts.scheme != "tls" and not _is_loopback(host) and not allow_unencrypted:
        raise AskwhoError(
            f"Your documents would travel unencrypted to {address}. Use a tls:// address, "
            "or pass --allow-unencrypted if you trust the network."
        )
    # Put together from the parts that were checked, so that Dask cannot read another host in it.
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class ClusterWorkers:
    """Sends batches to a scheduler, which repeats those of a worker that dies."""

    def __init__(self, address: str, allow_unencrypted: bool) -> None:
        self._address = checked_address(address, allow_unencrypted)
        self._client = _connect(self._address)
        self._allow_unencrypted = allow_unencrypted
        self._hosts: set[str] = set()  # of the workers that were checked
        self._count = 0
        self._counted_at = 0.0
        self._last_staffed_at = time.monotonic()

    def count(self) -> int:
        now = time.monotonic()
        if now - self._counted_at > _RECOUNT_SECONDS:
            self._counted_at = now
            try:
                workers = list(self._client.nthreads())
            except Exception as error:  # Dask raises errors of many kinds once it is cut off.
                raise self._failure(error) from error
            self._hosts.update(map(self._checked_host, workers))
            self._count = len(workers)
            if self._count:
                self._last_staffed_at = now
            elif now - self._last_staffed_at > WORKER_WAIT_SECONDS:
                raise AskwhoError(
                    f"The scheduler at {self._address} has had no workers for "
                    f"{WORKER_WAIT_SECONDS} seconds. Start some with `dask worker`, "
                    "and run the command again."
                )
        return max(self._count, 1)

    def _checked_host(self, worker: str) -> str:
        parts = urlsplit(worker)
        host = parts.hostname or ""
        if parts.scheme != "tls" and not _is_loopback(host) and not self._allow_unencrypted:
            raise AskwhoError(
                f"Your documents would travel unencrypted to the worker at {worker}. Use tls:// "
                "for the whole cluster, or pass --allow-unencrypted if you trust the network."
            )
        return host

    def _permitted_hosts(self) -> list[str] | None:
        """A worker elsewhere may join between two checks, and must get no batch meanwhile."""
        self.count()
        if self._allow_unencrypted or self._address.startswith("tls://"):
            return None
        while not self._hosts:
            time.sleep(0.1)
            self.count()
        return sorted(self._hosts)

    def prepare(self, job: Job) -> None:
        """A cluster's workers keep their models from one build to the next."""

    def submit(self, job: Job, texts: Texts) -> Future[Outcomes]:
        outcomes: Future[Outcomes] = Future()

        def deliver(task: Any) -> None:
            try:
                outcomes.set_result(task.result())
            except Exception as error:
                outcomes.set_exception(self._failure(error))
            finally:
                task.release()

        hosts = self._permitted_hosts()
        try:
            task = self._client.submit(analyze_batch, job, texts, pure=False, workers=hosts)
        except Exception as error:
            raise self._failure(error) from error
        task.add_done_callback(deliver)
        return outcomes

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def _failure(self, error: Exception) -> AskwhoError:
        if isinstance(error, AskwhoError):
            return AskwhoError(f"On a worker of the cluster: {error}")
        return AskwhoError(
            f"The cluster at {self._address} failed ({_first_line(error)}). Check that its "
            "scheduler runs and that its workers have Askwho; the next build will carry on."
        )


def _connect(address: str) -> Any:
    try:
        from dask import config
        from distributed import Client
    except ImportError as error:
        raise AskwhoError(
            "--scheduler needs Dask. Install Askwho with its `cluster` extra."
        ) from error
    certificates = [config.get(f"distributed.comm.tls.{key}") for key in ("ca-file", "client.cert")]
    if address.startswith("tls://") and not all(certificates):
        raise AskwhoError(
            "A tls:// scheduler needs certificates. Name their files in the variables "
            "DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ...__CLIENT__CERT and ...__CLIENT__KEY."
        )
    # Dask logs tracebacks for faults that it also raises, and those are reported in one line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, RuntimeError, ValueError) as error:
        raise AskwhoError(
            f"Cannot reach the scheduler at {address} ({_first_line(error)}). "
            "Check the address and that `dask scheduler` runs there, or leave out --scheduler."
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:200] or type(error).__name__
