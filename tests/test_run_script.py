"""run.py, copied into a folder of its own. A stand-in for pip notes where it was asked to install."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Environments are made of links only here.")

PIP = """
import pathlib, sys
program = pathlib.Path(sys.prefix, "bin", "pacific-widgets")
assert sys.prefix != sys.base_prefix
program.write_text("#!/bin/sh\\necho playing")
program.chmod(0o755)
"""


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "checkout").mkdir()
    shutil.copy(Path(__file__).parent.parent / "run.py", folder)
    (folder / "pyproject.toml").write_text("")
    (folder / "pip.py").write_text(PIP)
    return folder


def play(checkout):
    return subprocess.run([sys.executable, checkout / "run.py", "play"], capture_output=True, text=True)


def make_environment(folder, *flags):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", *flags, folder], check=True)


def test_a_broken_environment_is_set_aside_and_the_python_that_it_linked_to_is_untouched(checkout, tmp_path):
    (outside := tmp_path / "python").write_text("Somebody else's Python.")
    (checkout / ".venv/bin").mkdir(parents=True)
    for name in ("python", "python3", f"python3.{sys.version_info.minor}"):
        (checkout / ".venv/bin" / name).symlink_to(outside)
    told = play(checkout).stdout
    assert outside.read_bytes() == b"Somebody else's Python."
    assert ".venv-old-1" in told
    assert told.endswith("playing\n")
    assert (checkout / ".venv-old-1/bin/python").is_symlink()
    assert (checkout / ".venv/bin/python").is_symlink()
    assert play(checkout).stdout == "playing\n"


def test_an_environment_that_is_in_use_is_kept_and_gets_pip_if_it_has_none(checkout):
    make_environment(checkout / ".venv", "--copies")
    (checkout / ".venv/mine.txt").write_text("kept")
    with subprocess.Popen([checkout / ".venv/bin/python", "-c", "input()"], stdin=subprocess.PIPE) as busy:
        told = play(checkout).stdout
        busy.communicate(b"\n")
    assert told.endswith("playing\n")
    assert (checkout / ".venv/mine.txt").read_text() == "kept"
    assert (checkout / ".venv/bin/pip3").exists()


def test_nothing_is_installed_through_a_link_to_another_environment(checkout, tmp_path):
    make_environment(other := tmp_path / "other", "--copies")
    (checkout / ".venv").symlink_to(other)
    before = sorted(other.rglob("*"))
    assert ".venv is a link" in play(checkout).stderr
    assert sorted(other.rglob("*")) == before
