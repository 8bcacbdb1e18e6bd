"""Checks a published folder as Binder and a learner will meet it."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from ..engine.errors import Error, FileError
from ..files.text import as_path, read_text
from ..model.autosave import FOLDER_VARIABLE
from ..model.listings import Listing
from ..teaching.course import Course
from ..teaching.course_file import files_in, lessons_in
from ..teaching.lesson import load_lesson
from .binder import courses_in
from .git import files_to_commit

PATIENCE = 600  # Seconds for a cell.
_RUN = (
    "import sys, nbformat, nbclient;"
    f"nbclient.NotebookClient(nbformat.read(sys.argv[1], 4), timeout={PATIENCE}, kernel_name='python3').execute()"
)


def _failure(command: list[str | Path], folder: Path, environment: dict[str, str]) -> str:
    """The end of what a command said, if it failed."""
    environment = environment | {"PYTHONIOENCODING": "utf-8"}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    lines = [line for line in re.sub(r"\x1b\[[0-9;]*m", "", run.stdout + run.stderr).splitlines() if line.strip()]
    errors = [line for line in lines if line.startswith("ERROR")] or lines or ["It gave no reason."]
    return errors[-1][:400] if run.returncode else ""


def _lesson_problems(file: Path) -> Iterator[str]:
    try:
        lesson = load_lesson(file)
    except FileError as error:
        yield str(error).removeprefix(f"{file.name}: ")
        return
    yield from lesson.problems
    page = file.with_suffix(".html")
    if not (file.with_suffix(".ipynb").exists() and page.exists()):
        yield "It has not been published."
    elif not lesson.problems and read_text(page, 10**9) != lesson.page_html():
        yield "Its web page is out of date. Publish again."


def _course_problems(file: Path) -> Iterator[str]:
    try:
        Course(file.parent)
    except Error as error:
        yield str(error).removeprefix(f"{file.name}: ")
    if not file.with_suffix(".ipynb").exists():
        yield "It has not been published."


def _copy_as_pushed(folder: Path, copy: Path) -> None:
    """Binder gets nothing that git ignores. And a notebook that is run may write files, or replace them."""
    files = files_to_commit(folder)
    try:
        if files is None:
            shutil.copytree(folder, copy, symlinks=True, ignore=shutil.ignore_patterns(".*"))
            return
        copy.mkdir()
        for file in files:
            target = copy / file.relative_to(folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            if file.is_symlink() or file.is_file():
                shutil.copy(file, target, follow_symlinks=False)
    except OSError as error:
        raise FileError(f"Cannot copy {folder} to check it: {error.strerror or error}.") from None


def check_published(
    folder: str | PathLike[str], *, install: bool = True, report: Callable[[str], object] = print
) -> Listing[str]:
    """What is wrong, if anything. It plays each lesson, installs binder/ in a fresh venv, and runs each notebook there.

    With `install` off, which needs no network, the notebooks run in this Python. `report` hears what it is doing.
    They run in a copy of the folder.
    """
    root = as_path(folder).resolve()
    lessons = lessons_in(root)
    if not lessons:
        raise Error(f"There is no lesson in {root}.")
    problems = []
    for file in lessons:
        report(f"Playing {file.relative_to(root)}")
        problems += [f"{file.relative_to(root)}: {problem}" for problem in _lesson_problems(file)]
    for file in (courses := courses_in(root)):
        problems += [f"{file.relative_to(root)}: {problem}" for problem in _course_problems(file)]
    with TemporaryDirectory() as scratch:
        python, copy = Path(sys.executable), Path(scratch, "repository")
        _copy_as_pushed(root, copy)
        for file in (*courses, *lessons):
            for published in (file, file.with_suffix(".ipynb"), file.with_suffix(".html")):
                if published.exists() and not (copy / published.relative_to(root)).exists():
                    problems.append(f"{published.relative_to(root)} is ignored by git, so it will not be pushed.")
        # No kernel of the user's own may stand in for this Python's.
        environment = os.environ | {FOLDER_VARIABLE: f"{scratch}/autosaves", "JUPYTER_DATA_DIR": f"{scratch}/jupyter"}
        if install:
            report("Installing binder/ in a fresh environment, which takes a minute or two")
            environment.pop("PYTHONPATH", None)
            python = Path(scratch, "env", "Scripts" if os.name == "nt" else "bin", "python")
            pip: list[str | Path] = [python, "-m", "pip", "install", "--no-compile", "-r", "binder/requirements.txt"]
            failure = _failure([sys.executable, "-m", "venv", python.parent.parent], root, environment)
            if failure := failure or _failure(pip, copy, environment):
                return Listing([*problems, f"binder/ does not install: {failure}"])
        for notebook in files_in(copy, ".ipynb"):
            report(f"Running {notebook.relative_to(copy)}")
            if failure := _failure([python, "-P", "-c", _RUN, notebook], notebook.parent, environment):
                problems.append(f"{notebook.relative_to(copy)} does not run: {failure}")
    return Listing(problems)
