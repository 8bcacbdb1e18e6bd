"""The battle board: both sides' units, each roll with its modifiers, the losses, and any choice that is due."""

from collections.abc import Sequence
from html import escape

from ..engine.events import Event
from ..engine.odds import Odds, percent
from ..engine.wording import capitalised, counted, spoken
from ..games.definition import GameDefinition
from ..scene.panels import Battle, Button, Card, Force
from ..scene.scene import Scene
from ..scene.tokens import Token
from . import markup

_ROLLS_ON_SHOW = 4
_MOST_OUTCOMES = 4
_SIDE_BY_SIDE = 4  # Forces with more counters between them face each other from above and below.


def _number(scene: Scene, like: Token) -> int:
    return sum(token.count for token in scene.tokens if token.is_like(like))


def _crossed(scene: Scene, token: Token) -> int:
    return sum(sheet.crossed for sheet in scene.sheets if sheet.piece == token.id)


def _loss(old: Token, new: Token | None, before: Scene, after: Scene) -> str:
    """Those that are fewer here and more elsewhere have moved, and are not lost."""
    fewer = old.count - (new.count if new else 0)
    if (lost := min(fewer, _number(before, old) - _number(after, old))) > 0:
        return f"{lost} lost" if old.count > 1 else "Lost"
    if fewer > 0:
        return "Withdrew"
    if (columns := _crossed(after, old) - _crossed(before, old)) > 0:
        return f"−{counted(columns, 'column')}"
    return new.condition if new and new.condition != old.condition else ""


def battle_of(events: Sequence[Event], before: Scene, after: Scene, definition: GameDefinition) -> Battle:
    """One made of the tokens that the events name. The game's own is better, unless it would hide their losses."""
    words = dict.fromkeys(word for event in events for word in f"{event.actor or ''} {event.target or ''}".split())
    old, new = ({token.id: token for token in scene.tokens} for scene in (before, after))
    named = {token.id: token for word in words for token in (new | old).values() if word in (token.id, token.part_of)}
    forces: dict[str, list[Card]] = {}
    for key, token in named.items():
        now = new.get(key, token)
        loss = _loss(token, new.get(key), before, after) if key in old else ""
        name = token.name if token.count == 1 else f"{token.count} × {token.name}"
        if token.side in definition.side_names:
            forces.setdefault(str(token.side), []).append(Card(now.symbol, name, loss=loss))
    has_losses = any(card.loss for cards in forces.values() for card in cards)
    if (own := after.battle) and (not has_losses or any(card.loss for force in own.forces for card in force.cards)):
        return own
    names, narrator = {key: token.name for key, token in named.items()}, definition.narrator
    return Battle(
        own.title if own else narrator.fight_title(events) or narrator.caption_naming(events[0], names),
        tuple(Force(side, definition.side_names[side], tuple(cards)) for side, cards in forces.items()),
    )


def _force(force: Force, pixels: int, definition: GameDefinition) -> str:
    lines = "".join(f"<p>{escape(line)}</p>" for line in force.lines)
    return (
        f'<section class="force"{markup.side_colour(definition, force.side)}><h5>{escape(force.title)}</h5>'
        f"{markup.cards(force.cards, pixels)}{markup.modifiers(force.modifiers)}{lines}</section>"
    )


def _roll(event: Event, definition: GameDefinition) -> str:
    working = "".join(f"<small>{escape(line)}</small>" for line in event.working)
    return (
        f"<li{markup.side_colour(definition, event.side)}>{markup.dice(event)} "
        f"<b>{escape(event.text)}</b>{markup.modifiers(event.modifiers)}{working}</li>"
    )


def _is_exchange(first: Event, second: Event) -> bool:
    """Whether each side has thrown the same blow at the other, as in a melee."""
    mutual = first.actor and second.actor and first.side != second.side
    return bool(mutual and first.dice and second.dice and first.rules[:1] == second.rules[:1])


def _rolls(events: Sequence[Event], definition: GameDefinition) -> str:
    """The last few, with the rest folded above them. The styles keep the latest in sight, with the throw before it."""

    def listed(part: Sequence[Event], style: str = "rolls") -> str:
        return f'<ol class="{style}">{"".join(_roll(each, definition) for each in part)}</ol>' if part else ""

    follows_a_throw = len(events) > 1 and events[-2].dice and not events[-1].dice
    latest = max(0, len(events) - (2 if follows_a_throw else 1))
    if latest and _is_exchange(events[latest - 1], events[latest]):
        latest -= 1
    start = max(0, len(events) - _ROLLS_ON_SHOW)
    if start and events[start - 1].dice and not any(event.dice for event in events[start:]):
        start -= 1
    summary = f"<summary>{counted(start, 'earlier step')}</summary>"
    earlier = f'<details class="earlier">{summary}{listed(events[:start])}</details>' if start else ""
    return earlier + listed(events[start:latest]) + listed(events[latest:], "rolls latest")


def _chances(odds: Odds) -> str:
    """One bar, parted among the likeliest outcomes, which are named beneath it in the same order."""
    possible = [outcome for outcome, chance in odds.items() if chance]
    likeliest = sorted(possible, key=odds.__getitem__, reverse=True)[:_MOST_OUTCOMES]
    rows = [(capitalised(spoken(outcome)), chance) for outcome, chance in odds.items() if outcome in likeliest]
    if len(possible) > _MOST_OUTCOMES:
        rows.append(("Other", 1 - sum(chance for _, chance in rows)))
    bar = "".join(f'<i style="width:{chance:.1%}"></i>' for _, chance in rows)
    named = "".join(f"<span>{escape(label)}: <b>{escape(percent(chance))}</b></span> " for label, chance in rows)
    return f'<small>{escape(odds.caption)}</small><span class="split">{bar}</span><span class="shares">{named}</span>'


def _choice(choice: Button) -> str:
    note = f"<small>{escape(choice.note)}</small>" if choice.note else ""
    body = f"<b>{escape(choice.label)}</b>{note}{_chances(choice.odds) if choice.odds else ''}"
    return markup.pressable(choice, body, "choice advised" if choice.primary else "choice")


def battle_board(battle: Battle, events: Sequence[Event], definition: GameDefinition) -> str:
    """A choice comes before the rolls, so that it is in view however many there are."""
    few = sum(len(force.cards) for force in battle.forces) <= _SIDE_BY_SIDE
    forces = "".join(_force(force, 50 if few else 42, definition) for force in battle.forces)
    notes = "".join(f" <small>{escape(line)}</small>" for line in battle.notes)
    question = f'<p class="question">{escape(battle.question)}{notes}</p>' if battle.question else ""
    assumed = dict.fromkeys(choice.odds.assumes for choice in battle.choices if choice.odds and choice.odds.assumes)
    offers = "".join((*map(_choice, battle.choices), *(f"<small>{escape(line)}</small>" for line in assumed)))
    choices = f'<div class="choices">{offers}</div>' if offers else ""
    rolls, layout = _rolls(events, definition), "forces" if few else "forces ranked"
    return (
        f'<div class="battle-board"><h4>{escape(battle.title)}</h4><div class="{layout}">{forces}</div>'
        f"{question}{choices}{rolls}</div>"
    )
