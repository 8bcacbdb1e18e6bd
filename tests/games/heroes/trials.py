"""Plays an order out many times, under the policy that its odds state."""

from random import Random

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.engine.frames import Play
from pacific_widgets.engine.playout import play_on
from pacific_widgets.games.heroes.rules import turn
from pacific_widgets.games.heroes.rules.artillery import CorrectFire
from pacific_widgets.games.heroes.rules.board import hex_named
from pacific_widgets.games.heroes.rules.damage_checks import FATES, fate
from pacific_widgets.games.heroes.rules.expected_fire import harm
from pacific_widgets.games.heroes.rules.impulse import Impulse
from pacific_widgets.games.heroes.rules.melee import PickVictims
from pacific_widgets.games.heroes.rules.movement import Moving
from pacific_widgets.games.heroes.rules.threats import CLEARLY_BETTER
from pacific_widgets.games.heroes.rules.units import enemy_of

HEROES = games.definition("heroes")
SETTINGS = {"scenario": "patrol"}
PLAYED = {"Moving to", "Moving done", "Impulse fire", "Impulse spot", "OpportunityFire fire"}
# These roll nothing. Those that begin a move or a deed are then asked for its hex, and that answer has the odds.
WITHOUT_ODDS = {
    *(
        f"Impulse {verb}"
        for verb in ("pass", "done", "swap", "move", "crawl", "assault", "smoke", "banzai", "withdraw")
    ),
    *(f"Trade {verb}" for verb in ("done", "take", "join")),
    "KeepWeapon keep",
}


def _choose(known, decision):
    if isinstance(decision, Impulse | CorrectFire):
        return None
    if isinstance(decision, Moving):
        return decision.if_legal(known, pw.Action("on"))
    if isinstance(decision, PickVictims):
        return next(decision.choices(known))
    return HEROES.opponent(known, decision, Random(0))


def _after(state, decision, order, beneath, seed):
    start = Play((), None, narrate=False)
    state = decision.apply(state, pw.Action(order), start)
    pending = (each for each in (*start.pushed, *beneath) if not isinstance(each, Impulse | turn.StartImpulse))
    return play_on(HEROES, state, tuple(pending), seed, _choose)[0]


def endings(game, order, trials):
    """The state after each trial. Movers go on, each side picks all of the other, and the computer does the rest."""
    position = game.position
    return [_after(position.state, position.decision, order, position.stack[1:], seed) for seed in range(trials)]


def fired_on(state, movers, place, seed):
    """Each enemy stack has an impulse, and fires at the movers in a hex unless it had a clearly better target."""
    side, names = enemy_of(movers[0].side), {unit.id for unit in movers}
    impulse, orders = Impulse(side), []
    for stack in state.forces[side].values():
        at_them, elsewhere = {}, [0]
        for order in impulse.legal(state, (each for each in impulse.candidates(state, stack) if each.verb == "fire")):
            odds = impulse.odds(state, order)
            if state.by_id[next(iter(odds.details))].at != place:
                elsewhere.append(0 if names & odds.details.keys() else harm(state, odds, side))
            elif names & odds.details.keys():
                at_them[order] = harm(state, odds, side)
        if at_them and CLEARLY_BETTER * max(at_them.values()) >= max(elsewhere):
            orders.append(max(at_them, key=at_them.get))
    for number, order in enumerate(orders, 1):
        if impulse.if_legal(state, order):
            state = _after(state, impulse, order, (), seed + 100_000 * number)
    return state


def left_to_the_computer(game, order, trials):
    """The state when the mover's side is next asked for an order, after the computer has had its impulses."""

    def play(seed):
        orders, random = [pw.Action(order)], Random(seed)

        def choose(known, decision):
            if decision.side != game.to_act:
                return HEROES.opponent(known, decision, random)
            return orders.pop() if orders else _choose(known, decision)

        return play_on(HEROES, game.position.state, game.position.stack, seed, choose)[0]

    return map(play, range(trials))


def fates(units, ends):
    return {unit.id: [fate(unit, end.by_id.get(unit.id)) for end in ends] for unit in units}


def worst(each):
    return [max(trial, key=FATES.index) for trial in zip(*each, strict=True)]


def melee_result(end, side, place):
    ours, theirs = (bool(end.infantry_at(place, each)) for each in (side, enemy_of(side)))
    if place not in end.melees:
        return "stopped by fire"
    if ours:
        return "both survive" if theirs else "enemy eliminated"
    return "you eliminated" if theirs else "both eliminated"


def results(game, order, odds, trials):
    """What came of any order that has odds, in the terms of those odds."""
    state, side, ends = game.position.state, game.to_act, endings(game, order, trials)
    place = hex_named(odds.of.split()[-1].lower())
    if odds.of.startswith("melee"):
        return [melee_result(end, side, place) for end in ends]
    if units := state.surviving(odds.details):
        if "going to" in odds.of or "staying in" in odds.of:
            ends = [fired_on(end, units, place, seed) for seed, end in enumerate(ends)]
        return worst(fates([unit for unit in units if unit.at == units[0].at], ends).values())
    return [_simple_result(state, order, odds, end) for end in ends]


def _simple_result(state, order, odds, end):
    match odds.of if order.verb != "strike" else "strike":
        case "spotting":
            return "spotted" if set(end.spotted) - set(state.spotted) else "not spotted"
        case "laying smoke":
            return "smoke" if end.fresh_smoke != state.fresh_smoke else "no smoke"
        case "units that get away":
            withdrawn = end.at(hex_named(order.words[-1]), state.acting)
            return sum(state.in_melee(unit) for unit in state.surviving(unit.id for unit in withdrawn))
        case "strike":
            return "survives" if order.words[0] in end.by_id else "eliminated"
        case "the spotting round" if end.spotting_round:
            return list(odds)[min(2, state.field.distance(end.spotting_round, hex_named(order.words[-1])))]
        case "the spotting round":
            return "lost from sight"
    raise AssertionError(f"Nothing reads the result of {order!r}.")
