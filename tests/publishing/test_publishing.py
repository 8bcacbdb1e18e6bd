import os
import shutil
import subprocess
import zipfile

import nbformat
import pytest

import pacific_widgets as pw
from pacific_widgets import cli
from pacific_widgets.publishing.binder_links import launch_address

from ..teaching.helpers import LESSON, SCRIPT, written

BINDER = "https://mybinder.org/v2"


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout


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
        git(tmp_path, *arguments)
    links = pw.publish(tmp_path).links
    assert links == {
        "bombs.ipynb": f"{BINDER}/{repository}/main?urlpath=lab%2Ftree%2Fbombs.ipynb",
        "week 2/bombs.ipynb": f"{BINDER}/{repository}/main?urlpath=lab%2Ftree%2Fweek%25202%2Fbombs.ipynb",
    }
    readme = (tmp_path / "README.md").read_text()
    assert all(f"badge_logo.svg)]({link})" in readme for link in links.values())
    assert "token" not in readme


@pytest.fixture
def ssh_aliases(tmp_path, monkeypatch):
    """The real ssh, reading settings of the test's own."""
    if os.name != "posix" or not (ssh := shutil.which("ssh")):
        pytest.skip("needs ssh and a shell")
    (tmp_path / "config").write_text("Host work github.com-work github.school\n  HostName github.com\n")
    (tmp_path / "ssh").write_text(f'#!/bin/sh\nexec "{ssh}" -F "{tmp_path}/config" "$@"\n')
    (tmp_path / "ssh").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)


@pytest.mark.parametrize(
    ("remote", "launched"),
    [
        ("work:t/l.git", "gh/t/l/term%2F2"),
        ("git@github.com-work:t/l.git", "gh/t/l/term%2F2"),
        ("ssh://git@github.school/t/l.git", "gh/t/l/term%2F2"),
        ("ssh://git@ssh.github.com:443/t/l.git", "gh/t/l/term%2F2"),
        ("git@github.com:1942/l.git", "gh/1942/l/term%2F2"),
        ("https://github.com/t/l/tree/main", "gh/t/l/main"),
        ("https://github.com/t/l/blob/main/README.md", "gh/t/l/main"),
        ("https://github.com/t/l/tree/term/2/week", "gh/t/l/term%2F2"),
        ("www.github.com/t/l?tab=readme-ov-file#top", "gh/t/l/term%2F2"),
        ("https://github.com/t/l/settings", "gh/t/l/term%2F2"),
        ("https://gitlab.com/club/t/l/-/tree/draft?ref_type=heads", "gl/club%2Ft%2Fl/draft"),
        ("https://codeberg.org/t/l/src/branch/main", "git/https%3A%2F%2Fcodeberg.org%2Ft%2Fl/main"),
        ("http://git.example.org:3000/t/l.git", "git/http%3A%2F%2Fgit.example.org%3A3000%2Ft%2Fl.git/term%2F2"),
    ],
)
def test_an_alias_or_a_page_leads_to_its_repository(remote, launched, ssh_aliases):
    assert launch_address(remote, "term/2") == f"{BINDER}/{launched}"


@pytest.mark.parametrize(
    ("remote", "cause"),
    [
        ("https://gist.github.com/t/0123abcd", "A gist cannot hold"),
        ("git@gist.github.com:0123abcd.git", "A gist cannot hold"),
        ("git@github.com-unknown:t/l.git", "cannot reach github.com-unknown"),
        ("https://nas.local/t/l.git", "cannot reach nas.local"),
        ("https://github.com/teacher", "names no repository"),
        ("https://github.com/t/l/tree/draft/week", "where the name of its branch ends"),
        ("../lessons.git", "needs a public remote"),
        ("C:/lessons/l.git", "needs a public remote"),
    ],
)
def test_a_remote_that_binder_could_not_launch_is_refused(remote, cause, ssh_aliases):
    with pytest.raises(pw.Error, match=cause):
        launch_address(remote, "main")


@pytest.mark.parametrize("ignored", ["/pacific-tutorials/", ""])
def test_a_new_folder_inside_a_checkout_becomes_a_repository_of_its_own(ignored, tmp_path):
    git(tmp_path, "init")
    git(tmp_path, "remote", "add", "origin", "https://github.com/someone/library")
    (tmp_path / ".gitignore").write_text(ignored)
    (folder := tmp_path / "pacific-tutorials/mine").mkdir(parents=True)
    written(folder)
    assert pw.publish(folder).links == {}
    assert folder.samefile(git(folder, "rev-parse", "--show-toplevel").strip())


