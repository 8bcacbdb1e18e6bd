"""The scene for each kind of decision."""

from itertools import pairwise

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.frames import Decision
from ....engine.odds import whole_percent
from ....engine.wording import counted
from ....scene import art
from ....scene.panels import Button, Tray
from ....scene.scene import Scene, Spot
from ....scene.shapes import Polygon
from ..rules.artillery import CANCEL, CorrectFire
from ..rules.board import name_of
from ..rules.close_assault import assault_label
from ..rules.impulse import SWAP, FinishOrder, Impulse
from ..rules.melee import PickVictims
from ..rules.movement import GO_ON, Moving
from ..rules.movement_costs import Pathfinder
from ..rules.opportunity_fire import HOLD, LET_PASS, STANDING_ORDERS, OpportunityFire
from ..rules.orders import hex_of, order
from ..rules.support_weapons import SETTLED, KeepWeapon, Trade
from ..rules.units import SIDE_NAMES, Unit, leaders_first, named
from ..state import Standing, State
from . import terrain
from .impulse import default_group, offer_completions, offer_orders
from .map import card, hex_lines, marks, stack_lines
from .offers import Offers
from .selection import SIGHT, Selection
from .tokens import READING_SCALE, stack_outline, tokens

_MOST_BUTTONS = 8
_STANDING_LABELS = {
    Standing.ASK: "always ask",
    Standing.GOOD_SHOTS: "ask if good",
    Standing.AT_WILL: "take good shots",
    Standing.HOLD: "never",
}


def scene(state: State, decision: Decision | None, selected: str | None) -> Scene:
    offers, chosen = Offers(state, decision), Selection.read(state, selected)
    hint = _sight_tool(offers, chosen) if chosen.mode == SIGHT else _offer(offers, decision, chosen)
    if chosen.origin:
        offers.shade_unseen(chosen.origin)
        offers.ring(chosen.origin, art.SELECTED)
    offers.buttons[:0] = _buttons(offers, decision)
    if isinstance(decision, Impulse | Moving | OpportunityFire):
        leaving = chosen.mode == SIGHT
        tool = chosen.in_mode("" if leaving else SIGHT)
        offers.buttons.append(Button("Put the sight tool away" if leaving else "Line of sight", piece=tool))
    return Scene(
        terrain.bounds(state.field),
        art.TRAY,
        terrain.ground(state.field),
        (*marks(state), *offers.marks),
        tuple(offers.labels),
        _spots(offers, decision, chosen),
        buttons=tuple(offers.buttons),
        selected=selected,
        hint=hint,
        places=terrain.places(state.field),
        tray=_tray(offers, decision, chosen),
        tokens=tokens(state, frozenset(offers.ready)),
        reading_scale=READING_SCALE,
        autopilot="Play this for me",
    )


def _sight_tool(offers: Offers, chosen: Selection) -> str:
    if chosen.origin:
        offers.sight_from(chosen.origin)
    for place in offers.state.field.terrain:
        spot = offers.spots.get(place) or offers.spot(place)
        offers.spots[place] = replace(spot, piece=str(Selection(SIGHT, (), place)))
    return (
        "Point at a hex to trace the line; click one to look from there."
        if chosen.origin
        else "Click a hex to look from."
    )


