"""What the map shows for a selection."""

import pacific_widgets as pw
from pacific_widgets.engine.geometry import contains
from pacific_widgets.scene.shapes import Polygon


def test_the_shade_covers_just_what_a_stack_cannot_see():
    game = pw.new_game("heroes", scenario="landing", seed=1)
    state = game.position.state
    marks = game.umpire.scene(":stryker").marks
    shade = [shape.points for shape in marks if isinstance(shape, Polygon) and shape.stroke is None]
    for place in state.field.terrain:
        unseen = not state.sight(state.by_id["stryker"].at, place).clear
        assert {
            any(contains(points, corner) for points in shade) for corner in state.field.grid.outline(place, 0.9)
        } == {unseen}
