"""The risk of a move, and of holding fire."""

from itertools import islice

import pytest

import pacific_widgets as pw
from pacific_widgets.engine.odds import whole_percent
from pacific_widgets.games.heroes.rules import threats
from pacific_widgets.games.heroes.rules.board import hex_named, word_for
from pacific_widgets.games.heroes.rules.opportunity_fire import OpportunityFire
from pacific_widgets.games.heroes.rules.units import enemy_of
from pacific_widgets.scene.shapes import Text

from ...helpers import assert_frequencies_match, random_prompts
from .helpers import play
from .trials import endings, fates, fired_on, left_to_the_computer, worst

BARRAGE = 'marks = { barrages = [{ side = "japan", firepower = 4, at = "d4" }] }'
GUNNER = 'x j c5 weapons = ["type_96"]'
PLATOON = "stryker stryker c1", "a m c1", "b m c1"


def check_risk(game, order, place, trials=300):
    odds = game.odds(order)
    movers, ends = game.position.state.surviving(odds.details), endings(game, order, trials)
    each = fates(movers, [fired_on(end, movers, hex_named(place), seed) for seed, end in enumerate(ends)])
    assert odds.exact
    assert 0 < odds["unharmed"] < 1
    assert_frequencies_match(odds, worst(each.values()))
    for name, own in odds.details.items():
        assert_frequencies_match(own, each[name])


def patrol():
    return play(pw.new_game("heroes", scenario="patrol", seed=3), "move b4 to e3", "hold move")


def tags(game, selected):
    scene, grid = game.umpire.scene(selected), game.position.state.field.grid
    words = {shape.at: shape.text for shape in scene.marks if isinstance(shape, Text)}
    return {place: words[at] for place in game.position.state.field.terrain if (at := grid.centre(place)) in words}


@pytest.mark.parametrize(("place", "tag"), [("f5", "93%"), ("e6", "0%")])
def test_a_walk_into_the_open_and_one_into_cover_against_the_computer(place, tag):
    game, order = patrol(), f"move b5 to {place}"
    assert tags(game, ":leckie c d")[hex_named(place)] == tag
    odds, stack = game.odds(order), game.position.state.at(hex_named("b5"), "usa")
    played = worst(fates(stack, list(left_to_the_computer(game, order, 60))).values())
    assert_frequencies_match(
        {True: odds["unharmed"], False: 1 - odds["unharmed"]}, [each == "unharmed" for each in played]
    )


def test_the_severity_of_a_walk_into_the_open():
    check_risk(patrol(), "move b5 to f5", "f5", 150)


@pytest.mark.parametrize(
    ("units", "order", "setting"),
    [
        ((*PLATOON, GUNNER), "move c1 to c3", {}),
        ((*PLATOON, GUNNER), "move c1 to c2 c3", {"opportunity_fire": "hold"}),
        (("a m c1", GUNNER, "y j e3"), "move a to c2 c3", {"opportunity_fire": "at_will"}),
        (("a m c1", "stryker stryker c2", GUNNER), "assault a to c2", {}),
        (("a m c1", GUNNER), "crawl a to c2", {}),
        (("a m c1 shaken = true", GUNNER), "move a to d1", {}),
        (("a m c2", "b m c2", "x j h8"), "move c2 to d3 e3 f2", {"extra": BARRAGE}),
        (("a m c1", "gun gun_47mm c5"), "move a to c2", {}),
        (("tank sherman c1", "gun gun_47mm e3", "foe type_97 a4"), "move tank to c2 c3", {}),
        (("tank sherman c1", GUNNER, "y j d3"), "move tank to c2 c3", {}),
    ],
)
def test_the_risk_is_what_happens(skirmish, units, order, setting):
    check_risk(skirmish(*units, **setting), order, order.split()[-1], 200)