def test_git_is_understood_whatever_the_code_page(tmp_path, monkeypatch):
    (top := tmp_path / "Übungen").mkdir()
    (top / "week").mkdir()
    written(top / "week")
    git(top, "init", "-b", "été")
    git(top, "add", ".")
    monkeypatch.setattr(subprocess, "_text_encoding", lambda: "cp1252")
    assert "/%C3%A9t%C3%A9?" in pw.publish(top, remote="https://github.com/t/l").links["week/bombs.ipynb"]
    with pytest.raises(pw.Error, match=r"part of .*Übungen"):
        pw.publish(top / "week")


def test_committing_every_file_takes_the_wheel_and_no_served_game(tmp_path):
    written(tmp_path)
    (tmp_path / ".gitignore").write_text("*.whl\nmarks.csv")
    (tmp_path / "marks.csv").touch()
    pw.new_game("truk_raid").serve(tmp_path / "match [1].json").stop()
    pw.publish(tmp_path)
    git(tmp_path, "add", ".")
    committed = git(tmp_path, "ls-files")
    assert ".whl" in committed
    assert "match" not in committed
    assert "marks" not in committed


@pytest.mark.slow
def test_the_check_sees_only_what_is_pushed_and_changes_nothing(tmp_path):
    written(tmp_path)
    pw.publish(tmp_path)
    (tmp_path / ".gitignore").write_text("bombs.ipynb\n")
    cell = nbformat.v4.new_code_cell("open('bombs.toml', 'w').close()")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    assert list(pw.check_published(tmp_path, install=False)) == [
        "bombs.ipynb is ignored by git, so it will not be pushed."
    ]
    assert (tmp_path / "bombs.toml").read_text() == LESSON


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
    assert {"jupyter-server-proxy", "filelock"} <= {pin.partition("==")[0] for pin in pins}
    assert {"pacific_widgets/widgets/frontend/export.js", "pacific_widgets/binder/requirements.txt"} <= set(
        zipfile.ZipFile(tmp_path / wheel).namelist()
    )
    assert {entry.date_time[0] for entry in zipfile.ZipFile(tmp_path / wheel).infolist()} == {1980}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bombs.html", "my own page", "bombs.html is in the way"),
        ("binder/requirements.txt", "pandas", "requirements.txt is in the way"),
        ("binder/runtime.txt", "python-3.9", "runtime.txt is in the way"),
        ("wrong.toml", LESSON.replace("roll 3 6", "roll 9 6"), "wrong.toml: Step 3, 'Bombs', expects 6"),
        ("cut.toml", LESSON[:-9], "cut.toml"),
    ],
    ids=["page", "binder", "runtime", "result", "cut"],
)
def test_a_refused_publication_writes_nothing(name, text, cause, tmp_path, capsys):
    (tmp_path / "binder").mkdir()
    written(tmp_path)
    written(tmp_path, text, name)
    before = sorted(tmp_path.rglob("*"))
    assert cli.main(["publish", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_check_names_an_environment_that_does_not_install(tmp_path):
    written(tmp_path)
    pw.publish(tmp_path)
    (tmp_path / "binder/requirements.txt").write_text("./binder/missing-1-py3-none-any.whl\n")
    (problem,) = pw.check_published(tmp_path)
    assert problem.startswith("binder/ does not install")
    assert "missing-1" in problem


def test_the_command_exports_a_game_with_secrets_only_as_it_is_told_to(tmp_path, capsys):
    game = pw.new_game("fog_of_war", scenario="sz6", seed=1)
    game.act("move 1 bomber from iwo_jima to sz6")
    game.save(save := tmp_path / "game.json")
    assert cli.main(["export", str(save)]) == 1
    assert "--view" in capsys.readouterr().err
    for view, shown in (("allies", True), ("japan", False)):
        assert cli.main(["export", str(save), "--view", view, "-o", str(page := tmp_path / f"{view}.html")]) == 0
        assert ("Iwo Jima to SZ 6" in page.read_text()) is shown


def test_the_command_exports_a_saved_game_but_never_over_a_file(tmp_path, capsys):
    pw.example("truk_turn_3").game.save(tmp_path / "game.json")
    assert [cli.main(["export", str(tmp_path / "game.json")]) for _ in range(2)] == [0, 1]
    assert "Bombs on the docked carrier: 6 hits" in (tmp_path / "game.html").read_text()
    assert "--output" in capsys.readouterr().err
