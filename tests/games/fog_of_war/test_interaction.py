import pytest


def orders(scene):
    return {spot.order for spot in scene.spots if spot.order}


def test_a_selection_keeps_its_units_and_waypoints_from_click_to_click(war):
    seat = war(japan={"sz13": "2 cruisers"}, usa={"sz15": "destroyer"}).seat("japan")
    fewer = seat.scene("sz13").tray.cards[0].steps[0].piece
    adding = next(button.piece for button in seat.scene(fewer).tray.buttons if button.label == "Add a waypoint")
    through = next(spot.piece for spot in seat.scene(adding).spots if spot.sheet == "sz14")
    assert "move 1 cruiser from sz13 to sz15" in orders(seat.scene(fewer))
    assert "move 1 cruiser from sz13 to sz15 via sz14" in orders(seat.scene(through))


@pytest.mark.parametrize("selected", ["atlantis", "=", "place=atlantis&counts=9 dragons&via=mars"])
def test_a_selection_that_names_nothing_selects_nothing(war, selected):
    assert war(japan={"sz13": "cruiser"}, usa={"sz14": "destroyer"}).seat("japan").scene(selected).selected is None
