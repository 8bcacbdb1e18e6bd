import re

import pytest

import pacific_widgets as pw

from ..helpers import Page
from .helpers import JAPANESE, bombs


def test_a_click_exercise_gives_the_rules_reason_for_each_mistake(tmp_path):
    lesson = bombs(tmp_path)
    assert lesson.answer(*JAPANESE).correct
    mark = lesson.answer("cv1", *JAPANESE[1:])
    with pytest.raises(pw.IllegalAction) as refusal:
        lesson.take_over().act("attack cv1 bomber")
    assert not mark.correct
    assert str(refusal.value) in mark.reasons[0]
    assert mark.reasons[1] == "You missed AF1: the rules allow that too."
    assert mark.rules == (refusal.value.rule,)


def test_a_prediction_follows_the_dice_of_the_next_step(tmp_path):
    lesson = bombs(tmp_path)
    lesson.step = 1
    assert "3 6 2 9 1 4 4" in repr(lesson.question)
    assert [choice.word for choice in lesson.question.choices if choice.right] == ["6"]
    lesson.change_step(2, play=["roll 3 3 2 9 1 4 4"])
    lesson.step = 1
    assert lesson.answer(9).correct
    wrong = next(choice for choice in lesson.question.choices if not choice.right)
    other, _, rolled = lesson.answer(wrong.word).reasons[0].partition(", but it was ")
    assert rolled == "3, 3, 2, 9, 1, 4 and 4."
    faces = " ".join(re.findall(r"\d+", other))
    assert pw.resolver("truk_raid.hits", count=7).resolve(faces).outcome == int(wrong.word)


def test_the_best_order_is_the_one_with_the_best_odds(tmp_path):
    lesson = bombs(tmp_path)
    lesson.change_step(0, exercise=pw.Exercise("order", choices=("attack dock all", "attack dock fighter")))
    mean = lesson.take_over().odds("attack dock all").mean
    assert lesson.answer("Attack Dock All").correct
    best = lesson.answer("attack dock fighter").reasons[1]
    assert best.startswith(
        f"Best: Allied planes to attack the docked carrier: 4 fighters and 1 bomber. On average {mean:.2f} columns"
    )


@pytest.mark.parametrize(
    ("exercise", "cause"),
    [
        (pw.Exercise("click", order="attack dock all"), "one {} in it"),
        (pw.Exercise("click", order="fire {} dock"), "No piece or place"),
        (pw.Exercise("predict", rule="anti_aircroft"), "Did you mean 'anti_aircraft'"),
        (pw.Exercise("predict", nth=9), "nth cannot be 9"),
        (pw.Exercise("order", choices=("done", "attack dock all")), "commits to no roll"),
        (pw.Exercise("order", choices=("attack dock all", "attack jbb all"), aim=("sunk",)), "needs an aim"),
    ],
)
def test_an_exercise_that_cannot_be_set_says_why(exercise, cause, tmp_path):
    lesson = bombs(tmp_path)
    lesson.change_step(0, exercise=exercise)
    assert cause in lesson.problems[0]
    assert lesson.question is None


@pytest.mark.parametrize("name", pw.available_resolvers())
def test_every_rule_can_be_drilled_with_fresh_questions(name):
    drill, asked = pw.drill(name, seed=1), set()
    for _ in range(4):
        (right,) = (choice for choice in drill.question.choices if choice.right)
        assert drill.answer(right.word).correct
        asked.add(drill.question.given)
        drill.next()
    assert len(asked) > 1
    assert drill.score == (4, 4)


def test_a_drills_answer_is_the_resolvers():
    question = pw.drill("truk_raid.hits", seed=3).question
    faces = [int(face) for face in question.given[1].rstrip(".").partition("rolled ")[2].split()]
    assert [c.word for c in question.choices if c.right] == [str(sum(face for face in faces if face <= 3))]


def test_the_reference_finds_the_rules_that_the_log_cites():
    found = pw.rules("heroes", " SMOKE ")
    assert "smoke" in found[0].title.lower()
    assert 0 < len(found) < len(pw.rules("heroes"))
    page = Page(pw.new_game("truk_raid", seed=1))
    assert 'data-rule="launch"' in "".join(page.lists["log"])
    assert 'data-id="launch"' in page.parts["rules"]
    assert "data-rule=" in page.send("order", text="attack cv1 all")
