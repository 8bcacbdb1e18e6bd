"""The board and the log as data."""

import math
from random import Random

import pytest

import pacific_widgets as pw

from .helpers import play


def rows(seat):
    return {row["id"]: row for row in seat.pieces()}


def involved(game, side, words):
    event = next(event for event in game.seat(side).log if words in event.text)
    return event.actor, event.target, event.origin, event.destination


def test_a_row_counts_one_powers_units_of_a_kind_with_their_cargo(war):
    game = war(japan={"sz22": "transport, 2 infantry, battleship, battleship with 1 damage"}, usa={"guam": "fighter"})
    found = rows(game.seat("japan"))
    assert set(found) == {"sz22/japan/transport", "sz22/japan/infantry", "sz22/japan/battleship", "guam/usa/fighter"}
    troops, ships = found["sz22/japan/infantry"], found["sz22/japan/battleship"]
    assert (troops["count"], troops["aboard"], troops["domain"], troops["side"]) == (2, 2, "land", "japan")
    assert (ships["count"], ships["damage"], ships["attack"], ships["cost"], ships["moves_left"]) == (2, 1, 4, 20, 2)
    play(game, "move {count} {kind} from {place} to guam".format(**troops))
    assert "sz21/japan/infantry" in rows(game.seat("japan"))


def test_the_enemys_rows_are_sightings_and_neither_the_truth_nor_guesses(war):
    game = war("usa", fog=True, usa={"sz13": "cruiser"}, japan={"sz6": "destroyer"})
    play(game, "done", "move cruiser from sz13 to sz14", "done", "guess battleship in sz15")
    ages = {word: row["turns_since_seen"] for word, row in rows(game.seat("japan")).items()}
    assert ages == {"sz6/japan/destroyer": 0, "sz13/usa/cruiser": 2}
    assert "sz14/usa/cruiser" in rows(game.seat("allies"))


def test_distance_is_in_spaces(war):
    game = war(japan={"sz22": "cruiser"}, usa={"guam": "infantry"})
    seat = game.seat("japan")
    assert [seat.distance("guam/usa/infantry", end) for end in ("guam", "sz21", "sz22/japan/cruiser")] == [0, 1, 2]
    closed = next(place for place, owner in game.position.state.owners.items() if owner == "closed")
    assert seat.distance("guam", closed) == math.inf


def test_a_battles_events_say_who_did_what_to_whom(war):
    game = war("usa", fog=True, usa={"sz13": "cruiser, transport"}, japan={"sz14": "destroyer"})
    play(game, "move all from sz13 to sz14", "done", (1,), (6,))
    fleet, destroyer = "sz14/usa/transport sz14/usa/cruiser", "sz14/japan/destroyer"
    assert involved(game, "allies", "SZ 13 to SZ 14") == (fleet.replace("14", "13"), None, "sz13", "sz14")
    assert involved(game, "japan", "Attackers: 1 hit") == ("sz14/usa/cruiser", destroyer, "sz14", "sz14")
    assert involved(game, "japan", "1 destroyer lost") == (None, destroyer, None, "sz14")
    assert involved(game, "japan", "Defenders: 0 hits") == (destroyer, fleet, "sz14", "sz14")


def test_the_enemy_is_not_told_where_a_retreat_goes(war):
    game = war("usa", fog=True, usa={"sz13": "cruiser"}, japan={"sz14": "destroyer"})
    play(game, "move all from sz13 to sz14", "done", (6,), (6,), "retreat to sz13")
    assert involved(game, "japan", "Retreat") == ("sz14/usa/cruiser", None, "sz14", None)
    assert involved(game, "allies", "fall back") == ("sz14/usa/cruiser", None, "sz14", "sz13")


def test_the_other_side_hears_and_rolls_no_dice_of_a_neutrals_battle(war):
    japan, neutral = {"sz21": "transport, infantry, cruiser", "marianas": "bomber"}, {"guam": "infantry, aaa"}
    game = war(fog=True, extra='changes.guam.owner = "neutral"', japan=japan, neutral=neutral)
    play(game, "move infantry from sz21 to guam", "move bomber from marianas to guam", "done")
    for faces in ((6,),) * 4:
        assert game.prompt.dice.side == "japan"
        play(game, faces)
    assert involved(game, "japan", "Attackers: 0 hits")[-1] == "guam"
    assert {"aaa", "bombardment"} <= {rule for event in game.seat("japan").log for rule in event.rules}
    assert not any(event.faces or event.target or event.destination for event in game.seat("allies").log)


def test_a_declaration_does_not_carry_the_place_of_a_secret_order(war):
    game = war(wars=("china",), fog=True, japan={"sz6": "cruiser"}, usa={"guam": "infantry"})
    play(game, "move cruiser from sz6 to sz16; recall sz16; declare usa")
    assert involved(game, "allies", "declares war") == (None, None, None, None)


@pytest.mark.parametrize("scenario", ["coral_sea", "pacific"])
def test_events_name_real_pieces_and_an_enemys_only_where_they_have_been_seen(scenario):
    game, random = pw.new_game("fog_of_war", scenario=scenario, seed=4, round_limit=2), Random(4)
    while game.to_act:
        game.act(random.choice(game.legal_actions()) if random.random() < 0.1 else game.suggest())
    state, named = game.position.state, 0
    for side, own in (("japan", {"japan"}), ("allies", {"usa", "china", "uk", "anzac", "france"})):
        for event in game.seat(side).log:
            assert {event.origin, event.destination} <= {None, *state.board.by_id}
            assert event.destination or not event.dice
            for word in f"{event.actor or ''} {event.target or ''}".split():
                place, power, kind = word.split("/")
                assert place in (event.origin, event.destination)
                assert kind in state.tables.unit
                assert power in own or place in state.sightings[side]
                named += 1
    assert named > 50