def test_a_move_that_is_under_way(skirmish):
    units = "a m c1", GUNNER, "y j a3"
    check_risk(play(skirmish(*units), "move a", "to c2", "hold"), "to c3", "c3", 200)
    check_risk(play(skirmish(*units, dice=[1, 6]), "move a to c2 c3", "fire y at c2"), "on", "c3", 200)


def test_stopping_and_turning(skirmish):
    check_risk(play(skirmish("a m c1", GUNNER), "move a", "to c2", "hold"), "done", "c2", 200)
    game = play(skirmish("tank sherman c1", "gun gun_47mm g2", opportunity_fire="hold"), "move tank to c2")
    assert game.odds("face e")["eliminated"] < game.odds("face w")["eliminated"]
    check_risk(game, "face w", "c2", 200)


def test_a_move_out_of_all_sight_is_safe_and_says_so(skirmish):
    odds = skirmish("a m a1", "x j h8").odds("move a to a2")
    assert odds["unharmed"] == 1
    assert "No enemy can fire" in odds.assumes


def test_the_odds_and_the_tooltip_say_who_can_fire_and_why():
    game = patrol()
    spot = next(each for each in game.umpire.scene(":leckie c d").spots if each.order == "move leckie c d to e6")
    for words in (game.odds(spot.order).assumes, " ".join(spot.lines)):
        assert "I5 sees E6 at range 4, with cover +1: fire by Hiro and X would do harm 43% of the time, but E3" in words
        assert "H3 sees E6 at range 5, with cover +1: fire by Y would do harm 29%" in words


def test_a_shot_that_is_held_on_the_way_is_named(skirmish):
    game = skirmish("a m c1", GUNNER, terrain={"d2": "f", "d3": "f"}, opportunity_fire="hold")
    odds = game.odds("move a to c2 d1 e1")
    assert odds["unharmed"] == 1
    assert "C5 sees C2 at range 3, with no cover: opportunity fire by X would do harm" in odds.assumes


def test_every_figure_on_the_board_is_that_of_the_odds():
    game, checked = patrol(), 0
    for place, text in tags(game, ":leckie c d").items():
        odds = game.odds(f"move b5 to {word_for(place)}")
        if odds.details:
            risk = 1 - odds["unharmed"]
            assert text == whole_percent(risk if risk > 1e-9 else 0) or (text.isdigit() and risk < 1e-9)
            checked += risk > 0.01
    assert checked > 10


def test_the_locality_of_a_hex_leaves_out_nothing_that_bears_on_it():
    fired = 0
    for game in islice(random_prompts(pw.new_game("heroes", scenario="ridge", seed=2), 2), 0, 400, 8):
        state = game.position.state
        for side, stacks in state.forces.items():
            for place, stack in stacks.items():
                if place not in state.shelled and not state.at(place, enemy_of(side)):
                    asked = OpportunityFire(enemy_of(side), place, (stack[0].id,), 2)
                    whole = threats.opportunity_fire(state, asked)
                    parts = threats.on_entering(state, stack[:1], 2)
                    assert set(threats.worth_telling(parts)) == set(threats.worth_telling(whole))
                    found = threats.replies(state, stack[:1])
                    assert threats.on_stopping(state, stack[:1]) == found
                    fired += len(found)
    assert fired > 20


def test_the_risk_of_a_move_is_the_movers_own_harm_and_a_shot_is_not(skirmish):
    game = skirmish("a m c1", GUNNER)
    harms = game.definition.aims.is_own_harm
    for order, own in {"move a to c2": True, "fire a at c5": False, "move a to c5": False}.items():
        assert harms(game.position.state, "usa", pw.Action(order), game.odds(order)) == own


def test_holding_fire_says_what_the_next_hex_may_bring(skirmish):
    game = play(skirmish("a m c1", GUNNER), "move a to c2 c3 c4", "hold")
    odds = game.odds("hold")
    assert odds["unharmed"] == 1
    harm = 1 - play(game, "hold").odds("fire x at c4")["unharmed"]
    assert f"If they go on to C4, a shot does harm {harm:.0%}" in odds.assumes
