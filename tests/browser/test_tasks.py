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
