"""A course by finger and by mouse."""

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw

from .served import opened


@pytest.mark.parametrize(("width", "height"), [(390, 800), (1040, 768)])
def test_a_newcomers_first_press_wins_and_nothing_hides_the_verdict(browser, width, height):
    course = pw.course("truk_raid")
    with opened(browser, course, width, height) as table:
        table.press("Start")
        table.click(table.place_of("dock"))
        expect(table.root.locator(".verdict.right")).to_be_in_viewport(ratio=0.9)
        expect(table.root.locator(".tip")).to_be_hidden()
        tops = table.root.locator("footer button:visible").evaluate_all("all => all.map(each => each.offsetTop)")
        assert max(tops) - min(tops) < 10
        table.click_repeatedly(table.root.locator(".orders .primary"))
        assert (course.progress[0], course.lesson.step) == (1, 1)


def test_nothing_tells_the_verdict_until_playback_is_skipped(browser):
    with opened(browser, pw.course("truk_raid"), 390, 800) as table:
        table.press("Start")
        table.root.evaluate("root => root.table.playback.speed = 0.001")
        table.page.mouse.click(*table.pixel(table.place_of("dock")))
        table.settle(skipping=False)
        expect(table.root.locator(".playback")).to_be_visible()
        expect(table.root.locator(".verdict, .pips .solved")).to_have_count(0)
        expect(table.root.locator(".status")).not_to_contain_text("game over")
        expect(table.root.locator(".orders .primary")).to_have_css("opacity", "0")
        table.root.locator(".orders").click(position={"x": 40, "y": 20})  # Where Next will be.
        expect(table.root.locator(".verdict.right")).to_be_visible()
        expect(table.root.locator(".pips .solved")).to_have_count(1)
