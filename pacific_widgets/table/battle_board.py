"""The battle board: both sides' units, each roll with its modifiers, the losses, and any choice that is due."""

from collections.abc import Sequence
from html import escape

from ..engine.events import Event
from ..games.definition import GameDefinition
from ..scene.panels import Battle
from ..scene.scene import Scene
from . import markup


def battle_of(events: Sequence[Event], before: Scene, after: Scene, definition: GameDefinition) -> Battle:
    return after.battle or Battle(definition.narrator.caption(events[0]), ())


def battle_board(battle: Battle, events: Sequence[Event], definition: GameDefinition) -> str:
    rolls = "".join(markup.event(event, definition) for event in events)
    return f"<h4>{escape(battle.title)}</h4>{rolls}{''.join(map(markup.offer, battle.choices))}"
