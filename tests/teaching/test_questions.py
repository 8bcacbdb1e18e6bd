"""What generated questions ask, and which way round they mark it."""

import re

import pytest
from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.teaching.predictions import prediction, rolls
from pacific_widgets.teaching.suggested_exercises import suggestions

from .helpers import JAPANESE, bombs


def suggested(lesson, index, kind):
    return [each.exercise for each in suggestions(lesson.compiled.played, index) if each.exercise.kind == kind]


def right_words(lesson, index, exercise):
    lesson.change_step(index, exercise=exercise)
    return [choice.word for choice in lesson.question.choices if choice.right]


def guarding():
    lesson = pw.example("truk_turn_3")
    lesson.step = 4
    return lesson


def test_the_suggested_guard_is_the_one_that_lets_least_through_to_one_target():
    lesson = guarding()
    game = lesson.take_over()
    exercises = [each for each in suggested(lesson, 4, "order") if each.choices[0].startswith("guard")]
    assert exercises
    for exercise in exercises:
        assert len({game.odds(order).of for order in exercise.choices}) == 1
        assert right_words(lesson, 4, exercise) == [min(exercise.choices, key=lambda order: game.odds(order).mean)]


def test_four_guards_are_better_than_one():
    lesson, orders = guarding(), ("guard dock 1 fighter", "guard dock 4 fighters")
    assert right_words(lesson, 4, pw.Exercise("order", choices=orders)) == ["guard dock 4 fighters"]
    assert "least damage" in lesson.question.text


@pytest.mark.parametrize(
    ("name", "index", "aims"),
    [
        ("stryker_firefight", 1, {("spotted",)}),
        ("sherman_ambush", 3, {("shaken", "reduced", "eliminated"), ("eliminated",)}),
        ("carrier_strike_bomb_run", 1, {("damaged", "destroyed"), ("destroyed",)}),
        ("fog_of_war_base_game", 0, {("attacker",)}),
        ("empire_offensive", 0, {("takes the hex",), ("wins at sea and in the air",)}),
    ],
)
def test_no_suggestion_calls_a_failure_best(name, index, aims):
    assert {exercise.aim for exercise in suggested(pw.example(name), index, "order")} - {()} == aims


def test_a_gap_fits_one_as_well_as_many():
    lesson = pw.example("truk_turn_3")
    texts = set()
    for index in range(3):
        for exercise in suggested(lesson, index, "predict"):
            lesson.change_step(index, exercise=exercise)
            texts.add(lesson.question.text.partition("___")[2])
    assert " bomber(s)" in texts
    assert not texts & {" bomber", " bombers"}


def test_a_question_takes_its_own_choices(tmp_path):
    lesson = bombs(tmp_path)
    assert lesson.answer(*(choice for choice in lesson.question.choices if choice.word in JAPANESE)).correct
    drill = pw.drill("truk_raid.hits", seed=1)
    assert [drill.answer(choice).correct for choice in drill.question.choices].count(True) == 1


def posed(name, count=25):
    drill = pw.drill(name, seed=2)
    for _ in range(count):
        yield drill.question.given[0]
        drill.next()


@pytest.mark.parametrize(
    ("name", "label", "most"),
    [
        ("fog_of_war.raid", "Damage limit", 20),  # A major factory.
        ("truk_raid.launch", "Planes", 4),  # An airfield.
        ("carrier_strike.flak", "Defense", 2),  # An American plane.
        ("carrier_strike.bomb_run", "Offense", 1),
    ],
)
def test_a_drill_poses_only_what_a_game_can(name, label, most):
    assert max(int(re.search(rf"{label}: (\d+)", text)[1]) for text in posed(name)) <= most


def test_tactical_bombers_are_drilled_only_against_a_base():
    limits = [re.search(r"Tactical bombers: [1-9].*Damage limit: (\d+)", text) for text in posed("fog_of_war.raid")]
    assert max(int(found[1]) for found in limits if found) <= 6


def test_a_variant_is_not_drilled_as_the_rule():
    assert not any("Edition" in text for text in posed("fog_of_war.interception", 3))


@pytest.mark.parametrize("game", [name for name in games.names() if games.is_ours(name)])
def test_what_is_usual_is_in_bounds(game):
    inputs = [setting for each in games.definition(game).procedures for setting in each.inputs if setting.usual]
    assert inputs
    assert all(each.bounds[0] <= each.usual[0] <= each.usual[1] <= each.bounds[1] for each in inputs)


def test_a_defender_aims_at_the_attackers_failure():
    game = pw.new_game("empire_of_the_sun", seed=3)
    while not ((offensive := game.position.state.offensive) and game.to_act != offensive.side):
        game.act(game.suggest())
    aims = game.definition.aims.wanted(game.position.state, game.to_act)
    assert ("is repulsed",) in aims
    assert ("takes the hex",) not in aims


def test_a_prediction_tells_a_side_nothing_that_its_log_hides():
    lesson = pw.example("truk_turn_3")
    played = lesson.compiled.played
    stop = next(stop for stop in played.stops if len(rolls(stop)) > 1)
    index, roll = rolls(stop)[0]
    records = list(stop.records)
    records[index] = replace(records[index], events=(replace(roll, known_to=("allies",)),))
    exercise, secretive = pw.Exercise("predict", nth=2), replace(stop, records=tuple(records))
    assert roll.text in prediction(exercise, secretive, played, "allies").given
    assert roll.text not in prediction(exercise, secretive, played, "japan").given
