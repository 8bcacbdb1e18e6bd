"""A class from the command itself: one phone, by touch, and the teacher's page."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from .jupyter import PATIENCE, PYTHON
from .site import PHONE, live_table, tap, teachers_folder, visitor

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@contextmanager
def running(folder, *options):
    """Gives the teacher's link."""
    arguments = [PYTHON, "-m", "pacific_widgets", "classroom", folder, *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+/teacher#\S+", line)))
        finally:
            process.kill()


def loaded(phone):
    phone.wait_for_function("() => site.engine.isReady", timeout=4 * PATIENCE)
    return live_table(phone)


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


def test_a_try_made_while_the_server_is_down_reaches_the_grid(browser, tmp_path):
    folder = teachers_folder(tmp_path / "lessons")
    with visitor(browser, "http://127.0.0.1:", **PHONE) as phone, visitor(browser, "http://127.0.0.1:") as teacher:
        badge = phone.locator(".learner-badge")
        with running(folder, "--port", "0") as link:
            teacher.goto(link)
            shows(teacher.locator("#empty:visible"), "Nobody has joined yet")
            phone.goto(teacher.locator("#link").text_content())
            phone.get_by_label("Your name").fill("<i>Sam</i>")
            phone.get_by_role("button", name="Join").tap()
            shows(teacher.locator("tbody .who"), "<i>Sam</i>")
            phone.get_by_role("link", name="Start learning").tap()
            table = loaded(phone)
            table.settle()

        tap(table, "cv1")
        table.settle()
        shows(phone.locator(".verdict.wrong"), "Not yet")
        shows(badge, "1 waiting")
        shows(teacher.locator("#trouble"), "not answering")
        address = phone.url
        phone.goto("about:blank")

        with running(folder) as again:
            assert again == link
            phone.goto(address)
            cells = teacher.locator("tbody td:nth-child(3)")
            shows(cells, "✗")
            table = loaded(phone)
            tap(table, "dock")
            shows(cells, "✓")
            shows(badge, "✓ Sent")
            cells.click()
            shows(teacher.locator(".answer.wrong"), "Guard carrier CV1")
            assert teacher.locator("img.board").evaluate("picture => picture.decode().then(() => picture.naturalWidth)")

            badge.tap()
            phone.get_by_label("A new learner’s name").fill("<i>Sam</i>")
            phone.get_by_role("button", name="Join").tap()
            shows(badge, "<i>Sam</i> (2)")
            live_table(phone).press("Stages")
            shows(phone.locator(".course .front"), "0 of 3")
            expect(cells).to_have_text(["✓", "·"], timeout=PATIENCE)
            badge.tap()
            phone.get_by_role("button", name="Go on as <i>Sam</i>").tap()
            expect(badge.locator("bdi")).to_have_text("<i>Sam</i>")
            shows(phone.locator(".course .front"), "1 of 3")
            with teacher.expect_download() as download:
                teacher.get_by_role("button", name="CSV by task").click()
            sheet = download.value.path().read_text(encoding="utf-8")
            assert sheet.startswith("\ufefflearner,") and ",solved later,2,0,0,Guard carrier CV1" in sheet

            teacher.once("dialog", lambda dialog: dialog.accept())
            teacher.get_by_role("button", name="New class").click()
            shows(teacher.locator("#empty:visible"), "Nobody has joined yet")
            phone.evaluate("dispatchEvent(new Event('online'))")  # It would otherwise ask within 15 seconds.
            shows(phone.locator(".joining:visible"), "A new class has begun")