def _offer(offers: Offers, decision: Decision | None, chosen: Selection) -> str:
    """Offer a decision's orders on the map, and give the hint."""
    state = offers.state
    match decision:
        case Impulse() if chosen.units and chosen.units[0].side == decision.side:
            return offer_orders(offers, decision, chosen)
        case Impulse():
            offers.ready.update(unit.id for unit in decision.able(state))
            return "Click a ringed stack to see what it can do."
        case FinishOrder():
            offer_completions(offers, decision.impulse, Action(decision.begun))
            return "Undo takes the order back."
        case Moving():
            finder = Pathfinder(state, decision.move)
            offers.destinations(finder, "to")
            offers.ring(finder.movers[0].at, art.SELECTED)
            return "Click a numbered hex to go there." if offers.spots else ""
        case OpportunityFire():
            offers.ring(decision.at, art.SELECTED)
            for shot in decision.best_first(state)[::-1]:
                origin = state.by_id[shot.words[0]].at
                offers.target(origin, shot, "Click to fire with this stack.", art.BAR)
                offers.target(decision.at, shot, f"Click to fire from {name_of(origin)}.", origin=origin)
            return "Click the mover to take your best shot, or a ringed stack to fire with it."
        case CorrectFire():
            for action in list(decision.choices(state))[:-1]:
                place = hex_of(state, action.words[0])
                offers.target(place, action, "Click to centre the barrage here.", art.BAR)
                area = (place, *state.field.around[place])
                blast = tuple(Polygon(offers.grid.outline(each), "#f07b2a", "#c2410c", 1.5, 0.35) for each in area)
                offers.spots[place] = replace(offers.spots[place], on_hover=blast)
            return "Point at a ringed hex to see what the barrage would cover."
        case PickVictims():
            offers.ring(decision.at, art.TARGET)
            return "Point at a button for its odds, or pick your own mix from the counters on the right."
    return ""


def _buttons(offers: Offers, decision: Decision | None) -> list[Button]:
    state, button = offers.state, offers.button
    match decision:
        case Impulse():
            idle = decision.activation.home or not decision.able(state)
            return [button("End impulse" if decision.ending == DONE else "Pass", decision.ending, bool(idle))]
        case Moving():
            actions = sorted((a for a in decision.choices(state) if a.verb != "to"), key=lambda a: a != GO_ON)
            return [button(_move_label(state, a), a, a == actions[0]) for a in actions]
        case OpportunityFire():
            for shot in decision.best_first(state)[:_MOST_BUTTONS]:
                firers = named(state.surviving(shot.words[:-2]))
                offers.tools.append(
                    button(f"Fire {firers}: {whole_percent(decision.chance_of_harm(state, shot))}", shot)
                )
            return [button("Hold fire", HOLD, True), button("Hold for this whole move", LET_PASS)]
        case CorrectFire():
            return [button("Call it off", CANCEL)]
        case PickVictims():
            picks = list(decision.choices(state))
            picks = picks if len(picks) <= 3 else [picks[0], *(pick for pick in picks if len(pick.words) == 1)][:5]
            return [_strike(offers, decision, state.surviving(pick.words), pick is picks[0]) for pick in picks]
        case KeepWeapon():
            return [button(f"Keep the {weapon.name}", action) for action, weapon in decision.offers(state).items()]
        case Trade():
            for action, (unit, weapon, other) in decision.offers(state).items():
                what = f"takes the {weapon.name}" if weapon else "joins up"
                source = f" {'from' if weapon else 'with'} {other.label}" if other else ""
                offers.tools.append(button(f"{unit.label} {what}{source}", action))
            note = "You will still be asked about weapons that lie loose."
            return [button("Done", DONE, True), button("Done, and stop offering swaps", SETTLED, note=note)]
    return []


def _move_label(state: State, action: Action) -> str:
    if action.verb == "close_assault":
        return assault_label(state, action)
    if action.verb == "face":
        return f"Face {action.words[0].upper()}"
    return "Go on" if action == GO_ON else "Stop here"


def _strike(offers: Offers, decision: PickVictims, picked: list[Unit], primary: bool = False) -> Button:
    odds, _ = decision.blow(offers.state, picked).column(offers.state.tables.melee)
    return offers.button(f"Strike {named(picked)} at {odds}", order("strike", picked), primary)


def _spots(offers: Offers, decision: Decision | None, chosen: Selection) -> tuple[Spot, ...]:
    state = offers.state
    littered = {*state.shelled, *state.smoke, *state.wrecks, *state.mission.objectives, *dict(state.dropped)}
    spots = [offers.spot(place, *hex_lines(state, place)) for place in sorted(littered - {*offers.spots})]
    spots += offers.spots.values()
    for place in state.stacks:
        for side in SIDE_NAMES:
            if (stack := state.at(place, side)) and (spot := _stack_spot(offers, decision, chosen, stack)):
                spots.append(spot)
    return tuple(spots)


