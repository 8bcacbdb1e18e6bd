from collections import Counter
from random import Random

import pytest

import pacific_widgets as pw
from pacific_widgets.engine.actions import Action
from pacific_widgets.games.carrier_strike.ai.evaluation import (
    american_chances,
    approach,
    at_stake,
    hits_to_come,
    strength_after,
    threats,
)
from pacific_widgets.games.carrier_strike.rules.guns import Shot
from pacific_widgets.table.layers import Sight
from pacific_widgets.table.order_marks import _strokes

from .helpers import aloft, now, plane, play

SEARCH = pw.Search(trials=24)


@pytest.mark.parametrize(
    ("name", "inches", "moves", "flak_rounds"), [("d1", 18, 3, 2), ("d1", 15, 2, 1), ("a1", 18, 2, 1), ("a1", 13, 2, 1)]
)
def test_the_approach_counts_the_flak_that_play_gives(name, inches, moves, flak_rounds):
    game = aloft(plane(name, 2 + inches, 18, 270))
    run = approach(game.position.state, now(game, name))
    assert (run.moves, run.flak_rounds) == (moves, flak_rounds)
    assert flak_until_the_release(game) == flak_rounds


def flak_until_the_release(game):
    """Every shot misses."""
    rounds = 0
    while not any(load in game.prompt.text for load in ("'s bomb", "'s torpedo")):
        rounds += game.prompt.kind == "dice"
        play(game, *((1, 6) if game.prompt.kind == "dice" else (game.suggest(),)))
    return rounds


def test_the_best_hint_is_a_dog_leg_that_saves_a_round_of_flak():
    game = aloft(plane("d1", 20, 18, 270))
    best = game.hints(search=SEARCH)[0]
    assert "1 round of flak instead of 2" in best.why
    assert flak_until_the_release(play(game, best.order)) == 1


@pytest.mark.parametrize(("y", "left"), [(14, (21 + 0.6 * 9) / 36), (13.9, 1)])
def test_a_cap_fighter_that_ends_beside_a_bombers_path_is_worth_less(y, left):
    # The bomber's gun misses a Zero on 21 rolls in 36, and damages it on 9.
    state = aloft(plane("z2", 3, 3, 90), plane("z1", 36, y, 270, flown=True), plane("d1", 40, 18, 270)).position.state
    facing = [threat for threat in threats(state) if "z1" in threat.targets]
    assert strength_after(state, state.plane("z1"), facing) == pytest.approx(left)


def test_a_hint_warns_the_cap_of_the_bombers_guns():
    game = aloft(plane("z1", 36, 6, 180), plane("d1", 40, 17, 270), plane("d2", 40, 19, 270))
    (usual,) = (hint for hint in game.hints(5, search=pw.Search(trials=1)) if hint.order == game.suggest())
    assert usual.why.endswith("within reach of 2 attackers.")


def test_with_no_cap_the_evaluation_is_exact():
    # The flak destroys a Dauntless on 6 rolls in 36, and its bomb then scores 9 single and 6 double hits in 36.
    assert hits_to_come(aloft(plane("d1", 17, 18, 270)).position.state).mean == pytest.approx(30 / 36 * 21 / 36)


def test_a_bomber_that_leaves_the_table_over_the_deck_still_counts():
    game = aloft(plane("d1", 5, 18, 270, flak_turn=1))
    before = american_chances(game.position.state)
    assert american_chances(play(game, "fly d1").position.state) == pytest.approx(before)


def test_sampling_is_even_over_escorts_formations_and_bombers():
    escorts = plane("w1", 40, 18, 270), plane("w2", 40, 21, 270)
    game = aloft(
        *escorts, plane("d1", 50, 18, 270), plane("a1", 50, 21, 270), plane("z1", 33, 26, 90), free_escorts=False
    )
    legal, random = game.legal_actions(), Random(2)
    draws = Counter(game.position.decision.sample(game.position.state, random) for _ in range(200 * len(legal)))
    assert set(draws) == set(legal)
    assert 150 < min(draws.values()) <= max(draws.values()) < 250


@pytest.mark.parametrize("title", ["Finish one off", "Leave it to the flak"])
def test_the_coach_picks_the_target_that_the_course_teaches(title):
    task = next(step.task for step in pw.course("carrier_strike").lessons[2].steps if step.title == title)
    state = task.start.position.state
    every = [Shot(state.tables, state.plane("w1"), target, 0, False) for target in state.flying("japan")]
    assert max(every, key=lambda shot: at_stake(state, shot)).target.id == task.solution[-1].words[1]


def test_a_move_with_no_shot_is_praised_for_what_it_does():
    game = aloft(plane("z1", 10, 18, 90), plane("d1", 60, 18, 270))
    assert "out of reach of the attackers' guns" in game.hints(search=pw.Search(trials=1))[0].why


def test_a_warning_has_one_arrow_for_a_formation():
    game = aloft(*(plane(f"d{n}", 40 + 3 * n, 18, 270, formation="dauntlesses") for n in range(1, 5)))
    strokes = _strokes(Sight(game.definition, game.position, "usa"), Action("fly dauntlesses 3 90"))
    assert [stroke.start for stroke in strokes] == [(43, 18)]
