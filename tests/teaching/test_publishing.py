import subprocess
import zipfile

import nbformat
import pytest

import pacific_widgets as pw
from pacific_widgets import cli

from .helpers import LESSON, SCRIPT, written

BINDER = "https://mybinder.org/v2"


@pytest.mark.parametrize(
    ("remote", "repository"),
    [
        ("https://github.com/teacher/lessons.git", "gh/teacher/lessons"),
        ("git@github.com:teacher/my.lessons.git", "gh/teacher/my.lessons"),
        ("https://teacher:token@GitHub.com/teacher/lessons/", "gh/teacher/lessons"),
        ("ssh://git@gitlab.com:22/club/term/lessons", "gl/club%2Fterm%2Flessons"),
        ("https://token@git.example.org:8443/t/l.git", "git/https%3A%2F%2Fgit.example.org%3A8443%2Ft%2Fl.git"),
    ],
)
def test_each_lesson_gets_a_link_from_the_folders_own_remote(remote, repository, tmp_path):
    (tmp_path / "week 2").mkdir()
    written(tmp_path)
    written(tmp_path / "week 2")
    for arguments in (["init", "-b", "main"], ["remote", "add", "origin", remote]):
        subprocess.run(["git", *arguments], cwd=tmp_path, check=True, capture_output=True)
    links = pw.publish(tmp_path).links
    assert links == {
        "bombs.ipynb": f"{BINDER}/{repository}/main?urlpath=lab%2Ftree%2Fbombs.ipynb",
        "week 2/bombs.ipynb": f"{BINDER}/{repository}/main?urlpath=lab%2Ftree%2Fweek%25202%2Fbombs.ipynb",
    }
    readme = (tmp_path / "README.md").read_text()
    assert all(f"badge_logo.svg)]({link})" in readme for link in links.values())
    assert "token" not in readme


def test_publishing_again_keeps_what_the_teacher_wrote(tmp_path):
    written(tmp_path)
    written(tmp_path, name="other.toml")
    (tmp_path / "README.md").write_text("My course\n")
    assert "no remote" in repr(pw.publish(tmp_path))
    notebook = nbformat.read(tmp_path / "bombs.ipynb", 4)
    notebook.cells[0].source += " My notes."
    nbformat.write(notebook, tmp_path / "bombs.ipynb")
    for name, line in (("README.md", "See you on Friday"), ("binder/requirements.txt", "pandas")):
        (tmp_path / name).write_text((tmp_path / name).read_text() + line)
    written(tmp_path, LESSON.replace('"Bombs"\nscenario', f'"{SCRIPT} | $x$"\nscenario'), "other.toml")
    pw.publish(tmp_path, remote="git@github.com:teacher/lessons")
    readme, other = (tmp_path / "README.md").read_text(), nbformat.read(tmp_path / "other.ipynb", 4).cells[0].source
    assert (readme[:9], readme[-17:], readme.count("| Lesson |")) == ("My course", "See you on Friday", 1)
    assert "My notes" in (tmp_path / "bombs.ipynb").read_text()
    assert (tmp_path / "binder/requirements.txt").read_text().endswith("pandas\n")
    assert "alert" in other
    assert "<script" not in readme + other


def test_the_environment_is_pinned_and_holds_this_library(tmp_path):
    written(tmp_path)
    pw.publish(tmp_path)
    *pins, wheel = (line for line in (tmp_path / "binder/requirements.txt").read_text().splitlines() if line[0] != "#")
    assert all("==" in pin for pin in pins)
    assert {"pacific_widgets/widgets/static/export.js", "pacific_widgets/binder/requirements.txt"} <= set(
        zipfile.ZipFile(tmp_path / wheel).namelist()
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bombs.html", "my own page", "bombs.html is in the way"),
        ("binder/requirements.txt", "pandas", "requirements.txt is in the way"),
        ("wrong.toml", LESSON.replace("roll 3 6", "roll 9 6"), "wrong.toml: Step 3, 'Bombs', expects 6"),
        ("cut.toml", LESSON[:-9], "cut.toml"),
    ],
    ids=["page", "binder", "result", "cut"],
)
def test_a_refused_publication_writes_nothing(name, text, cause, tmp_path, capsys):
    (tmp_path / "binder").mkdir()
    written(tmp_path)
    written(tmp_path, text, name)
    before = sorted(tmp_path.rglob("*"))
    assert cli.main(["publish", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err
    assert sorted(tmp_path.rglob("*")) == before


def test_the_check_names_a_changed_step_and_a_notebook_that_fails(tmp_path, capsys):
    written(tmp_path)
    pw.publish(tmp_path)
    written(tmp_path, LESSON.replace("roll 3 6", "roll 9 6"))
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")]), tmp_path / "mine.ipynb")
    assert cli.main(["check", str(tmp_path), "--no-install"]) == 1
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "bombs.toml: Step 3, 'Bombs', expects 6 from the rule 'bombing', which gave 3.",
        "mine.ipynb does not run: ZeroDivisionError: division by zero",
    ]


def test_the_check_names_an_environment_that_does_not_install(tmp_path):
    written(tmp_path)
    pw.publish(tmp_path)
    (tmp_path / "binder/requirements.txt").write_text("./binder/missing-1-py3-none-any.whl\n")
    (problem,) = pw.check_published(tmp_path)
    assert problem.startswith("binder/ does not install")
    assert "missing-1" in problem


def test_the_command_exports_a_saved_game_but_never_over_a_file(tmp_path, capsys):
    pw.example("truk_turn_3").game.save(tmp_path / "game.json")
    assert [cli.main(["export", str(tmp_path / "game.json")]) for _ in range(2)] == [0, 1]
    assert "Bombs on DOCK: 6 hits" in (tmp_path / "game.html").read_text()
    assert "--output" in capsys.readouterr().err
