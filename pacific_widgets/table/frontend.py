"""The page's own files: styles, templates and ES modules."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "widgets" / "frontend"
TABLE_STYLES = (
    "common.css",
    "controls.css",
    "table.css",
    "panels.css",
    "lines.css",
    "task.css",
    "editor.css",
    "course.css",
    "coach.css",
    "board/board.css",
)
_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)"\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def static(*names: str) -> str:
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


@cache
def bundle(entry: str) -> str:
    """A module and all that it imports, as one, since a notebook has no server to fetch them from.

    They share one scope there, so no two may have a top-level name in common, and none may rename an import.
    """
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for name in _IMPORT.findall(source):
                add((path.parent / name).resolve())
            sources[path] = _IMPORT.sub("", source)

    add((FOLDER / entry).resolve())
    *imported, own = sources.values()
    return "\n".join([*(_EXPORT.sub("", source) for source in imported), own])
