"""What is settled for a player is settled well, and he is asked just what matters."""

import pytest

import pacific_widgets as pw

from .helpers import at, heard, owner, play, skip_to

CARRIERS = "2 carriers, 2 fighters, 2 tactical bombers"


def buttons(game):
    scene = game.seat(game.to_act).scene(None)
    return [button.label for button in scene.battle.choices]


def two_hits_on(war, fleet, zone="sz14", start="sz13", extra=""):
    game = war("usa", extra, usa={start: "2 cruisers, destroyer"}, japan={zone: fleet})
    return play(game, f"move all from {start} to {zone}", "done", (6,), (1, 1))


def test_the_default_casualties_count_the_planes_that_would_drown(war):
    game = two_hits_on(war, f"{CARRIERS}, submarine, destroyer")
    assert game.legal_actions()[0] == game.suggest() == "lose 1 submarine 1 destroyer"
    assert "2 carriers damaged, leaving 2 fighters, 2 tactical bombers with nowhere to land" in buttons(game)


def test_a_carrier_takes_the_hits_where_its_planes_can_reach_land(war):
    assert two_hits_on(war, f"{CARRIERS}, submarine, destroyer", "sz6", "sz16").suggest() == "lose 2 carrier"


def test_one_loaded_carrier_is_sunk_rather_than_two_damaged(war):
    game = war("usa", usa={"sz13": "2 submarines"}, japan={"sz14": CARRIERS})
    play(game, "move all from sz13 to sz14", "done", "submerge 0", (1, 1))
    assert game.suggest() == "lose 1 carrier 1 damaged_carrier"  # 16 + 20 IPCs, against 42.


def test_the_transport_with_the_cheaper_cargo_is_lost(war):
    game = war(japan={"sz13": "2 transports, tank, 3 infantry"}, usa={"sz14": "destroyer"}, fog=True)
    play(game, "move all from sz13 to sz14", "done", (1,))
    assert "with 2 infantry aboard" in heard(game, "japan")


def test_the_cheaper_plane_is_the_one_that_ditches(war):
    game = two_hits_on(
        war, "2 carriers, 1 fighter, 2 tactical bombers, destroyer", extra="house.unit.fighter.cost = 15"
    )
    play(game, "lose 1 carrier 1 destroyer", (6, 6, 6), (6, 6), (6,), "retreat to sz13")
    assert at(game, "sz14") == "1 fighter, 1 tactical bomber, 2 carriers"


def placing(war, bought, **japan):
    return war(extra=f'phase = "placement"\nbought = "{bought}"', japan=japan)


@pytest.mark.parametrize("step", [1, -1])
def test_placements_fit_in_either_order(war, step):
    game = placing(war, "3 submarines, 11 infantry", japan="major factory", korea="minor factory")
    play(game, *["place 3 submarines in sz6", "place 10 infantry in japan"][::step])
    assert "no room for 1 infantry" in heard(game, "japan")
    assert (at(game, "sz6"), at(game, "japan")) == ("3 submarines", "10 infantry, 1 major factory")


def test_default_places_leave_the_coast_to_the_ships(war):
    inland = 'changes = { szechwan = { owner = "japan", value = 0 } }\nphase = "placement"\n'
    factories = {"japan": "minor factory", "szechwan": "minor factory"}
    game = play(war(extra=inland + 'bought = "3 fighters, 3 submarines"', japan=factories), "done")
    assert "refunded" not in heard(game, "japan")


@pytest.mark.parametrize("end", ["guam", "sz22"])
@pytest.mark.parametrize("step", [1, -1])
def test_troops_board_in_either_order(war, end, step):
    game = war(japan={"marianas": "2 infantry, 2 tanks", "sz22": "2 transports"})
    play(game, *[f"move 2 {kind} from marianas to {end}" for kind in ("infantry", "tanks")][::step])
    holds = [unit.cargo for _, unit in game.position.state.everywhere() if unit.kind == "transport"]
    assert [sorted(unit.kind for unit in hold) for hold in holds] == [["infantry", "tank"]] * 2
    play(game, f"recall {end}")
    assert at(game, "marianas") == "2 infantry, 2 tanks"


def test_troops_sent_one_at_a_time_share_a_transport(war):
    game = war(japan={"marianas": "2 infantry", "sz22": "transport"})
    play(game, *["move infantry from marianas to guam"] * 2, "done")
    assert at(game, "guam") == "2 infantry"


def test_a_landing_takes_no_more_transports_than_it_needs(war):
    game = war(japan={"sz22": "2 transports, tank, 3 infantry"})
    play(game, "move 2 infantry from sz22 to guam", "done")
    assert (owner(game, "guam"), at(game, "sz21"), at(game, "sz22")) == ("japan", "1 transport", "1 transport")


def test_a_plane_with_fuel_gives_up_its_deck_to_one_without(war):
    extra = 'phase = "noncombat_move"\nhouse.unit.tactical_bomber.move = 1'
    japan = {"sz14": "carrier, 2 fighters", "sz13": "tactical bomber", "sz6": "destroyer"}
    game = war(extra=extra, japan=japan, usa={"sz1": "destroyer"})
    play(game, "move carrier from sz14 to sz14 via sz15", "done")
    assert "is lost" not in heard(game, "japan")
    assert at(game, "sz14") == "1 fighter, 1 tactical bomber, 1 carrier"


@pytest.mark.parametrize(("order", "ends_in"), [("retreat to sz13", "sz13"), ("stay", "sz14")])
def test_transports_left_facing_transports_may_retreat(war, order, ends_in):
    game = war("usa", usa={"sz13": "destroyer, transport"}, japan={"sz14": "destroyer, transport"})
    play(game, "move all from sz13 to sz14", "done", (1,), (1,))
    assert game.legal_actions() == ["stay", "retreat to sz13"]
    assert at(play(game, order), ends_in, "usa") == "1 transport"


@pytest.mark.parametrize(("option", "asked"), [({}, False), ({"ask_to_submerge": "always"}, True)])
def test_submarines_that_aircraft_cannot_hit_are_not_asked_to_submerge(war, option, asked):
    game = war(options=option, japan={"marianas": "fighter"}, usa={"sz21": "submarine, cruiser"})
    assert ("submerge" in play(game, "move fighter from marianas to sz21", "done").prompt.text) == asked


def test_no_war_is_offered_on_a_power_that_is_not_in_the_game():
    game = skip_to(pw.new_game("fog_of_war", scenario="coral_sea"), "combat move")
    assert not any("declare" in order for order in (game.suggest(), *game.legal_actions()))
