"""Presses take time and come in pairs, and the table may be redrawn at any moment."""

import time

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw

from .jupyter import middle_of
from .served import opened

pytestmark = pytest.mark.browser


def test_a_double_click_gives_one_order_and_repeats_that_are_meant_all_count(browser):
    game = pw.new_game("fog_of_war", scenario="coral_sea", seed=1, opponent="allies", undo_rolls=True)
    with opened(browser, game) as table:
        slow = game.param.watch(lambda _: time.sleep(0.3), "revision")
        table.click_repeatedly(table.root.get_by_label("One more: Infantry"), times=3, apart_ms=150)
        assert game.position.state.notes.bought == ("infantry",) * 3
        game.param.unwatch(slow)
        table.click_repeatedly(table.button("Undo"))
        assert game.position.state.notes.bought == ("infantry",)
        size = table.root.locator(".board").bounding_box()
        table.click_repeatedly(table.button("Done buying"), apart_ms=800)  # The system calls even this a double click.
        assert game.timeline[-1] == "japan: done"
        assert game.timeline[-2] != "japan: done"
        assert table.root.locator(".board").bounding_box() == size


def test_a_button_that_has_just_replaced_another_waits_out_a_slow_double_click(browser):
    game = pw.new_game("heroes", scenario="patrol", seed=3, opponent="japan")
    game.act("move a to c4")
    with opened(browser, game) as table:
        box = table.button("End impulse").bounding_box()
        pixel = box["x"] + 15, box["y"] + 15
        table.page.mouse.click(*pixel)
        table.page.wait_for_timeout(600)
        table.page.mouse.click(*pixel)
        table.settle()
        assert [order for order in game.timeline if order.startswith("usa")][-1] == "usa: done"
        table.click_pixel(*pixel)
        assert "usa: pass" in game.timeline


def test_a_double_click_on_the_board_flies_one_formation(browser):
    game = pw.new_game("carrier_strike", seed=1)
    while not any(order.startswith("fly") for order in game.legal_actions()):
        game.act(game.suggest())
    with opened(browser, game) as table:
        before = len(game.timeline)
        table.click_repeatedly(tuple(table.root.evaluate("root => root.table.board.camera.middle")))
        assert len(game.timeline) == before + 1
        table.page.keyboard.press("ArrowLeft")
        for _ in range(2):
            table.page.keyboard.press("Enter", delay=150)
        table.settle()
        assert len(game.timeline) == before + 2


def test_planes_are_assigned_one_by_one_and_a_redraw_spoils_no_press_or_form(browser):
    game = pw.new_game("truk_raid", seed=5, opponent="japan")
    with opened(browser, game) as table:
        page = table.page
        table.click(table.place_of("fighter"))
        table.click_repeatedly(table.place_of("jca"), apart_ms=200)
        assert list(game.timeline)[-2:] == ["allies: attack jca fighter"] * 2

        table.press("Game")
        scenario, limit = table.root.get_by_label("Scenario"), table.root.locator("[name='option turn_limit']")
        scenario.select_option("turn_3")
        limit.fill("7")
        table.root.locator("select[data-do=level]").select_option("easy")
        table.settle()
        assert (game.level, scenario.input_value(), limit.input_value()) == ("easy", "turn_3", "7")

        limit.press("Home")
        game.level = "normal"
        game.undo()
        expect(table.root.locator("select[data-do=level]")).to_have_value("normal")
        page.keyboard.type("1")
        expect(limit).to_have_value("17")

        # The order that is being pressed is withdrawn, and another would take its place.
        page.mouse.move(*middle_of(table.button("Leave the rest idle")))
        page.mouse.down()
        game.act("done")
        page.wait_for_function("root => root.table.parts.prompt.includes('ships')", arg=table.root.element_handle())
        assert "Leave the rest idle" in table.text("orders")
        played = len(game.timeline)
        page.mouse.up()
        table.settle()
        assert "Done moving" in table.text("orders")
        assert len(game.timeline) == played


def test_the_editor_saves_at_one_press_after_typing(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = pw.new_lesson("truk_raid", "Guns")
    with opened(browser, lesson) as table:
        table.click_repeatedly(table.button("New step"))
        assert len(lesson.steps) == 2
        table.type("Your name", "Ann")
        table.press("Save")
        assert pw.load_lesson(tmp_path / "guns.toml").compiled.data.author == "Ann"
