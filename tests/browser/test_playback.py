"""The computer's turn, played back in the page; and picking up with no round trip."""

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw

from .served import opened

pytestmark = pytest.mark.browser
MOVING = "root => root.table.board.stage.getAnimations({subtree: true}).length"

CROSSED_SURVIVORS = """({table: {board: {tokens}}}) => {
    const crosses = [...tokens.fallen.querySelectorAll(".cross")].map(cross => cross.getBoundingClientRect())
    return [...tokens.sprites.values()].filter(({token, body}) => {
        const box = body.getBoundingClientRect()
        const touches = each => each.left < box.right && box.left < each.right
            && each.top < box.bottom && box.top < each.bottom
        return token.side && crosses.some(touches)
    }).map(({token}) => token.id)
}"""


def patrol():
    game = pw.new_game("heroes", scenario="patrol", seed=3, opponent="japan")
    game.act("move stryker a b to e3")
    return game


def walk_into_the_open(table):
    table.root.evaluate("root => root.table.send({do: 'order', text: 'move leckie c d to f5'})")
    table.settle(skipping=False)


def test_a_turn_can_be_stepped_and_skipped_and_leaves_its_losses_marked(browser):
    game = patrol()
    with opened(browser, game) as table:
        bar, leckie = table.root.locator(".playback"), table.root.locator(".token[data-id=leckie]")
        table.root.evaluate("root => { root.table.playback.speed = 0.05 }")
        walk_into_the_open(table)
        assert table.root.evaluate(MOVING)
        assert not any(piece["id"] == "leckie" for piece in game.pieces())
        expect(leckie).to_have_count(1)
        bar.get_by_label("One beat on").click()
        expect(bar).to_contain_text("Hiro")
        expect(table.root.locator(".effects .fire")).to_have_count(1)
        expect(table.root.locator(".thrown .die")).to_have_count(1)
        bar.get_by_label("One beat back").click()
        expect(bar).to_contain_text("1 of")
        bar.get_by_text("Skip").click()
        expect(bar).to_contain_text("Lt Leckie, Marine squad C and Marine squad D were eliminated.")
        board = table.root.locator(".board").bounding_box()
        assert bar.bounding_box()["x"] >= board["x"] + board["width"], "the summary covers none of the map"
        expect(leckie).to_have_count(0)
        expect(table.root.locator(".fall")).to_have_count(3)
        assert table.root.evaluate(CROSSED_SURVIVORS) == []
        bar.get_by_text("Watch again").click()
        expect(leckie).to_have_count(1)
        orders = len(game.timeline)
        expect(table.button("Pass")).to_have_css("opacity", "0")
        table.press(table.root.locator(".orders"))
        assert len(game.timeline) == orders, "a click on the hidden orders only skips"
        expect(table.button("Pass")).to_have_css("opacity", "1")
        table.press("Pass")
        assert len(game.timeline) == orders + 1


def test_reduced_motion_tells_the_same_story_with_nothing_moving(browser):
    with opened(browser, patrol(), reduced_motion="reduce") as table:
        walk_into_the_open(table)
        assert table.root.evaluate(MOVING) == 0
        expect(table.root.locator(".playback")).to_contain_text("Hiro")
        assert table.root.evaluate(MOVING) == 0


def test_a_piece_is_picked_up_with_no_answer_and_a_pile_spreads_out(browser):
    with opened(browser, pw.new_game("heroes", scenario="patrol", seed=3, opponent="japan")) as table:
        stack = next(spot for spot in table.spots() if "stryker" in (spot["piece"] or ""))
        table.hover(stack["at"])
        expect(table.root.locator(".fan rect")).to_have_count(1)
        table.page.wait_for_function("root => root.table.foresight.isIdle", arg=table.root.element_handle())
        table.root.evaluate("root => { root.table.link.transmit = () => {} }")
        table.page.mouse.click(*table.pixel(stack["at"]))
        assert table.root.evaluate("root => root.table.offered.spots.filter(spot => spot.orders).length") > 10
        expect(table.root.locator("[data-part=tray]")).to_contain_text("Stryker")
