"""Writes what a browser needs to run this library: Pyodide, and our files in parts that are fetched as needed."""

import gzip
import json
import tarfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from ... import games
from ...files.text import write_bytes
from .cache import cache_folder
from .runtime import PYODIDE, WHEELS, fetch_runtime

_PACKAGE = Path(__file__).parents[2]
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def _archive(files: dict[str, bytes]) -> bytes:
    index = json.dumps({name: len(data) for name, data in files.items()})
    return b"".join([index.encode(), b"\n", *files.values()])


def _wheels(*names: str) -> bytes:
    files = {}
    for name in names:
        with ZipFile(WHEELS[name].path) as wheel:
            files |= {each: wheel.read(each) for each in wheel.namelist() if not each.endswith("/")}
    return _archive(files)


def _pyodide(name: str) -> bytes:
    with tarfile.open(PYODIDE.path) as package:
        file = package.extractfile(f"package/{name}")
        assert file
        return file.read()


def write_engine(out: Path, report: Callable[[str], None]) -> str:
    """Returns the folder that it wrote, as a URL relative to `out`. The name changes whenever the contents do."""
    fetch_runtime(report)
    parts: dict[str, bytes] = {}

    def add(name: str, key: bytes, make: Callable[..., bytes], *arguments: object) -> None:
        kept = cache_folder("parts") / f"{name}-{sha256(key).hexdigest()[:20]}"
        if not kept.exists():
            write_bytes(kept, gzip.compress(make(*arguments), 6, mtime=0))
        parts[name] = kept.read_bytes()

    pins = repr((PYODIDE, WHEELS)).encode()
    for name in _PYODIDE_FILES:
        add(name, pins, _pyodide, name)
    add("numpy", pins, _wheels, "numpy")
    add("libraries", pins, _wheels, *(name for name in WHEELS if name != "numpy"))
    ours: dict[str, dict[str, bytes]] = {}
    for path in sorted(_PACKAGE.rglob("*")):
        steps = path.relative_to(_PACKAGE).parts
        if path.is_file() and "__pycache__" not in steps and steps[0] != "tutorials":
            part = steps[1] if steps[0] == "games" and games.is_ours(steps[1]) else "core"
            ours.setdefault(part, {})["/".join(("pacific_widgets", *steps))] = path.read_bytes()
    for name, files in ours.items():
        add(name, _archive(files), _archive, files)
    later = {f"pacific_widgets.games.{name}": name for name in ours if name != "core"} | {"numpy": "numpy"}
    manifest = {"sizes": {name: len(data) for name, data in parts.items()}, "later": later}
    address = f"engine/{sha256(b''.join(parts.values())).hexdigest()[:16]}/"
    (out / address).mkdir(parents=True, exist_ok=True)
    for name, data in parts.items():
        write_bytes(out / address / f"{name}.bin", data)
    write_bytes(out / address / "parts.json", json.dumps(manifest).encode())
    return address
