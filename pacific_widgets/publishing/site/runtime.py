"""Pyodide and the libraries for it: fetched once, checked against their hashes, and kept in the cache."""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from ...engine.errors import Error
from ...files.text import write_bytes
from .cache import cache_folder

_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_PATIENCE = 60  # Seconds of silence from a registry.
_LARGEST = 50_000_000


class Pin(Struct, frozen=True):
    name: str
    version: str
    digest: str

    @property
    def path(self) -> Path:
        return cache_folder("runtime") / f"{self.name}-{self.version}-{self.digest[:12]}"

    def matches(self, data: bytes) -> bool:
        return sha256(data).hexdigest() == self.digest

    def is_cached(self) -> bool:
        return self.path.is_file() and self.matches(self.path.read_bytes())


PYODIDE = Pin("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
WHEELS = {
    name: Pin(name, version, digest)
    for name, version, digest in re.findall(
        r"^(\w+)==(\S+) --hash=sha256:(\w+)", Path(__file__).with_name("wheels.txt").read_text("utf-8"), re.MULTILINE
    )
}


def fetch_runtime(report: Callable[[str], None]) -> None:
    """After this, every pin's `path` holds the right bytes."""
    if not PYODIDE.is_cached():
        report(f"Fetching Pyodide {PYODIDE.version}, which runs Python in a browser. This is done once.")
        _keep(PYODIDE, [_download_pyodide()])
    if missing := [pin for pin in WHEELS.values() if not pin.is_cached()]:
        report("Fetching the libraries that run in the browser. This is done once.")
        downloads = _download_wheels(missing)
        for pin in missing:
            _keep(pin, downloads)


def _keep(pin: Pin, downloads: list[bytes]) -> None:
    data = next(filter(pin.matches, downloads), None)
    if data is None:
        raise _cannot_fetch(f"{pin.name} {pin.version}", "what arrived was damaged or was another file")
    write_bytes(pin.path, data)


def _cannot_fetch(what: str, cause: object) -> Error:
    return Error(
        f"Cannot fetch {what}: {str(cause).rstrip('.')}. The first site that you build needs the internet, so connect "
        f"and try again. Or build a site on a computer that is connected, and copy its cache's folder 'runtime' to "
        f"{cache_folder('runtime')}. To use a mirror, set npm_config_registry and PIP_INDEX_URL."
    )


def _npm_registry() -> str:
    if chosen := os.environ.get("npm_config_registry"):  # noqa: SIM112 - npm's own spelling.
        return chosen
    from jupyterlab.commands import YARN_DEFAULT_REGISTRY  # It is slow to import.

    return str(YARN_DEFAULT_REGISTRY)


def _download_pyodide() -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    address = f"{_npm_registry().rstrip('/')}/pyodide/-/pyodide-{PYODIDE.version}.tgz"
    try:
        with urlopen(address, timeout=_PATIENCE) as response:
            return bytes(response.read(_LARGEST))
    except (OSError, ValueError, HTTPException) as error:
        raise _cannot_fetch("Pyodide", getattr(error, "reason", error)) from None


def _download_wheels(pins: list[Pin]) -> list[bytes]:
    with TemporaryDirectory() as scratch:
        wanted = Path(scratch, "wanted.txt")
        wanted.write_text("".join(f"{pin.name}=={pin.version} --hash=sha256:{pin.digest}\n" for pin in pins))
        pip = [sys.executable, "-P", "-m", "pip", "download", "--disable-pip-version-check", "--no-input", "--no-deps"]
        options = ["--only-binary", ":all:", *_PLATFORM, "--require-hashes", "-r", str(wanted), "--dest", scratch]
        run = subprocess.run([*pip, *options], capture_output=True, text=True, errors="replace")
        if run.returncode:
            lines = run.stderr.strip().splitlines()
            cause = next((line for line in lines if line.startswith("ERROR: ")), " ".join(lines[-1:]))
            raise _cannot_fetch("the libraries for the browser", f"pip says: {cause.removeprefix('ERROR: ')[:300]}")
        return [path.read_bytes() for path in Path(scratch).glob("*.whl")]
