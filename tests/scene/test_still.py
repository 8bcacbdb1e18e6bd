from itertools import combinations

import pytest

import pacific_widgets as pw
from pacific_widgets import kit
from pacific_widgets.scene.curves import area, borders
from pacific_widgets.scene.still import still_shapes, text_box
from pacific_widgets.scene.tokens import piled

FACE = kit.Polygon(kit.rectangle((-1, -1, 1, 1)), "#fff")


def words(scene, scale):
    return [shape for shape in still_shapes(scene, scale) if isinstance(shape, kit.Text)]


def test_labels_are_enlarged_and_kept_apart_with_the_highest_rank_in_its_place():
    names = [kit.Text((5, 5), f"Place {rank}", 0.1, "#000", rank=rank) for rank in range(9)]
    shown = words(kit.Scene((0, 0, 10, 10), "#fff", tuple(names)), 20)
    assert (shown[0].text, shown[0].at) == ("Place 8", (5, 5))
    assert 1 < len(shown) < 9
    assert all(text.size * 20 == pytest.approx(11) for text in shown)
    assert all(a[3] <= b[1] or b[3] <= a[1] for a, b in combinations(map(text_box, shown), 2))


def test_a_pile_shows_its_leader_and_its_number():
    units = [kit.Token(id=name, symbol=(FACE, kit.Text((0, 0), name, 1, "#000")), at=(5, 5)) for name in "ABC"]
    scene = kit.Scene((0, 0, 10, 10), "#fff", tokens=tuple(piled(units, "here")))
    assert [text.text for text in words(scene, 30)] == ["A", "×3"]


def test_touching_cells_share_one_border():
    cells = [kit.rectangle((x, 0, x + 1, 1)) for x in (0, 1, 5)]
    assert sorted(map(area, borders(cells))) == [1, 2]


def test_a_picture_shows_the_pieces():
    assert "Stryker" in pw.new_game("heroes", scenario="stryker_firefight").to_svg()
