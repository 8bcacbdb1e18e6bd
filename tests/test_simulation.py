import csv
import os
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from xml.etree import ElementTree

import pytest

import pacific_widgets as pw
from pacific_widgets.model import workers

from . import picket  # noqa: F401 - Registers a game with secrets.

SHORT = {"scenario": "bomb_run", "seed": 1}


def experiment(**how):
    def mine(turn):  # Defined here, as in a notebook, where plain pickle could not send it.
        return turn.random.choice(turn.legal_actions()[-3:])

    players = {"usa": mine, "japan": "random"}
    return pw.simulate("carrier_strike", 10, players=players, measure=lambda game: len(game.log), **SHORT, **how)


def test_the_same_seed_gives_the_same_games_on_any_workers():
    alone = experiment(workers=1)
    assert experiment(workers=2) == alone
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, get_context("spawn"))):
        with executor:
            assert experiment(executor=executor) == alone
    assert pw.simulate("carrier_strike", 10, scenario="bomb_run", seed=2) != pw.simulate("carrier_strike", 10, **SHORT)


def test_and_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        assert experiment(executor=client.get_executor()) == experiment(workers=1)
        assert experiment(executor=client).games == 10


def test_a_game_registered_from_outside_reaches_workers():
    assert pw.simulate("picket", 30, seed=1, workers=2) == pw.simulate("picket", 30, seed=1, workers=1)


def test_an_interruption_keeps_the_games_that_finished():
    measured = []

    def interrupting(game):
        measured.append(game)
        if len(measured) == 8:
            raise KeyboardInterrupt
        return 0

    found = pw.compare("picket", {"one": {}, "other": {}}, 100, seed=1, workers=1, measure=interrupting)
    assert (found["one"].games, found["other"].games, found["one"].interrupted) == (3, 3, True)
    assert found["one"].winners == pw.simulate("picket", 3, seed=1, players="computer").winners
    assert "3 games, interrupted before 100" in repr(found)


@pytest.mark.skipif(os.name != "posix", reason="It signals a process group, as Jupyter does.")
def test_so_does_a_real_one_in_a_script_with_workers_and_no_main_guard(tmp_path):
    script = """
        import pacific_widgets as pw
        tick = lambda game: print(flush=True) or 0
        found = pw.simulate("carrier_strike", 10**6, scenario="bomb_run", workers=2, measure=tick)
        print("kept", found.games, found.interrupted)
    """
    (tmp_path / "script.py").write_text(textwrap.dedent(script))
    with subprocess.Popen(
        [sys.executable, "script.py"], cwd=tmp_path, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        for _ in range(60):
            run.stdout.readline()
        os.killpg(run.pid, signal.SIGINT)
        _, games, interrupted = run.communicate(timeout=60)[0].strip().splitlines()[-1].split()
    assert (int(games) > 0, interrupted) == (True, "True")


def test_workers_are_limited_by_the_containers_memory(tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text("450000000\n")
    (tmp_path / "memory.stat").write_text("anon 200000000\nfile 240000000\n")
    monkeypatch.setattr(workers, "_CGROUP", tmp_path)
    monkeypatch.setattr("loky.cpu_count", lambda: 3)
    assert workers.allowed_workers() == 1
    (tmp_path / "memory.max").write_text("max\n")
    assert workers.allowed_workers() == 3


def test_a_player_of_ones_own_sees_only_its_sides_view():
    seen = []

    def sailor(turn):
        seen.append((turn.view.to_dict(), turn.odds("strait 0")))
        return "Strait 0"

    found = pw.simulate("picket", 20, seed=1, players={"allies": sailor}, workers=1)
    assert {view["state"]["picket"] for view, _ in seen} == {None}
    assert "hides" not in str(seen)
    assert "hides" in str(found.game(0).log)
    with pytest.raises(pw.Error, match="In game 0, after the order 'strait 9': There is no such strait"):
        pw.simulate("picket", 1, players={"allies": lambda turn: "strait 9"})


def test_a_comparison_is_paired_and_its_figures_come_from_the_games(tmp_path):
    sailing = {"=always": {"players": {"japan": lambda turn: turn.legal_actions()[0]}}}
    found = pw.compare("picket", {"plain": {}, "same": {}} | sailing, 200, seed=1, measure=lambda game: len(game.log))
    assert found.difference("same", "japan") == pytest.approx((0, -0.015, 0.015))
    assert found.difference("=always", "japan").value == pytest.approx(
        found["=always"].score("japan") - found["plain"].score("japan")
    )
    # The picket meets two ships one time in three each, and sinks half of those that it fires on.
    low, high = found["=always"].interval("japan")
    assert low < 1 - (5 / 6) ** 2 < high
    rows = found["plain"].to_table()
    assert [row["measured"] for row in rows[:5]] == [len(found["plain"].game(n).log) for n in range(5)]
    found.to_csv(tmp_path / "found.csv")
    with (tmp_path / "found.csv").open(encoding="utf-8-sig") as file:
        assert [row["variant"] for row in csv.DictReader(file)][-1] == "'=always"
    for each in (found, found["plain"]):
        assert "%" in "".join(ElementTree.fromstring(each.to_svg()).itertext())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": "serch"}, "Did you mean 'search'"),
        ({"players": "search"}, "has no search player"),
        ({"players": 3}, "A player is a name"),
        ({"games": 0}, "games must be from 1"),
        ({"executor": 4}, "concurrent.futures"),
        ({"opponent": "japan"}, "Use players="),
        ({"fogg": False}, "Did you mean 'fog'"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, cause):
    with pytest.raises(pw.Error, match=cause):
        pw.simulate("fog_of_war", **arguments)
