"""A teacher's whole path by mouse, and then a learner's, in the published notebook and in the exported page."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw

from ..teaching.helpers import JAPANESE, LESSON, bombs
from .jupyter import DOUBLE_CLICK_MS, KEY_MS, PRESS_MS, PYTHON, SCREEN, click_repeatedly, middle_of
from .served import opened

pytestmark = [pytest.mark.browser, pytest.mark.slow]
COMMENTARY = "The cruiser has **closed in**. <script>window.ran = true</script><img src=x onerror='window.ran = true'>"
IN_RANGE = ("jbb", "jca", "jdd")  # Within the cruiser's 15 inches of where the umpire puts it.


def command(*arguments, cwd):
    run = subprocess.run([PYTHON, "-m", "pacific_widgets", *arguments], cwd=cwd, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def choose(table, selector, label):
    table.root.locator(selector).select_option(label=label)
    table.settle()


def record(table):
    table.press("Umpire")
    table.press("Stop play")
    cruiser = next(spot["at"] for spot in table.spots() if spot["piece"] == "ca")
    table.drag(cruiser, (50, 20))
    table.root.locator("select[name=phase]").select_option("surface_fire")
    table.settle()
    table.press("Resume play")

    table.root.locator(".story input").fill("In range")
    table.page.keyboard.press("Tab")
    table.page.keyboard.type(COMMENTARY, delay=2)
    table.press("Highlight")
    table.click((50, 20))
    table.press("Stop highlighting")
    table.press("Add an exercise")
    choose(table, "[data-do=exercise]", "Click the pieces: fire ca ___")

    table.press("New step")
    table.click((50, 20))
    table.click(table.place_of("jdd"))
    table.root.get_by_label("Faces rolled").fill("7")
    table.page.keyboard.press("Enter")
    table.settle()
    table.press("Lesson")
    table.root.locator("[data-do=save_lesson] input").fill("guns")
    table.press("Save")
    assert table.text("notice") == "Saved as guns.toml."


def test_a_lesson_is_set_up_recorded_published_and_answered(open_notebook, server, browser, monkeypatch):
    folder = server.root / "guns"
    folder.mkdir()
    monkeypatch.chdir(folder)
    with opened(browser, pw.new_lesson("truk_raid", "Guns")) as table:
        record(table)
        assert table.page.evaluate("window.ran") is None
    assert "urlpath=lab%2Ftree%2Fguns.ipynb" in command("publish", "--remote", "git@github.com:a/b.git", cwd=folder)
    assert "All is well" in command("check", "--no-install", cwd=folder)

    learner = open_notebook(path=f"{folder.name}/guns.ipynb")
    learner.run(1)
    table = learner.table()
    assert table.text("story").strip() == COMMENTARY.replace("**", "")
    places = {word: table.place_of(word) for word in (*IN_RANGE, "dock")}
    for point in places.values():
        table.click(point)
    table.press("Check my answer")
    assert re.search(r"Not quite.*Not DOCK.*inches", table.text("quiz"))
    table.click(places["dock"])
    table.press("Check my answer")
    assert "Right." in table.text("quiz")
    table.root.get_by_label("Your name").fill("Ann")
    with learner.page.expect_download() as download:
        table.press("Download my progress")
    download.value.save_as(folder / "class" / download.value.suggested_filename)
    table.root.get_by_label("Your name").fill("Anne")
    table.press("Download my progress")
    table.press("Same learner: move them")
    assert table.text("notice") == "Anne's file holds 1 answer."
    table.press("Next")
    table.press(table.root.locator("[data-fold=log]"))
    table.root.locator(".log .latest .event summary").last.click()
    table.root.locator(".log .latest .event[open] .cite").first.click()
    expect(table.root.locator(".rulebook .cited")).to_be_in_viewport()

    context = browser.new_context(viewport=SCREEN, offline=True)
    page, requests = context.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder / "guns.html").as_uri())
    for word in IN_RANGE:
        to_screen = "point => document.querySelector('.table').table.board.camera.pixelAt(point)"
        at = page.evaluate(to_screen, places[word])
        page.mouse.click(at["clientX"], at["clientY"])
    page.get_by_text("Check my answer").click()
    expect(page.locator(".verdict")).to_contain_text("Right.")
    page.get_by_label("Your name").fill("Bo")
    with page.expect_download() as download:
        page.get_by_text("Download my progress").click()
    download.value.save_as(folder / "class" / download.value.suggested_filename)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".log")).to_contain_text("CA fires on destroyer JDD")
    assert len(requests) == 1
    assert [each.evaluate("window.ran") for each in (page, learner.page)] == [None] * 2
    context.close()

    keys = [json.loads(path.read_text())["answers"][0]["fingerprint"] for path in (folder / "class").iterdir()]
    assert keys[0] == keys[1]
    merged = command("merge", "class", cwd=folder)
    assert "Ann missed 1 of 1" in merged
    assert "Right 1 of 1: Bo" in merged


def test_the_editor_acts_once_on_a_double_click_and_drafts_what_is_being_typed(open_notebook, server):
    notebook = open_notebook('import pacific_widgets as pw\nlesson = pw.load_lesson("bombs.toml").edit()\nlesson')
    ((server.root / notebook.path).parent / "bombs.toml").write_text(LESSON)
    notebook.run(0)
    table = notebook.table()
    for label, step_and_count in (("New step", "1 4"), ("Delete step", "1 3")):
        table.press("Lesson")
        table.click_repeatedly(table.button(label))
        assert notebook.python("print(lesson.step, len(lesson.steps))") == step_and_count
    table.root.locator(".story textarea").press_sequentially("Half a sent", delay=KEY_MS)
    notebook.page.wait_for_timeout(500)
    table.settle()
    expect(table.root.locator(".story textarea")).to_be_focused()
    assert notebook.python("print(repr(lesson.steps[1].text))") == "''"

    notebook.session("restartKernel()")
    notebook.wait_for_kernel()
    notebook.run(0)
    table = notebook.table()
    table.press("Go on with it")
    table.press("Lesson")
    table.press("Save")
    assert notebook.python('print(pw.load_lesson("bombs.toml").steps[1].text)') == "Half a sent"


def test_learners_who_share_a_browser_each_download_their_own_answers(browser, tmp_path):
    bombs(tmp_path).to_html(tmp_path / "bombs.html")
    context = browser.new_context(viewport=SCREEN, offline=True)
    page = context.new_page()

    def answer(*words):
        for word in words:
            click_repeatedly(page, middle_of(page.locator(".choices").get_by_role("button", name=word.upper())))
        page.get_by_text("Check my answer").click()

    def hand_in(name, claim):
        expect(page.get_by_label("Your name")).to_have_value("")
        page.get_by_label("Your name").fill(name)
        page.get_by_text("Download my progress").click()
        if claim:
            page.locator(".claim input").check()
        with page.expect_download() as download:
            page.locator(".claim .primary").click()
        download.value.save_as(tmp_path / "class" / download.value.suggested_filename)

    page.goto((tmp_path / "bombs.html").as_uri())
    answer("cv1")
    page.reload()
    answer(*JAPANESE)
    hand_in("Bo", claim=False)
    page.get_by_text("New learner").click()
    hand_in("Cy", claim=False)
    page.reload()
    hand_in("Ann", claim=True)
    context.close()
    rows = pw.merge_progress(tmp_path / "class").to_table()
    assert [(row["learner"], row["right"], row["not_tried"]) for row in rows[:3]] == [
        ("Ann", 0, 0),
        ("Bo", 1, 0),
        ("Cy", 0, 1),
    ]
    assert re.search(r"Asked: “Click every.*Their answer: CV1. Right answer: .*DOCK", rows[0]["wrong_answers"])


def test_a_page_asks_whether_a_second_name_is_the_same_learners(browser, tmp_path):
    bombs(tmp_path).to_html(tmp_path / "bombs.html")
    context = browser.new_context(viewport=SCREEN, offline=True)
    page = context.new_page()
    page.goto((tmp_path / "bombs.html").as_uri())

    def answers_downloaded(name, *replies):
        page.get_by_label("Your name").fill(name)
        with page.expect_download() as download:
            for label in ("Download my progress", *replies):
                page.wait_for_timeout(DOUBLE_CLICK_MS + 200)  # Each button may come up where the last was.
                page.get_by_text(label).click(delay=PRESS_MS)
        return len(json.loads(download.value.path().read_text())["answers"])

    page.get_by_text("Check my answer").click()
    assert answers_downloaded("Dna") == 1
    assert answers_downloaded("Dan", "Same learner") == 1
    assert answers_downloaded("Dna", "I am someone else") == 0
    expect(page.locator(".verdict")).to_have_count(0)
    assert answers_downloaded("Dan") == 1
    context.close()


def test_a_page_takes_up_what_pages_of_version_1_left_in_the_browser(browser, tmp_path):
    bombs(tmp_path).to_html(tmp_path / "bombs.html")
    stored = Path(__file__).parent.parent / "released/format_1/progress/v1.progress.json"
    signed, waiting = json.loads(stored.read_text())["answers"]
    context = browser.new_context(viewport=SCREEN, offline=True)
    page = context.new_page()
    page.goto((tmp_path / "bombs.html").as_uri())
    left = {"name": "Ann", "waiting": [waiting], "signed": {"by ann": [signed]}}
    page.evaluate("text => localStorage.setItem('pacific_widgets.progress', text)", json.dumps(left))
    page.get_by_label("Your name").fill("Ann")
    page.get_by_text("Download my progress").click()
    page.locator(".claim input").check()
    with page.expect_download() as download:
        page.locator(".claim .primary").click()
    rows = pw.merge_progress(download.value.path()).to_table()
    assert [sum(row[key] for row in rows) for key in ("right", "missed", "not_tried")] == [1, 1, 2]
    context.close()


def test_a_drill_is_answered_and_the_rules_are_searched(open_notebook):
    notebook = open_notebook('import pacific_widgets as pw\ndrill = pw.drill("heroes.rally", seed=1)\ndrill')
    notebook.run(0)
    view = notebook.page.locator(".pw.plain[data-serial]")
    right = notebook.python("print(next(c.label for c in drill.question.choices if c.right))")
    view.get_by_role("button", name=right, exact=True).click()
    expect(view).to_contain_text("1 of 1 right")
    click_repeatedly(notebook.page, middle_of(view.get_by_role("button", name="Another question")))
    expect(view.locator(".verdict")).to_have_count(0)
    assert notebook.python("print(drill.number, drill.score)") == "2 (1, 1)"
    notebook.python("other = pw.drill('heroes.melee', seed=1); other.answer(other.question.choices[0])")
    view.get_by_label("Your name").fill("Nan")
    view.get_by_text("Download my progress").click()
    view.locator(".claim input").check()
    with notebook.page.expect_download() as download:
        view.locator(".claim .primary").click()
    assert len(json.loads(download.value.path().read_text())["answers"]) == 2
    expect(view.get_by_label("Your name")).to_have_value("")
    view.get_by_label("Your name").fill("Ann")
    view.get_by_text("Download my progress").click()
    view.get_by_text("Same learner").click()
    expect(view.locator(".notice")).to_have_text("Ann's file holds 2 answers.")
    expect(view.locator(".notice")).to_have_css("background-color", "rgb(20, 113, 61)")
    view.get_by_label("Search the rules").press_sequentially("banzai")
    assert all("banzai" in text.lower() for text in view.locator(".rulebook .rule:visible").all_text_contents())
    expect(view.locator(".rule-count")).to_have_text(re.compile(r"^[1-9]\d? of \d+"))
