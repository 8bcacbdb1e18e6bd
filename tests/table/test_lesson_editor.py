import os
import re

import pytest

import pacific_widgets as pw

from ..helpers import Page
from ..teaching.helpers import LESSON, press, requests_of, written


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path)


def editor(path="bombs.toml"):
    return Page(pw.load_lesson(path).edit())


def write(page, text):
    return page.send("word", name="text", value=text, about="0")


def save(page):
    """Under the name that the form shows."""
    name = re.search(r'data-do="save_lesson".*?value="([^"]*)"', page.parts["timeline"])[1]
    return page.send("save_lesson", name=name)


def text_in(path="bombs.toml"):
    return pw.load_lesson(path).steps[0].text


def resumed(nth=0):
    page = Page(lesson := pw.new_lesson("truk_raid"))
    assert press(page, "editor", "Open this draft", nth) == ""
    return lesson, page


def test_a_stale_editor_does_not_overwrite_newer_work():
    stale, fresh = editor(), editor()
    write(fresh, "Newer.")
    assert "Saved" in save(fresh)
    write(stale, "Older.")
    assert "has been changed since" in save(stale)
    assert "Saved" in stale.send("save_lesson", name="other")
    assert "already a file" in stale.send("save_lesson", name="bombs")
    assert (text_in(), text_in("other.toml")) == ("Newer.", "Older.")


def test_nor_does_a_stale_lesson_in_python_unless_told_to(tmp_path):
    stale = pw.load_lesson("bombs.toml")
    stale.save("bombs.toml")
    written(tmp_path, LESSON.replace("Five", "Six"))
    with pytest.raises(pw.FileError, match="has been changed since"):
        stale.save("bombs.toml")
    assert text_in().startswith("Six")
    stale.save("bombs.toml", overwrite=True)
    assert text_in().startswith("Five")


def test_nor_does_a_stale_draft(tmp_path):
    write(editor(), "Older.")
    written(tmp_path, LESSON.replace("Five", "Six"))
    assert "has been changed since" in save(resumed()[1])
    assert text_in().startswith("Six")


def test_a_resumed_draft_saves_to_its_own_file(tmp_path):
    (tmp_path / "course").mkdir()
    written(tmp_path / "course")
    write(editor("course/bombs.toml"), "Drafted.")
    page = editor("course/bombs.toml")
    assert "Bombs" in page.parts["offer"]
    assert editor().parts["offer"] == ""
    press(page, "offer", "Go on with it")
    assert "Saved" in save(page)
    assert (text_in("course/bombs.toml"), text_in()[:4]) == ("Drafted.", "Five")


def test_undo_cannot_put_another_lesson_in_a_resumed_drafts_file():
    write(editor(), "Drafted.")
    _, page = resumed()
    page.send("undo")
    save(page)
    assert text_in() == "Drafted."


def test_a_new_draft_does_not_bury_the_old():
    for title in ("First", "Second"):
        write(Page(pw.new_lesson("truk_raid", title)), "Words.")
    page = Page(lesson := pw.new_lesson("truk_raid", "Third"))
    write(page, "Words.")
    titles = set()
    for request in requests_of(page, "editor", "Open this draft"):
        page.send(**request)
        titles.add(lesson.title)
    assert titles == {"First", "Second"}
    assert "Third" in page.parts["editor"]


def test_a_draft_goes_when_it_is_saved_or_discarded(autosaves):
    Page(lesson := pw.load_lesson("bombs.toml").edit())
    lesson.change_step(0, text="Saved from Python.")
    lesson.save("bombs.toml")
    assert "Unsaved drafts" not in editor().parts["editor"]
    lesson.change_step(0, text="Thought better of.")
    press(page := editor(), "editor", "Discard")
    assert "Unsaved drafts" not in page.parts["editor"]
    assert text_in(next(autosaves.glob("discarded/*.toml"))) == "Thought better of."


