"""Looks for the usual causes of a blank widget. It reads this machine's files and processes, and changes nothing."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

_OURS = "pacific-widgets"
_EXTENSIONS = {
    "@pyviz/jupyterlab_pyviz": "pyviz-comms",
    "@bokeh/jupyter_bokeh": "jupyter-bokeh",
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets",
}
_SHOWN = (_OURS, "panel", "bokeh", "jupyterlab", "ipywidgets", "jupyter-bokeh", "pillow")
_RUN = f"Run: {sys.executable} -m"
_PATIENCE = 120
# All that a notebook cell does to show a game: its still picture, and its live table.
_DRAW_A_GAME = (
    "import pacific_widgets as pw; game = pw.new_game('truk_raid'); game._repr_mimebundle_(); game.panel().get_root()"
)


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def versions() -> str:
    found = (f"{package} {_version(package) or 'missing'}" for package in _SHOWN)
    return f"Python {sys.version.split()[0]} in {sys.prefix}\n{', '.join(found)}"


def _packages() -> Iterator[str]:
    """The packages fit each other"""
    for owner in filter(_version, (_OURS, "panel", "jupyter-bokeh")):
        for needed in map(Requirement, metadata.requires(owner) or ()):
            if needed.marker and not needed.marker.evaluate({"extra": ""}):
                continue
            version = _version(needed.name)
            if version is None or not needed.specifier.contains(version, prereleases=True):
                wanted = f"{needed.name}{needed.specifier}"
                yield f'{owner} needs {wanted}, and has {version or "none"}. {_RUN} pip install "{wanted}"'


def _extensions() -> Iterator[str]:
    """JupyterLab's extensions are present and enabled"""
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_federated_extensions, get_static_page_config

    found = get_federated_extensions(jupyter_path("labextensions"))
    disabled = get_static_page_config(level="all").get("disabledExtensions") or {}
    for name, package in _EXTENSIONS.items():
        if name not in found:
            yield f"{name} is missing. {_RUN} pip install --force-reinstall --no-deps {package}"
        elif name in disabled and (isinstance(disabled, list) or disabled[name]):
            yield f"{name} is disabled. Run: jupyter labextension enable {name}"
        elif (own := get_federated_extensions([f"{sys.prefix}/share/jupyter/labextensions"]).get(name)) and (
            own["version"] != found[name]["version"]
        ):
            yield f"Another version of {name} hides this environment's. Remove {found[name]['ext_path']}"


def _command() -> Iterator[str]:
    """The `jupyter` command is this environment's"""
    command = shutil.which("jupyter-lab")
    if command is None:
        return
    environment = Path(command).resolve().parent.parent
    extension = environment / "share/jupyter/labextensions" / next(iter(_EXTENSIONS))
    if (environment / "share/jupyter/lab").is_dir() and not extension.is_dir():
        yield f"`jupyter lab` starts the one in {environment}, which lacks Panel's extension. {_RUN} jupyterlab"


def _kernel() -> Iterator[str]:
    """The Python 3 kernel can draw a game"""
    from jupyter_client.kernelspec import KernelSpecManager

    python = KernelSpecManager().get_kernel_spec("python3").argv[0]
    if python in ("python", "python3", f"python3.{sys.version_info.minor}"):  # Jupyter takes these for its own.
        python = sys.executable
    # With -c, a file such as panel.py in this folder gets in the way just as it would in a notebook.
    run = subprocess.run([python, "-c", _DRAW_A_GAME], capture_output=True, text=True, timeout=_PATIENCE)
    if run.returncode == 0:
        return
    reason = (run.stderr.strip().splitlines() or ["it stopped"])[-1]
    if python == sys.executable:
        yield f"It fails with: {reason}"
    else:
        yield f"It is another Python, {python}, and fails with: {reason}. {_RUN} ipykernel install --user"


def _own_files() -> Iterator[str]:
    """No file in this folder hides a library"""
    for name in ("panel", "bokeh", "param", "ipywidgets", "pacific_widgets", "random"):
        if Path(f"{name}.py").is_file():
            yield f"{name}.py is imported in place of the library. Rename it."


def _servers() -> Iterator[str]:
    """No running Jupyter server is older than its extensions"""
    import psutil
    from jupyter_server.serverapp import list_running_servers

    folders = (Path(sys.prefix, "share/jupyter/labextensions", name) for name in _EXTENSIONS)
    installed = max((folder.stat().st_ctime for folder in folders if folder.is_dir()), default=0)
    for server in list_running_servers():
        with suppress(psutil.Error):
            if psutil.Process(server["pid"]).create_time() < installed:
                yield f"The one at {server['url']} was started before they were installed. Restart it."


def _settings() -> Iterator[str]:
    """No setting sends the page elsewhere for its scripts"""
    for name, harmless in (("BOKEH_RESOURCES", "inline"), ("PANEL_COMMS", "default")):
        if (value := os.environ.get(name, harmless)) != harmless:
            yield f"{name} is set to {value!r}. Unset it, and restart JupyterLab."


def diagnosis() -> Iterator[tuple[str, list[str]]]:
    """What should hold, and each way in which it does not. A broken installation may break a check itself."""
    for check in (_packages, _extensions, _command, _own_files, _kernel, _servers, _settings):
        try:
            problems = list(check())
        except Exception as error:
            problems = [f"This could not be checked: {type(error).__name__}: {error}"]
        yield check.__doc__ or "", problems
