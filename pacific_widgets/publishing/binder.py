"""Turns a folder of lessons into a repository that Binder can launch and GitHub Pages can serve."""

import os
import re
import shlex
from base64 import b64encode
from contextlib import suppress
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from ..engine.errors import Error, FileError
from ..files.text import as_path, read_text, write_bytes, write_text
from ..teaching.course import Course
from ..teaching.course_file import COURSE_FILE, files_in, lessons_in
from ..teaching.lesson import Lesson, load_lesson
from ..teaching.lesson_file import is_lesson
from .binder_links import BADGE, launch_address, link_to
from .git import files_to_commit, git, is_repository, remote_of
from .pages import SITE_FOLDER, pages_address, write_local_copy, write_workflow
from .site.contents import course_key
from .site.output import sites_in
from .site.routes import COURSE, route
from .wheel import shipped, wheel

_OURS = "# Written by pacific-widgets publish."
_YOURS = "# Add packages of your own below this line."
_START, _END = "<!-- lessons: written by pacific-widgets publish -->", "<!-- end of lessons -->"
_MOST_NAMED = 12
_OUR_PAGE = '<script type="application/json" id="lesson">'


class Publication(Struct, frozen=True):
    """`links` has each notebook's launch link, and is empty until the repository has a remote.

    `play_now` is the site's address, if the remote is on GitHub. `site_problem` says why _site was not written.
    """

    folder: Path
    notebooks: tuple[str, ...]
    links: dict[str, str]
    play_now: str = ""
    site_problem: str = ""
    other_files: tuple[str, ...] = ()  # Those that would be pushed too, though they are no part of the lessons.
    remote_to_add: str = ""  # If the folder has none.

    def __repr__(self) -> str:
        lines = [f"Play now: {self.play_now}"] if self.play_now else []
        lines += [f"{name}: {self.links[name]}" if self.links else name for name in self.notebooks]
        if self.site_problem:
            lines.append(f"{SITE_FOLDER} was not written. {self.site_problem}")
        else:
            lines.append(f"{SITE_FOLDER} holds the site, for any web host.")
        if self.other_files:
            named = ", ".join(self.other_files[:_MOST_NAMED]) + (", and more" if self.other_files[_MOST_NAMED:] else "")
            lines.append(f"These would be public too. Move out any that should not be: {named}")
        if self.play_now:
            lines.append("For Play now, on GitHub choose Settings > Pages > Source > GitHub Actions before you push.")
        if self.links:
            lines.append("The links work once you commit every file, and push to a public repository. In the folder:")
            adding = [f"git remote add origin {shlex.quote(self.remote_to_add)}"] if self.remote_to_add else []
            commands = [*adding, "git add .", 'git commit -m "Publish lessons"', "git push -u origin HEAD"]
            return "\n".join([*lines, *(f"  {command}" for command in commands)])
        advice = "Make a public repository, add it with 'git remote add origin ADDRESS', and publish again."
        return "\n".join([*lines, f"There are no launch links yet, since this folder has no remote. {advice}"])


def _as_text(text: str) -> str:
    """Entities, which Markdown shows and no Markdown, HTML or maths reader acts on."""
    return re.sub(r"[^\w ,.'?-]|_", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def courses_in(folder: Path) -> list[Path]:
    """The file that makes a folder a course, for each folder that has one."""
    return [file for file in files_in(folder, ".toml") if file.name.lower() == COURSE_FILE and not is_lesson(file)]


def _code(file: Path) -> str:
    call = f"load_lesson({file.name!r})" if is_lesson(file) else 'course(".")'
    return f"import pacific_widgets as pw\n\npw.{call}"


def _notebook(shown: Lesson | Course, file: Path) -> str:
    from nbformat import v4, writes

    from ..scene.png import scene_to_png

    lesson = shown if isinstance(shown, Lesson) else shown.lessons[0]
    data, definition = lesson.compiled.data, lesson.compiled.definition
    author = f"By {_as_text(data.author)}. " if data.author else ""
    then = "press **Next** beneath the board" if shown is lesson else "press **Start**"
    start = f"**Click the code below and press Ctrl+Enter** (Cmd+Enter on a Mac). Then {then}."
    png = b64encode(scene_to_png(lesson.still(), "This is a still picture. Run the cell to make it live.")).decode()
    cells = [
        v4.new_markdown_cell(f"# {_as_text(shown.title)}\n\n{author}{start}", id="title"),
        v4.new_code_cell(_code(file), outputs=[v4.new_output("display_data", {"image/png": png})], id="lesson"),
        v4.new_markdown_cell(f"*{_as_text(definition.credit)}*", id="credit"),
    ]
    cells[0].metadata["written"] = [cells[0].source, cells[2].source]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))) + "\n"


