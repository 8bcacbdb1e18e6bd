"""This library as a wheel, made from the files that are installed, since no package index has it."""

import io
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_BESIDE = ("tutorials/*.ipynb", "binder/requirements.txt", "binder/runtime.txt")


def shipped(pattern: str) -> list[Path]:
    """In the wheel these files are inside the package; in a checkout they are beside it."""
    return sorted(_PACKAGE.glob(pattern)) or sorted(_PACKAGE.parent.glob(pattern))


def wheel() -> tuple[str, bytes]:
    """Its name and its bytes, which depend only on the library's files."""
    installed = metadata.distribution("pacific-widgets")
    stem = f"pacific_widgets-{installed.version}"
    own = (path for path in _PACKAGE.rglob("*") if path.is_file())
    files = {path.relative_to(_PACKAGE).as_posix(): path for path in own}
    files |= {f"{path.parent.name}/{path.name}": path for pattern in _BESIDE for path in shipped(pattern)}
    contents = {
        f"pacific_widgets/{name}": path.read_bytes()
        for name, path in sorted(files.items())
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
    }
    info = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    info["WHEEL"] = "Wheel-Version: 1.0\nGenerator: pacific-widgets\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    contents |= {f"{stem}.dist-info/{name}": text.encode() for name, text in info.items()}
    record = [
        f"{name},sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')},{len(data)}"
        for name, data in contents.items()
    ]
    contents[f"{stem}.dist-info/RECORD"] = "\n".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", archive.getvalue()
