"""The log, the glossary, the search of the rules and the shop, in a page."""

from playwright.sync_api import expect

import pacific_widgets as pw

from .served import opened


def test_the_log_points_at_the_board_and_terms_and_rules_can_be_looked_up(browser):
    game = pw.new_game("heroes", seed=3)
    for _ in range(24):
        game.act(game.hints(1)[0].order)
    with opened(browser, game.seat(game.to_act), 1076, 600) as table:
        root, log = table.root, table.root.locator(".log")
        entry = log.locator(".event[data-points]").last
        entry.locator("summary").click(position={"x": 2, "y": 4})
        expect(root.locator(".effects circle").first).to_be_attached()
        expect(entry.locator(".steps li").first).to_be_in_viewport()
        table.page.mouse.move(300, 5)
        expect(root.locator(".effects circle")).to_have_count(0)

        term = log.locator(".term:visible").last
        term.hover()
        meanings = {word.lower(): meaning for word, meaning in game.definition.glossary.items()}
        expect(root.locator(".tip")).to_contain_text(meanings[term.get_attribute("data-key")])

        root.locator("[data-tab=Rules]").click()
        for typed, found in (("armor", "armour"), ("rallying", "Rally"), ("kunai", "Kunai grass")):
            root.locator(".rule-search").fill(typed)
            expect(root.locator(".rulebook .rule:visible").filter(has_text=found).first).to_be_visible()
        expect(root.locator("[data-id='terrain.road']")).to_be_hidden()


def test_a_shops_buttons_stay_still_and_in_reach_on_a_phone(browser):
    with opened(browser, pw.new_game("fog_of_war", seed=3).seat("japan"), 390, 800, has_touch=True) as table:
        row = table.root.locator(".wares tbody tr").first
        more = row.locator("button").last
        place = more.bounding_box()
        assert place["x"] + place["width"] <= 390
        more.tap()
        expect(row.locator(".counter b")).to_have_text("1")
        assert more.bounding_box() == place
