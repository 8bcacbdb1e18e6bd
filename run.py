"""Play or test from a checkout, with nothing installed but Python.

    python run.py play    open the tutorials in JupyterLab
    python run.py test    run the tests

The first run installs what it needs into .venv. Further arguments go to `pacific-widgets` or to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
# A notebook's cells must stay with one worker.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]
COMMANDS = {"play": (".", "pacific-widgets"), "test": (".[dev]", "pytest")}


def install(target: str, program: str) -> None:
    """Does nothing if this has been installed since pyproject.toml last changed."""
    stamp = ENVIRONMENT / f"installed-for-{program}"
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, once.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True)
        subprocess.run([PROGRAMS / "python", "-m", "pip", "install", "--quiet", "-e", target], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The installation failed: {error}")
    stamp.write_bytes(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - This is the one file that an older Python may run.
        sys.exit("pacific_widgets needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    target, program = COMMANDS[sys.argv[1]]
    install(target, program)
    os.chdir(ROOT)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PROGRAMS / program), *(sys.argv[2:] or IN_PARALLEL * (program == "pytest"))]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
