"""What an attack really costs, and what the coach makes of one that cannot succeed."""

import pytest
from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.engine.actions import Action
from pacific_widgets.games.fog_of_war.ai.critic import CRITIC
from pacific_widgets.games.fog_of_war.display.chances import worded
from pacific_widgets.games.fog_of_war.rules.sight import sighted, struck_off
from pacific_widgets.games.fog_of_war.rules.units import Unit
from pacific_widgets.model.mistakes import mistake_in
from pacific_widgets.table.coach import BLUNDER

from .helpers import play


def coral_sea(*orders, **settings):
    return play(pw.new_game("fog_of_war", scenario="coral_sea", **{"dice": "manual"} | settings), "done", *orders)


def warning(game, order):
    return mistake_in(game.history, game.history.line[game.history.cursor], Action(order), BLUNDER)


def folly(game, order):
    known = game.definition.view(game.position.state, game.to_act)
    return CRITIC.folly(known, game.position.decision, Action(order))


def caught_off_queensland():
    game = coral_sea("move 1 infantry 1 artillery from new_britain to queensland", "done")
    while "or retreat" not in game.prompt.text:
        dice = game.prompt.dice
        game.act(f"roll {'6 ' * dice.count}" if dice else "submerge 0" if "submerge" in game.prompt.text else "done")
    return game


def test_escorts_sent_into_a_hopeless_attack_draw_a_warning():
    game = coral_sea(
        "move 2 infantry from dutch_new_guinea to new_guinea",
        "move 3 infantry 1 artillery from new_britain to new_guinea",
        "move 1 fighter 1 strategic_bomber from new_britain to new_guinea",
        "move 1 fighter 1 tactical_bomber from sz25 to new_guinea",
    )
    assert folly(game, "done") is None
    game.act("move 1 submarine 1 destroyer from sz31 to sz43")
    mistake = warning(game, "done")
    assert mistake.better == "recall sz43; done"
    assert "3.8%" in mistake.fault
    assert "takes the escort from 2 transports in SZ 31" in mistake.fault


def test_a_lone_transport_is_warned_of_and_listed_even_in_a_game_that_is_won(war):
    game = war(
        japan={"carolines": "1 infantry, 1 tank", "sz25": "1 transport", "japan": "90 tanks"},
        usa={"new_britain": "6 infantry"},
        fog=True,
    )
    play(game, "move 1 infantry 1 tank from carolines to new_britain")
    assert warning(game, "done").better == "recall new_britain; done"
    (mistake,) = play(game, "done").post_mortem().mistakes
    assert (mistake.better, mistake.points) == ("recall new_britain; done", "forces thrown away")
    with pytest.raises(pw.Error, match="cannot be a puzzle"):
        pw.puzzle_from(game, mistake)


def test_fighting_on_with_a_laden_transport_counts_its_cargo_and_draws_a_warning():
    game = caught_off_queensland()
    assert game.odds("press on").details["attacker_loss"] == pytest.approx(7 + 3 + 4)
    assert game.odds("press on").details["defender_loss"] == pytest.approx(0)
    assert "you lose 14 IPCs" in warning(game, "press on").fault
    assert folly(game, "retreat to sz31") is None


def test_a_long_shot_is_no_folly_for_a_side_that_is_behind_in_the_last_round():
    orders = "move 1 submarine 1 destroyer from sz31 to sz43; done"
    assert folly(coral_sea(), orders)
    assert folly(coral_sea(round_limit=1), orders) is None


def test_the_computers_opening_is_no_folly():
    game = coral_sea()
    assert folly(game, game.suggest()) is None


def test_the_loss_of_a_landing_that_is_stopped_on_the_way_is_that_of_the_fight_there(war):
    game = war(
        japan={"carolines": "1 infantry, 1 tank, naval base", "sz25": "1 transport"},
        usa={"queensland": "1 infantry", "sz31": "1 cruiser"},
        fog=True,
    )
    odds = game.odds("move 1 infantry 1 tank from carolines to queensland")
    assert odds.details["attacker_loss"] == pytest.approx(16)
    assert "The losses include the fighting in SZ 31." in odds.assumes


def test_aircraft_alone_lead_with_the_land_that_they_cannot_take():
    game = coral_sea()
    odds = game.odds("move 1 strategic_bomber from new_britain to solomons")
    assert odds["attacker"] > 0.5
    assert next(iter(worded(odds).items())) == ("attacker takes the land", 0)
    assert odds.in_a_line(game.definition.outcome_names).startswith("Takes the land 0%. The battle:")


def ships_seen(game):
    return {row["id"] for row in game.seat("japan").pieces() if row["side"] == "allies"}


def test_a_sunk_ship_is_rubbed_out_where_it_was_last_seen(war):
    game = war(
        "usa",
        japan={"sz31": "1 cruiser"},
        usa={"sz30": "1 destroyer, 1 transport", "sz46": "1 destroyer"},
        fog=True,
    )
    play(game, "move 1 destroyer from sz30 to sz31", "done")
    assert "sz30/usa/destroyer" in ships_seen(game)
    play(game, (6,), (1,))
    assert ships_seen(game) == {"sz30/usa/transport", "sz46/usa/destroyer"}


def test_a_ship_sunk_where_it_was_known_to_be_rubs_out_no_other(war):
    game = war(japan={"sz31": "1 cruiser"}, usa={"sz30": "1 destroyer", "sz46": "1 destroyer"}, fog=True)
    play(game, "move 1 cruiser from sz31 to sz30", "done", (1,), (6,))
    assert ships_seen(game) == {"sz46/usa/destroyer"}


def test_a_second_blip_is_not_taken_for_the_ships_that_the_first_turned_out_to_be(war):
    game = war(
        "usa",
        extra='kamikaze = 0\n[changes]\nnew_britain = { owner = "japan" }',
        japan={"new_britain": "3 fighters, air base"},
        usa={"sz30": "1 cruiser, 1 destroyer, 1 transport"},
        fog=True,
    )
    scramble = "scramble 1 fighter from new_britain to sz31"
    play(game, "move 1 destroyer 1 cruiser from sz30 to sz25 via sz31", "done", scramble, scramble, "done")
    play(game, (6,), (6,), (1, 1), "move 1 transport from sz30 to sz31", "done")
    assert "within reach: 1 transport from SZ 30" in game.odds(scramble).assumes


def test_a_sunk_ship_is_rubbed_out_all_along_its_track(war):
    state = war("usa", japan={"japan": "1 infantry"}, usa={"sz46": "1 cruiser"}, fog=True).position.state
    cruiser = Unit("cruiser", "usa")
    for turn, zone in (1, "sz30"), (3, "sz25"):
        state = sighted(replace(state, turn=turn), "japan", zone, [cruiser])
    sightings = struck_off(state, "japan", "sz25", cruiser).sightings["japan"]
    assert sightings["sz30"].units == sightings["sz46"].units == ()
