"""JupyterHub, and private links through its proxy and through a plain one. All of it is over HTTPS."""

import json
import sys

import pytest
from playwright.sync_api import expect

from ..browser.jupyter import Notebook
from . import truk
from .programs import free_port, need_module, program, running

pytestmark = pytest.mark.slow
PASSWORD = "for this test only"


@pytest.fixture
def proxy_program():
    return program("configurable-http-proxy", "run: npm install")


@pytest.fixture
def hub(proxy_program, certificate, tmp_path):
    """Its address. Each user's home is a folder of `tmp_path`, and Ben may visit Ana's server."""
    need_module("jupyterhub")
    port, hub_port = free_port(), free_port()
    settings = {
        "JupyterHub": {
            "bind_url": f"https://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{hub_port}",
            "ssl_cert": str(certificate),
            "ssl_key": str(certificate),
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "load_roles": [{"name": "guest", "users": ["ben"], "scopes": ["access:servers!user=ana"]}],
        },
        "ConfigurableHTTPProxy": {"command": [proxy_program], "api_url": f"http://127.0.0.1:{free_port()}"},
        "Authenticator": {"allowed_users": ["ana", "ben"]},
        "DummyAuthenticator": {"password": PASSWORD},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{tmp_path}/{{username}}"},
        "Spawner": {
            "args": ["--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"],
            "env_keep": ["PATH", "PYTHONPATH"],
            "http_timeout": 120,
        },
    }
    (tmp_path / "hub.json").write_text(json.dumps(settings))
    with running([sys.executable, "-m", "jupyterhub", "-f", "hub.json"], tmp_path, port, ready="is now running"):
        yield f"https://127.0.0.1:{port}"


class HubNotebook(Notebook):
    """A user logs in, which starts their server."""

    def __init__(self, page, hub, user, home):
        home.mkdir()
        truk.write_notebook(home / "raid.ipynb", truk.CELL, "game.serve()")
        self.page = page
        page.goto(f"{hub}/hub/login?next=/hub/user-redirect/lab/tree/raid.ipynb")
        page.get_by_label("Username").fill(user)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click(no_wait_after=True)

    def show_table(self):
        self.page.wait_for_url("**/user/*/lab/**")
        self.wait_for_kernel()
        self.run(0)
        return truk.table_on(self.page)


def test_two_users_of_a_hub_have_a_table_each_and_then_play_each_other(hub, new_page, tmp_path):
    ana, ben = (HubNotebook(new_page(), hub, user, tmp_path / user) for user in ("ana", "ben"))
    hers, his = ana.show_table(), ben.show_table()
    truk.strike(hers)
    his.click(his.place_of("jbb"))
    truk.expect_in_log(his, "JBB")
    assert truk.autosaved_targets(tmp_path / "ana") == {"dock"}
    assert truk.autosaved_targets(tmp_path / "ben") == {"jbb"}

    ana.run(1)
    links = {
        side: ana.page.get_by_role("row", name=side).get_by_text("through Jupyter").evaluate("link => link.href")
        for side in ("allies", "japan")
    }
    assert all(link.startswith(f"{hub}/user/ana/proxy/") for link in links.values())
    ana.page.goto(links["allies"])
    ben.page.goto(links["japan"])
    ben.page.get_by_role("button", name="Authorize").click()
    allies, japan = truk.table_on(ana.page), truk.table_on(ben.page)
    allies.press("Done")
    japan.press("Play this phase for me")
    truk.expect_in_log(allies, "Japanese planes fly")


def test_a_link_behind_an_https_proxy_comes_back_after_the_server_is_killed(
    proxy_program, certificate, new_page, tmp_path
):
    port, game_port = free_port(), free_port()
    proxy = [
        *(proxy_program, "--ip=127.0.0.1", f"--port={port}", "--api-ip=127.0.0.1", f"--api-port={free_port()}"),
        *(f"--ssl-cert={certificate}", f"--ssl-key={certificate}", f"--default-target=http://127.0.0.1:{game_port}"),
    ]
    serve = [sys.executable, "-um", "pacific_widgets", "serve", "truk_raid", "--save=raid.json", f"--port={game_port}"]
    with running(proxy, tmp_path, port):
        page, sockets = new_page(), []
        page.on("websocket", lambda socket: sockets.append(socket.url))
        with running(serve, tmp_path, game_port, ready="facilitator"):
            token = json.loads((tmp_path / "raid.links.json").read_text())["tokens"]["allies"]
            page.goto(f"https://127.0.0.1:{port}/{token}")
            table = truk.table_on(page)
            truk.strike(table)
        with page.expect_response(lambda response: response.status == 503):  # The proxy's own page is not the game's.
            expect(page.locator(".silence")).to_be_visible()
        with running(serve, tmp_path, game_port, ready="facilitator"):
            page.locator(".silence").wait_for(state="hidden")
            table = truk.table_on(page)
            truk.expect_in_log(table, truk.STRIKE)
            table.press("Done")
            expect(table.root.locator("[data-part=prompt]")).to_contain_text("Waiting")
    assert sockets == [f"wss://127.0.0.1:{port}/{token}/ws"] * 2
