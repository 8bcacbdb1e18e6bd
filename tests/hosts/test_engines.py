"""The table and the static site in the engines of Firefox and Safari."""

import pytest

import pacific_widgets as pw

from ..browser.site import FIRST_TASK, hosted, teachers_folder
from . import engines, truk

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def window(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as opened:
        yield opened


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with hosted(pw.site(folder / "out", teachers_folder(folder / "lessons"))) as server:
        yield server


def test_orders_are_given_by_click_and_by_button(window, tmp_path):
    game = pw.new_game("truk_raid", seed=1)
    server = game.serve(tmp_path / "raid.json")
    try:
        window.driver.get(server["allies"])
        window.stroke(window.pixel_of("dock"))
        window.wait_for_text(".log", truk.STRIKE)
        window.wait_for_table()
        window.press("Done")
        window.wait_for_text("[data-part=prompt]", "Waiting")
        assert game.to_act == "japan"
    finally:
        server.stop()


def test_a_task_solved_on_the_site_is_still_solved_after_a_reload(window, site):
    window.driver.get(site.address)
    window.press("Start learning")
    window.stroke(window.pixel_of("dock"))
    window.wait_for("all('.verdict.right').length")
    assert window.driver.current_url == site.address + FIRST_TASK
    window.press("Home")
    window.wait_for_text(".home .start", "Go on learning")
    window.driver.refresh()
    window.press("Go on learning")
    window.wait_for_text(".story h3", "Finish a cripple")
