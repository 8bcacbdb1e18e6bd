"""The battle board: both forces, what they hit on, and each choice with what it costs."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.events import Modifier
from ....engine.frames import Decision
from ....engine.wording import capitalised, counted, series
from ....scene import art
from ....scene.panels import Battle, Button, Card, Force
from ..rules import hits
from ..rules.casualties import AUTO, Casualties, Group, fighting, force_in, order_for
from ..rules.combat import Engage, PressOrRetreat
from ..rules.combat_dice import firing, strikes_first
from ..rules.hits import EXTRA, counts_of, kind_in, losses_text
from ..rules.submarines import Submerge
from ..rules.units import AIR, NAMES, OTHER_SIDE, RANK, SIDE_NAMES, Role, described, listed, title
from ..state import State
from .chances import side_by_side
from .counters import chip, factors
from .offers import Offers
from .order_labels import order_label

BATTLE_DECISIONS = (Casualties, Engage, PressOrRetreat, Submerge)
_OPPONENTS = {Group.ATTACKERS: Group.DEFENDERS, Group.DEFENDERS: Group.ATTACKERS}
_OTHER_LOSSES = _UNDER_THE_MAP = 3
_NOTES = {
    "attack": "The battle begins.",
    "ignore": "Nobody fires, and both sides stay in the zone.",
    "press on": "Both sides fire once more, and then you choose again.",
    "press to the end": "You are not asked again whether to retreat.",
    "stay": "Nobody can fire, and both sides stay in the zone.",
}


def _support(state: State, place: str) -> Iterator[Modifier]:
    ours, theirs = force_in(state, place, Group.ATTACKERS), force_in(state, place, Group.DEFENDERS)
    for salvo in firing(state.tables, ours, theirs, True):
        if lift := salvo.needs - state.tables.unit[salvo.kind].attack:
            giver = "fighter or tank" if salvo.kind == "tactical_bomber" else "artillery"
            yield Modifier(lift, f"to {listed({salvo.kind: salvo.count_})}, with {giver}")


def _fire(state: State, place: str, group: Group) -> Iterator[str]:
    ours, theirs = force_in(state, place, group), force_in(state, place, _OPPONENTS[group])
    dice: Counter[int] = Counter()
    for salvo in firing(state.tables, ours, theirs, group is Group.ATTACKERS):
        dice[salvo.needs] += salvo.count_
    if dice:
        rolls = ", ".join(f"{count} at {needs}" for needs, count in sorted(dice.items()))
        yield f"Dice: {rolls}. Hits a round: {sum(needs * count for needs, count in dice.items()) / 6:.1f}."
    if theirs and strikes_first(ours, theirs):
        yield "With no destroyer against them, its submarines strike first."


def _force(offers: Offers, place: str, group: Group, choosing: Counter[str] | None) -> Force:
    """The force that must take hits has a stepper for each kind."""
    state, units = offers.state, fighting(offers.state, place, group)
    attacking, cards = group in (Group.ATTACKERS, Group.RAIDERS), []
    counts = Counter((unit.kind, unit.power) for unit in units)
    if choosing is not None:  # Hits are taken by kind, whoever owns it.
        owner = {unit.kind: unit.power for unit in units}
        counts = Counter((unit.kind, owner[unit.kind]) for unit in units)
    points = Counter(map(kind_in, force_in(state, place, group)))
    for (kind, power), count in sorted(counts.items(), key=lambda each: (RANK[each[0][0]], each[0][1])):
        damaged = any(unit.damage for unit in units if (unit.kind, unit.power) == (kind, power))
        name = capitalised(title(kind, count))
        card = Card(chip(kind, power, str(count), damaged=damaged), name, note=factors(state.tables, kind))
        if choosing is not None:
            taken, steps = choosing[kind], replace(offers.hand, place="").steps(choosing, kind, points[kind])
            card = replace(card, chosen=taken > 0, steps=steps, loss=counted(taken, "hit") if taken else "")
        cards.append(card)
    side = state.side if attacking else OTHER_SIDE[state.side]
    who = series(NAMES[power] for power in sorted({unit.power for unit in units})) if units else SIDE_NAMES[side]
    modifiers = tuple(_support(state, place)) if group is Group.ATTACKERS else ()
    lines = tuple(_fire(state, place, group)) if group in _OPPONENTS else ()
    return Force(side, f"{group.title()}: {who}", tuple(cards), modifiers, lines)


def _loss(state: State, decision: Casualties, lost: hits.Force) -> Button:
    left = counts_of((Counter(decision.force(state)) - Counter(lost)).elements())
    cost = decision.cost(state, lost)
    note = f"Costs {counted(cost, 'IPC') if cost else 'no IPCs'}, and leaves {listed(left)}."
    label = losses_text(lost)
    if stranded := decision.stranding(state, lost):
        label += f", leaving {listed(Counter(stranded))} with nowhere to land"
    return Button(label, order_for(lost), odds=side_by_side(decision.odds(state, order_for(lost))), note=note)


def _losses(state: State, decision: Casualties, picked: Counter[str]) -> Iterator[Button]:
    """The first is what the steppers show, so that the others keep their places."""
    force = decision.force(state)
    sound = {kind: force.count(kind + EXTRA) for kind in picked}
    lost = tuple(kind + EXTRA if n < sound[kind] else kind for kind, count in picked.items() for n in range(count))
    if fault := decision.fault(force, lost):
        yield Button("Take these losses", note=fault)
    else:
        yield replace(_loss(state, decision, lost), primary=True)
    others = [each for each in decision.options(state) if sorted(each) != sorted(lost)]
    yield from (_loss(state, decision, each) for each in others[:_OTHER_LOSSES])
    odds = side_by_side(decision.odds(state, AUTO))
    yield Button(order_label(state, AUTO), AUTO, odds=odds, note="You are not asked again in this battle.")


def _cost(state: State, order: Action) -> str:
    if order.verb == "submerge":
        if order == "submerge 0":
            return "They fire first, and what they sink does not fire back."
        return "Those that dive are safe, and take no more part in this battle."
    if order.verb != "retreat":
        return _NOTES[order]
    attackers = fighting(state, state.battle, Group.ATTACKERS)
    if ashore := [unit for unit in attackers if unit.role is Role.LANDED]:
        return f"Those that came by sea must fight on: {described(ashore)}."
    flying = " Aircraft fly home in the noncombat move." if any(unit.domain == AIR for unit in attackers) else ""
    cargo = [each for unit in attackers for each in unit.cargo]
    aboard = f" with {described(cargo)} aboard" if cargo else ""
    return f"Saves {described(attackers)}{aboard}, and leaves {state.name(state.battle)} to the enemy.{flying}"


def _choices(state: State, decision: Decision) -> Iterator[Button]:
    for index, order in enumerate(decision.choices(state)):
        odds = side_by_side(decision.odds(state, order))
        note = _cost(state, order)
        if odds and "attacker_loss" in odds.details:
            attacker, defender = round(odds.details["attacker_loss"]), round(odds.details["defender_loss"])
            lost = counted(attacker, "IPC")
            note += f" To the end, the attacker loses {lost} on average, and the defender {defender}."
        yield Button(order_label(state, order), order, odds=odds, primary=index == 0, note=note)


def offer_battle(offers: Offers, decision: Decision | None) -> None:
    state, place, groups = offers.state, offers.state.battle, (Group.ATTACKERS, Group.DEFENDERS)
    choosing: dict[Group, Counter[str]] = {}
    choices: tuple[Button, ...] = ()
    if isinstance(decision, Casualties):
        picked = Counter(map(kind_in, decision.default(state))) if offers.hand.counts is None else offers.hand.counts
        place, choices = decision.place, tuple(_losses(state, decision, picked))
        choosing[Group.ATTACKERS if decision.group is Group.UNDER_FLAK else decision.group] = picked
        if decision.group in (Group.RAIDERS, Group.INTERCEPTORS):
            groups = Group.RAIDERS, Group.INTERCEPTORS
        offers.hint = "Take these losses, or choose others on the battle board."
    elif isinstance(decision, BATTLE_DECISIONS):
        choices, offers.hint = tuple(_choices(state, decision)), "The battle board says what each choice costs."
    # A large battle pushes its choices out of view, so the usual ones are also under the map.
    offers.buttons += choices[:1] if isinstance(decision, Casualties) else choices[:_UNDER_THE_MAP]
    offers.shade(place, art.TARGET, 0.25)
    forces = (_force(offers, place, group, choosing.get(group)) for group in groups)
    question = capitalised(decision.ask(state)) if decision and choices else ""
    name = "Interception over" if Group.RAIDERS in groups else "Battle in"
    offers.battle = Battle(f"{name} {state.name(place)}", tuple(forces), question, choices)