def _stack_spot(offers: Offers, decision: Decision | None, chosen: Selection, stack: tuple[Unit, ...]) -> Spot | None:
    """A click on a friendly counter picks it up, so moving onto friends is left to the rim of their hex."""
    state, place, side = offers.state, stack[0].at, stack[0].side
    own = isinstance(decision, Impulse) and side == decision.side and not chosen.mode
    if place in offers.spots and not own:
        return None
    lines = (*stack_lines(state, stack), *hex_lines(state, place))
    if place in offers.spots and offers.spots[place].order:
        lines = ("Click to pick this stack. To move here, drag onto it or click the hex's rim.", *lines)
    piece = None
    if isinstance(decision, Impulse):
        held = chosen.origin == place and chosen.units and chosen.units[0].side == side
        piece = str(chosen if held else Selection("", default_group(state, decision, stack) if own else stack))
    return replace(offers.spot(place, *lines), outline=stack_outline(state, place, side), piece=piece)


def _tray(offers: Offers, decision: Decision | None, chosen: Selection) -> Tray:
    state, tools = offers.state, tuple(offers.tools)
    if isinstance(decision, PickVictims):
        fighters = decision.fighters(state)
        picked = [unit for unit in chosen.units if unit in fighters] or fighters
        cards = tuple(card(u, Selection("", picked).toggling(u, fighters), u in picked) for u in fighters)
        return Tray(f"Melee in {name_of(decision.at)}", (), cards, (_strike(offers, decision, picked),))
    if isinstance(decision, OpportunityFire):
        cards = tuple(map(card, state.surviving(decision.movers)))
        return Tray(
            "Opportunity fire: the chance of harm", (), cards, (*tools, *_standing_orders(offers, decision.side))
        )
    if isinstance(decision, Moving):
        return Tray("On the move", (), tuple(map(card, decision.move.movers(state))))
    if chosen.units and chosen.mode != SIGHT:
        stack = leaders_first(state.at(chosen.units[0].at, chosen.units[0].side))
        cards = tuple(card(unit, chosen.toggling(unit, stack), unit in chosen.units) for unit in stack)
        title = terrain.hex_title(state.field, stack[0].at)
        if len(stack) > 1:
            title += ". Click a counter to add or drop it."
        return Tray(title, (), cards, tools)
    if isinstance(decision, Impulse):
        tools = _standing_orders(offers, decision.side)
        if decision.if_legal(state, SWAP):
            tools += (offers.button("Swap weapons", SWAP, note="Hand weapons over before your units act."),)
    return Tray(state.mission.title, _briefing(state), (), tools)


def _standing_orders(offers: Offers, side: str) -> tuple[Button, ...]:
    """One button that shows the present order, and steps to the next."""
    current = offers.state.standing.get(side, Standing.ASK)
    if isinstance(offers.decision, OpportunityFire):
        others = [(each, f"From now: {_STANDING_LABELS[each]}") for each in Standing if each is not current]
        return tuple(
            Button(label, Action.of("standing", each), note=f"{STANDING_ORDERS[each].capitalize()}.")
            for each, label in others
        )
    following = dict(pairwise([*_STANDING_LABELS, Standing.ASK]))[current]
    note = f"Now: {STANDING_ORDERS[current]}. Click to {STANDING_ORDERS[following]}."
    return (Button(f"Opportunity fire: {_STANDING_LABELS[current]}", Action.of("standing", following), note=note),)


def _briefing(state: State) -> tuple[str, ...]:
    mission = state.mission
    lines = [mission.briefing] if state.turn == 1 else []
    if mission.objectives:
        flags = ", ".join(map(name_of, mission.objectives))
        lines.append(
            f"{SIDE_NAMES[mission.attacker]} must hold {mission.needed} of the flags ({flags}) after turn "
            f"{mission.turns}; {len(state.taken)} so far."
        )
    else:
        lines.append(f"Eliminate the enemy by the end of turn {mission.turns}.")
    for side, name in SIDE_NAMES.items():
        if missions := len(state.missions_of(side)):
            lines.append(f"{name}: {counted(missions, 'fire mission')} in hand.")
    return tuple(lines)
