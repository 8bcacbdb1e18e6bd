"""Situations that public implementations of the base game have been reported to get wrong."""

import pytest

import pacific_widgets as pw

from .helpers import at, heard, owner, play, refused

JAPANESE_BASE = "1 infantry, 1 fighter, air base"


def test_a_scramble_against_a_landing_is_fought_first_and_can_stop_it(war):
    game = war("usa", usa={"sz16": "destroyer, transport, 2 infantry"}, japan={"japan": JAPANESE_BASE})
    play(game, "move 2 infantry from sz16 to japan", "move destroyer from sz16 to sz6", "done")
    play(game, "scramble fighter from japan to sz6", (6,), (1,), "press on", (1,))
    assert (at(game, "japan", "usa"), at(game, "sz6")) == ("nothing", "nothing")
    assert "with 2 infantry aboard" in heard(game, "allies")


@pytest.mark.parametrize("holder", ["japan", "usa"])
def test_scrambled_planes_whose_base_falls_get_one_move(war, holder):
    extra = f'changes = {{ manchuria = {{ owner = "usa" }}, japan = {{ owner = "{holder}", capital = false }} }}'
    game = war(
        "usa",
        extra,
        options={"scrambling": "second_edition"},
        usa={"sz16": "transport, infantry", "manchuria": "tank"},
        japan={"korea": "air base, fighter"},
    )
    play(game, "move infantry from sz16 to korea", "move tank from manchuria to korea", "done")
    play(game, "scramble fighter from korea to sz6", (6,), "retreat to sz16")
    assert owner(game, "korea") == "usa"
    assert at(game, "japan") == ("1 fighter" if holder == "japan" else "nothing")
    assert at(game, "sz6") == "nothing"


def test_japans_base_may_scramble_at_bare_transports_landing_on_korea(war):
    game = war("usa", usa={"sz16": "transport, infantry"}, japan={"japan": JAPANESE_BASE})
    play(
        game, "move infantry from sz16 to korea", "done", "scramble fighter from japan to sz6", (5,), "retreat to sz16"
    )
    assert (owner(game, "korea"), at(game, "sz16")) == ("japan", "1 transport")


def test_all_of_a_sides_dice_are_rolled_before_casualties_unless_there_is_a_surprise_strike(war):
    ours = {"sz16": "submarine, cruiser"}
    game = play(war(japan=ours, usa={"sz21": "destroyer, cruiser"}), "move all from sz16 to sz21", "done", (1,))
    assert game.prompt.kind == "dice"
    game = play(war(japan=ours, usa={"sz21": "cruiser, carrier"}), "move all from sz16 to sz21", "done")
    assert play(game, "submerge 0", (1,)).prompt.text == "Allies: take 1 hit in SZ 21."
    assert "cruiser" not in play(game, "lose cruiser", (6,)).prompt.text


def test_submarines_submerge_one_by_one_and_stay_behind_in_a_retreat(war):
    game = war(japan={"sz16": "2 submarines, cruiser"}, usa={"sz21": "battleship"})
    play(game, "move all from sz16 to sz21", "done", "submerge 1", (6,), (6,), (6,), "retreat to sz16")
    assert (at(game, "sz21", "japan"), at(game, "sz16")) == ("1 submarine", "1 submarine, 1 cruiser")


def test_aircraft_against_submarines_ask_nothing_and_are_a_stalemate(war):
    game = war(japan={"marianas": "fighter"}, usa={"sz21": "submarine"})
    assert game.odds("move fighter from marianas to sz21")["stalemate"] == 1
    assert "noncombat" in play(game, "move fighter from marianas to sz21", "done").prompt.text


@pytest.mark.parametrize(
    ("place", "defender", "attacker"), [("sz21", "2 transports", "fighter"), ("hunan", "aaa", "infantry")]
)
def test_lone_transports_and_aaa_die_without_dice_or_a_retreat(war, place, defender, attacker):
    origin = "marianas" if place == "sz21" else "kwangsi"
    game = play(war(japan={origin: attacker}, usa={place: defender}), f"move all from {origin} to {place}", "done")
    assert at(game, place, "usa") == "nothing"
    assert not any(event.dice for event in game.log)


def test_a_transport_that_loads_in_the_combat_move_is_finished(war):
    game = war(japan={"marianas": "3 infantry", "sz22": "transport"})
    play(game, "move infantry from marianas to sz22")
    refused(game, "done", "transports", "must land")
    play(game, "move infantry from sz22 to guam", "done")
    assert owner(game, "guam") == "japan"
    refused(game, "move transport from sz21 to sz22", "movement")
    refused(game, "move infantry from marianas to palau", "transports")


def test_a_longer_legal_route_is_found_and_waypoints_are_kept(war):
    game = war(japan={"sz6": "cruiser", "japan": "naval base"}, usa={"sz16": "destroyer", "sz21": "destroyer"})
    refused(game, "move cruiser from sz6 to sz21 via sz16", "movement", "must stop in hostile SZ 16")
    play(game, "move cruiser from sz6 to sz21")
    assert len(game.position.state.own("sz21")[0].route) == 4
    play(game, "recall sz21", "move cruiser from sz6 to sz21 via sz17 via sz23")
    assert game.position.state.own("sz21")[0].route == ("sz6", "sz17", "sz23", "sz21")


@pytest.mark.parametrize(("edition", "most"), [("second_edition", 3), ("first_edition", 6)])
def test_the_log_and_the_board_show_who_scrambled_and_who_stayed(war, edition, most):
    game = war(
        "usa",
        options={"scrambling": edition},
        usa={"sz16": "cruiser"},
        japan={"japan": "6 fighters, air base", "sz6": "destroyer"},
    )
    play(game, "move cruiser from sz16 to sz6", "done")
    with pytest.raises(pw.IllegalAction):
        game.act(f"scramble {most + 1} fighters from japan to sz6")
    play(game, f"scramble {most} fighters from japan to sz6")
    assert f"{'3 fighters' if most == 3 else 'nothing'} held back" in heard(game, "japan")
    assert at(game, "sz6", "japan") == f"{most} fighters, 1 destroyer"


def test_a_move_by_sea_names_the_transports_that_it_takes(war):
    game = war("usa", fog=True, usa={"sz16": "destroyer, transport, 2 infantry"}, japan={"japan": JAPANESE_BASE})
    play(game, "move 2 infantry from sz16 to japan")
    assert "on 1 transport from SZ 16." in heard(game, "allies")
    assert "transport" not in heard(game, "japan")
