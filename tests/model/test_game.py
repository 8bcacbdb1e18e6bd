import copy
import subprocess
import sys

import pytest

import pacific_widgets as pw

from .. import picket  # noqa: F401
from ..helpers import outcomes, play_until, snapshot


def truk(**settings):
    return pw.new_game("truk_raid", **{"seed": 7} | settings)


def test_importing_and_playing_do_not_load_panel():
    code = "import sys, pacific_widgets as pw; pw.new_game('truk_raid').to_svg()"
    code += "; print({'panel', 'bokeh'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("mistake", "nearest"),
    [
        (lambda: pw.new_game("truck_raid"), "truk_raid"),
        (lambda: truk(turn_limt=3), "turn_limit"),
        (lambda: truk(oponent="japan"), "opponent"),
        (lambda: truk(opponent="jpan"), "japan"),
        (lambda: truk(scenario="riad"), "raid"),
        (lambda: truk(dice="manul"), "manual"),
        (lambda: truk().legal_action, "legal_actions"),
        (lambda: setattr(truk(), "undo_roll", False), "undo_rolls"),
        (lambda: setattr(truk().options, "min_spaceing", 3), "min_spacing"),
        (lambda: pw.resolver("truk_raid.damag"), "truk_raid.damage"),
        (lambda: pw.resolver("truk_raid.damage", marker=3), "markers"),
        (lambda: setattr(pw.resolver("truk_raid.damage"), "marker", 3), "markers"),
        (lambda: pw.example("truk_turn3"), "truk_turn_3"),
        (lambda: truk().act("atack dock"), "attack"),
        (lambda: truk().act("attack dok"), "dock"),
    ],
)
def test_a_misspelling_names_the_nearest(mistake, nearest):
    with pytest.raises(pw.Error, match=f"Did you mean '{nearest}'"):
        mistake()


@pytest.mark.parametrize("settings", [{"seed": "x"}, {"seed": 1.5}, {"dice": 5}, {"dice": [1.5]}, {"scenario": 3}])
def test_a_value_of_the_wrong_kind_is_our_error(settings):
    with pytest.raises(pw.Error):
        truk(**settings)


def test_options_can_change_until_play_starts():
    game = truk()
    game.options.turn_limit = 9
    assert "of 9" in repr(game)
    with pytest.raises(ValueError, match="at most"):
        game.options.turn_limit = 1000
    game.act("attack dock all")
    with pytest.raises(pw.Error, match="fixed once play starts"):
        game.options.turn_limit = 3
    assert game.options.turn_limit == 9


def test_undo_never_rerolls_and_skips_the_computers_replies():
    game = truk(opponent="japan")
    game.act("attack dock all")
    before = snapshot(game)
    game.act("done")
    after = snapshot(game)
    game.undo()
    assert snapshot(game) == before
    game.act("done")
    assert snapshot(game) == after


def test_a_match_allows_undo_only_as_far_as_the_last_roll():
    game = truk(opponent="japan", undo_rolls=False)
    game.act("attack dock all")
    game.act("done")
    game.act("move ca 20 20")
    game.undo()
    with pytest.raises(pw.Error, match="undo past a roll"):
        game.undo()
    game.undo_rolls = True
    game.undo()
    assert "Assignment" in repr(game)


def test_real_dice_read_zero_as_the_highest_face():
    game = truk(dice="manual")
    assert (game.prompt.kind, game.legal_actions()) == ("dice", ["roll"])
    for order in (
        "roll 00",
        "roll 0",
        "roll 100",
        "roll 1",
        "roll 1",
        "roll 99",
        "attack dock 1 fighter",
        "done",
        "done",
    ):
        game.act(order)
    assert outcomes(game, "launch") == [1, 1, 4, 4]
    for wrong, reason in (
        ("roll 1 2", "takes 3 faces"),
        ("roll 1 2 11", "cannot show 11"),
        ("done", "dice come first"),
    ):
        with pytest.raises(pw.IllegalAction, match=reason):
            game.act(wrong)
    game.act("roll 0, 3 10")
    assert next(event for event in game.log if "anti_aircraft" in event.rules).faces == (10, 3, 10)


def test_a_script_that_runs_out_asks_for_just_the_missing_dice():
    game = truk(dice=[99] * 6 + [1])
    for order in ("attack dock all", "done", "done"):
        game.act(order)
    assert (game.prompt.kind, game.prompt.dice.count) == ("dice", 2)
    game.act("roll 2 3")
    assert outcomes(game, "anti_aircraft") == [6]


def test_the_person_rolls_the_computers_real_dice():
    game = truk(dice="manual", opponent="allies")
    assert (game.to_act, game.prompt.kind) == ("japan", "dice")


def test_a_seat_gives_only_its_own_fresh_orders():
    game = truk()
    allies, japan = game.seat("allies"), game.seat("Japan")
    assert japan.legal_actions() == []
    with pytest.raises(pw.IllegalAction, match="not your turn"):
        japan.act("done")
    seen = allies.revision
    allies.act("attack dock fighter", revision=seen)
    with pytest.raises(pw.IllegalAction, match="moved on"):
        allies.act("attack dock fighter", revision=seen)


def test_an_interrupt_can_stop_the_step_that_it_interrupts():
    for face, passed in ((3, 0), (4, 1)):
        game = pw.new_game("picket", dice=[face])
        game.act("strait 1")
        game.act("strait 1")
        assert game.to_act == "japan"
        game.act("fire")
        assert game.position.state.passed == passed


def test_the_seed_is_in_no_view():
    game = pw.new_game("truk_raid")
    seed = game.history.setup.seed
    assert seed.bit_length() > 64
    assert str(seed) not in f"{game.view('japan').to_dict()}{game!r}{game.to_svg()}{game.panel().get_root().data.first}"


def test_a_finished_game_refuses_orders():
    game = play_until(truk(turn_limit=1), "game over")
    assert (game.to_act, game.result.winner) == (None, "japan")
    with pytest.raises(pw.IllegalAction, match="over"):
        game.act("done")


def test_a_resolver_takes_exactly_its_dice():
    hits = pw.resolver("truk_raid.hits", count=2)
    with pytest.raises(pw.Error, match="roll 1 d10"):
        hits.resolve(dice=[1])
    with pytest.raises(pw.Error, match="1 over"):
        hits.resolve(dice=[1, 2, 3])
    with pytest.raises(TypeError):
        hits.odds()[0] = 1


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    game = pw.new_game("truk_raid", seed=1)
    twin = duplicate(game)
    twin.act("attack dock all")
    assert len(game.timeline) == 1
    game.act("attack dock all")
    assert game.position == twin.position


@pytest.mark.parametrize("name", ["opponent", "to_act"])
def test_what_cannot_be_set_says_so(name):
    with pytest.raises(pw.Error, match="can be read but not set"):
        setattr(pw.new_game("truk_raid"), name, "japan")


def test_a_misspelt_function_names_the_nearest():
    with pytest.raises(pw.Error, match="Did you mean 'new_game'"):
        pw.newgame("truk_raid")
