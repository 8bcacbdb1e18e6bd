"""The movement and range rules, against a second statement of them in complex numbers."""

import cmath
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacific_widgets as pw
from pacific_widgets.engine.geometry import ahead
from pacific_widgets.games.carrier_strike.rules.board import distance_to_box
from pacific_widgets.games.carrier_strike.rules.guns import firing_point, tail_point
from pacific_widgets.games.carrier_strike.rules.swivel_geometry import Path, swivel_toward

from .helpers import aloft, now, plane, play

OPENING = pw.new_game("carrier_strike", seed=1).position.state
headings = st.integers(0, 3599).map(lambda tenths: tenths / 10)
legs = st.sampled_from([2.99, 3, 5.99, 6, 8, 8.01, 10, 12, 12.01, 18]) | st.integers(-100, 2000).map(lambda n: n / 100)
turns = st.sampled_from([0, 90, -90, 90.01, -90.01, 180, -180, 180.01]) | st.integers(-200, 200)


def unit(heading):
    return cmath.exp(1j * math.radians(heading - 90))


@settings(max_examples=300)
@given(st.sampled_from(["w1", "d1", "a1"]), headings, st.booleans(), st.sampled_from([-1, 0, 1]), legs, turns)
def test_a_path_is_accepted_exactly_when_it_is_legal(name, heading, damaged, altitude, leg, turn):
    fighter = name == "w1"
    altitude *= fighter
    straight, sharpest = (6, 180) if fighter else (3, 90)
    length = straight + max(0, (6 if fighter else 5) + 6 * altitude - 2 * damaged)
    game = aloft(plane(name, 40, 18, heading, damaged=damaged, altitude=altitude), plane("d9", 60, 1, 270))
    if not (0 <= leg <= length and abs(turn) <= sharpest and (leg >= straight or turn == 0)):
        with pytest.raises(pw.IllegalAction, match="Rule: "):
            game.act(f"fly {name} {leg} {turn}")
        return
    flown = now(play(game, f"fly {name} {leg} {turn}"), name)
    assert complex(*flown.at) == pytest.approx(40 + 18j + leg * unit(heading) + (length - leg) * unit(heading + turn))
    assert unit(flown.heading) == pytest.approx(unit(heading + turn))
    assert flown.altitude == 0


@given(headings, st.floats(3, 7.9), st.floats(-89.9, 89.9).filter(lambda turn: abs(turn) > 1))
def test_the_ruler_reaches_every_legal_end(heading, leg, turn):
    goal = Path((0, 0), heading, leg, turn, 8).end
    assert Path((0, 0), heading, *swivel_toward((0, 0), heading, 8, 3, 90, goal), 8).end == pytest.approx(
        goal, abs=1e-5
    )


@given(headings, st.integers(6, 12), st.integers(-180, 180), st.floats(-14, 14), st.floats(-14, 14), headings)
def test_ranges_agree_with_walking_the_path(heading, leg, turn, x, y, axis):
    path, box = Path((0, 0), heading, leg, turn, 12), (x, y, x + 2, y + 10)
    walked = [path.point_at(step / 50) for step in range(601)]
    assert path.nearest((x, y)).gap == pytest.approx(min(math.dist(point, (x, y)) for point in walked), abs=0.02)
    assert path.nearest_to_box(box).gap == pytest.approx(min(distance_to_box(p, box) for p in walked), abs=0.02)

    def in_cone(point, slack):
        gap, angle = cmath.polar((complex(*point) - complex(x, y)) / unit(axis))
        return -slack < gap <= 4 + slack and abs(math.degrees(angle)) <= 15 + 10 * slack

    inches = path.through_cone((x, y), axis, 15, 4)
    if inches is None:
        assert not any(in_cone(point, -0.01) for point in walked)
    else:
        assert in_cone(path.point_at(inches), 0.01)


@settings(max_examples=300)
@given(st.integers(6, 12), st.integers(-180, 180), st.floats(-7, 7), st.floats(-13, 2), headings)
def test_a_fighters_shots_agree_with_walking_the_path(leg, turn, x, y, course):
    path, target = Path((0, 0), 0, leg, turn, 12), plane("z1", x, y, course)
    walked = [(step / 50, 0) for step in range(50 * leg + 1)] + [(step / 50, turn) for step in range(50 * leg, 601)]

    def bears(inches, heading, behind, slack):
        sight = complex(x, y) - complex(*path.point_at(inches))
        off_nose, off_tail = (abs(math.degrees(cmath.phase(sight / unit(way)))) for way in (heading, course))
        in_arcs = off_nose <= 45 + 20 * slack and (off_tail <= 15 + 20 * slack or not behind)
        return (-slack < abs(sight) <= 4 + slack and in_arcs) or abs(sight) < slack

    for find, behind in ((firing_point, False), (tail_point, True)):
        inches = find(OPENING, plane("w1", 0, 0, 0), path, target)
        if inches is None:
            assert not any(bears(*step, behind, -0.01) for step in walked)
        else:
            flown = [heading for heading, on in ((0, inches <= leg + 1e-9), (turn, inches >= leg - 1e-9)) if on]
            assert any(bears(inches, heading, behind, 0.01) for heading in flown)


@pytest.mark.parametrize("heading", [0, 17, 33.3, 45, 123.4, 270])
@pytest.mark.parametrize(("gap", "in_range"), [(4, True), (4.001, False)])
def test_exactly_four_inches_is_in_range_on_any_heading(heading, gap, in_range):
    def can_fire(name, target):
        game = play(
            aloft(plane(name, 36, 18, heading), plane("z1", *target, 0), plane("d9", 70, 1, 270)), f"fly {name}"
        )
        return f"fire {name} z1" in game.legal_actions()

    assert can_fire("d1", ahead(ahead((36, 18), heading, 7), heading + 90, gap)) == in_range
    assert can_fire("w1", ahead(ahead((36, 18), heading, 12), heading + 30, gap)) == in_range


@pytest.mark.parametrize("bearing", [51, 63.3, 77, 90])
@pytest.mark.parametrize("beyond", [0, 0.001])
def test_exactly_six_and_twelve_inches_from_the_carriers_corner(bearing, beyond):
    def approach(gap, flak_turn=0):
        start = ahead((2, 13), bearing, gap + beyond + 8)
        bomber = plane("a1", start[0], start[1], bearing + 180, flak_turn=flak_turn)
        return play(aloft(bomber, plane("d1", 70, 30, 270)), "fly d1", "fly a1")

    assert ("Flak" in approach(12).prompt.text) == (not beyond)
    assert ("release a1" in approach(6, flak_turn=1).legal_actions()) == (not beyond)
