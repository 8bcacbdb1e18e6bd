"""What stays picked up from one order to the next, and what a newcomer reads on the way."""

import pytest

import pacific_widgets as pw
from pacific_widgets.engine.actions import Action
from pacific_widgets.engine.geometry import contains
from pacific_widgets.games.heroes.display.narrator import NARRATOR
from pacific_widgets.games.heroes.rules.board import hex_named
from pacific_widgets.scene.shapes import Text
from pacific_widgets.table.order_labels import order_label
from tests.helpers import Page

from .helpers import play
from .test_interaction import middle


def task(title):
    lesson = next(each for each in pw.course("heroes").lessons if title in [step.title for step in each.steps])
    lesson.step = [step.title for step in lesson.steps].index(title)
    return lesson


def click(page, lesson, *names):
    grid = lesson.steps[lesson.step].task.start.position.state.field.grid
    for name in names:
        page.click(grid.centre(hex_named(name)))


def test_a_spotter_stays_in_hand_to_fire():
    page = Page(lesson := task("Spot, then shoot"))
    click(page, lesson, "b3", "e3", "e3")
    assert "Solved" in page.parts["quiz"]


def test_an_assault_mover_stays_in_hand_until_it_is_put_down(skirmish):
    game = play(skirmish("a m c1", "x j c3", opportunity_fire="hold"), "assault a to c2")
    scene = game.umpire.scene()
    assert scene.spot_at(middle(game, "c3")).order == "fire a at c3"
    assert scene.hint == "Click an enemy in crosshairs."
    put_down = game.umpire.scene(scene.spot_at(middle(game, "c2")).piece)
    assert not any(spot.order for spot in put_down.spots)


def test_a_squad_is_in_hand_once_its_leader_has_spotted(skirmish):
    game = skirmish("leckie leckie c1", "a m c1", "x j c4", terrain={"c4": "j"}, dice=[1])
    assert play(game, "spot leckie at c4").umpire.scene().spot_at(middle(game, "c4")).order.verb == "fire"


def test_a_leader_who_has_called_artillery_drops_out_of_the_selection(skirmish):
    guns = 'artillery = [{ side = "usa", firepower = 5 }]'
    game = skirmish("leckie leckie c1", "d m c1", "x j c8", extra=guns, dice=[1, 1])
    scene = play(game, "artillery leckie at c8", "cancel").umpire.scene("artillery:leckie d")
    assert scene.spot_at(middle(game, "c2")).order == "move d to c2"
    assert [(card.chosen, bool(card.piece)) for card in scene.tray.cards] == [(False, False), (True, True)]
    told = [NARRATOR.caption(event) for event in game.log if "drift" in event.rules and event.dice]
    assert "half a die" in told[0]
    assert "direction" in told[1]


@pytest.mark.parametrize("units", [["x j c3"], ["x j c3", "b m c3"]])
def test_an_occupied_objective_keeps_its_flag_in_its_own_hex(skirmish, units):
    game = skirmish("a m c1", *units, extra='objectives = ["c3"]')
    (flag,) = (token for token in game.umpire.scene().tokens if token.id == "c3")
    assert contains(game.position.state.field.grid.outline(hex_named("c3"), 0.8), flag.at)


def test_a_risk_is_written_over_the_sign_for_reinforcements(skirmish):
    game = skirmish("a m c1", "b m c3 arrives = 2", "x j c6")
    outline = game.position.state.field.grid.outline(hex_named("c3"))
    (tag,) = (s for s in game.umpire.scene(":a").pieces if isinstance(s, Text) and contains(outline, s.at))
    assert tag.text.endswith("%")


def test_a_scenarios_goal_is_shown_only_in_a_task_that_is_to_win():
    assert "Eliminate the enemy" not in Page(task("Open fire")).parts["tray"]
    assert "must hold 2 of the flags" in Page(task("Win the battle")).parts["tray"]


def test_a_machine_gun_is_called_one():
    assert "Keep the M1919A6 machine gun" in Page(task("Fall back")).parts["orders"]


def test_a_crawl_does_not_solve_the_task_about_heroes():
    lesson = task("A Hero steps up")
    attempt = lesson.attempt(lesson.step)
    attempt.act("crawl a to d3")
    assert attempt.status == "failed"


def test_two_squads_are_reduced_to_two_half_squads(skirmish):
    before, after = (
        skirmish("a m c1", f"s {kind} h8", f"t {kind} h8").position.state for kind in ("j", "japanese_half_squad")
    )
    assert "were reduced to half-squads." in str(NARRATOR.summary(before, after, [], "usa"))


@pytest.mark.parametrize(("orders", "label"), [(["move a", "to c2"], "Stop here"), (["move a to c2"], "End impulse")])
def test_a_hint_names_the_button_that_is_on_show(skirmish, orders, label):
    game = play(skirmish("a m c1", "b m c1 weapons = ['m1919a6']", "x j c8 markers = ['Fired']"), *orders)
    assert order_label(game.definition, game.position, Action("done")) == label
    assert label in [button.label for button in game.umpire.scene().buttons]
