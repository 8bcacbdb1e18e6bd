"""Writes what a browser needs to run this library. widgets/frontend/site/engine.js reads it."""

import gzip
import json
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from ...engine.errors import FileError
from ...files.text import write_bytes
from .bytecode import compiled
from .cache import cache_folder
from .licences import licences
from .parts import MAY_NEED, Files, Part, parts
from .runtime import PYODIDE, fetch_runtime

_FORMAT = 3  # Raise it when the same files are to be packed in another way.
_KEPT_SECONDS = 7 * 24 * 3600


def write_engine(out: Path, report: Callable[[str], None]) -> str:
    """Returns the folder that it wrote, as a URL relative to `out`. The name changes whenever the contents do."""
    with FileLock(cache_folder("parts") / ".lock"):  # A second build waits, and then finds the work done.
        fetch_runtime(report)
        wanted = parts()
        packed = _packed(wanted, report)
    manifest = {
        "sizes": {name: len(data) for name, data in packed.items()},
        "later": {module: part.name for part in wanted for module in part.modules},
        "mayNeed": MAY_NEED,
    }
    # Some hosts would unpack a file called .gz on the way.
    files = {f"{name}.bin": data for name, data in packed.items()}
    files |= {"parts.json": json.dumps(manifest).encode(), "licences.txt": licences().encode()}
    address = f"engine/{sha256(b''.join(files.values())).hexdigest()[:16]}/"
    try:
        (out / address).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot write in {out}: {error.strerror}.") from None
    for name, data in files.items():
        write_bytes(out / address / name, data)
    return address


def _packed(wanted: list[Part], report: Callable[[str], None]) -> dict[str, bytes]:
    as_bytecode = _compile([part for part in wanted if part.worth_compiling], report)
    packed = {}
    for part in wanted:
        path = _cached_at(part, as_bytecode and part.worth_compiling)
        if not _is_whole(path):
            _keep(path, part, part.read())
        path.touch()
        packed[part.name] = path.read_bytes()
    _forget_unused()
    return packed


def _compile(wanted: list[Part], report: Callable[[str], None]) -> bool:
    """Whether the cache now has all of them as bytecode."""
    if not (missing := [part for part in wanted if not _is_whole(_cached_at(part, True))]):
        return True
    if node := shutil.which("node"):
        report("Compiling for the browser.")
        if groups := compiled(node, [part.read() for part in missing]):
            for part, files in zip(missing, groups, strict=True):
                _keep(_cached_at(part, True), part, files)
            return True
    report("The site will work, but it would start sooner if it were built with Node.js 20 or later installed.")
    return False


def _cached_at(part: Part, as_bytecode: bool) -> Path:
    key = sha256(repr((_FORMAT, PYODIDE, part.key, as_bytecode)).encode()).hexdigest()[:20]
    return cache_folder("parts") / f"{part.name}-{key}"


def _keep(path: Path, part: Part, files: Files) -> None:
    packed = gzip.compress(_joined(part.name, files), mtime=0)
    write_bytes(path, packed)
    write_bytes(_seal(path), sha256(packed).digest())


def _seal(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def _is_whole(path: Path) -> bool:
    try:
        return sha256(path.read_bytes()).digest() == _seal(path).read_bytes()
    except OSError:
        return False


def _forget_unused() -> None:
    for path in cache_folder("parts").glob("*-" + "?" * 20):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()
                _seal(path).unlink()


def _joined(name: str, files: Files) -> bytes:
    """One of Pyodide's own files is itself. Other parts are a line of JSON with each file's length, then the files."""
    if list(files) == [name]:
        return files[name]
    lengths = json.dumps({path: len(data) for path, data in files.items()})
    return b"".join([lengths.encode(), b"\n", *files.values()])
