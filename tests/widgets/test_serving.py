import json
import logging
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import panel as pn
import pytest
from bokeh.core.validation import check
from panel.io.server import DocHandler

import pacific_widgets as pw
from pacific_widgets import cli

fetch = build_opener(ProxyHandler({})).open
PANELS_SERVERS = pn.state._servers
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, limits and signals")


def coral_sea(seed=1):
    return pw.new_game("fog_of_war", scenario="coral_sea", seed=seed)


def bought(path):
    return pw.load(path).position.state.notes.bought


@pytest.fixture
def serve():
    servers = []

    def start(game, *arguments, **keywords):
        servers.append(game.serve(*arguments, **keywords))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def served(serve, tmp_path):
    game = coral_sea()
    return game, serve(game, tmp_path / "game.json")


@contextmanager
def full_disk():
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def command(*arguments, before=""):
    code = f"import sys\nfrom pacific_widgets import cli\n{before}\nsys.exit(cli.main())"
    words = [sys.executable, "-c", code, "serve", *map(str, arguments)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def line_with(words, process):
    return next(line for line in process.stdout if words in line)


@pytest.fixture
def stopped_at_once(monkeypatch):
    def interrupt(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli.time, "sleep", interrupt)


def test_links_are_on_loopback_and_nothing_lists_them(served):
    _, server = served
    assert list(server) == ["japan", "allies", "facilitator"]
    assert all(
        link.startswith(f"http://127.0.0.1:{server.port}/") and fetch(link).status == 200 for link in server.values()
    )
    for wrong in ("", "japan", server["japan"][-21:]):
        with pytest.raises(HTTPError, match="404"):
            fetch(f"http://127.0.0.1:{server.port}/{wrong}")


def test_every_order_is_saved_and_the_same_links_come_back(served):
    game, server = served
    game.seat("japan").act("buy 2 infantry")
    links = dict(server)
    server.stop()
    again = pw.load(server.path).serve(server.path)
    assert (dict(again), again.game.position) == (links, game.position)
    again.stop()


def test_serving_never_overwrites_another_file_or_takes_a_port_in_use(served, tmp_path):
    game, server = served
    (notes := tmp_path / "notes.json").write_text("{}")
    for path in (server.path, notes):
        with pytest.raises(pw.FileError):
            pw.new_game("truk_raid").serve(path)
    assert notes.read_text() == "{}"
    with pytest.raises(pw.Error, match="Cannot listen"):
        game.serve(tmp_path / "other.json", port=server.port)


def test_serving_the_same_game_again_gives_the_running_server(served, serve, monkeypatch, tmp_path):
    game, server = served
    monkeypatch.chdir(tmp_path)
    assert serve(game, "game.json") is server
    assert serve(game) is server


def test_a_cell_that_loads_and_serves_can_be_run_again(served, serve):
    first, server = served
    first.act("buy 1 tank")
    second = pw.load(server.path)
    assert dict(serve(second, server.path)) == dict(server)
    second.act("buy 1 infantry")
    first.act("buy 1 artillery")
    server.stop()
    assert sorted(bought(server.path)) == ["infantry", "tank"]
    assert fetch(server["japan"]).status == 200


def test_a_stale_copy_is_refused_and_the_seats_stay_open(served):
    game, server = served
    stale = pw.load(server.path)
    game.act("buy 1 tank")
    with pytest.raises(pw.FileError, match="holds play that this copy of the game lacks"):
        stale.serve(server.path)
    assert fetch(server["japan"]).status == 200
    server.stop()
    with pytest.raises(pw.FileError, match="holds play"):
        stale.serve(server.path)
    assert bought(server.path) == ("tank",)


def test_a_game_that_has_gone_back_and_branched_can_be_served_to_its_file(served, serve):
    game, server = served
    game.act("buy 1 tank")
    server.stop()
    game.undo()
    game.act("buy 1 infantry")
    assert dict(serve(game, server.path)) == dict(server)
    assert bought(server.path) == ("infantry",)


def test_a_game_with_the_same_seed_and_other_options_is_another_game(served):
    _, server = served
    server.stop()
    with pytest.raises(pw.FileError, match="another game"):
        pw.new_game("fog_of_war", scenario="coral_sea", seed=1, round_limit=2).serve(server.path)


@posix
def test_a_save_that_another_process_serves_is_refused_until_that_dies(serve, tmp_path):
    coral_sea().save(path := tmp_path / "game.json")
    (alias := tmp_path / "alias.json").symlink_to(path)
    with command(path) as process:
        link = line_with("japan: ", process).split()[1]
        for name in (path, alias):
            with pytest.raises(pw.FileError, match="already being served"):
                serve(pw.load(name), name, port=0)
    assert serve(pw.load(path), path)["japan"] == link


def test_the_port_of_sent_links_changes_only_when_asked(served, serve):
    game, server = served
    server.stop()
    with socket.create_server(("127.0.0.1", server.port)), pytest.raises(pw.Error, match="links use that port"):
        serve(game, server.path)
    assert dict(serve(game, server.path)) == dict(server)


@pytest.mark.parametrize("name", ["game.json", "game.save"])
def test_links_stored_without_the_name_of_their_game_still_work(name, serve, tmp_path):
    game = coral_sea()
    first = serve(game, tmp_path / "first.json")
    first.stop()
    game.save(tmp_path / name)
    tokens = {"japan": "j" * 22, "allies": "a" * 22, "facilitator": "f" * 22}
    (tmp_path / "game.links.json").write_text(json.dumps({"port": first.port, "tokens": tokens}))
    assert serve(game, tmp_path / name)["allies"] == f"http://127.0.0.1:{first.port}/{'a' * 22}"


def test_saves_that_differ_only_in_their_endings_keep_their_own_links(served, serve):
    game, server = served
    server.stop()
    serve(coral_sea(2), server.path.with_suffix(".two"))
    assert dict(serve(game, server.path)) == dict(server)


@pytest.mark.parametrize(("seed", "saved_first"), [(1, False), (2, False), (2, True)])
def test_a_new_game_under_an_old_name_gets_new_links(seed, saved_first, served, serve):
    _, old = served
    old.stop()
    old.path.unlink()
    game = coral_sea(seed)
    if saved_first:
        game.save(old.path)
    new = serve(game, old.path)
    assert not {link[-22:] for link in new.values()} & {link[-22:] for link in old.values()}


@posix
def test_only_the_owner_can_read_the_save_and_the_links(serve, tmp_path):
    game = coral_sea()
    game.save(path := tmp_path / "game.json")
    path.chmod(0o644)
    serve(game, path)
    game.act("buy 1 tank")
    assert [(tmp_path / name).stat().st_mode & 0o777 for name in ("game.json", "game.links.json")] == [0o600] * 2


def test_a_change_of_level_is_saved(served):
    game, server = served
    game.level = "easy"
    assert pw.load(server.path).level == "easy"


def test_a_game_saved_over_the_served_file_is_kept(served, tmp_path):
    game, server = served
    pw.new_game("truk_raid").save(server.path)
    theirs = server.path.read_bytes()
    with pytest.warns(UserWarning, match="Something else was saved as game.json"):
        game.act("buy 1 tank")
    assert bought(server.path) == ("tank",)
    assert [path.read_bytes() for path in tmp_path.glob("game-other-*.json")] == [theirs]


def test_another_game_on_the_hosts_table_gets_neither_the_file_nor_the_links(served):
    game, server = served
    game.act("buy 1 tank")
    with pytest.warns(RuntimeWarning, match="serving has stopped"):
        game.become(coral_sea(2).history, False)
    game.act("buy 1 infantry")
    server.stop()
    assert bought(server.path) == ("tank",)


@posix
def test_stopping_saves_what_a_full_disk_held_up_or_says_that_it_cannot(served):
    game, server = served
    with full_disk():
        with pytest.warns(RuntimeWarning, match="Cannot write"):
            game.act("buy 1 tank")
        with pytest.raises(pw.FileError, match="only in memory"):
            server.stop()
    assert bought(server.path) == ()
    server.stop()
    assert bought(server.path) == ("tank",)


_ORDER_ON_A_FULL_DISK = """
import resource, signal
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, limits))
serve = cli.Game.serve
def serve_and_play(game, *arguments, **keywords):
    server = serve(game, *arguments, **keywords)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    game.act("buy 1 tank")
    return server
cli.Game.serve = serve_and_play
"""


@posix
def test_the_command_does_not_leave_until_held_up_orders_are_saved(tmp_path):
    coral_sea().save(path := tmp_path / "game.json")
    with command(path, before=_ORDER_ON_A_FULL_DISK) as process:
        line_with("Ctrl+C to stop", process)
        process.terminate()
        line_with("cannot be saved", process)
        process.send_signal(signal.SIGUSR1)
        assert process.wait() == 0
    assert bought(path) == ("tank",)


def test_serving_leaves_the_process_as_it_was(serve, tmp_path):
    def settings():
        loggers = [logging.getLogger(name) for name in ("tornado.access", "tornado.application", "bokeh.server.util")]
        return (
            set(check.__silencers__),
            pn.config.inline,
            [(log.disabled, log.level, log.filters[:]) for log in loggers],
        )

    before, servers = settings(), set(PANELS_SERVERS)
    server = serve(coral_sea(), tmp_path / "game.json")
    fetch(server["japan"]).close()
    assert settings() == before
    assert not logging.getLogger("tornado.access").disabled
    server.stop()
    assert set(PANELS_SERVERS) == servers


def test_no_link_reaches_a_log_even_when_a_page_fails(served, caplog, monkeypatch):
    _, server = served
    caplog.set_level(logging.INFO)
    fetch(server["japan"]).close()
    monkeypatch.setattr(DocHandler, "get", lambda *arguments, **keywords: 1 / 0)
    with pytest.raises(HTTPError, match="500"):
        fetch(server["japan"])
    assert "ZeroDivisionError" in caplog.text
    assert server["japan"][-22:] not in caplog.text


def test_a_resumed_game_is_saved_where_the_command_says(tmp_path, stopped_at_once):
    game = coral_sea()
    game.act("buy 1 tank")
    game.save(tmp_path / "sent.json")
    assert cli.main(["serve", str(tmp_path / "sent.json"), "--save", str(tmp_path / "mine.json")]) == 0
    assert bought(tmp_path / "mine.json") == ("tank",)
    assert not (tmp_path / "sent.links.json").exists()


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("truk_raid", "holds a game of fog_of_war"),
        ("fog_of_war --option round_limit=2", "different --option round_limit"),
        ("fog_of_war --opponent allies", "different --opponent"),
        ("fog_of_war --scenario coral_sea --option round_limit=4", ""),
    ],
)
def test_the_command_resumes_only_the_game_that_it_describes(words, refusal, tmp_path, capsys, stopped_at_once):
    pw.new_game("fog_of_war", scenario="coral_sea", round_limit=4).save(path := tmp_path / "game.json")
    assert cli.main(["serve", *words.split(), "--save", str(path)]) == (1 if refusal else 0)
    assert refusal in capsys.readouterr().err


def test_the_command_names_a_bad_option(tmp_path, capsys):
    assert cli.main(["serve", "fog_of_war", "--save", str(tmp_path / "a.json"), "--option", "fgo=off"]) == 1
    assert "Did you mean 'fog'" in capsys.readouterr().err
