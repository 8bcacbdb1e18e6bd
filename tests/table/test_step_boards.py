"""Steps that start on a board of their own."""

import pacific_widgets as pw

from ..helpers import Page
from ..teaching.helpers import press
from ..teaching.tasks import moving_to, written

SCRAMBLE = "scramble 3 fighter from japan to sz6"


def states(lesson):
    return [stop.position.state for stop in lesson.compiled.played.stops]


def reopened(lesson, folder):
    lesson.save(folder / "saved.toml")
    return pw.load_lesson(folder / "saved.toml")


def test_a_new_board_is_set_up_unseen(tmp_path):
    page = Page(lesson := pw.new_lesson("heroes", scenario="patrol"))
    page.send("new_step")
    assert page.send("board", value="scenario ridge") == ""
    gone = lesson.game.pieces()[0]["id"]
    for order in ("umpire pause", f"umpire remove {gone}", "umpire resume"):
        assert page.send("order", text=order) == ""
    assert (lesson.steps[1].play, lesson.steps[1].log) == ((), ())
    assert gone not in {row["id"] for row in lesson.game.pieces()}
    assert states(reopened(lesson, tmp_path)) == states(lesson)


def test_the_position_on_show_outlasts_changes_to_earlier_steps(tmp_path):
    page = Page(lesson := pw.new_lesson("fog_of_war", scenario="sz6", scrambling="second_edition"))
    page.send("order", text="done")
    page.send("new_step")
    page.send("order", text=SCRAMBLE)
    here = states(lesson)[1]
    assert page.send("board", value="here") == ""
    lesson.change_step(0, play=[])
    assert (states(reopened(lesson, tmp_path))[1], lesson.steps[1].play) == (here, ())


def test_a_step_can_start_where_the_one_before_did(tmp_path):
    page = Page(lesson := pw.load_lesson(written(tmp_path / "a.toml", moving_to("c2"))).edit())
    page.send("new_step")
    page.send("board", value="same")
    assert states(lesson)[1] == lesson.steps[0].task.start.position.state


def test_options_belong_to_the_board_on_show(tmp_path):
    page = Page(lesson := pw.new_lesson("fog_of_war", scenario="sz6"))
    lesson.add_step("Guam", board="guam")
    setup = lesson.compiled.setup
    form = {f"option {each.name}": each.show(setup.options[each.name]) for each in setup.definition.options}
    assert "Every step on this board" in page.send("set_options", **form | {"option scrambling": "second_edition"})
    played = reopened(lesson, tmp_path).compiled.played
    assert [played.board(index).setup.options["scrambling"] == "second_edition" for index in (0, 1)] == [False, True]


def chain():
    lesson = pw.new_lesson("fog_of_war", scenario="guam")
    lesson.add_step("Attack", board="sz6", play=["done"])
    lesson.add_step("Scramble", play=[SCRAMBLE], task={"goal": "Scramble."})
    lesson.add_step("Elsewhere", board="guam")
    return lesson


def test_deleting_a_step_leaves_the_others_where_they_were(tmp_path):
    for index in range(4):
        lesson = chain()
        expected = states(lesson)
        del expected[index]
        lesson.delete_step(index)
        assert (states(reopened(lesson, tmp_path)), list(lesson.problems)) == (expected, [])
        assert [step.task.solution for step in lesson.steps if step.task] == ([] if index == 2 else [(SCRAMBLE,)])


def test_nor_does_starting_later_or_inserting_move_them():
    page = Page(lesson := chain())
    lesson.step, expected = 2, states(lesson)[2:]
    press(page, "editor", "Start the lesson here")
    assert states(lesson) == expected
    lesson.add_step("First", at=0)
    assert states(lesson) == [lesson.steps[1].task.start.position.state, *expected]


def test_a_board_may_be_a_file_and_a_lesson_has_a_summary(tmp_path):
    (tmp_path / "My Map.toml").write_text(pw.new_game("heroes", scenario="ridge").scenario_text())
    page = Page(lesson := pw.new_lesson("heroes"))
    lesson.add_step("Mine", board=tmp_path / "My Map.toml")
    page.send("describe", name="summary", value="Two boards.")
    (tmp_path / "My Map.toml").unlink()
    data = reopened(lesson, tmp_path).compiled.data
    assert (data.steps[1].board, data.summary) == ("my_map", "Two boards.")
    page.send("new_step")
    page.send("board", value="own my_map")
    assert lesson.compiled.data.steps[2].board == "my_map"
