"""Fixtures that run the product as its users do."""

import os
import subprocess
import sys

import pytest

from searchapp.sample import ARTICLES


@pytest.fixture(scope="session", autouse=True)
def _keep_away_from_the_users_index(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASKWHO_INDEX", str(tmp_path_factory.mktemp("default") / "index"))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        patch.delenv("ASKWHO_TOKEN", raising=False)
        yield


@pytest.fixture(scope="session")
def askwho():
    """Run the command in a process of its own. It must succeed, unless `check` is false."""

    def run(*arguments, check=True, env=None, **options):
        result = subprocess.run(
            [sys.executable, "-m", "searchapp", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            timeout=600,
            **options,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == 0 or not check, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def sample_index(askwho, tmp_path_factory):
    """The bundled sample, built once. A test that changes it must work on a copy."""
    index = tmp_path_factory.mktemp("sample") / "index"
    askwho("index", ARTICLES, "--index", index)
    return index
