import pytest

from pacific_widgets.engine.geometry import contains

from ...helpers import Page
from .helpers import aloft, now, plane


def test_a_click_behind_a_bomber_is_refused_with_the_reason():
    page = Page(aloft(plane("d1", 50, 18, 270)))
    assert "can turn 90 degrees at most" in page.click((60, 20))
    assert page.click((47.5, 30)) == ""


def test_a_turn_at_the_end_of_the_move_by_mouse():
    game = aloft(plane("w1", 50, 18, 270), plane("w2", 50, 21, 270), plane("w3", 60, 3, 180), plane("d1", 70, 35, 270))
    (button,) = (each for each in game.seat("usa").scene().buttons if each.label == "Turn at the end")
    page = Page(game)
    page.send("select", piece=button.piece)
    assert page.click((48, 8)) == ""
    assert [(now(game, name).at, now(game, name).heading) for name in ("w1", "w2")] == [((38, 18), 45), ((38, 21), 45)]
    page.click((66, 9))
    assert now(game, "w3").at == pytest.approx((66, 9))


def test_in_a_dogfight_every_plane_is_named_and_can_be_clicked():
    crowd = [plane(f"z{n + 1}", 30 + 0.9 * (n % 3), 18 + 0.9 * (n // 3), 90) for n in range(6)]
    scene = aloft(plane("w1", 60, 18, 270), *crowd).seat("usa").scene()
    assert [token.tags[0].text for token in scene.tokens if token.id[0] == "z"] == [each.label for each in crowd]
    for each in crowd:
        assert [spot.sheet for spot in scene.spots if contains(spot.outline, each.at)] == [each.id]


def test_a_click_on_a_ready_plane_in_the_yellow_picks_it():
    game = aloft(plane("w1", 50, 18, 270), plane("w3", 42, 20, 270, formation="baker"), plane("d1", 70, 35, 270))
    page = Page(game)
    page.click((42, 20))
    assert now(game, "w1").at == (50, 18)
    page.click((30, 20))
    assert now(game, "w3").at == pytest.approx((30, 20))


def test_a_climbing_fighter_has_a_yellow_spot_and_a_click_gives_its_heading():
    game = aloft(plane("w1", 50, 18, 270, altitude=-1), plane("d1", 70, 35, 270))
    scene = game.seat("usa").scene()
    assert "yellow spot" in scene.hint
    assert any(contains(edge.points, (44, 19)) for edge in scene.pieces)
    assert Page(game).click((44, 8)) == ""
    assert (now(game, "w1").at, now(game, "w1").heading) == ((44, 18), 0)


@pytest.mark.parametrize(
    ("leader", "words"),
    [
        (plane("d1", 2, 30, 270), "will leave the table"),
        (plane("d1", 40, 18, 0), "off course: the carrier lies west"),
        (plane("d1", 40, 18, 290), "Click the yellow area, where"),
        (plane("w1", 40, 18, 270, altitude=-1, damaged=True), "yellow spot"),
    ],
)
def test_the_hint_fits_what_the_plane_can_do(leader, words):
    assert words in aloft(leader, plane("a1", 70, 35, 180)).seat("usa").scene().hint


def test_the_cap_is_told_why_it_may_not_fire_at_an_escort():
    planes = plane("w1", 50, 18, 270), plane("z1", 38, 18, 90), plane("k1", 44, 24, 90)
    lines = aloft(*planes, attacker="japan").seat("usa").scene().tray.lines
    assert "W1 may not fire at Zero Z1, since the loaded Kate K1 is nearer." in lines