@pytest.mark.parametrize(("age", "notice"), [(-60, "Saved"), (60, "has been changed since")])
def test_a_draft_that_names_only_its_file_is_resumed(age, notice, autosaves):
    autosaves.mkdir()
    draft = written(autosaves, '# A draft of "bombs.toml"\n' + LESSON, "lesson-truk_raid-0.toml")
    os.utime("bombs.toml", (draft.stat().st_mtime + age,) * 2)
    assert notice in save(resumed()[1])


def test_text_still_being_typed_is_in_the_draft_and_not_in_undo():
    page = editor()
    assert page.send("typing", request="word", name="text", value="Half a sent", about="0") == ""
    assert "nothing to undo" in page.send("undo")
    assert resumed()[0].steps[0].text == "Half a sent"


@pytest.mark.parametrize(("request_", "steps"), [("delete_step", 2), ("new_step", 4)])
def test_a_double_click_acts_once(request_, steps):
    page = Page(lesson := pw.load_lesson("bombs.toml").edit())
    stage = page.parts["stage"]
    write(page, "Leaving a field does not make the click stale.")
    for _ in range(2):
        page.send(request_, stage=stage)
    assert len(lesson.steps) == steps


def test_a_double_click_takes_over_once():
    page = Page(lesson := pw.load_lesson("bombs.toml"))
    page.send("take_over", opponent="")
    game = lesson.playing
    page.send("take_over", opponent="", stage="step 0")
    assert lesson.playing is game


def saved_as_my_lesson():
    page = Page(pw.new_lesson("truk_raid", "My lesson"))
    write(page, "Saved words.")
    assert "Saved as my_lesson.toml." in save(page)
    return page


def test_a_rerun_cell_offers_the_lesson_that_it_saved_and_saves_to_it_again():
    saved_as_my_lesson()
    assert not Page(pw.new_lesson("heroes", "My lesson")).parts["offer"]
    page = Page(lesson := pw.new_lesson("truk_raid", "My lesson"))
    assert press(page, "offer", "Open it") == ""
    assert (lesson.steps[0].text, page.parts["offer"]) == ("Saved words.", "")
    write(page, "More.")
    assert "Saved" in save(page)
    assert text_in("my_lesson.toml") == "More."


def test_opening_the_saved_lesson_keeps_new_work_as_a_draft():
    saved_as_my_lesson()
    page = Page(lesson := pw.new_lesson("truk_raid", "My lesson"))
    write(page, "Begun again.")
    assert "open it from the Lesson tab" in save(page)
    press(page, "editor", "Open it")
    assert lesson.steps[0].text == "Saved words."
    press(page, "editor", "Open this draft")
    assert lesson.steps[0].text == "Begun again."


def test_a_later_draft_is_offered_before_the_saved_lesson():
    write(saved_as_my_lesson(), "Later words.")
    page = Page(lesson := pw.new_lesson("truk_raid", "My lesson"))
    press(page, "offer", "Go on with it")
    assert lesson.steps[0].text == "Later words."


def test_a_preview_ends_on_the_lesson_tab():
    page = Page(pw.new_lesson("heroes"))
    press(page, "timeline", "Preview")
    press(page, "timeline", "Back to editing")
    assert page.parts["tab"] == "Lesson"


def test_a_question_being_written_comes_first_and_is_a_problem_only_once_it_is_left():
    page = Page(pw.new_lesson("truk_raid"))
    press(page, "editor", "Write my own question")
    assert page.parts["editor"].startswith("<h4>Exercise</h4>")
    page.send("new_step")
    assert "has an exercise that cannot be set. Write its question" in page.parts["editor"]


def test_the_result_of_checking_every_task_stays_on_show():
    page = Page(lesson := pw.new_lesson("truk_raid", scenario="turn_3"))
    task = {"goal": "Attack.", "orders": ["attack dock *"]}
    lesson.change_step(0, prelude=["roll 21"] * 6, play=["attack dock all"], task=task)
    assert "found sound" not in page.parts["editor"]
    press(page, "editor", "Check every task")
    write(page, "Only words have changed.")
    assert "found sound: 1 of 1" in page.parts["editor"]
