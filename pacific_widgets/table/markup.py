"""HTML for dice, events, odds, rules and data sheets. Every piece of text is escaped here."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine.events import Event, Face
from ..engine.odds import Odds, percent
from ..engine.rulebook import Provenance, Rule, is_partly_ours
from ..engine.wording import spoken
from ..games.definition import GameDefinition
from ..scene.panels import Button, Card, Sheet, Tray
from ..scene.scene import Spot
from ..scene.shapes import in_drawing_order
from ..scene.svg import shapes_to_svg

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # Places on a 3 by 3 grid.
_MOST_BARS = 8


def _sends(request: Mapping[str, Any]) -> str:
    return f'data-send="{escape(msgspec.json.encode(request).decode())}"'


def button(label: str, request: Mapping[str, Any], style: str = "", tip: str = "", enabled: bool = True) -> str:
    """`tip` is HTML, shown on hover or focus."""
    extras = (f' data-tip="{escape(tip)}"' if tip else "") + ("" if enabled else " disabled")
    return f'<button type="button" class="{style}" {_sends(request)}{extras}>{escape(label)}</button>'


def die(face: Face) -> str:
    body = str(face.shows)
    if face.die == "d6":
        body = "".join(
            f'<i style="grid-area:{int(p) // 3 + 1}/{int(p) % 3 + 1}"></i>' for p in _PIPS.get(face.shows, "")
        )
    elif face.die == "d100":
        body = "".join(f"<b>{digit}</b>" for digit in f"{face.shows % 100:02}")
    style = face.die if face.die in ("d6", "d100") else "d10"
    label = escape(f"{face.die} showing {face.shows}")
    if face.reads:
        style += " scores"
    return f'<span class="die {style}" role="img" aria-label="{label}" title="{label}">{body}</span>'


def provenance(kind: Provenance) -> str:
    return f'<span class="from {kind.name.lower()}">{kind}</span>'


def cite(rule_id: str, label: str) -> str:
    """Opens the rules at this one."""
    return f'<button type="button" class="cite" data-rule="{escape(rule_id)}">{escape(label)}</button>'


@lru_cache(maxsize=2048)
def rule(entry: Rule, linked: bool = False) -> str:
    gap = f"<i>{escape(entry.gap)}</i> " if entry.gap else ""
    title = cite(entry.id, entry.title) if linked else f"<b>{escape(entry.title)}</b>"
    ruled = ' <span class="from house">our ruling</span>' if is_partly_ours(entry) else ""
    return (
        f'<p class="rule" data-id="{escape(entry.id)}">{title} {provenance(entry.provenance)}{ruled} '
        f"{gap}{escape(entry.text)}</p>"
    )


def event(
    entry: Event, definition: GameDefinition, opened: bool = False, umpire: bool = False, linked: bool = True
) -> str:
    """The umpire is told which side alone knows of it."""
    if not entry.rules:
        return f"<h4>{escape(entry.text)}</h4>"
    working = list(entry.working)
    if entry.modifiers:
        terms = ", ".join(map(str, entry.modifiers)).removeprefix("+")
        working.insert(0, f"{terms} = {sum(modifier.value for modifier in entry.modifiers):g}")
    knowing = ", ".join(definition.side_names.get(side, side) for side in entry.known_to or ()) or "Umpire"
    only = f"<i>{escape(knowing)} only:</i> " if umpire and entry.known_to is not None else ""
    rules = definition.rules_by_id
    colour = escape(definition.side_colours.get(entry.side or "", "gray"))
    return (
        f'<details class="event" style="border-color:{colour}"{" open" if opened else ""}>'
        f'<summary>{only}{escape(entry.text)} <span class="dice">{"".join(map(die, entry.dice))}</span></summary>'
        + "".join(f'<p class="working">{escape(line)}</p>' for line in working)
        + "".join(rule(rules[name], linked) for name in entry.rules if name in rules)
        + "</details>"
    )


def events(entries: Iterable[Event], definition: GameDefinition, umpire: bool = False) -> str:
    return "".join(event(entry, definition, umpire=umpire) for entry in entries)


def odds(chances: Odds) -> str:
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_BARS]
    rows = [(spoken(outcome), chance) for outcome, chance in chances.items() if outcome in likeliest]
    if len(chances) > _MOST_BARS:
        rows.append(("other", 1 - sum(chance for _, chance in rows)))
    bars = "".join(
        f'<span>{escape(label)}</span><span class="bar"><i style="width:{chance:.1%}"></i></span>'
        f"<span>{escape(percent(chance))}</span>"
        for label, chance in rows
    )
    return (
        f'<div class="odds"><b>{escape(chances.caption)}</b><div class="bars">{bars}</div>'
        f"<small>{escape(chances.assumes)}</small></div>"
    )


def outcome(measures: str, rolled: object) -> str:
    return f'<p class="outcome">{escape(f"{measures.capitalize()}: {spoken(rolled)}")}</p>'


def alert(problem: str) -> str:
    return f'<p class="notice" role="alert">{escape(problem)}</p>'


def tooltip(spot: Spot) -> str:
    lines = "".join(f"<div>{escape(line)}</div>" for line in (*spot.lines, spot.refusal) if line)
    return f"<b>{escape(spot.title)}</b>{_cards(spot.cards)}{lines}{odds(spot.odds) if spot.odds else ''}"


def offer(each: Button) -> str:
    request = {"do": "order", "text": str(each.order)} if each.order else {"do": "select", "piece": each.piece}
    tip = escape(each.note) + (odds(each.odds) if each.odds else "")
    return button(each.label, request, "primary" if each.primary else "", tip)


@lru_cache(maxsize=512)
def _card_face(card: Card) -> str:
    drawing = shapes_to_svg(in_drawing_order(card.shapes))
    body = f'<svg viewBox="-1.05 -1.05 2.1 2.1" aria-hidden="true">{drawing}</svg><small>{escape(card.label)}</small>'
    if card.piece is None:
        return f'<span class="card">{body}</span>'
    pressed, sends = str(card.chosen).lower(), _sends({"do": "select", "piece": card.piece})
    return f'<button type="button" class="card" aria-pressed="{pressed}" {sends}>{body}</button>'


def _card(card: Card) -> str:
    if not card.steps:
        return _card_face(card)
    steps = "".join(map(offer, card.steps))
    return f'<span class="stepper">{_card_face(replace(card, steps=()))}<span>{steps}</span></span>'


def _cards(cards: tuple[Card, ...]) -> str:
    return f'<div class="cards">{"".join(map(_card, cards))}</div>' if cards else ""


def tray(shown: Tray) -> str:
    lines = "".join(f"<div>{escape(line)}</div>" for line in shown.lines)
    buttons = "".join(map(offer, shown.buttons))
    toggles = f'<div class="row toggles">{"".join(map(offer, shown.toggles))}</div>' if shown.toggles else ""
    return f'{toggles}<h4>{escape(shown.title)}</h4>{_cards(shown.cards)}{lines}<div class="row">{buttons}</div>'


def _column_state(sheet: Sheet, column: int) -> str:
    if column < sheet.crossed:
        return "crossed fresh" if column >= sheet.crossed - sheet.just_crossed else "crossed"
    return "current" if column == sheet.crossed else ""


@lru_cache(maxsize=256)
def full_sheet(sheet: Sheet) -> str:
    rows = "".join(
        f"<tr><th>{escape(name)}</th>"
        + "".join(f'<td class="{_column_state(sheet, column)}">{value}</td>' for column, value in enumerate(values))
        + "</tr>"
        for name, values in sheet.rows
    )
    return (
        f'<section class="sheet"><h4>{escape(sheet.label)}: {escape(sheet.title)}</h4>'
        f'<div data-sheet="{escape(sheet.piece)}"><table>{rows}</table>'
        f"<small>{escape(sheet.note)}</small></div></section>"
    )


@lru_cache(maxsize=256)
def _strip(sheet: Sheet) -> str:
    """A sheet's last row alone, which is enough to count its columns."""
    _, values = sheet.rows[-1]
    boxes = "".join(f'<i class="{_column_state(sheet, column)}">{value}</i>' for column, value in enumerate(values))
    sends = _sends({"do": "piece", "sheet": sheet.piece})
    label = escape(f"{sheet.title}: {len(values) - sheet.crossed} of {len(values)} columns left")
    return (
        f'<button type="button" class="strip" {sends} data-of="{escape(sheet.piece)}" aria-label="{label}">'
        f"<b>{escape(sheet.label)}</b>{boxes}</button>"
    )


