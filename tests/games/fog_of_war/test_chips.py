"""The chips and the map, as each side sees them."""

from itertools import combinations

import pytest

import pacific_widgets as pw
from pacific_widgets.engine.geometry import box_around, contains
from pacific_widgets.games.fog_of_war import DEFINITION
from pacific_widgets.games.fog_of_war.display.layout import headings
from pacific_widgets.games.fog_of_war.display.map import unseen
from pacific_widgets.games.fog_of_war.display.outlines import outlines, overlap
from pacific_widgets.games.fog_of_war.display.silhouettes import SILHOUETTES
from pacific_widgets.games.fog_of_war.rules.units import KINDS

from .helpers import play

every_scenario = pytest.mark.parametrize("scenario", DEFINITION.scenarios)


def chips(game, side, selected=None):
    return {token.id: token for token in game.seat(side).scene(selected).tokens}


def face(token):
    return box_around([token.beside or token.at], token.size)


def test_a_mixed_force_has_a_chip_for_each_kind(war):
    game = war(japan={"korea": "3 infantry, artillery, tank", "japan": "infantry"}, usa={"guam": "infantry"})
    found = chips(game, "japan")
    assert {word: each.count for word, each in found.items() if word.startswith("korea")} == {
        "korea/japan/infantry": 3,
        "korea/japan/artillery": 1,
        "korea/japan/tank": 1,
    }
    assert found["korea/japan/infantry"].name == found["japan/japan/infantry"].name
    assert len({SILHOUETTES[kind] for kind in KINDS}) == len(KINDS)


@every_scenario
def test_no_chip_covers_another_and_each_has_a_tooltip(scenario):
    game = pw.new_game("fog_of_war", scenario=scenario, fog=False, seed=1)
    for step in range(61):
        if step % 20 == 0:
            scene = game.seat("japan").scene(None)
            assert not [(a.id, b.id) for a, b in combinations(scene.tokens, 2) if overlap(face(a), face(b))]
            for token in scene.tokens:
                patch = next(spot for spot in scene.spots if spot.sheet == token.id.partition("/")[0])
                assert patch.lines
                assert contains(patch.outline, token.beside or token.at)
        if game.to_act:
            game.act(game.suggest())


@every_scenario
def test_a_zones_number_lies_in_the_zone_and_no_name_starts_under_the_chips(scenario):
    game = pw.new_game("fog_of_war", scenario=scenario, fog=False)
    board, tokens = game.position.state.board, chips(game, "japan").values()
    for place, (box, _) in headings(board).items():
        assert sum(overlap(box, face(token)) for token in tokens) < overlap(box, box) / 5, place
        centre = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        assert place not in board.seas or any(contains(each, centre) for each in outlines(board, place)), place


def test_a_sides_scene_is_the_same_whatever_the_enemy_has_done_in_secret(war):
    def seen_after(*orders):
        game = war("usa", fog=True, usa={"sz13": "cruiser, 2 destroyers"}, japan={"sz6": "cruiser"})
        return play(game, *orders).seat("japan").scene(None)

    assert seen_after() == seen_after("move 1 destroyer from sz13 to sz7")


def test_a_memory_and_a_guess_are_not_drawn_as_units(war):
    game = war(fog=True, japan={"sz13": "cruiser"}, usa={"sz14": "cruiser"})
    assert chips(game, "japan")["sz14/usa/cruiser"].condition == "Last seen"
    game.act("guess 2 destroyers in sz14")
    (guess,) = (token for token in chips(game, "japan").values() if token.side == "allies")
    assert (guess.condition, guess.count, guess.part_of) == ("Your guess", 2, "")


def test_a_plotted_move_does_not_lift_the_fog(war):
    game = war(fog=True, japan={"sz13": "cruiser", "korea": "infantry"}, usa={"sz14": "cruiser"})
    game.act("move all from sz13 to sz14")
    fog = unseen(DEFINITION.view(game.position.state, "japan"))
    assert {"sz14", "guam"} <= fog
    assert not {"sz13", "korea", "soviet_union"} & fog
    game.act("done")
    assert "sz14" not in unseen(DEFINITION.view(game.position.state, "japan"))
    assert not unseen(game.position.state)
