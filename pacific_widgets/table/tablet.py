"""A page for a tablet beside a real table: every resolver, the data sheets and the rules, worked by touch."""

from collections.abc import Iterable
from html import escape
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from .. import games
from ..engine.events import Event
from ..engine.procedures import Procedure
from ..engine.settings import Setting
from ..model.computer import begin
from ..model.game import Game
from ..model.resolver import Resolver, TooFewDice, resolver
from ..model.scenarios import HOUSE_OPTION
from ..model.setup import Setup
from . import controls, markup
from .frontend import static
from .outbox import explain
from .printing import departures
from .rules_tab import rulebook
from .sheet_markup import full_sheet


class _Request(Struct, frozen=True):
    """With `faces` it asks for a roll: with those, or at random if they are blank."""

    game: str
    options: dict[str, Any]
    resolver: str
    inputs: dict[str, str]
    faces: str | None = None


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
        '<div class="row rolling"><button class="primary" name="roll">Roll</button><input class="faces" type="search" '
        'placeholder="Or type your own faces" aria-label="Faces rolled" enterkeyhint="go" autocomplete="off">'
        '</div><div class="result" aria-live="polite"></div></div></form>'
    )


def _sheets(setup: Setup) -> str:
    """Those of the scenario's pieces, before any die is rolled."""
    game = Game(begin(replace(setup, script=(), opponent=None, fixed=())))
    return "".join(map(full_sheet, game.umpire.still().sheets))


def tablet_page(setup: Setup, others: Iterable[str], script: str, settings: str) -> str:
    definition, sheets = setup.definition, _sheets(setup)
    tabs = [("sheets", "Data sheets")] if sheets else []
    tabs += [*((each.name, each.title) for each in definition.procedures), ("rules", "Rules")]
    return static("site/tablet.html").format(
        title=escape(definition.title),
        style=static("common.css", "controls.css", "table.css", "panels.css", "site/theme.css", "site/tablet.css"),
        games="".join(f'<a href="{name}.html">{escape(games.definition(name).title)}</a>' for name in others),
        name=definition.name,
        # Each scenario has crosses of its own.
        scenario="" if setup.scenario_name == next(iter(definition.scenarios)) else escape(f"/{setup.scenario_name}"),
        tabs="".join(f'<button data-tab="{escape(name)}">{escape(title)}</button>' for name, title in tabs),
        departures=departures(setup),
        forms="".join(_form(procedure, setup) for procedure in definition.procedures),
        sheets=sheets,
        rules=rulebook(definition, house=setup.options.get(HOUSE_OPTION, "")),
        script=script,
        settings=settings,
    )


def _resolver(request: _Request) -> Resolver:
    found, typed = resolver(f"{request.game}.{request.resolver}"), request.inputs
    found.param.update(found.procedure.defaults_under(request.options))
    for setting in found.procedure.inputs:
        if setting.name in typed and not setting.from_file:
            setattr(found, setting.name, setting.checked(typed[setting.name]))
    return found


def answer(asked: str) -> dict[str, str]:
    """HTML for the odds of a request's inputs, and for its roll."""
    request = msgspec.json.decode(asked, type=_Request)
    reply, ending = {"chances": ""}, ""
    log: tuple[Event, ...] = ()
    try:
        found = _resolver(request)
        reply["chances"] = markup.odds(found.odds())
        if request.faces is not None:
            result = found.resolve(request.faces.strip() or None)
            log, ending = result.log, markup.outcome(found.procedure.measures, result.outcome)
    except Exception as error:
        log, advice = (error.log, " Type them after the others.") if isinstance(error, TooFewDice) else ((), "")
        ending = markup.alert((str(error) if type(error) is ValueError else explain(error)) + advice)
    working = "".join(markup.event(event, games.definition(request.game), len(log) == 1) for event in log)
    return reply | {"result": ending + working}
