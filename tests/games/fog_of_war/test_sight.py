from random import Random

import pytest

import pacific_widgets as pw

from ...helpers import Page, outcomes
from .helpers import at, heard, play, refused, skip_to

FLIGHT = "move 2 fighters 1 strategic bomber from iwo_jima to korea via sz6"


def everything_shown_to(game, side):
    seat = game.seat(side)
    return seat.view.to_dict(), seat.prompt, seat.log, seat.legal_actions(), seat.to_svg(), seat.replay()


def test_different_secret_turns_look_the_same_to_the_other_side():
    turns = (
        ["buy 2 submarines 1 tank", "done", "done", "move all from sz6 to sz5", "place tank in shanghai"],
        [
            "buy 1 battleship",
            "buy infantry",
            "return infantry",
            "done",
            "done",
            "move 2 infantry from korea to manchuria",
        ],
    )
    seen = []
    for seed, orders in enumerate(turns):
        game = pw.new_game("fog_of_war", seed=seed)
        page = Page(game.seat("allies"))
        for order in orders:
            if order.startswith("place"):
                skip_to(game, "placement")
            game.act(order)
        skip_to(game, "USA: combat move")
        seen.append((everything_shown_to(game, "allies"), page.traffic, game.odds("done")))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("seed", range(3))
def test_moving_unseen_enemy_units_changes_nothing_that_a_side_is_shown_or_does(seed):
    game, random = pw.new_game("fog_of_war", scenario="coral_sea", seed=seed), Random(seed)
    while game.to_act:
        side, history, position = game.to_act, game.history, game.position
        if position.decision and not position.state.battle:
            before = everything_shown_to(game, side), game.suggest(), game.seat(side).scene("carolines").spots
            state = position.state
            place, unit = random.choice([(p, u) for p, units in state.units.items() for u in units if u.side != side])
            history.positions[history.cursor] = type(position)(state.changed(place, (), [unit] * 3), position.stack)
            assert (
                everything_shown_to(game, side),
                game.suggest(),
                game.seat(side).scene("carolines").spots,
            ) == before
            history.positions[history.cursor] = position
        game.act(game.suggest())


def hidden_fleet(war, ships, mover="cruiser, transport"):
    """Japan's turn, with American ships that it has never seen in SZ 15."""
    quick = {"radar_reports": "blips_only"}
    game = war("usa", fog=True, options=quick, usa={"sz13": ships}, japan={"sz6": mover, "japan": "infantry"})
    return skip_to(play(game, "done", "move all from sz13 to sz15", "done"), "Japan: combat move")


def test_a_combat_move_stops_to_fight_a_hidden_fleet_and_cannot_be_undone(war):
    game = play(
        hidden_fleet(war, "destroyer"),
        "move infantry from japan to wake via sz15",
        "move cruiser from sz6 to sz14 via sz15",
    )
    game.undo()
    game.redo()
    play(game, "done")
    assert (at(game, "sz15", "japan"), game.position.state.battle) == ("1 transport, 1 cruiser", "sz15")
    with pytest.raises(pw.Error, match="reveal"):
        game.undo()


def test_a_noncombat_move_stops_short_with_a_contact(war):
    game = play(hidden_fleet(war, "destroyer"), "done", "move all from sz6 to sz14 via sz15", "done")
    assert at(game, "sz6") == "1 transport, 1 cruiser"
    assert all("Contact in SZ 15" in heard(game, side) for side in game.sides)
    assert "cruiser" not in heard(game, "allies")


def test_submarines_are_passed_unseen_until_their_zone_is_attacked(war):
    game = play(hidden_fleet(war, "submarine"), "done", "move all from sz6 to sz14 via sz15", "done")
    assert "sz15" not in game.view("japan").to_dict()["state"]["sightings"]["japan"]
    play(skip_to(game, "Japan: combat move"), "move cruiser from sz14 to sz15", "done")
    assert game.legal_actions() == ["attack", "ignore"]


def test_planes_whose_carrier_is_stopped_get_one_more_move(war):
    game = hidden_fleet(war, "destroyer", "carrier, fighter")
    play(
        game, "done", "move carrier from sz6 to sz14 via sz15", "move fighter from sz6 to sz14 via sz5 via sz13", "done"
    )
    assert "1 fighter" in at(game, "sz6", "japan")
    assert "just reaches SZ 6" in heard(game, "japan")


def test_odds_use_the_last_sighting_or_a_guess_and_never_the_truth(war):
    game = war("china", fog=True, money=9, china={"hunan": "infantry"}, japan={"kwangsi": "infantry"})
    skip_to(play(game, "buy 3 infantry", "done", "done", "done", "place 3 infantry in hunan"), "Japan: combat move")
    attack = "move infantry from kwangsi to hunan"
    assert game.odds(attack)["attacker"] == pytest.approx(0.25)
    assert play(game, "guess nothing in hunan").odds(attack)["attacker"] == 1
    assert "guess" in game.odds(attack).assumes


