"""HTML for the table's controls: orders, the timeline, the resume offer and the new-game form."""

import time
from collections.abc import Iterable, Sequence
from html import escape

from ..engine.events import counted
from ..engine.scene import Scene
from ..engine.settings import Setting
from ..model.autosave import Unfinished
from ..model.game import Game
from ..model.seat import Prompt
from . import markup
from .markup import button


def orders(prompt: Prompt, scene: Scene) -> str:
    if prompt.dice:
        return (
            f'<form data-do="faces"><input name="text" data-autofocus autocomplete="off" aria-label="Faces rolled" '
            f'placeholder="Type {counted(prompt.dice.count, "face")}, then Enter">'
            '<button class="primary">Use these</button></form>' + button("Roll for me", {"do": "order", "text": "roll"})
        )
    return "".join(map(markup.offer, scene.buttons)) + button(scene.autopilot, {"do": "autopilot"}, "quiet")


def slider(label: str, request: str, lowest: int, value: int, highest: int) -> str:
    return (
        f'<input type="range" aria-label="{label}" title="{label}" data-do="{request}" '
        f'min="{lowest}" max="{highest}" value="{value}"{" disabled" * (lowest == highest)}>'
    )


def timeline(game: Game) -> str:
    history = game._history
    earliest, last = history.earliest(game.undo_rolls), len(history.records) - 1
    if history.setup.has_secrets and not game.undo_rolls:  # Even a count of orders would tell of the enemy's.
        return button("Undo", {"do": "undo"}, enabled=history.cursor > earliest) + button(
            "Redo", {"do": "redo"}, enabled=history.cursor < last
        )
    return (
        # It stays enabled at a barrier, so that a click can say why undo stops there.
        button("Undo", {"do": "undo"}, enabled=history.cursor > history.start)
        + button("Redo", {"do": "redo"}, enabled=history.cursor < last)
        + slider("Timeline", "seek", earliest, history.cursor, last)
        + f"<small>{history.cursor} of {last}</small>"
    )


def _ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    for length, unit in ((1440, "day"), (60, "hour"), (1, "minute")):
        if minutes >= length:
            return f"{counted(minutes // length, unit)} ago"
    return "just now"


def resume_offer(unfinished: Sequence[Unfinished]) -> str:
    if not unfinished:
        return ""
    earlier = unfinished[0]
    return (
        f"<span>You left a game unfinished {_ago(earlier.saved_at)}: {escape(str(earlier.summary))}.</span>"
        + button("Resume it", {"do": "resume", "file": earlier.path.name}, "primary")
        + button("Not now", {"do": "dismiss"})
    )


def choice(name: str, label: str, choices: Iterable[tuple[object, str]], current: object, doc: str = "") -> str:
    options = "".join(
        f'<option value="{escape(str(value))}"{" selected" * (value == current)}>{escape(text)}</option>'
        for value, text in choices
    )
    return f'<label title="{escape(doc)}">{escape(label)}<select name="{name}">{options}</select></label>'


def _option(setting: Setting, value: object) -> str:
    label, name = setting.label or setting.name.replace("_", " ").capitalize(), f"option {setting.name}"
    if isinstance(value, bool):
        field = choice(name, label, ((False, "off"), (True, "on")), value)
    elif setting.choices:
        field = choice(name, label, ((each, str(each).replace("_", " ")) for each in setting.choices), value)
    else:
        limits = 'min="{}" max="{}"'.format(*setting.bounds) if setting.bounds else ""
        kind = "text" if isinstance(value, str) else "number"
        step = "1" if isinstance(value, int) else "any"
        attributes = f'name="{name}" type="{kind}" required step="{step}" {limits} value="{escape(str(value))}"'
        field = f"<label>{escape(label)}<input {attributes}></label>"
    return f"{field}<small>{escape(setting.doc)}</small>"


def opponents(game: Game) -> list[tuple[str, str]]:
    """Who the computer plays, in the words of the person choosing."""
    names = game._history.setup.definition.side_names
    against = [(side, f"I play {names[next(s for s in names if s != side)]}") for side in reversed(list(names))]
    return [*against, ("", "Two players")]


def menu(game: Game, unfinished: Sequence[Unfinished]) -> str:
    setup, manual = game._history.setup, game._history.position.manual
    scenarios = dict.fromkeys([setup.scenario_name, *setup.definition.scenarios])
    resumable = "".join(
        button(f"{each.summary} ({_ago(each.saved_at)})", {"do": "resume", "file": each.path.name})
        for each in unfinished
    )
    return (
        "<h4>This game</h4>"
        f'<label class="check"><input type="checkbox" data-do="undo_rolls"{" checked" * game.undo_rolls}>'
        f"Allow undo past a roll{' or a reveal' * setup.has_secrets}</label>"
        f'<label class="check"><input type="checkbox" data-do="real_dice"{" checked" * manual}>'
        "Roll real dice and type the faces</label>"
        '<h4>New game</h4><form data-do="new_game">'
        + choice("opponent", "Players", opponents(game), setup.opponent or "")
        + choice("scenario", "Scenario", ((name, name.replace("_", " ")) for name in scenarios), setup.scenario_name)
        + "".join(
            _option(setting, setup.options[setting.name])
            for setting in setup.definition.options
            if not setting.from_file
        )
        + '<button class="primary">Start a new game</button></form>'
        + (f'<h4>Unfinished games</h4><div class="row">{resumable}</div>' if resumable else "")
    )
