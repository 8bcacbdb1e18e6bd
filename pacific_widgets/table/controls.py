"""HTML for the table's controls: orders, the timeline, the resume offer and the new-game form."""

import sys
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from html import escape
from typing import Any

from msgspec.structs import replace

from ..engine.errors import Error
from ..engine.settings import Setting
from ..engine.wording import capitalised, counted, spoken
from ..games.definition import GameDefinition
from ..model.autosave import LeftGames, SavedGame
from ..model.game import Game
from ..model.options import options_type
from ..model.players import levels_of, player_name
from ..model.scenarios import HOUSE_OPTION, scenario_title
from ..model.setup import Setup
from ..model.view import Prompt
from ..scene.scene import Scene
from . import markup
from .markup import button


def orders(prompt: Prompt, scene: Scene, helped: bool) -> str:
    if prompt.dice:
        return (
            f'<form data-do="faces"><input name="text" data-autofocus autocomplete="off" aria-label="Faces rolled" '
            f'placeholder="Type {counted(prompt.dice.count, "face")}, then Enter">'
            '<button class="primary">Use these</button></form>' + button("Roll for me", {"do": "order", "text": "roll"})
        )
    offers = "".join(map(markup.offer, scene.buttons))
    if not helped:
        return offers
    hint = button("Hint", {"do": "hint"}, "quiet", "The best few orders, and why.")
    return offers + hint + button(scene.autopilot, {"do": "autopilot"}, "quiet")


def overlays(definition: GameDefinition, on: Collection[str]) -> str:
    return "".join(
        button(overlay.label, {"do": "overlay", "name": name}, tip=escape(overlay.note)).replace(
            "<button", f'<button aria-pressed="{str(name in on).lower()}"', 1
        )
        for name, overlay in definition.overlays.items()
    )


def slider(label: str, request: str, lowest: int, value: int, highest: int) -> str:
    return (
        f'<input type="range" aria-label="{label}" title="{label}" data-do="{request}" '
        f'min="{lowest}" max="{highest}" value="{value}"{" disabled" if lowest == highest else ""}>'
    )


def stepper(label: str, request: str, at: int, last: int, next_style: str = "") -> str:
    back = button("Back", {"do": request, "value": at - 1}, enabled=at > 0)
    onward = button("Next", {"do": request, "value": at + 1}, next_style, enabled=at < last)
    return back + onward + slider(label, request, 0, at, last)


def way_back(request: str) -> str:
    return button("Return to the game", {"do": request, "value": None})


def timeline(game: Game) -> str:
    history, cursor = game.history, game.history.cursor
    earliest, last = history.earliest(game.undo_rolls), len(history.line) - 1
    secret = history.setup.has_secrets and not game.undo_rolls  # Even a count of orders would tell of the enemy's.
    # Otherwise Undo stays enabled at a barrier, so that a click can say why it stops there.
    can_undo = cursor > (earliest if secret else history.start) or history.before_overruling is not None
    buttons = button("Undo", {"do": "undo"}, enabled=can_undo) + button("Redo", {"do": "redo"}, enabled=cursor < last)
    if secret:
        return buttons
    return f"{buttons}{slider('Timeline', 'seek', earliest, cursor, last)}<small>{cursor} of {last}</small>"


def ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    for length, unit in ((1440, "day"), (60, "hour"), (1, "minute")):
        if minutes >= length:
            return f"{counted(minutes // length, unit)} ago"
    return "just now"


def resume_offer(earlier: SavedGame | None) -> str:
    if earlier is None:
        return ""
    return (
        f"<span>You left a game unfinished {ago(earlier.saved_at)}: {escape(str(earlier.summary))}.</span>"
        + button("Resume it", {"do": "resume", "file": earlier.path.name}, "primary")
        + button("Not now", {"do": "dismiss"})
    )


def _at_once(action: str) -> str:
    return f' data-do="desk" data-action="{action}"' if action else ""


def options_of(choices: Iterable[tuple[object, str]], current: object) -> str:
    return "".join(
        f'<option value="{escape(str(value))}"{" selected" if value == current else ""}>{escape(text)}</option>'
        for value, text in choices
    )


def choice(name: str, label: str, choices: Iterable[tuple[object, str]], current: object, action: str = "") -> str:
    """With an `action`, a change goes straight to the umpire's desk."""
    attributes = f'name="{escape(name)}" aria-label="{escape(label or name)}"{_at_once(action)}'
    return f"<label>{escape(label)}<select {attributes}>{options_of(choices, current)}</select></label>"


def _choice_label(setting: Setting, value: object, names: Mapping[str, str]) -> str:
    return names.get(str(value)) or capitalised(spoken(value if isinstance(value, bool) else setting.show(value)))


