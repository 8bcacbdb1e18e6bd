"""Play or test from a checkout, with nothing installed but Python.

    python run.py play          open the tutorials in JupyterLab
    python run.py test          run the tests
    python run.py test --all    with the slow ones too: long soaks, Binder, other Pythons and the lowest versions

The first run installs what it needs into .venv. Further arguments go to `pacific-widgets` or to pytest.
"""

import os
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
# A notebook's cells must stay with one worker.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
COMMANDS = {"play": (".", "pacific-widgets"), "test": (".[dev]", "pytest")}


def succeeds(code: str) -> bool:
    """Whether .venv's Python runs this. It is isolated, so that nothing outside .venv can answer for it."""
    try:
        return subprocess.run([PYTHON, "-I", "-B", "-c", code, ENVIRONMENT], capture_output=True).returncode == 0
    except OSError:
        return False


def is_sound() -> bool:
    """Whether .venv has a Python that is new enough, and that installs into .venv and nowhere else."""
    return succeeds("import os, sys; assert sys.version_info >= (3, 11) and os.path.samefile(sys.prefix, sys.argv[1])")


def prepare_environment() -> None:
    """A sound .venv is used as it is: its Python may be running, and is a link to one that is not ours to touch."""
    if ENVIRONMENT.is_symlink():
        sys.exit(
            f".venv is a link to {ENVIRONMENT.readlink()}, and run.py installs nothing outside this folder.\n"
            "Remove the link, or install there yourself with: python -m pip install -e ."
        )
    if not is_sound():
        if ENVIRONMENT.exists():
            aside = next(path for number in count(1) if not os.path.lexists(path := ROOT / f".venv-old-{number}"))
            ENVIRONMENT.rename(aside)
            print(f".venv had no working Python 3.11 or later. It is now {aside.name}, which you may delete.")
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    if not succeeds("import pip"):  # uv makes environments without it.
        subprocess.run([PYTHON, "-I", "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)


def install(target: str, program: str) -> None:
    """Does nothing if this has been installed since pyproject.toml last changed."""
    stamp = ENVIRONMENT / f"installed-for-{program}"
    with (ROOT / "pyproject.toml").open("rb") as project:
        wait_for_other_runs(project.fileno())
        wanted = str(ROOT).encode() + project.read()
        if stamp.is_file() and stamp.read_bytes() == wanted and is_sound():
            return
        print("Installing into .venv. This takes a minute or two, once.", flush=True)
        try:
            prepare_environment()
            subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-e", target], cwd=ROOT, check=True)
            stamp.write_bytes(wanted)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"The installation failed: {error}")


def wait_for_other_runs(descriptor: int) -> None:
    """Locks an open file until it is closed, where the system can."""
    with suppress(ImportError, OSError):
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - This is the one file that an older Python may run.
        sys.exit("pacific_widgets needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    target, program = COMMANDS[sys.argv[1]]
    install(target, program)
    os.chdir(ROOT)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PROGRAMS / program), *sys.argv[2:]]
    if program == "pytest" and sys.argv[2:] in ([], ["--all"]):
        command += IN_PARALLEL
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
