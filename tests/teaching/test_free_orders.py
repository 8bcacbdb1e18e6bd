"""A move that is made in steps can count as one order of a task."""

import pytest

import pacific_widgets as pw

LESSON = """
format = 2
game = "heroes"
title = "Steps"

[scenario]
format = 1
title = "Lane"
turns = 2
phase = "usa_impulse"
initiative = "usa"
units = [{ id = "a", counter = "marine_squad", at = "A1" }, { id = "x", counter = "japanese_squad", at = "H1" }]
map = { terrain = [". . . . . . f .", ". . . . . . f ."] }

[[steps]]
title = "Walk"
play = ["move a to c1"]

[steps.task]
goal = "Reach C1."
reach = [{ piece = "a", place = "c1" }]
free = "move ?|to *"
"""


@pytest.mark.parametrize("until", ["", "until = 'impulse 2'"])
@pytest.mark.parametrize(("last", "status"), [("to c1", "solved"), ("done", "failed")])
def test_the_steps_of_a_move_are_the_learners_and_are_not_counted(tmp_path, until, last, status):
    (path := tmp_path / "steps.toml").write_text(LESSON + until)
    attempt = pw.load_lesson(path).attempt(0)
    for order in ("move a", "to b1"):
        attempt.act(order)
        assert attempt.status == "open"
    attempt.act(last)
    assert attempt.status == status
