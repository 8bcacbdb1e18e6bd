import builtins
import re
import subprocess
import symtable
import sys
from pathlib import Path

import nbformat
import pytest

import pacific_widgets as pw
from pacific_widgets import cli

from ..helpers import Page, page_in_cell, snapshot

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", pw.available_examples())
def test_every_step_can_be_shown_and_taken_over(name, tmp_path):
    lesson = pw.example(name)
    assert lesson.problems == ()
    page, ending = Page(lesson), snapshot(lesson.game)
    for step in range(len(lesson.steps)):
        assert page.send("step", value=step) == ""
        game = lesson.take_over(lesson.game.sides[step % 2], seed=step)
        assert game.prompt.kind == "choice"
        with pytest.raises(pw.Error, match="took over here"):
            game.undo()
        assert page.send("autopilot") == ""
        game.save(tmp_path / "game.json")
        loaded = pw.load(tmp_path / "game.json")
        assert (snapshot(loaded), loaded.history.floor) == (snapshot(game), 0)
        page.send("return")
    assert snapshot(lesson.game) == ending


@pytest.mark.parametrize("name", ["truk_turn_3", "stryker_firefight", "sherman_ambush", "carrier_strike_bomb_run"])
def test_the_learner_gives_every_steps_orders_and_the_examples_own_dice_fall(name):
    lesson = pw.example(name)
    for index, step in enumerate(lesson.steps):
        assert bool(step.task) == any(not order.startswith("roll") for order in step.play)
        if step.task:
            attempt = lesson.attempt(index)
            attempt.play_solution()
            assert attempt.game.position.state == lesson.compiled.played.stops[index].position.state


def test_sayres_planes_may_be_sent_one_by_one_in_any_order_and_a_miss_says_what_he_did():
    lesson = pw.example("truk_turn_3")
    attempt, missed = lesson.attempt(4), lesson.attempt(4)
    for order in ["guard cv1 fighter", "attack dock bomber", "guard cv1 fighter", "attack dock all"]:
        attempt.act(order)
    missed.act("attack dock all")
    assert (attempt.status, missed.status) == ("solved", "failed")
    assert "Sayre sent 2 fighters and the bomber" in missed.feedback


@pytest.mark.parametrize("path", cli.packaged_tutorials(), ids=lambda path: path.stem)
def test_tutorials_are_slim_and_keep_their_outputs(path):
    """nbval passes a notebook whose outputs have been cleared."""
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert all(cell.execution_count and cell.outputs for cell in cells)
    assert path.stat().st_size < 400_000


@pytest.mark.parametrize("path", cli.packaged_tutorials()[1:], ids=lambda path: path.stem)
def test_every_tutorial_is_in_the_index_and_opens_with_a_picture(path):
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert f"]({path.name})" in cli.packaged_tutorials()[0].read_text()
    assert "image/png" in cells[0].outputs[0].data


def shown_by(number, cell):
    """What one of a tutorial's code cells shows."""
    cells = nbformat.read(cli.packaged_tutorials()[number], as_version=4).cells
    *statements, last = [each for each in cells if each.cell_type == "code"][cell].source.splitlines()
    exec("\n".join(statements), names := {})
    return eval(last, names)


def test_a_newcomers_first_order_wins_and_their_first_real_strike_hits():
    attempt = shown_by(1, 0).lesson.attempt()
    attempt.act("attack dock all")
    assert attempt.status == "solved"
    game = shown_by(1, 1)
    game.act("attack dock all")
    game.act("done")
    assert game.coach
    assert next(event.outcome for event in game.log if "bombing" in event.rules and event.side == "allies") > 3


@pytest.mark.parametrize(
    ("number", "orders", "side", "rule", "harm"),
    [
        (2, ["attack dd3 all", "done"], "japan", "bombing", 2),
        (3, ["spot stryker at i5", "fire stryker a at i5"], "japan", "damage_check", "reduced"),
        (4, ["artillery leckie at o4", "barrage o5"], "japan", "damage_check", "reduced"),
    ],
)
def test_the_opening_that_a_tutorial_advises_does_harm(number, orders, side, rule, harm):
    game = shown_by(number, -1)
    for order in orders:
        game.act(order)
    assert next(event.outcome for event in game.log if rule in event.rules and event.side == side) == harm


@pytest.mark.parametrize("number", range(2, 9))
def test_a_games_tutorial_ends_in_a_coached_game(number):
    assert shown_by(number, -1).coach


@pytest.mark.parametrize("path", cli.packaged_tutorials(), ids=lambda path: path.stem)
def test_every_cell_of_a_tutorial_runs_by_itself_after_a_restart(path):
    def unknown(scope, defined):
        used = {each.get_name() for each in scope.get_symbols() if each.is_global()}
        return (used - defined).union(*(unknown(child, defined) for child in scope.get_children()))

    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            top = symtable.symtable(cell.source, path.name, "exec")
            own = {each.get_name() for each in top.get_symbols() if each.is_local()}
            assert not unknown(top, {*own, *dir(builtins), "display"}), cell.source


@pytest.mark.slow
def test_the_long_experiments_that_nbval_skips_run_on_a_few_games():
    cells = nbformat.read(ROOT / "tutorials/09_ask_the_game.ipynb", as_version=4).cells
    skipped = [cell for cell in cells if "nbval-skip" in cell.metadata.get("tags", ())]
    assert len(skipped) == 3
    for cell in skipped:
        names = {}
        exec(re.sub(r"games=\d+", "games=2", cell.source).replace("pw.compare", "found = pw.compare"), names)
        assert names["found"].games == 2
        assert all(f"{label}: " in cell.outputs[0].data["text/plain"] for label in names["found"])


@pytest.mark.slow
def test_nbval_fails_a_tutorial_with_a_wrong_figure(tmp_path):
    text = (ROOT / "tutorials/02_truk_turn_3.ipynb").read_text()
    (tmp_path / "wrong.ipynb").write_text(
        text.replace("Bombs on the docked carrier: 6 hits", "Bombs on the docked carrier: 7 hits")
    )
    (tmp_path / "conftest.py").write_text((ROOT / "conftest.py").read_text())
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", "--exitfirst"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in run.stdout
    assert "7 hits" in run.stdout


def test_the_command_copies_tutorials_but_never_over_an_edit(tmp_path):
    first, second = (tmp_path / path.name for path in cli.packaged_tutorials()[:2])
    assert cli.main(["--dir", str(tmp_path), "--copy-only"]) == 0
    first.write_text("my notes")
    second.unlink()
    cli.main(["--dir", str(tmp_path), "--copy-only"])
    assert first.read_text() == "my notes"
    assert second.is_file()
    assert cli.main(["--dir", str(first), "--copy-only"]) == 1


def test_a_rerun_lesson_offers_the_game_that_was_taken_over(autosaves):
    first = pw.example("truk_turn_3")
    page = page_in_cell(first, "lesson")
    page.send("take_over", opponent="japan")
    page.send("autopilot")
    again = pw.example("truk_turn_3")
    page = page_in_cell(again, "lesson")
    assert "Turn 3, as Allies; Turn 3" in page.parts["offer"]
    (saved,) = autosaves.glob("*.json")
    assert page.send("resume", file=saved.name) == ""
    assert snapshot(again.playing) == snapshot(first.playing)


def test_an_overlay_can_be_switched_on_in_a_lesson_and_stays_on():
    page = Page(pw.example("empire_chitose"))
    assert "On a 1 card" not in str(page.parts["markLabels"])
    assert page.send("overlay", name="chitose") == ""
    page.send("next")
    assert "On a 1 card: no friendly port" in str(page.parts["markLabels"])
