"""This library as a wheel, made from the files that are installed, since no package index has it."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from ..engine.errors import Error

_PACKAGE = Path(__file__).parent.parent
_BESIDE = ("tutorials/*.ipynb", "binder/requirements.txt", "binder/runtime.txt")
_WHEEL = "Wheel-Version: 1.0\nGenerator: pacific-widgets\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def shipped(pattern: str) -> list[Path]:
    """In the wheel these files are inside the package; in a checkout they are beside it."""
    return sorted(_PACKAGE.glob(pattern)) or sorted(_PACKAGE.parent.glob(pattern))


def _lay_out(tree: Path) -> None:
    installed = metadata.distribution("pacific-widgets")
    files = {path.relative_to(_PACKAGE): path for path in _PACKAGE.rglob("*") if path.is_file()}
    files |= {Path(path.parent.name, path.name): path for pattern in _BESIDE for path in shipped(pattern)}
    for name, path in files.items():
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts):
            target = tree / "pacific_widgets" / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    info = tree / f"pacific_widgets-{installed.version}.dist-info"
    info.mkdir()
    (info / "WHEEL").write_bytes(_WHEEL.encode())
    for record in ("METADATA", "entry_points.txt"):
        (info / record).write_bytes((installed.read_text(record) or "").encode())


def wheel() -> tuple[str, bytes]:
    """Its name and its bytes. Its dates are fixed, so that publishing again gives git nothing new."""
    with TemporaryDirectory() as scratch:
        _lay_out(Path(scratch, "tree"))
        pack = [sys.executable, "-P", "-m", "wheel", "pack", str(Path(scratch, "tree")), "--dest-dir", scratch]
        environment = os.environ | {"SOURCE_DATE_EPOCH": "315532800"}  # 1980, the first year that a zip can hold.
        run = subprocess.run(pack, env=environment, capture_output=True, text=True, errors="replace")
        if run.returncode:
            raise Error(f"Cannot pack this library for Binder: {run.stderr.strip()[-400:]}")
        (packed,) = Path(scratch).glob("*.whl")
        return packed.name, packed.read_bytes()
