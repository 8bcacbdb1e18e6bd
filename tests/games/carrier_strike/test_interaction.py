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
