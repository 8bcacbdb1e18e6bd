"""A static site on which the table runs in the visitor's browser."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from ...files.text import as_path


def site(
    out: str | PathLike[str],
    folder: str | PathLike[str] | None = None,
    *,
    classroom: bool = False,
    report: Callable[[str], None] = print,
) -> Path:
    """Write a static site in `out`: our games and courses, one game's if `folder` is its name, or a folder of lessons.

    The first build fetches the browser's Python, and keeps it. `report` is told what is going on.
    """
    from .build import write_site  # The browser imports this package, and has none of the build's tools.

    write_site(target := as_path(out), folder, report, classroom)
    return target
