"""Holds a class: builds the site, serves it, and says what the teacher must know."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import segno

from ... import games
from ...files.text import as_path
from ..site.build import write_site
from ..site.contents import contents_of, courses_of
from .limits import Limits
from .room import Room
from .server import ClassServer
from .store import Store
from .syllabus import items_of


def usual_records(folder: str) -> Path:
    """The same from wherever the command is run."""
    if games.is_ours(folder):
        return Path.home() / ".pacific_widgets" / "classroom" / folder
    return as_path(folder).absolute() / ".pacific_widgets" / "classroom"


@contextmanager
def holding(
    folder: str, records: Path, host: str, port: int | None, limits: Limits, report: Callable[[str], None] = print
) -> Iterator[ClassServer]:
    report("Getting the lessons ready…")
    courses = courses_of(folder)
    contents = contents_of(folder, courses)
    with closing(Store(records, limits)) as store, TemporaryDirectory(prefix="classroom-") as scratch:
        write_site(built := Path(scratch), folder, report, classroom=True)
        room = Room(contents.title, items_of(contents, courses), store)
        server = ClassServer(room, built, host, port, limits)
        try:
            yield server
        finally:
            server.stop()


def _code(link: str) -> str:
    """Segno draws the light squares, as suits a dark terminal. Its colours are set, so that it suits any."""
    drawn = StringIO()
    segno.make_qr(link).terminal(drawn, compact=True)
    lines = drawn.getvalue().splitlines()
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in lines) if sys.stdout.isatty() else "\n".join(lines)


def announcement(server: ClassServer, records: Path) -> str:
    if server.lets_phones_in:
        joining = [
            _code(server.link),
            f"Learners join the same Wi-Fi as this computer, and scan the code or go to  {server.link}",
            "If phones cannot connect, let Python through this computer's firewall, and avoid guest Wi-Fi.",
        ]
        if server.other_addresses:
            others = " or ".join(f"--host {address}" for address in server.other_addresses)
            joining.append(f"This computer is on other networks too. For those, use {others}.")
    else:
        joining = [
            _code(server.link),
            f"To try it as a learner on this computer, go to  {server.link}",
            "PHONES CANNOT JOIN YET. To let them in, press Ctrl+C and run the same command with  --host 0.0.0.0",
        ]
    return "\n".join(
        [
            *joining,
            "",
            f"For a projector:       {server.projectors_link}",
            f"Your page (secret):    {server.teachers_link}",
            "",
            f"Answers are kept in {records}. Leave this window open, and press Ctrl+C to stop.",
        ]
    )
