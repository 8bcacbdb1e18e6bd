"""A page for a tablet beside a real table: every resolver, the data sheets and the rules, worked by touch."""

import asyncio
import json
import socket
from collections.abc import Callable
from html import escape
from typing import Any

from msgspec.structs import replace
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from .. import games
from ..engine.errors import Error, brief
from ..engine.events import Event
from ..engine.procedures import Procedure
from ..engine.settings import Setting
from ..model.computer import begin
from ..model.game import Game
from ..model.resolver import Resolver, TooFewDice, resolver
from ..model.scenarios import HOUSE_OPTION
from ..model.setup import Setup
from ..table import controls, markup
from ..table.frontend import bundle, static
from ..table.outbox import explain
from ..table.printing import departures, printable
from ..table.rules_tab import rulebook
from ..table.setup_files import usual_setup
from ..table.sheet_markup import full_sheet

_LARGEST_REQUEST = 20_000


def _input(setting: Setting, default: Any) -> str:
    value = setting.show(default) if setting.parse else default
    field = controls.field(setting, value, setting.name).replace(" required", "")
    if isinstance(value, int) and not isinstance(value, bool) and not setting.choices:
        less, more = (
            f'<button type="button" data-step="{step}" aria-label="{escape(setting.title)}: {word}">{sign}</button>'
            for step, word, sign in ((-1, "less", "−"), (1, "more", "+"))
        )
        field = field.replace("<input", f'<span class="row">{less}<input').replace("</label>", f"{more}</span></div>")
        field = field.replace("<label", '<div class="label"').replace(
            "<input", f'<input aria-label="{escape(setting.title)}"'
        )
    return field


def _form(procedure: Procedure, setup: Setup) -> str:
    settled = procedure.defaults_under(setup.options)
    fields = "".join(
        _input(each, settled.get(each.name, each.default)) for each in procedure.inputs if not each.from_file
    )
    return (
        f'<form data-page="{escape(procedure.name)}" hidden><div>{fields}<div class="chances"></div></div><div>'
        '<div class="row"><button class="primary" name="roll">Roll</button>'
        '<input class="faces" placeholder="Or type your own faces" aria-label="Faces rolled" enterkeyhint="go">'
        '</div><div class="result" aria-live="polite"></div></div></form>'
    )


def _sheets(setup: Setup) -> str:
    """Those of the scenario's pieces, before any die is rolled."""
    game = Game(begin(replace(setup, script=(), opponent=None, fixed=())))
    return "".join(map(full_sheet, game.umpire.still().sheets))


def game_page(setup: Setup) -> str:
    definition, sheets = setup.definition, _sheets(setup)
    tabs = [("_sheets", "Data sheets")] if sheets else []
    tabs += [*((each.name, each.title) for each in definition.procedures), ("_rules", "Rules")]
    return static("tablet.html").format(
        title=escape(definition.title),
        style=static("common.css", "controls.css", "table.css", "panels.css", "tablet.css"),
        games="".join(f'<a href="{name}">{escape(games.definition(name).title)}</a>' for name in games.names()),
        name=definition.name,
        # Each scenario has crosses of its own.
        scenario="" if setup.scenario_name == next(iter(definition.scenarios)) else escape(f"/{setup.scenario_name}"),
        tabs="".join(f'<button data-tab="{escape(name)}">{escape(title)}</button>' for name, title in tabs),
        departures=departures(setup),
        forms="".join(_form(procedure, setup) for procedure in definition.procedures),
        sheets=sheets,
        rules=rulebook(definition, house=setup.options.get(HOUSE_OPTION, "")),
        script=bundle("tablet.js"),
    )


def _resolver(setup: Setup, name: str, typed: dict[str, str]) -> Resolver:
    found = resolver(f"{setup.definition.name}.{name}")
    found.param.update(found.procedure.defaults_under(setup.options))
    for setting in found.procedure.inputs:
        if setting.name in typed and not setting.from_file:  # A visitor never names a file on this machine.
            setattr(found, setting.name, setting.checked(str(typed[setting.name])))
    return found


def answer(setup: Setup, request: dict[str, Any]) -> dict[str, str]:
    """HTML for the odds of these inputs and, if `faces` is there, for a roll: with those faces, or else at random."""
    reply, ending = {"chances": ""}, ""
    log: tuple[Event, ...] = ()
    try:
        found = _resolver(setup, request["resolver"], request["inputs"])
        reply["chances"] = markup.odds(found.odds())
        if "faces" in request:
            result = found.resolve(request["faces"].strip() or None)
            log, ending = result.log, markup.outcome(found.procedure.measures, result.outcome)
    except Exception as error:
        log = error.log if isinstance(error, TooFewDice) else ()
        ending = markup.alert(str(error) if type(error) is ValueError else explain(error))
    return reply | {"result": ending + "".join(markup.event(event, setup.definition, len(log) == 1) for event in log)}


class _Handler(RequestHandler):
    def _setup(self, name: str) -> Setup:
        if name not in games.names():
            raise HTTPError(404)
        first: Setup = self.settings["first"]
        return first if name == first.definition.name else usual_setup(name)

    def get(self, name: str, printed: str | None) -> None:
        if not name:
            return self.redirect(self.settings["first"].definition.name)
        return self.write((printable if printed else game_page)(self._setup(name)))

    async def post(self, name: str, printed: str | None) -> None:
        setup = self._setup(name)
        try:
            request = json.loads(self.request.body)
        except (ValueError, RecursionError):
            raise HTTPError(400) from None
        self.write(await asyncio.to_thread(answer, setup, request))


async def serve(first: Setup, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Runs until it is cancelled. It shows no play and reads no file, so it needs no private link."""
    try:
        sockets = bind_sockets(port, host)
    except (OSError, OverflowError) as error:
        raise Error(f"Cannot listen on {brief(host)}, port {port}: {getattr(error, 'strerror', error)}.") from None
    application = Application([(r"/(\w*)(\.print)?", _Handler)], first=first, log_function=lambda handler: None)
    server = HTTPServer(application, max_body_size=_LARGEST_REQUEST)
    server.add_sockets(sockets)
    shown = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    announce(f"http://{shown}:{sockets[0].getsockname()[1]}/{first.definition.name}")
    try:
        await asyncio.Event().wait()
    finally:
        server.stop()
