"""What a selected stack is offered in its side's impulse."""

from collections.abc import Sequence

from ....engine.actions import Action
from ....engine.hexes import Hex
from ....engine.odds import whole_percent
from ....scene.panels import Button
from ..rules.board import name_of, word_for
from ..rules.close_assault import assault_label, close_assaults
from ..rules.damage_checks import UNHARMED
from ..rules.figures import WeaponKind
from ..rules.impulse import Impulse
from ..rules.movement import new_move
from ..rules.movement_costs import Gait, Pathfinder
from ..rules.orders import hex_of, order
from ..rules.planning import planned
from ..rules.spotting import FOUND
from ..rules.targets import fire_group, shots_at
from ..rules.units import Unit, best_leader, enemy_of, label_of
from ..state import State
from .highlights import SPOTTING
from .offers import Offers
from .order_labels import COMPASS
from .selection import SIGHT, Selection

_MODES = {
    "move": ("Move only", "Every click is a move, even onto friends or into melee."),
    "crawl": ("Low Crawl", "One hex, with no +1 for those who fire on you."),
    "assault": ("Assault Move", "Half your MP, and then fire at a penalty."),
    "smoke": ("Smoke", "Try to lay smoke in this hex or beside it."),
    "artillery": ("Artillery", "Call a spotting round on a hex in sight."),
}
_COMPLETIONS = {"smoke": "lay smoke", "artillery": "call artillery", "withdraw": "withdraw to", "banzai": "charge"}
_HINTS = {
    "": "Click inside the blue line to move (% is the risk of harm), or on an enemy in crosshairs.",
    "move": "Click inside the blue line to move there, even onto friends or into melee.",
    "crawl": "Click the hex to crawl to.",
    "assault": "Click where to go. You can fire afterwards.",
    "smoke": "Click the hex to lay smoke in.",
    "artillery": "Click the hex to call fire on.",
}


def can_act(state: State, impulse: Impulse, unit: Unit) -> bool:
    """By itself or with others, as a leader adds to a volley."""
    return impulse.is_fresh(state, unit) or impulse.may_fire(state, unit) or unit in impulse.able(state)


def still_able(state: State, impulse: Impulse, chosen: Selection) -> Selection:
    """Without the units that can do no more, which would hold the rest back."""
    if chosen.mode == SIGHT or not chosen.units or chosen.units[0].side != impulse.side:
        return chosen
    units = [unit for unit in chosen.units if can_act(state, impulse, unit)]
    if len(units) == len(chosen.units):
        return chosen
    return Selection("", units, chosen.origin) if units else Selection()


def in_mid_action(state: State, impulse: Impulse) -> Selection:
    """Those that have spotted, made an Assault Move or fired one of two weapons, and have a shot to come."""
    done = impulse.activation
    spotter = state.by_id.get(done.spotting[0]) if done.spotting and done.spotting[1] in state.spotted else None
    for unit in impulse.able(state) if done.acted else ():
        has_begun = (done.home and unit.markers) or (spotter and spotter.at == unit.at)
        if has_begun and impulse.may_fire(state, unit):
            stack = [unit] if unit.counter.ranges else state.infantry_at(unit.at, unit.side)
            return Selection("", default_group(state, impulse, stack), unit.at)
    return Selection()


def default_group(state: State, impulse: Impulse, stack: Sequence[Unit]) -> list[Unit]:
    """Those that a click on a stack picks up."""
    able = [u for u in stack if impulse.is_fresh(state, u) or impulse.may_fire(state, u)] or list(stack)
    on_foot = [unit for unit in able if not unit.counter.ranges]
    return [unit for unit in on_foot if not unit.shaken] or on_foot or able[:1]


def offer_orders(offers: Offers, impulse: Impulse, chosen: Selection) -> str:
    """Gives the hint."""
    state, units, mode = offers.state, chosen.units, chosen.mode
    openings = {name: opening for name in _MODES if (opening := _opening(offers, name, units))}
    mode = mode if mode in openings else ""
    attacks: list[Action] = []
    if mode in ("smoke", "artillery"):
        offer_completions(offers, impulse, openings[mode])
    elif (gait := mode or "move") in openings:
        attacks = offers.destinations(Pathfinder(state, new_move(units, Gait(gait))), f"{openings[gait]} to")
    if not mode:
        for target in state.hexes_of(enemy_of(impulse.side)):
            _offer_target(offers, impulse, units, target)
        offers.tools += [offers.button(f"Melee in {action.words[-1].upper()}", action) for action in attacks]
        _offer_deeds(offers, impulse, units)
        for name, (label, note) in _MODES.items():
            if name in openings:
                offers.tools.append(Button(label, piece=chosen.in_mode(name), note=note))
        if "move" in openings:
            offers.tools.append(offers.button("Hex by hex", openings["move"], note="Move one hex at a time."))
    else:
        offers.tools.append(Button(f"Cancel {_MODES[mode][0]}", piece=chosen.in_mode("")))
    offers.aim_at_melees(attacks)
    if not mode and "move" not in openings:
        if any(spot.order for spot in offers.spots.values()):
            return "Click an enemy in crosshairs."
        if offers.tools:
            return "Choose an order in the tray."
    if any(spot.order for spot in offers.spots.values()) or any(tool.order for tool in offers.tools):
        return _HINTS[mode]
    return offers.refusal(order("move", units))