def _untouched(notebook: Path, file: Path) -> bool:
    """Whether it is still just the three cells that were written, run or not. Any other is the teacher's own."""
    from nbformat import reads

    with suppress(Exception):
        cells = reads(read_text(notebook), 4).cells
        shape = [cell.id for cell in cells] == ["title", "lesson", "credit"] and cells[1].source == _code(file)
        return shape and cells[0].metadata.get("written") == [cells[0].source, cells[2].source]
    return False


def _write_binder(folder: Path) -> None:
    binder = folder / "binder"
    requirements = binder / "requirements.txt"
    theirs = read_text(requirements).partition(_YOURS)[2].strip() if requirements.exists() else ""
    pins = [line for line in read_text(shipped("binder/requirements.txt")[0]).splitlines() if "==" in line]
    name, data = wheel()
    binder.mkdir(exist_ok=True)
    write_bytes(binder / name, data)
    write_text(requirements, "\n".join([_OURS, *pins, f"./binder/{name}", _YOURS, theirs]).strip() + "\n")
    write_text(binder / "runtime.txt", _runtime())
    for old in binder.glob("pacific_widgets-*.whl"):
        if old.name != name:
            old.unlink()


def _runtime() -> str:
    return read_text(shipped("binder/runtime.txt")[0])


def _literally(name: str) -> str:
    return re.sub(r"[]*?\\[]", r"\\\g<0>", name)


def _write_gitignore(folder: Path) -> None:
    """The teacher is told to commit every file, and a served game's links and secrets must not be among them."""
    wanted = ["*.links.json", "*.links", ".*.lock", ".ipynb_checkpoints/", "!/binder/*.whl", f"/{SITE_FOLDER}/"]
    wanted += [f"/{_literally(built)}/" for built in sites_in(folder) if built != SITE_FOLDER]
    for save in files_in(folder, ".json"):
        if save.with_suffix(".links.json").exists():
            wanted.append("/" + _literally(save.relative_to(folder).as_posix()))
    file = folder / ".gitignore"
    lines = file.read_bytes().splitlines() if file.exists() else []
    lines += [line for line in map(os.fsencode, wanted) if line not in lines]
    write_bytes(file, b"".join(line + b"\n" for line in lines))


def _write_readme(
    folder: Path, courses: dict[Path, Course], lessons: dict[Path, Lesson], links: dict[str, str], site: str
) -> None:
    def live(file: Path) -> str:
        notebook = file.with_suffix(".ipynb").relative_to(folder).as_posix()
        binder = f"[![Launch on Binder]({BADGE})]({links[notebook]})" if links else f"[Notebook]({quote(notebook)})"
        place = (file.stem, 1) if file in lessons else ()
        link = route(COURSE, course_key(file.parent, folder), *place)
        return f"**[Play now]({site}#/{link})** {binder}" if site else binder

    rows = [f"**Take the course: {_as_text(course.title)}** {live(file)}\n" for file, course in courses.items()]
    rows += ["| Lesson | Game | Live | With no kernel |", "|---|---|---|---|"]
    for file, lesson in lessons.items():
        page = file.with_suffix(".html").relative_to(folder).as_posix()
        title, game = _as_text(lesson.title), _as_text(lesson.compiled.definition.title)
        rows.append(f"| {title} | {game} | {live(file)} | [Download the page]({quote(page)}) |")
    credits = dict.fromkeys(_as_text(lesson.compiled.definition.credit) for lesson in lessons.values())
    block = "\n".join([_START, "", *rows, "", " ".join(credits), "", _END])
    readme = next((path for path in folder.iterdir() if path.name.lower() == "readme.md"), folder / "README.md")
    text = read_text(readme) if readme.exists() and readme.read_bytes().strip() else f"# {_as_text(folder.name)}\n"
    before, _, rest = text.partition(_START)
    after = rest.partition(_END)[2] if _END in rest else f"\n{rest}"
    write_text(readme, f"{before.rstrip()}\n\n{block}{after}")


