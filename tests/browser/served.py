"""A notebook's table on a page of its own, served on loopback. It is much quicker to open than JupyterLab."""

import secrets
from contextlib import contextmanager

import panel as pn
import pytest

from pacific_widgets.widgets.page_server import PageServer

from .jupyter import Table

DARK = """:root { background: #111; color-scheme: dark; --jp-ui-font-color0: #fff; --jp-ui-font-color2: #aaa;
    --jp-layout-color1: #212121; --jp-border-color1: #616161; --jp-border-color2: #424242 }"""


@contextmanager
def opened(browser, subject, width=1366, height=768, dark=False, **settings):
    """`settings` are those of a Playwright context, such as `has_touch`. An error in the page fails the caller."""

    def build():
        shell, document = subject.panel(), pn.state.curdoc
        shell._view.redraw = lambda: document.add_next_tick_callback(shell.conversation.refresh)
        return shell

    token, errors = secrets.token_hex(8), []
    server = PageServer({token: build}, "Table", "127.0.0.1", 0, lambda _: None)
    context = browser.new_context(viewport={"width": width, "height": height}, **settings)
    try:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(f"http://127.0.0.1:{server.port}/{token}")
        if dark:
            page.add_style_tag(content=DARK)
        yield Table(page, page.locator(".pw.table"))
    finally:
        context.close()
        server.stop()
        if errors:
            pytest.fail("\n".join(errors))
