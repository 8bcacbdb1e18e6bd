"""The `pacific-widgets` command. By itself it opens JupyterLab on the tutorials."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import __version__, games
from .engine.errors import Error, FileError, look_up, no_such
from .files.text import as_path, write_text
from .model.game import Game
from .model.starting import load, make_setup, new_game
from .publishing.binder import publish
from .publishing.publication_check import check_published
from .publishing.site import site
from .publishing.wheel import shipped
from .teaching.class_report import merge_progress
from .teaching.lesson import available_examples, example, load_lesson, new_lesson

Parse = Callable[[], argparse.Namespace]
_LOOPBACK = "127.0.0.1"


def packaged_tutorials() -> list[Path]:
    return shipped("tutorials/*.ipynb")


def copy_tutorials(folder: Path) -> list[str]:
    """Copy those that are missing, and give their names. A file that is already there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [tutorial for tutorial in packaged_tutorials() if not os.path.lexists(folder / tutorial.name)]
    for tutorial in missing:
        shutil.copyfile(tutorial, folder / tutorial.name)
    return [tutorial.name for tutorial in missing]


def _serve(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Serve a game, with a private link for each side."""
    parser.add_argument("game", help="a game's name to start one, or a saved game to go on with")
    parser.add_argument("--save", type=Path, help="where the game is saved (default: the save given, or GAME.json)")
    parser.add_argument("--opponent", help="a side for the computer to play")
    _add_setup_arguments(parser, "one of the game's options")
    parser.add_argument("--host", default=_LOOPBACK, help="the address to listen on (default: this machine only)")
    parser.add_argument("--port", type=int, help="(default: the one in this game's links, or any that is free)")
    options = parse()
    source = as_path(options.game)
    name = None if source.suffix or source.is_file() else games.definition(options.game).name
    if name:
        source = as_path(options.save or f"{name}.json")
    if name and not source.exists():
        values = _option_values(name, options.option)
        game, news = new_game(name, scenario=options.scenario, opponent=options.opponent, **values), ""
    else:
        game, news = _saved_game(source, name, options), f"Going on with {source}.\n"
    server = game.serve(options.save or source, host=options.host, port=options.port)
    _wait_to_be_stopped(f"{news}{server!r}\nPress Ctrl+C to stop.")
    return _stop_and_save(server)


def _wait_to_be_stopped(message: str) -> None:
    """Until Ctrl+C, `kill`, or the closing of the terminal. A signal that is ignored, as under nohup, stays so."""
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    endings = [each for each in endings if signal.getsignal(each) == signal.SIG_DFL]
    for ending in endings:
        signal.signal(ending, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(message, flush=True)
        while True:
            time.sleep(3600)
    for ending in endings:
        signal.signal(ending, signal.SIG_DFL)


def _stop_and_save(server: Any) -> int:
    """Leaving would lose the orders that a full disk has held up, so it waits for room."""
    warned = False
    with suppress(KeyboardInterrupt):
        while True:
            try:
                server.stop()
            except FileError:
                if not warned:
                    print(
                        f"The latest orders cannot be saved in {server.path}. Make room, and they will be. "
                        "Ctrl+C gives them up.",
                        file=sys.stderr,
                        flush=True,
                    )
                warned = True
                time.sleep(1)
            else:
                print(f"Saved in {server.path}.")
                return 0
    return 1


def _option_values(game: str, pairs: list[str]) -> dict[str, Any]:
    settings = {setting.name: setting for setting in games.definition(game).options}
    values = {}
    for pair in pairs:
        name, _, text = pair.partition("=")
        name = look_up("option", name, settings)
        values[name] = settings[name].read(text)
    return values


def _saved_game(path: Path, named: str | None, options: argparse.Namespace) -> Game:
    """A save keeps its set-up, so a command that asks for another is refused, and not quietly ignored."""
    game = load(path)
    saved, name = game.history.setup, game.definition.name
    if named not in (None, name):
        raise FileError(f"{path} holds a game of {name}. For a new game, give another file with --save.")
    values = _option_values(name, options.option)
    asked = make_setup(name, options.scenario, None, None, options.opponent, dict(saved.options) | values)
    different = [f"--option {key}" for key in values if asked.options[key] != saved.options[key]]
    if options.scenario and asked.scenario_name != saved.scenario_name:
        different.append("--scenario")
    if options.opponent and asked.opponent != saved.opponent:
        different.append("--opponent")
    if different:
        raise FileError(
            f"{path} holds a game that was set up with a different {different[0]}. Leave that out to go on with it. "
            f"For a new game, serve {name} with another file for --save."
        )
    return game


def _publish(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Make a folder of lessons ready for GitHub Pages and Binder."""
    parser.add_argument("folder", nargs="?", default=".")
    parser.add_argument("--remote", help="the public repository's address (default: the folder's git remote)")
    options = parse()
    print(repr(publish(options.folder, remote=options.remote)))
    return 0


def _check(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Check a published folder: its lessons, its environment and its notebooks."""
    parser.add_argument("folder", nargs="?", default=".")
    parser.add_argument("--no-install", action="store_true", help="run the notebooks in this Python")
    options = parse()
    problems = check_published(options.folder, install=not options.no_install, report=partial(print, flush=True))
    print(*problems or ["All is well."], sep="\n")
    return 1 if problems else 0


def _output(given: str | None, default: Path) -> Path:
    if given is None and default.exists():
        raise FileError(f"{default} is already there. To replace it, name it with --output.")
    return as_path(given or default)


def _export(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Write a lesson or a saved game as one web page."""
    parser.add_argument("file", help="a lesson (.toml), a saved game (.json), or the name of a worked example")
    parser.add_argument("--output", "-o", help="(default: the same name, ending in .html)")
    parser.add_argument("--view", help="where there are secrets, whose board and log to show: a side, umpire or all")
    options = parse()
    source = as_path(options.file)
    if options.file in available_examples():
        lesson = example(options.file)
    elif source.suffix.lower() == ".json":
        game = load(source)
        if game.to_act and game.history.setup.has_secrets and not options.view:
            raise Error(f"This game is still on, and has secrets. Give --view {', '.join(game.sides)} or umpire.")
        lesson = new_lesson(game, source.stem)
    else:
        lesson = load_lesson(source)
    if options.view:
        lesson.change(view=options.view)
    lesson.to_html(output := _output(options.output, source.with_suffix(".html")))
    print(f"Wrote {output}")
    return 0


def _merge(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Merge a class's progress files into one table of who missed which rule."""
    parser.add_argument("files", nargs="+", help="learners' files, or folders of them")
    parser.add_argument("--csv", help="also write the table here, for a spreadsheet")
    options = parse()
    print(repr(report := merge_progress(*options.files)))
    if options.csv:
        report.to_csv(options.csv)
    return 0


_SOURCE_HELP = "a game's name; or a saved game or a scenario, whose options and house values are used"


def _add_setup_arguments(parser: argparse.ArgumentParser, hint: str = "corrections=FILE gives house values") -> None:
    parser.add_argument("--scenario", help="a scenario's name or file")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help=hint)


def _add_listening_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default=_LOOPBACK, help="0.0.0.0 lets in devices on your network (default: no one)")
    parser.add_argument("--port", type=int, default=8765, help="(default: %(default)s)")


def _serve_site(folder: Path, options: argparse.Namespace, page: str = "") -> None:
    import asyncio

    from .publishing.site.serving import serve_folder

    reach = "For a tablet or a phone to reach it, add --host 0.0.0.0. " if options.host == _LOOPBACK else ""

    def announce(address: str) -> None:
        print(f"{address}{page}\n{reach}Press Ctrl+C to stop.", flush=True)

    with suppress(KeyboardInterrupt):
        asyncio.run(serve_folder(folder, options.host, options.port, announce))


def _site(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Write a static site, on which the games and courses are played with no server."""
    parser.add_argument("out", type=Path, help="the folder to write it in")
    parser.add_argument("folder", nargs="?", help="a folder of lessons, or one game's name (default: all our games)")
    parser.add_argument("--serve", action="store_true", help="then serve it from this machine, to try it")
    _add_listening_arguments(parser)
    options = parse()
    out = site(options.out, options.folder)
    if options.serve:
        _serve_site(out, options)
    else:
        print(f"Wrote {out}. Put that folder on any web host, or add --serve to try it here.")
    return 0


def _classroom(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Serve a course to a room of phones, and see their answers as they come."""
    from .publishing.classroom.holding import announcement, holding, usual_records
    from .publishing.classroom.limits import USUAL_PER_ADDRESS, Limits

    parser.add_argument("folder", help="a folder of lessons, or a game's name for its course")
    parser.add_argument("--host", default=_LOOPBACK, help="0.0.0.0 lets in phones on your network (default: no one)")
    parser.add_argument("--port", type=int, help="(default: the one that this class had, or else 8800 or the next)")
    parser.add_argument("--records", help="where the answers are kept (default: in the folder, or in your home)")
    sharing = "how many learners may join from one address; raise it behind a proxy (default: %(default)s)"
    parser.add_argument("--per-address", type=int, default=USUAL_PER_ADDRESS, metavar="N", help=sharing)
    options = parse()
    if options.per_address < 1:
        parser.error("--per-address must be 1 or more")
    records = as_path(options.records).absolute() if options.records else usual_records(options.folder)
    limits, report = Limits(learners_per_address=options.per_address), partial(print, flush=True)
    with (
        suppress(KeyboardInterrupt),
        holding(options.folder, records, options.host, options.port, limits, report) as server,
    ):
        _wait_to_be_stopped(announcement(server, records))
    print("\nThe class has stopped, and its answers are kept. The same command goes on with it.")
    return 0


def _tablet(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Serve the site's resolvers, data sheets and rules, for a tablet beside a real table."""
    from .publishing.site.build import write_site
    from .table.setup_files import setup_from

    parser.add_argument("game", nargs="?", default=games.names()[0], help=_SOURCE_HELP)
    _add_setup_arguments(parser)
    _add_listening_arguments(parser)
    options = parse()
    setup = setup_from(options.game, options.scenario, options.option)
    with TemporaryDirectory() as scratch:
        write_site(Path(scratch), None, partial(print, file=sys.stderr), at_a_table=setup)
        _serve_site(Path(scratch), options, setup.definition.name)
    return 0


def _print(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Write a game's one-page reference, to print from a browser."""
    from .table.printing import printable
    from .table.setup_files import setup_from

    parser.add_argument("game", help=_SOURCE_HELP)
    _add_setup_arguments(parser)
    parser.add_argument("--output", "-o", help="(default: GAME_reference.html)")
    options = parse()
    setup = setup_from(options.game, options.scenario, options.option)
    write_text(output := _output(options.output, Path(f"{setup.definition.name}_reference.html")), printable(setup))
    print(f"Wrote {output}. Open it in a browser, and print it at 100%.")
    return 0


def _puzzles(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Find puzzles in games that the computer plays against itself."""
    from .teaching.puzzle_mining import write_puzzles

    parser.add_argument("game")
    parser.add_argument("folder", help="where to write them; files that are there are kept")
    parser.add_argument("--count", type=int, default=10, help="how many to find (default: %(default)s)")
    parser.add_argument("--seed", type=int, help="the same seed finds the same puzzles (default: a new one)")
    parser.add_argument("--scenario", help="a scenario's name or file (default: several of the game's in turn)")
    parser.add_argument("--games", type=int, help="give up after so many (default: 40 for each puzzle)")
    options, found = parse(), 0
    written = write_puzzles(options.game, options.folder, options.count, options.seed, options.scenario, options.games)
    with suppress(KeyboardInterrupt):
        for path in written:
            found += 1
            print(f"Wrote {path}", flush=True)
    print(f"Found {found} of {options.count}.", f"Play them with pw.course({options.folder!r})." if found else "")
    return 0 if found == options.count else 1


def _doctor(parser: argparse.ArgumentParser, parse: Parse) -> int:
    """Look for the usual causes of a blank widget."""
    from . import doctor

    parse()
    print(doctor.versions())
    found = 0
    for claim, problems in doctor.diagnosis():
        print(
            f"{'NO ' if problems else 'yes'}  {claim}", *(f"       {each}" for each in problems), sep="\n", flush=True
        )
        found += len(problems)
    if not found:
        print("All is well here. If a table is still blank, reload the page, and choose Run > Run All Cells.")
    return 1 if found else 0


_COMMANDS = {
    each.__name__[1:]: each
    for each in (_serve, _site, _classroom, _publish, _check, _export, _merge, _tablet, _print, _puzzles, _doctor)
}


def _tutorials(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="pacific-widgets",
        description="Copy the tutorials to a folder, keeping any that are already there, and open JupyterLab on them.\n"
        "Any other option, such as --no-browser or --port=8890, is passed to JupyterLab.",
        epilog="commands, each with its own --help:\n"
        + "\n".join(f"  {name:11}{command.__doc__}" for name, command in _COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--dir", type=Path, default=Path("pacific-tutorials"), help="the folder (default: %(default)s)")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--version", action="version", version=__version__)
    options, for_jupyter = parser.parse_known_args(arguments)
    if for_jupyter and not for_jupyter[0].startswith("-"):
        parser.error(no_such("command", for_jupyter[0], _COMMANDS))
    if for_jupyter and options.copy_only:
        parser.error(f"unrecognised argument: {for_jupyter[0]}")
    folder = options.dir.expanduser()
    try:
        copied = copy_tutorials(folder)
    except OSError as error:
        raise FileError(f"Cannot copy the tutorials to {folder}: {error.strerror}.") from None
    kept = len(packaged_tutorials()) - len(copied)
    print(f"Tutorials in {folder}: {len(copied)} copied, {kept} already there and left as they are.", flush=True)
    if options.copy_only:
        return 0
    first = next(path.name for path in packaged_tutorials() if path.name.startswith("01"))
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{first}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    if os.name == "posix":
        # JupyterLab takes this process over, so that Ctrl+C and other signals reach it directly.
        os.chdir(folder)
        os.execv(sys.executable, [*command, *for_jupyter])
    return subprocess.call([*command, *for_jupyter], cwd=folder)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if not (words and (command := _COMMANDS.get(words[0]))):
            return _tutorials(words)
        parser = argparse.ArgumentParser(prog=f"pacific-widgets {words[0]}", description=command.__doc__)
        return command(parser, lambda: parser.parse_args(words[1:]))
    except (Error, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
