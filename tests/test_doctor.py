import json
import os
import sys
import time
from importlib import metadata

import psutil
import pytest

from pacific_widgets import cli, doctor

PYVIZ = "@pyviz/jupyterlab_pyviz"


@pytest.fixture(autouse=True)
def jupyter(tmp_path, monkeypatch):
    """A Jupyter set-up of the test's own, which comes before the environment's."""
    for variable in (
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_CONFIG_PATH",
        "JUPYTER_PATH",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
    ):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.chdir(tmp_path)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    path.chmod(0o755)


def test_a_sound_installation_passes(capsys):
    assert cli.main(["doctor"]) == 0
    assert "All is well" in capsys.readouterr().out


def test_each_usual_cause_is_named_with_its_cure(tmp_path, monkeypatch, capsys):
    real = metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: "2.4.3" if name == "bokeh" else real(name))
    write(tmp_path / "labconfig/page_config.json", {"disabledExtensions": {"@bokeh/jupyter_bokeh": True}})
    write(tmp_path / "labextensions" / PYVIZ / "package.json", {"name": PYVIZ, "version": "0.1.0"})
    write(tmp_path / "bin/jupyter-lab", "")
    (tmp_path / "share/jupyter/lab").mkdir(parents=True)
    write(tmp_path / "panel.py", "")
    write(tmp_path / "jpserver-1.json", {"pid": os.getpid(), "url": "the old server"})
    monkeypatch.setattr(psutil.Process, "create_time", lambda process: 0)
    monkeypatch.setenv("BOKEH_RESOURCES", "cdn")
    assert cli.main(["doctor"]) == 1
    told = capsys.readouterr().out
    assert "\nyes" not in told
    for cause in (
        "and has 2.4.3. Run:",
        "labextension enable @bokeh/jupyter_bokeh",
        f"Another version of {PYVIZ}",
        "which lacks Panel's extension",
        "panel.py is imported in place",
        "It fails with: ModuleNotFoundError",
        "the old server was started before",
        "BOKEH_RESOURCES is set",
    ):
        assert cause in told
    monkeypatch.setattr(psutil.Process, "create_time", lambda process: time.time())
    assert list(doctor._servers()) == []


@pytest.mark.skipif(os.name != "posix", reason="The other Python is a shell script.")
def test_a_kernel_of_another_python_is_found(tmp_path):
    write(tmp_path / "other", f'#!/bin/sh\nexec "{sys.executable}" -I -S "$@"\n')
    write(tmp_path / "kernels/python3/kernel.json", {"argv": [str(tmp_path / "other")], "display_name": "Other"})
    (problem,) = doctor._kernel()
    assert "another Python" in problem
    assert "No module named 'pacific_widgets'" in problem


def test_a_library_that_fails_only_when_a_game_is_drawn_is_found(tmp_path, monkeypatch):
    write(tmp_path / "site/sitecustomize.py", "from PIL import ImageDraw; del ImageDraw.ImageDraw.text")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    (problem,) = doctor._kernel()
    assert "has no attribute 'text'" in problem


def test_drawing_a_game_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.delenv("PACIFIC_WIDGETS_AUTOSAVE")
    assert list(doctor._kernel()) == []
    assert list(tmp_path.iterdir()) == []
