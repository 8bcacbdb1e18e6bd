"""Where a task ends, and how its chances are worded."""

import pytest

import pacific_widgets as pw
from pacific_widgets.teaching.attempt import _how_often

LESSON = """
format = 2
game = "fog_of_war"
title = "Attack"

[scenario]
format = 1
title = "Malaya"
powers = ["japan", "uk"]
wars = ["uk"]
money = {}
phase = "combat_move"
only = ["siam", "malaya"]
forces = { japan = { siam = "2 tanks" }, uk = { malaya = "1 infantry" } }

[[steps]]
title = "Attack"
play = ["move all from siam to malaya", "done", "roll 1 6", "roll 6"]

[steps.task]
goal = "Take Malaya."
reach = [{ rule = "capture" }]
within = 9
until = "Round 5 | noncombat | Round 2"
"""


def test_a_task_ends_at_any_of_the_statuses_that_it_names(tmp_path):
    (path := tmp_path / "attack.toml").write_text(LESSON)
    attempt = pw.load_lesson(path).attempt(0)
    attempt.act("done")
    assert attempt.status == "failed"


def test_the_solution_solves_even_when_play_goes_on_past_it(tmp_path):
    (path := tmp_path / "attack.toml").write_text(LESSON.replace(', "roll 1 6", "roll 6"', ""))
    attempt = pw.load_lesson(path).attempt(0)
    attempt.play_solution()
    assert attempt.status == "solved"


@pytest.mark.parametrize(
    ("chance", "words"), [(1, "every time"), (0.99, "nearly every time"), (0.28, "about 1 time in 3")]
)
def test_a_plan_that_can_fail_is_never_said_to_work_100_percent_of_the_time(chance, words):
    assert _how_often(chance) == words
