"""The folder that a site is written to. It starts empty, and a build replaces only what an earlier one wrote."""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from ...engine.errors import FileError
from ...files.text import read_text, write_text

_LISTING = ".pacific_widgets_site.json"
_A_HOSTS_OWN = (".git", ".gitignore", ".nojekyll", "CNAME", ".DS_Store")


def hashed_name(stem: str, suffix: str, data: bytes) -> str:
    """A file that changes gets another name, so no cache can hold a stale one."""
    return f"static/{stem}-{sha256(data).hexdigest()[:12]}{suffix}"


def names_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def written_before(out: Path) -> set[str]:
    try:
        listed = msgspec.json.decode(read_text(out / _LISTING), type=list[str])
    except (FileError, msgspec.DecodeError):
        return set()
    return {name for name in listed if (out / name).resolve().is_relative_to(out.resolve())}


def sites_in(folder: Path) -> list[str]:
    """The folders in it that hold a built site."""
    return sorted(listing.parent.name for listing in folder.glob(f"*/{_LISTING}"))


def check_room(out: Path, names: list[str]) -> None:
    if out.exists() and not out.is_dir():
        raise FileError(f"{out} is a file. Name a folder for the site.")
    ours = written_before(out)
    if not ours and out.is_dir() and any(path.name not in _A_HOSTS_OWN for path in out.iterdir()):
        raise FileError(
            f"{out} has other files in it, which would be published too. Name a new folder for the site, and then "
            "the lessons: pacific-widgets site my_site my_lessons"
        )
    if taken := [name for name in names if name not in ours and (out / name).exists()]:
        raise FileError(
            f"{out / taken[0]} is in the way, and is not ours to replace. Name another folder for the site."
        )


def move_in(built: Path, out: Path) -> None:
    names = names_in(built)
    check_room(out, names)
    old = written_before(out)
    try:
        out.mkdir(parents=True, exist_ok=True)
        write_text(out / _LISTING, msgspec.json.encode(sorted({*old, *names})).decode())  # In case this is cut short.
        shutil.copytree(built, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for name in old.difference(names):
            (out / name).unlink(missing_ok=True)
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):
                    (out / folder).rmdir()
    except OSError as error:
        raise FileError(f"Cannot write the site in {out}: {error.strerror or 'a file cannot be copied'}.") from None
    write_text(out / _LISTING, msgspec.json.encode(names).decode())
