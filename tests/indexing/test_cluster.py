"""Builds on a real Dask scheduler with two worker processes, all on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import Mock

import pytest

from extractor.errors import AskwhoError
from searchapp.index import cluster

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def start_cluster(tmp_path, wait_until):
    """Start a scheduler and workers; return its address, and the processes with it first."""

    @contextmanager
    def running(command, env):
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | env
        with subprocess.Popen(command, cwd=tmp_path, env=environment) as process:
            try:
                yield process
            finally:
                process.kill()

    def start(workers, protocol="tcp", env=None):
        file = tmp_path / "scheduler.json"
        common = (*LOOPBACK, "--protocol", protocol, "--scheduler-file", file)
        commands = [(*DASK, "scheduler", "--port", "0", *common)]
        commands += [(*DASK, "worker", "--nthreads", "1", "--no-nanny", *common)] * workers
        processes = [stack.enter_context(running(command, env or {})) for command in commands]
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        return json.loads(file.read_text())["address"], processes

    with ExitStack() as stack:
        yield start


def test_the_export_equals_the_local_one_though_a_worker_is_killed(
    start_cluster, start_build, export, index, archive_export
):
    address, (_, worker, _) = start_cluster(workers=2)
    build = start_build("--scheduler", address)
    worker.kill()
    assert build.communicate(timeout=300)[1] == ""
    assert build.returncode == 0
    assert export(index) == archive_export


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_tls_cluster_works_and_its_death_gets_one_line(
    start_cluster, start_build, refusal, export, index, sample_export, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=askwho"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True)
    env = {"DASK_DISTRIBUTED__COMM__TLS__CA_FILE": str(certificate)}
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        env[f"DASK_DISTRIBUTED__COMM__TLS__{role}__CERT"] = str(certificate)
        env[f"DASK_DISTRIBUTED__COMM__TLS__{role}__KEY"] = str(key)
    address, (scheduler, _) = start_cluster(workers=1, protocol="tls", env=env)
    assert "needs certificates" in refusal("index", "--index", index, "--scheduler", address)

    for name, value in env.items():
        monkeypatch.setenv(name, value)
    build = start_build("--scheduler", address)
    scheduler.send_signal(signal.SIGKILL)
    _, complaint = build.communicate(timeout=300)
    assert complaint.startswith(f"Error: The cluster at {address} failed"), complaint
    assert complaint.count("\n") == 1, complaint
    assert export(index) == sample_export


def test_a_scheduler_without_workers_is_not_waited_on_for_ever(start_cluster, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_WAIT_SECONDS", 0)
    workers = cluster.ClusterWorkers(start_cluster(workers=0)[0], allow_unencrypted=False)
    with pytest.raises(AskwhoError, match="no workers"):
        workers.count()
    workers.close()


def test_an_unreachable_scheduler_gets_one_line(refusal, index):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert "Cannot reach" in refusal("index", "--index", index, "--scheduler", address)


@pytest.fixture
def scheduler(monkeypatch):
    """Stands in for the connection, so that its workers can be on other machines."""
    client = Mock()
    monkeypatch.setattr(cluster, "_connect", lambda address: client)
    return client


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:1", "tls://127.0.0.1:1"])
def test_no_batch_goes_unencrypted_to_a_far_worker(scheduler, address):
    scheduler.nthreads.return_value = {"tcp://127.0.0.1:2": 1, "tcp://far.invalid:2": 1}
    with pytest.raises(AskwhoError, match=r"far\.invalid.*--allow-unencrypted"):
        cluster.ClusterWorkers(address, allow_unencrypted=False).submit(None, [])
    scheduler.submit.assert_not_called()
    cluster.ClusterWorkers(address, allow_unencrypted=True).submit(None, [])
    assert scheduler.submit.call_args.kwargs["workers"] is None


def test_a_far_worker_that_joins_later_gets_no_batch(scheduler):
    scheduler.nthreads.return_value = {"tcp://127.0.0.1:2": 1}
    cluster.ClusterWorkers("127.0.0.1:1", allow_unencrypted=False).submit(None, [])
    assert scheduler.submit.call_args.kwargs["workers"] == ["127.0.0.1"]


# These addresses are only ever parsed.
@pytest.mark.parametrize(
    "address",
    ["tcp://far.invalid:1", "far.invalid:1", "127.0.0.1.invalid:1", "localhost:1@far.invalid:1"],
)
def test_a_far_scheduler_must_be_encrypted_or_allowed(address):
    with pytest.raises(AskwhoError, match="--allow-unencrypted"):
        cluster.checked_address(address, allow_unencrypted=False)
    assert cluster.checked_address(address, allow_unencrypted=True).endswith(".invalid:1")


@pytest.mark.parametrize("address", ["tls://far.invalid:1", "tcp://localhost:1", "tcp://[::1]:1"])
def test_encrypted_and_loopback_addresses_pass(address):
    assert cluster.checked_address(address, allow_unencrypted=False) == address


@pytest.mark.parametrize("address", ["", "localhost", "localhost:x", "ws://localhost:1", "[::1:1"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(AskwhoError, match="not a scheduler's address"):
        cluster.checked_address(address, allow_unencrypted=True)
