import pacific_widgets as pw

from ...helpers import outcomes
from .helpers import heard, play, skip_to


def test_every_fighter_on_an_island_may_scramble_and_intercepts_on_two(war):
    game = war("usa", fog=True, usa={"sz16": "carrier, fighter"}, japan={"japan": "5 fighters, air base"})
    play(game, "move fighter from sz16 to korea via sz6", "done", "scramble 5 fighters from japan to sz6", (6,))
    assert game.prompt.dice.purpose == "Interceptors: 5 fighters at 2"


def test_planes_that_have_fought_and_fly_to_a_carrier_do_not_fight_again(war):
    japan = {"japan": "2 fighters, air base", "sz16": "transport"}
    game = war("usa", fog=True, usa={"sz17": "carrier, 2 fighters"}, japan=japan)
    skip_to(play(game, "move 2 fighters from sz17 to sz16", "done"), "noncombat")
    play(game, "move carrier from sz17 to sz6", "move 2 fighters from sz16 to sz6", "done")
    assert outcomes(game, "radar") == ["multiple"]
    play(game, "scramble 2 fighters from japan to sz6 against sea")
    assert "attacks with 1 carrier, against 2 fighters" in heard(game, "japan")


def sailing_past_guam(war, bought, placed):
    game = war("usa", fog=True, money=15, usa={"guam": "fighter"}, japan={"sz16": "destroyer"})
    skip_to(play(game, *bought), "USA: noncombat move")
    skip_to(play(game, "done", *placed), "Japan: combat move")
    return play(game, "move destroyer from sz16 to sz21", "done")


def test_a_new_air_base_is_shown_neither_by_its_blip_nor_by_the_wait(war):
    games = sailing_past_guam(war, [], []), sailing_past_guam(war, ["buy air base"], ["place air base in guam"])
    assert ["Radar blip in SZ 21" in heard(game, "allies") for game in games] == [False, True]
    for _ in range(2):
        without, with_base = ((game.to_act, heard(game, "japan"), game.seat("japan").to_svg()) for game in games)
        assert without == with_base
        for game in games:
            game.act("done")


def test_the_mover_hears_of_a_blip_from_a_base_that_he_knows():
    game = play(pw.new_game("fog_of_war", scenario="guam"), "move destroyer from sz16 to sz21", "done")
    assert "tracked you in SZ 21" in heard(game, "japan")


def test_a_saved_scenario_keeps_guesses_blips_and_the_age_of_sightings(tmp_path):
    game = pw.new_game("fog_of_war", scenario="guam")
    play(game, "guess 2 fighters in guam", "guess nothing in wake", "move destroyer from sz16 to sz21", "done")
    skip_to(game, "Round 2 of 3, USA")
    game.save_scenario(tmp_path / "later.toml")
    before, after = game.position.state, pw.new_game("fog_of_war", scenario=tmp_path / "later.toml").position.state
    assert before.blips and before.guesses["japan"]
    assert (after.guesses, after.blips, after.sightings) == (before.guesses, before.blips, before.sightings)
