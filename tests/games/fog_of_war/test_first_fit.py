"""Games of format 1 go on settling things as they did. The expected values are those of the release that wrote them."""

from pathlib import Path

import pytest

import pacific_widgets as pw

from .helpers import at, heard, play

STORED = Path(__file__).parents[2] / "released" / "format_1"


@pytest.fixture
def old_war(war):
    return lambda *arguments, **forces: war(*arguments, options={"automatic": "first_fit"}, **forces)


def test_a_stored_game_shows_the_board_that_its_log_describes():
    game = pw.load(STORED / "fog_of_war-ditching-v1.json")
    game.undo_rolls = True
    game.go_to(2)
    assert "A tactical bomber in SZ 13 has nowhere to land" in heard(game, "japan")
    assert at(game, "sz14") == "2 fighters, 1 carrier"


def test_carriers_take_the_first_hits_whatever_becomes_of_their_planes(old_war):
    fleet = "2 carriers, 2 fighters, 2 tactical bombers, submarine, destroyer"
    game = old_war("usa", usa={"sz13": "2 cruisers, destroyer"}, japan={"sz14": fleet})
    play(game, "move all from sz13 to sz14", "done", (6,), (1, 1), "auto")
    assert "2 carriers damaged" in heard(game, "japan")


def test_the_first_transport_is_lost_whatever_its_cargo(old_war):
    game = old_war(japan={"sz13": "2 transports, tank, 3 infantry"}, usa={"sz14": "destroyer"}, fog=True)
    play(game, "move all from sz13 to sz14", "done", (1,))
    assert "with 1 infantry, 1 tank aboard" in heard(game, "japan")


def test_the_first_plane_ditches_whatever_its_price(old_war):
    japan = {"sz14": "2 carriers, 1 fighter, 2 tactical bombers, destroyer"}
    game = old_war("usa", "house.unit.fighter.cost = 15", usa={"sz13": "2 cruisers, destroyer"}, japan=japan)
    play(game, "move all from sz13 to sz14", "done", (6,), (1, 1))
    play(game, "lose 1 carrier 1 destroyer", (6, 6, 6), (6, 6), (6,), "retreat to sz13")
    assert at(game, "sz14") == "2 tactical bombers, 2 carriers"


def test_a_ship_stays_charged_to_the_largest_factory(old_war):
    extra = 'phase = "placement"\nbought = "3 submarines, 10 infantry"'
    game = old_war(extra=extra, japan={"japan": "major factory", "korea": "minor factory"})
    play(game, "place 3 submarines in sz6", "done")
    assert (at(game, "japan"), at(game, "korea")) == ("7 infantry, 1 major factory", "3 infantry, 1 minor factory")


def test_each_transport_in_turn_lands_what_it_has(old_war):
    game = play(old_war(japan={"sz22": "2 transports, tank, 3 infantry"}), "move 2 infantry from sz22 to guam", "done")
    assert at(game, "sz21") == "2 transports"


def test_transports_left_facing_transports_stay_unasked(old_war):
    game = old_war("usa", usa={"sz13": "destroyer, transport"}, japan={"sz14": "destroyer, transport"})
    play(game, "move all from sz13 to sz14", "done", (1,), (1,))
    assert "retreat" not in game.prompt.text
    assert at(game, "sz14", "usa") == "1 transport"