def test_leaving_gives_no_blip_and_a_base_with_no_planes_still_gives_one():
    game = play(pw.new_game("fog_of_war", scenario="guam"), "move destroyer from sz16 to sz21", "done")
    assert (game.to_act, game.legal_actions()) == ("allies", ["done"])
    play(skip_to(game, "Round 2 of 3, Japan"), "move destroyer from sz21 to sz16", "done")
    assert outcomes(game, "radar") == ["single"]


@pytest.mark.parametrize(("once_per", "again"), [("aircraft", True), ("base", False)])
def test_fighters_held_back_from_the_decoy_may_intercept(once_per, again):
    game = pw.new_game("fog_of_war", scenario="sz6", dice="manual", scramble_once_per=once_per)
    play(
        game,
        "move cruiser from sz6 to sz16",
        "done",
        "scramble 2 fighters from japan to sz6",
        "done",
        (6,),
        (1, 1),
        FLIGHT,
        "done",
    )
    assert ("scramble 1 fighter from japan to sz6" in game.legal_actions()) == again
    refused(game, "scramble 2 fighters from japan to sz6", "one_scramble")


def test_first_edition_interceptors_hit_on_two_and_bombers_do_not_fire():
    game = pw.new_game("fog_of_war", scenario="sz6", dice="manual", interception="first_edition")
    play(game, "move all from sz6 to sz16", "done", FLIGHT, "done", "scramble 3 fighters from japan to sz6")
    assert game.prompt.dice.purpose == "Raiders: 2 fighters at 1"
    assert play(game, (6, 6)).prompt.dice.purpose == "Interceptors: 3 fighters at 2"


def test_a_single_blip_is_the_same_for_ships_and_planes():
    seen = []
    for order in (FLIGHT, "move destroyer from sz17 to sz6"):
        game = play(pw.new_game("fog_of_war", scenario="sz6"), "move all from sz6 to sz16", "done", order, "done")
        seen.append(everything_shown_to(play(game, "scramble fighter from japan to sz6"), "japan"))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("name", "korea", "blips"),
    [
        ("a", "2 infantry, 1 fighter, 1 strategic bomber", ["single"]),
        ("b", "2 infantry, 2 fighters, 1 strategic bomber", ["multiple"]),
        ("c", "2 infantry, 2 fighters, 1 strategic bomber", ["single"]),
        ("d", "2 infantry, 2 fighters, 1 strategic bomber", ["single", "single"]),
    ],
)
def test_yorkes_scenarios(name, korea, blips):
    lesson = pw.example(f"fog_of_war_scenario_{name}")
    assert (at(lesson.game, "korea"), outcomes(lesson.game, "radar")) == (korea, blips)
    assert {"Japan", "Allies", "Facilitator"} <= {getattr(shape, "text", "") for shape in lesson.still().ground}


def test_the_curtain_is_drawn_between_two_people_only_under_fog():
    assert "Hand the screen" in Page(pw.new_game("fog_of_war", scenario="coral_sea")).parts["prompt"]
    assert "spend" in Page(pw.new_game("fog_of_war", scenario="coral_sea", fog=False)).parts["prompt"]


def test_a_swapped_save_replays_what_the_side_could_see(tmp_path):
    game = pw.new_game("fog_of_war", scenario="coral_sea", seed=2)
    while "Round 2 of 3, Japan" not in repr(game.umpire):
        game.act(game.suggest())
    game.save(tmp_path / "turn.json")
    loaded = pw.load(tmp_path / "turn.json")
    missed = [event.text for event in loaded.seat("japan").replay()]
    assert "Round 1: USA" in missed
    assert not any("USA buys" in text for text in missed)
    page = Page(loaded.seat("japan"))
    page.send("replay")
    captions = [beat["caption"] for beat in page.news["playback"]["beats"]]
    assert captions
    assert not any("USA buys" in caption for caption in captions)
    assert "spend" in page.parts["prompt"]


def test_a_power_at_peace_cannot_scout(war):
    game = war("usa", wars=["china"], fog=True, usa={"guam": "strategic bomber"}, japan={"sz6": "submarine"})
    assert "submarine" not in heard(play(game, "move bomber from guam to sz6", "done"), "allies")


def test_a_doubled_click_does_not_fight_a_second_round(war):
    game = war(japan={"kwangsi": "15 infantry"}, china={"hunan": "15 infantry"}, options={"seed": 1})
    page = Page(play(game, "dice seeded", "move all from kwangsi to hunan", "done").seat("japan"))
    stage = page.parts["stage"]
    for _ in range(2):
        page.send("order", text="press on", stage=stage)
    assert "round 3" in game.prompt.text