def _opening(offers: Offers, mode: str, units: Sequence[Unit]) -> Action | None:
    groups = [[unit] for unit in units] if mode in ("smoke", "artillery") else [units]
    if mode == "artillery":
        groups = [[leader]] if (leader := best_leader(units)) and offers.state.artillery else []
    return next((action for group in groups if not offers.refusal(action := order(mode, group))), None)


def offer_completions(offers: Offers, impulse: Impulse, begun: Action) -> None:
    for action in impulse.completions(offers.state, begun):
        if begun.verb == "face":
            offers.buttons.append(offers.button(f"Face {COMPASS[action.words[-1]]}", action))
        else:
            place = hex_of(offers.state, action.words[-1])
            offers.offer(place, action, f"Click to {_COMPLETIONS[begun.verb]} here.")
    offers.region(list(offers.spots))


def _offer_target(offers: Offers, impulse: Impulse, units: Sequence[Unit], target: Hex) -> None:
    state, origin = offers.state, units[0].at
    firers = [unit for unit in units if impulse.may_fire(state, unit, target)]
    shots = list(impulse.legal(state, shots_at(state, firers, target))) if firers else []
    if shots:
        odds = offers.offer(
            target, shots[0], f"Click to fire, at range {state.field.distance(origin, target)}.", origin
        )
        offers.aim(target, f"Fire {whole_percent(1 - odds[UNHARMED])}" if odds else "Fire")
        for shot in shots[1:]:
            if shot.words[-1] != word_for(target) or state.by_id[shot.words[0]].counter.ranges:
                aim = label_of(shot.words[-1])
                offers.tools.append(offers.button(f"{state.by_id[shot.words[0]].label} fires at {aim}", shot))
        return
    looks = list(impulse.legal(state, (order("spot", [unit], "at", target) for unit in units)))
    if looks:
        best = max(looks, key=lambda look: seen[FOUND] if (seen := offers.odds(look)) else 0)
        odds = offers.offer(target, best, "It must be spotted before it can be fired on. Click to try.", origin)
        offers.aim(target, f"Spot {whole_percent(odds[FOUND])}" if odds else "Spot", SPOTTING)
    elif target not in offers.spots or not offers.spots[target].order:
        group = fire_group(state.field, firers, target) if firers else []
        offers.refuse(target, offers.refusal(order("fire", group or firers or units, "at", target)), origin)


def _charges(offers: Offers, impulse: Impulse, units: Sequence[Unit], target: Hex) -> list[tuple[str, Action]]:
    """One by everyone in the leader's range, and one by the units picked up if that differs."""
    if not (leader := best_leader(units)):
        return []
    label, everyone = f"Banzai {name_of(target)}", order("banzai", [leader], "to", target)
    picked = order("banzai", [leader, *(unit for unit in units if unit is not leader)], "to", target)
    if offers.refusal(everyone) or offers.refusal(picked):
        return [(label, everyone)]
    if planned(offers.state, impulse, everyone) == planned(offers.state, impulse, picked):
        return [(label, everyone)]
    return [(label, everyone), (f"{label}, these only", picked)]


def _offer_deeds(offers: Offers, impulse: Impulse, units: Sequence[Unit]) -> None:
    state, here, enemy = offers.state, units[0].at, enemy_of(impulse.side)
    leader = best_leader(units)
    wanted = [(assault_label(state, action), action) for action in close_assaults(state, units)]
    for target in state.hexes_of(enemy):
        wanted += _charges(offers, impulse, units, target)
        throwers = [unit for unit in units if unit.carried(WeaponKind.CHARGE)]
        wanted += [(f"Satchel {name_of(target)}", order("satchel", [unit], "at", target)) for unit in throwers[:1]]
        gunners = [unit for unit in units if unit.carried(WeaponKind.LAUNCHER)]
        wanted += [(f"Bazooka {name_of(target)}", order("rocket", [unit], "at", target)) for unit in gunners[:1]]
    wanted += [("Fight on", order("melee", [], "", here)), ("Withdraw", order("withdraw", units))]
    wanted += [("Button up", order("button", units)), ("Open up", order("unbutton", units))]
    wanted += [("Turn", order("face", units))]
    if leader:
        wanted.append(("Activate neighbours", order("activate", [leader])))
    offers.tools += [offers.button(label, action) for label, action in wanted if not offers.refusal(action)]