def _check_room(folder: Path, files: list[Path]) -> None:
    """Nothing is written unless all of it can be, and nothing of the teacher's is replaced."""
    if not is_repository(folder) and git(folder, "ls-files"):
        top = git(folder, "rev-parse", "--show-toplevel")
        raise Error(
            f"Binder builds a whole repository, and this folder is part of {top}. Publish that, or move it out."
        )
    if (folder / ".binder").exists():
        raise FileError("This folder has a .binder of its own, and Binder refuses to have both that and binder.")
    ours = {folder / "binder/requirements.txt": _OURS, **{file.with_suffix(".html"): _OUR_PAGE for file in files}}
    taken = [path for path, sign in ours.items() if path.exists() and sign.encode() not in path.read_bytes()]
    taken += [path for name in ("environment.yml", "Dockerfile") if (path := folder / "binder" / name).exists()]
    if (runtime := folder / "binder/runtime.txt").exists() and read_text(runtime).strip() != _runtime().strip():
        taken.append(runtime)
    if taken:
        raise FileError(f"{taken[0].relative_to(folder)} is in the way, and is not ours to replace. Move it first.")


def _other_files(folder: Path, lessons: list[Path]) -> tuple[str, ...]:
    ours = {*lessons, *(file.with_suffix(suffix) for file in lessons for suffix in (".ipynb", ".html"))}
    names = (file.relative_to(folder).as_posix() for file in files_to_commit(folder) or () if file not in ours)
    return tuple(name for name in names if not name.lower().startswith(("binder/", ".git", "readme.md")))


def publish(folder: str | PathLike[str], *, remote: str | None = None) -> Publication:
    """Write a notebook and a web page beside each lesson, a pinned binder/, the site, and links in the README.

    A folder with a course.toml also gets a notebook that opens it as a course, which is linked first.
    The links come from the folder's git remote, unless `remote` is given. Nothing is committed or pushed.
    """
    root = as_path(folder).resolve()
    lessons = {file: load_lesson(file) for file in lessons_in(root)}
    if not lessons:
        raise FileError(f"There is no lesson in {root}. A lesson is a .toml file that the editor's Save writes.")
    if problems := [f"{file.name}: {problem}" for file, lesson in lessons.items() for problem in lesson.problems]:
        raise Error("\n".join(["Mend these first:", *problems]))
    courses = {file: Course(file.parent) for file in courses_in(root)}
    shown: dict[Path, Course | Lesson] = {**courses, **lessons}
    notebooks = {file: file.with_suffix(".ipynb") for file in shown}
    names = tuple(path.relative_to(root).as_posix() for path in notebooks.values())
    try:
        _check_room(root, list(lessons))
        branch = None
        if is_repository(root):
            remote, branch = remote or remote_of(root), git(root, "branch", "--show-current")
        address = remote and launch_address(remote, branch or "HEAD")
        links = {name: link_to(address, name) for name in names if address}
        play_now = pages_address(address or "")
        if not is_repository(root):
            git(root, "init")
        for file, each in shown.items():
            if not notebooks[file].exists() or _untouched(notebooks[file], file):
                write_text(notebooks[file], _notebook(each, file))
        for file, lesson in lessons.items():
            lesson.to_html(file.with_suffix(".html"))
        _write_binder(root)
        _write_gitignore(root)
        write_workflow(root)
        _write_readme(root, courses, lessons, links, play_now)
    except OSError as error:
        raise FileError(f"Cannot publish in {root}: {error.strerror}.") from None
    site_problem, to_add = write_local_copy(root), "" if remote_of(root) else remote or ""
    return Publication(root, names, links, play_now, site_problem, _other_files(root, list(shown)), to_add)
