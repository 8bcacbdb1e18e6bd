"""A teacher's site on a phone. Each start of the engine takes seconds, so each test does much."""

import subprocess

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw

from .jupyter import PATIENCE, PYTHON, Table
from .site import FIRST_TASK, PHONE, hosted, live_table, tap, teachers_folder, visitor

pytestmark = [pytest.mark.browser, pytest.mark.slow]
HINT_CUT_SHORT = """async ({table}) => {
    const shown = []
    for (const request of ["hint", "hurry"]) {
        table.send({do: request})
        await table.link.answered()
        shown.push(table.parts.quiz)
    }
    return shown
}"""


@pytest.fixture
def host(tmp_path):
    with hosted(out := pw.site(tmp_path / "out", teachers_folder(tmp_path / "lessons"))) as server:
        server.folder = out
        yield server


def test_a_first_tap_counts_and_all_is_there_again_offline(browser, host, tmp_path):
    with visitor(browser, host.address, **PHONE) as page:
        host.engine_may_load.clear()
        page.goto(host.address)
        expect(page.locator("h1")).to_have_text("Club <b>night</b>")
        page.get_by_role("link", name="Start learning").tap()
        expect(page.locator(".goal")).to_contain_text("Send all your planes")
        expect(page.locator(".loading")).to_be_visible()
        shown = {path.removeprefix("/club/night/") or "index.html" for path in host.asked if "/engine/" not in path}
        assert sum((host.folder / name).stat().st_size for name in shown) < 500_000
        tap(Table(page, page.locator(".pw.table"), live=False), "dock")
        host.engine_may_load.set()
        table = live_table(page)
        table.settle()
        expect(page.locator(".verdict.right")).to_be_visible()
        assert page.url == host.address + FIRST_TASK

        page.goto(f"{host.address}#/play/truk_raid/raid/allies")
        expect(page.locator(".table[data-mode=game]")).to_be_visible()
        table = live_table(page)
        looking, found = table.root.evaluate(HINT_CUT_SHORT)
        assert "Looking" in looking and 'class="hints"' in found
        table.click(table.place_of("dock"))
        page.wait_for_function("() => history.state?.savedAs")
        status, prompt = table.text("status"), table.text("prompt")
        page.evaluate("navigator.serviceWorker.ready")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        host.shutdown()
        host.server_close()

        page.reload()
        table = live_table(page)
        assert (table.text("status"), table.text("prompt"), table.text("notice")) == (status, prompt, "")
        page.get_by_role("button", name="Link").tap()
        link = page.get_by_label("The link")
        expect(link).not_to_have_value("")
        position = link.input_value()
        page.get_by_role("button", name="Close").tap()
        page.get_by_role("link", name="Home").tap()
        page.get_by_role("link", name="Go on learning").tap()
        expect(page.locator(".story h3")).to_contain_text("Finish a cripple")
        page.go_back()
        page.get_by_role("button", name="Back to your last game").tap()
        expect(page.locator("[data-part=prompt]")).to_have_text(prompt)
        page.get_by_role("link", name="Home").tap()
        page.goto(position)
        expect(page.locator("[data-part=prompt]")).to_have_text(prompt)

        pw.new_game("heroes", seed=3).save(tmp_path / "from_jupyter.json")
        page.locator(".table [type=file]").set_input_files(tmp_path / "from_jupyter.json")
        expect(page).to_have_url(f"{host.address}#/play/heroes/patrol/both", timeout=PATIENCE)
        page.goto(f"{host.address}#/course/main/nothing")
        expect(page.locator(".trouble")).to_contain_text("01_bombs_away")


def test_real_dice_on_a_phone_are_in_sight_and_outlast_a_second_tap(browser, tmp_path):
    arguments = [PYTHON, "-m", "pacific_widgets", "tablet", "--port", "0"]
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with visitor(browser, address.removesuffix("truk_raid"), **PHONE) as page:
                page.goto(address)
                page.locator("[data-sheet=ca] tr").first.locator("td").nth(2).tap()
                page.reload()
                expect(page.locator("[data-sheet=ca] tr").first.locator(".crossed")).to_have_count(3)
                page.get_by_role("button", name="Damage (Chart 3)").first.tap()
                form = page.locator("form:visible")
                form.get_by_label("Markers: less").tap()
                form.get_by_label("Markers: more").tap()
                form.get_by_label("Faces rolled").fill("32")
                for _ in range(2):
                    form.locator(".result").evaluate("result => result.replaceChildren()")
                    form.get_by_role("button", name="Use my dice").tap()
                    expect(form.locator(".outcome")).to_have_text("Columns crossed off: 2", timeout=PATIENCE)
                    expect(form.locator(".outcome")).to_be_in_viewport(ratio=1)
                    expect(form.locator(".result .dice").first).to_contain_text("32")
                form.get_by_label("Markers", exact=True).fill("9999")
                form.locator("[name=roll]").tap()
                expect(form.locator(".notice")).to_contain_text("from 0 to 60")
                assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        finally:
            process.terminate()