def strips(sheets: tuple[Sheet, ...], definition: GameDefinition) -> str:
    return "".join(
        f'<div><h4 style="border-color:{escape(definition.side_colours.get(side, "gray"))}">{escape(name)}'
        f" <small>{escape(sheets[0].rows[-1][0])} by column</small></h4>"
        + "".join(_strip(sheet) for sheet in sheets if sheet.side == side)
        + "</div>"
        for side, name in definition.side_names.items()
        if sheets
    )


def house_values(definition: GameDefinition, house: str) -> tuple[str, ...]:
    return definition.figures.changes(house) if definition.figures and house else ()


def _as_played(entry: Rule, changes: Iterable[str]) -> Rule:
    own = [change.removeprefix(f"{entry.id}.") for change in changes if change.startswith(f"{entry.id}.")]
    return (
        replace(entry, text=f"House values in this game: {'; '.join(own)}. Otherwise: {entry.text}") if own else entry
    )


@lru_cache(maxsize=16)
def rulebook(definition: GameDefinition, search: str = "", house: str = "") -> str:
    changes = house_values(definition, house)
    every = [_as_played(entry, changes) for entry in definition.rules_by_id.values()]
    rules, rulings = ("".join(rule(each) for each in every if bool(each.gap) == gap) for gap in (False, True))
    return (
        '<div class="row"><input type="search" class="rule-search" placeholder="Search the rules" '
        f'aria-label="Search the rules" value="{escape(search)}"><small class="rule-count" role="status"></small></div>'
        f'<div class="rulebook" tabindex="0"><small>{escape(definition.credit)}</small><h4>Rules</h4><div>{rules}</div>'
        f"<h4>Rulings, where the source is silent or wrong</h4><div>{rulings}</div></div>"
    )
