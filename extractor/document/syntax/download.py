"""Fetches the default spaCy model, once, into the user's cache folder."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from extractor.errors import AskwhoError

DEFAULT_MODEL = "en_core_web_md-3.8.0"

_PACKAGE = "noarch/spacy-model-en_core_web_md-3.8.0-pyhd8ed1ab_0.conda"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_FOLDER_IN_PACKAGE = Path("site-packages", "en_core_web_md", DEFAULT_MODEL)
_TIMEOUT_SECONDS = 900
_PAUSES = (1, 5)  # seconds before the second and third attempts


def ensure_model(model: str | None, announce: Callable[[str], None]) -> str:
    """Return what spaCy can load: the user's own model, or else the folder of the default one."""
    if model is not None:
        return model
    folder = user_cache_path("askwho") / DEFAULT_MODEL
    if folder.is_dir():
        return str(folder)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "download.lock"):
            # Another process may have fetched it while this one waited for the lock.
            if not folder.is_dir():
                announce(f"Downloading the language model {DEFAULT_MODEL} (30 MB), once.")
                _download_with_retries(folder, announce)
    except OSError as error:
        reason = str(error).partition("\n")[0]
        raise AskwhoError(
            f"Could not download the language model to {folder} ({reason}). Check the network "
            "and the disk and try again, or name an installed model or its folder with --model."
        ) from error
    return str(folder)


def _download_with_retries(folder: Path, announce: Callable[[str], None]) -> None:
    for pause in _PAUSES:
        try:
            return _download(folder)
        except OSError:
            announce("The download failed. Trying again.")
            time.sleep(pause)
    return _download(folder)


def _download(folder: Path) -> None:
    """Unpack beside the folder and rename, so that a folder that exists is whole and checked."""
    import asyncio

    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    url = Channel("conda-forge").base_url + _PACKAGE
    unpacked = folder.with_name("download.partial")
    shutil.rmtree(unpacked, ignore_errors=True)
    try:
        client = Client(timeout=_TIMEOUT_SECONDS)
        digest, _ = asyncio.run(download_and_extract(client, url, unpacked))
        if digest.hex() != _SHA256:
            raise OSError(f"its SHA-256 is {digest.hex()}, not {_SHA256}")
        (unpacked / _FOLDER_IN_PACKAGE).rename(folder)
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
