"""What the course asks is what the map shows."""

import pacific_widgets as pw
from pacific_widgets.games.fog_of_war.display.layout import blocks
from pacific_widgets.games.fog_of_war.display.outlines import extents


def attempt(title):
    lessons = pw.course("fog_of_war").lessons
    return next(each.attempt(n) for each in lessons for n, step in enumerate(each.steps) if step.title == title)


def test_an_attack_that_would_leave_only_aircraft_is_not_praised():
    tried = attempt("The Coral Sea")
    tried.act("move 2 infantry from dutch_new_guinea to new_guinea")
    for force in "1 fighter 1 strategic_bomber from new_britain", "1 fighter 1 tactical_bomber from sz25":
        tried.act(f"move {force} to new_guinea")
    tried.act("move 1 fighter from carolines to new_guinea")
    assert tried.status == "open"
    tried.act("done")
    assert tried.status == "failed"
    assert "The chance of capture is" in tried.feedback


def test_an_island_is_not_hidden_by_its_own_chips():
    board = attempt("Air support").game.position.state.board
    assert blocks(board, {"new_britain": (2, 0)})["new_britain"].box[1] > extents(board)["new_britain"][1] + 1
