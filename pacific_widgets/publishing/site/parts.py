"""Which files travel together to the browser, and which of them wait until they are imported."""

import re
import tarfile
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from msgspec import Struct

from ... import games
from .runtime import PYODIDE, WHEELS

Files = dict[str, bytes]  # By their paths in the folder of Python's standard library.

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
_FIRST_WHEELS = ("defusedxml", "markdown_it_py", "mdurl", "msgspec", "param", "typing_extensions")
_LATER_WHEELS = {
    "tomlkit": ("tomlkit",),
    "bs4": ("beautifulsoup4", "soupsieve"),
    "cloudpickle": ("cloudpickle",),
    "filelock": ("filelock",),
    "tqdm": ("tqdm",),
    "numpy": ("numpy",),
}
# Large parts are fetched ahead of time only once a part that may need them is in use.
MAY_NEED = {"fog_of_war": ("more_python", "numpy")}
_NEVER_RUN = re.compile(r"/$|\.(pyi|pxd|h|a)$|\.dist-info/(?!METADATA)|/tests/|^numpy/(f2py|_pyinstaller|.*_examples)/")


class Part(Struct, frozen=True):
    """`key` changes whenever the files do. A part with `modules` is fetched when one of those is first imported."""

    name: str
    key: str
    read: Callable[[], Files]
    modules: tuple[str, ...] = ()
    worth_compiling: bool = True


def pyodide_files(*names: str) -> Files:
    with tarfile.open(PYODIDE.path) as package:
        wanted = (each for each in package if Path(each.name).name in names)
        return {Path(each.name).name: file.read() for each in wanted if (file := package.extractfile(each))}


def _unzipped(file: Path | BytesIO) -> Files:
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not _NEVER_RUN.search(name)}


def _wheel_files(names: tuple[str, ...]) -> Files:
    wheels = (_unzipped(WHEELS[name].path) for name in names)
    return {f"site-packages/{path}": data for wheel in wheels for path, data in wheel.items()}


def _module_at(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _standard_parts() -> tuple[Part, Part]:
    """What every start needs, and the rest."""
    listed = (_HERE / "standard_modules.txt").read_text("utf-8")
    early, key = set(re.sub("#.*", "", listed).split()), repr((listed, _NEVER_RUN.pattern))
    archive = pyodide_files("python_stdlib.zip")["python_stdlib.zip"]
    late = {_module_at(path) for path in ZipFile(BytesIO(archive)).namelist() if path.endswith(".py")} - early
    # A package stands for all that is in it, which keeps the browser's list short.
    heads = sorted(name for name in late if name.rpartition(".")[0] not in late)

    def files(is_early: bool) -> Files:
        whole = _unzipped(BytesIO(archive))
        return {path: data for path, data in whole.items() if (_module_at(path) in early) == is_early}

    return (
        Part("python", key, partial(files, True)),
        Part("more_python", key, partial(files, False), tuple(heads), worth_compiling=False),
    )


def _digest(files: Files) -> str:
    digest = sha256()
    for path, data in files.items():
        digest.update(f"{path}\0{len(data)}\0".encode() + data)
    return digest.hexdigest()


def _our_parts() -> list[Part]:
    groups: dict[str, Files] = {}
    for path in sorted(_PACKAGE.rglob("*")):
        steps = path.relative_to(_PACKAGE).parts
        hidden = any(step.startswith(".") or step == "__pycache__" for step in steps)
        if not hidden and steps[0] not in ("tutorials", "binder") and path.is_file():
            group = steps[1] if steps[0] == "games" and games.is_ours(steps[1]) else "core"
            groups.setdefault(group, {})["/".join(("site-packages/pacific_widgets", *steps))] = path.read_bytes()
    return [
        Part(name, _digest(files), files.copy, () if name == "core" else (f"pacific_widgets.games.{name}",))
        for name, files in groups.items()
    ]


def parts() -> list[Part]:
    """In the order in which the browser fetches them."""
    early, late = _standard_parts()
    pins = repr((WHEELS, _FIRST_WHEELS, _LATER_WHEELS, _NEVER_RUN.pattern))
    return [
        *(
            Part(name, pins, partial(pyodide_files, name), worth_compiling=False)
            for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
        ),
        early,
        Part("libraries", pins, partial(_wheel_files, _FIRST_WHEELS)),
        *_our_parts(),
        late,
        *(
            Part(module, pins, partial(_wheel_files, wheels), (module,), worth_compiling=False)
            for module, wheels in _LATER_WHEELS.items()
        ),
    ]
