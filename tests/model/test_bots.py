"""A player of your own, on the table and in a simulation."""

from itertools import count

import pytest

import pacific_widgets as pw

from ..helpers import snapshot
from .test_data import SHORT, every_game, new_game, played


def at_the_dock(turn):
    return "attack dock all" if "attack dock all" in turn.legal_actions() else turn.suggest()


def test_a_person_plays_against_a_bot_that_remembers_and_reads_its_own_log():
    def bot(turn):
        turn.memory.setdefault("heard", []).append(len(turn.log.to_table()))
        heard[:] = turn.memory["heard"]
        return "done" if "done" in turn.legal_actions() else turn.suggest()

    game, heard = pw.new_game("truk_raid", seed=1, opponent="japan"), []
    game.level = bot
    played(game, 12)
    assert game.level is bot
    assert not any(event.side == "japan" and "bombing" in event.rules for event in game.log)
    assert heard == sorted(heard) and 0 < heard[0] < heard[-1] <= len(game.log)


@pytest.mark.parametrize("level", ["random", "search", pw.Search(trials=2), at_the_dock])
def test_any_player_is_a_level_and_a_save_holds_no_code(level, tmp_path):
    game = played(pw.new_game("truk_raid", seed=1, opponent="allies", level=level), 1)
    game.save(tmp_path / "game.json")
    loaded = pw.load(tmp_path / "game.json")
    assert (snapshot(loaded), loaded.level) == (snapshot(game), "normal" if callable(level) else level)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda turn: 1 / 0, "was asked .*ZeroDivisionError"),
        (lambda turn: "sink the lot", "answered 'sink the lot'"),
        (lambda turn: "umpire remove cv1", "answered 'umpire remove cv1'"),
        (lambda turn: "dice manual", "answered 'dice manual'"),
        (lambda turn: None, "answered None"),
    ],
)
def test_a_bot_that_fails_is_named_and_changes_nothing(bot, cause):
    game = pw.new_game("truk_raid", seed=1, opponent="japan", level=bot)
    before = snapshot(game)
    with pytest.raises(pw.Error, match=f"Your bot {cause}"):
        game.act("done")
    assert snapshot(game) == before


def test_where_there_are_secrets_only_the_traceback_says_what_a_bot_was_doing():
    with pytest.raises(pw.Error) as caught:
        pw.new_game("fog_of_war", opponent="japan", level=lambda turn: "move a secret")
    assert str(caught.value) == "Your bot failed with IllegalAction, so the game is as it was."
    assert isinstance(caught.value.__cause__, pw.IllegalAction)


@every_game
def test_every_order_can_be_tried_and_no_trial_touches_the_game(name):
    def trying(turn):
        if next(asked) % 5 == 0:
            before = turn.pieces()
            for order in turn.legal_actions()[:: 1 + len(turn.legal_actions()) // 4]:
                trial = turn.try_order(order)
                changes.append(trial.pieces() != before or bool(trial.log.to_table()))
                assert all(event.visible_to(turn.side) for event in trial.log)
            assert turn.pieces() == before
        return first(turn)

    def first(turn):
        return "done" if "done" in turn.legal_actions() and turn.memory.pop("acted", False) else act(turn)

    def act(turn):
        turn.memory["acted"] = True
        return turn.legal_actions()[0]

    asked, changes = count(), []
    side = new_game(name).sides[1]
    games = [played(new_game(name, opponent=side, level=bot), 25) for bot in (first, trying)]
    assert snapshot(games[0]) == snapshot(games[1])
    assert any(changes)


def test_a_trial_goes_on_from_a_trial_and_refuses_what_the_rules_do():
    def trying(turn):
        if not turn.memory:
            turn.memory["tried"] = trial = turn.try_order("attack dock all")
            with pytest.raises(pw.IllegalAction):
                trial.try_order("attack dock all")
            left.append(trial.try_order("approach dock 67 15").log[0].destination)
        return turn.suggest()

    left = []
    pw.new_game("truk_raid", seed=7, opponent="allies", level=trying)
    assert left == ["67 15"]


def test_a_trial_rolls_other_dice_than_the_game_will():
    def trying(turn):
        shots = [order for order in turn.legal_actions() if order.startswith("fire")]
        rolls.update(turn.try_order(order).log[0].faces for order in shots[:1] * 20)
        return turn.suggest()

    rolls = set()
    pw.simulate("truk_raid", 1, seed=1, players=trying, workers=1)
    assert len(rolls) > 10


@every_game
def test_a_turn_in_a_simulation_has_the_tables_of_a_seat_in_the_same_game(name):
    def reading(turn):
        seen.append((turn.pieces(), turn.log))
        return turn.suggest()

    seen, side = [], new_game(name).sides[0]
    game = pw.simulate(name, 1, seed=1, players={side: reading}, workers=1, **SHORT.get(name, {})).game(0)
    pieces, log = seen[-1]
    game.go_to(max(index for index, order in enumerate(game.timeline) if order.startswith(side)) - 1)
    assert (pieces, log.to_table()) == (game.seat(side).pieces(), game.seat(side).log.to_table())