def read_field(setting: Setting, text: str) -> Any:
    """The value in a form's field. A refusal calls the setting what the form calls it."""
    try:
        if text in map(str, setting.choices):
            return setting.read(text)
        return replace(setting, name=setting.title).checked(text)
    except ValueError as error:
        raise Error(str(error)) from None


def field(setting: Setting, value: object, name: str, action: str = "", names: Mapping[str, str] | None = None) -> str:
    """`names` are for choices that have one, such as sides."""
    if choices := (False, True) if isinstance(value, bool) else setting.choices:
        return choice(
            name, setting.title, ((each, _choice_label(setting, each, names or {})) for each in choices), value, action
        )
    limits = 'min="{}" max="{}"'.format(*setting.bounds) if setting.bounds else ""
    kind = "text" if isinstance(value, str) else "number"
    step = "1" if isinstance(value, int) else "any"
    attributes = f'name="{escape(name)}" type="{kind}" required step="{step}" {limits} value="{escape(str(value))}"'
    return f'<label title="{escape(setting.doc)}">{escape(setting.title)}<input {attributes}{_at_once(action)}></label>'


def option_fields(setup: Setup) -> str:
    return "".join(
        field(setting, setup.options[setting.name], f"option {setting.name}", names=setup.definition.side_names)
        + f"<small>{escape(setting.doc)}</small>"
        for setting in setup.definition.options
        if not setting.from_file
    )


def options_from(setup: Setup, fields: Mapping[str, str]) -> dict[str, Any]:
    """What a form of `option_fields` asks for."""
    definition = setup.definition
    try:
        values = {s.name: read_field(s, fields[f"option {s.name}"]) for s in definition.options if not s.from_file}
        values |= {HOUSE_OPTION: f"{fields['house'].strip()}\n".lstrip()} if "house" in fields else {}
        return options_type(definition)(**{**setup.options, **values}).to_dict()
    except ValueError as error:
        raise Error(str(error)) from None


def file_form(save: str, name: str, download: str) -> str:
    """In a browser there is no folder to save in."""
    saving = "" if sys.platform == "emscripten" else "<button>Save</button> "
    return (
        f'<form data-do="{save}" class="wide" data-stay><input name="name" value="{escape(name)}" required '
        f'aria-label="File name">{saving}<button data-instead="{download}">Download</button></form>'
    )


def opponents(game: Game) -> list[tuple[str, str]]:
    """Who the computer plays, in the words of the person choosing."""
    names = game.definition.side_names
    against = [(side, f"I play {names[next(s for s in names if s != side)]}") for side in reversed(list(names))]
    return [*against, ("", "Two players")]


def _saved_games(heading: str, games: Sequence[SavedGame]) -> str:
    buttons = "".join(
        button(f"{each.summary} ({ago(each.saved_at)})", {"do": "resume", "file": each.path.name}) for each in games
    )
    return f'<h4>{heading}</h4><div class="row">{buttons}</div>' if games else ""


def menu(game: Game, left: LeftGames, resigning: str) -> str:
    setup, manual = game.history.setup, game.history.position.manual
    definition = setup.definition
    scenarios = {setup.scenario_name: scenario_title(definition, setup.scenario_name, setup.scenario)}
    scenarios |= {name: scenario_title(definition, name) for name in definition.scenarios}
    level, built_in = player_name(setup.level), {each: capitalised(each) for each in levels_of(definition)}
    levels = options_of((built_in | {level: built_in.get(level, level)}).items(), level)
    return (
        "<h4>This game</h4>"
        f'<label>Level of the computer<select data-do="level">{levels}</select></label>'
        f'<label class="check"><input type="checkbox" data-do="coach"{" checked" if game.coach else ""}>'
        "Coach me: warn of blunders and explain new rules</label>"
        f'<label class="check"><input type="checkbox" data-do="undo_rolls"{" checked" if game.undo_rolls else ""}>'
        f"Allow undo past a roll{' or a reveal' if setup.has_secrets else ''}</label>"
        f'<label class="check"><input type="checkbox" data-do="real_dice"{" checked" if manual else ""}>'
        "Roll real dice and type the faces</label>"
        + (button("Download a page to print", {"do": "print"}) if setup.definition.aid else "")
        + resigning
        + '<h4>New game</h4><form data-do="new_game">'
        + choice("opponent", "Players", opponents(game), setup.opponent or "")
        + choice("scenario", "Scenario", scenarios.items(), setup.scenario_name)
        + option_fields(setup)
        + '<button class="primary">Start a new game</button></form>'
        + _saved_games("Unfinished games", left.unfinished)
        + _saved_games("Finished games", left.finished)
    )
