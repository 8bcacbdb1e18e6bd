"""The computer's play: one battle that it should win, empty bases for the taking, and the rest moved up."""

from collections.abc import Iterator
from random import Random

from ...engine.actions import DONE, Action
from ...engine.errors import IllegalAction
from ...engine.frames import Decision, Play
from .airfields import building_sites
from .battle import AUTO, PlaceHits
from .board import bit, distance, hexes_in
from .cardplay import PlayCard
from .forces import HELD, LOST, TAKEN, WON, forecast
from .homecoming import GoHome
from .manoeuvre import ChooseHQ, Manoeuvre, headquarters, in_command
from .movement import Reach, strike_range
from .nations import NATIONS
from .offensive import Ambush, submarine_orders
from .reinforcement import Reinforce
from .state import Mode, State
from .units import AIR, ENEMY, GROUND, JAPAN, NAVAL, SUB_BASE, Unit
from .zones import menace

_KEYS = {key for nation in NATIONS.values() for key in nation.keys}
_TARGETS_TRIED = 4


def worth(state: State, place: int) -> float:
    site = state.board.sites[place]
    if not state.named & bit(place):
        return 0
    return (
        8 * (place in state.goal.objectives)
        + (1 if state.goal.objectives else 6) * site.resource
        + (place in _KEYS)
        + 0.6 * site.airfield
        + 0.6 * site.port
    )


class Plan:
    """Orders tried out on a copy of the board."""

    def __init__(self, state: State, side: str) -> None:
        self.state, self.side, self.orders, self.value = state, side, list[str](), 0.0
        self.decision = Manoeuvre(side)

    def copy(self) -> "Plan":
        twin = Plan(self.state, self.side)
        twin.orders, twin.value = list(self.orders), self.value
        return twin

    def give(self, *words: str | int) -> bool:
        try:
            self.state = self.decision.carry_out(self.state, order := Action.of(*words), Play((), None, narrate=False))
        except IllegalAction:
            return False
        self.orders.append(order)
        return True

    def idle(self, *kinds: str) -> list[Unit]:
        """The strongest first."""
        ready = (
            u for u in self.decision.ready(self.state) if u.kind in kinds and u.id not in self.state.current.sorties
        )
        return sorted(ready, key=lambda unit: -unit.attack)

    def send_to_strike(self, unit: Unit, place: int) -> bool:
        if distance(unit.at, place) <= unit.counter.range:
            return self.give("activate", unit.id)
        ends = hexes_in(Reach(self.state, unit).modes[Mode.NORMAL] & self.state.board.disc(place, strike_range(unit)))
        ideal = 1 if unit.is_carrier else 0
        for end in sorted(ends, key=lambda end: abs(distance(end, place) - ideal))[:3]:
            if self.give("move", unit.id, "to", end):
                return True
        return distance(unit.at, place) <= strike_range(unit) and self.give("activate", unit.id)

    def is_guarding(self, unit: Unit) -> bool:
        """The last ground unit on an objective that the enemy's troops could reach."""
        state = self.state
        alone = len(state.at(unit.at, self.side, GROUND)) == 1 and unit.at in state.goal.objectives
        return alone and any(
            distance(unit.at, foe.at) <= 8 and foe.counter.asp_full_reduced
            for foe in state.of(ENEMY[self.side], GROUND)
        )


def _assault(start: Plan, place: int) -> Plan | None:
    plan, state = start.copy(), start.state
    troops = [
        unit
        for unit in plan.idle(GROUND)
        if distance(unit.at, place) <= 5 * state.current.card.ops and not plan.is_guarding(unit)
    ]
    if not troops:
        return None
    flyers = [unit for unit in plan.idle(AIR, NAVAL) if unit.flies and distance(unit.at, place) <= 18]
    if menace(state, plan.side) & bit(place) or state.at(place, ENEMY[plan.side], AIR, NAVAL):
        any(plan.send_to_strike(unit, place) for unit in flyers)
    if state.at(place, ENEMY[plan.side]):
        any(plan.give("move", ship.id, "to", place) for ship in plan.idle(NAVAL) if not ship.flies and ship.attack)
    defence = sum(unit.attack for unit in state.at(place, ENEMY[plan.side], GROUND))
    for unit in sorted(
        troops, key=lambda unit: (unit.counter.type != "marine", -unit.attack if defence else unit.attack)
    ):
        landed = sum(each.attack for each in plan.state.at(place, plan.side, GROUND))
        if not landed or landed < 2.5 * defence:
            plan.give("move", unit.id, "to", place)
    if not plan.state.at(place, plan.side, GROUND):
        return None
    if plan.state.current.target != place:
        plan.value += worth(state, place) - 0.2 * (len(plan.orders) - len(start.orders))
        return plan
    for unit in plan.idle(AIR, NAVAL):
        if forecast(plan.state, place)[TAKEN] > 0.85 or not plan.state.current.commands[plan.side].activations:
            break
        plan.send_to_strike(unit, place) if unit.flies else unit.attack and plan.give("move", unit.id, "to", place)
    odds = forecast(plan.state, place)
    plan.value += odds[TAKEN] * (worth(state, place) + 1) - 2 * odds[HELD]
    return plan


def _raid(start: Plan, place: int) -> Plan | None:
    plan = start.copy()
    for unit in plan.idle(AIR, NAVAL):
        if unit.flies and distance(unit.at, place) <= 15:
            plan.send_to_strike(unit, place)
    if not plan.give("attack", place):
        return None
    odds = forecast(plan.state, place)
    plan.value += 2 * odds.get(WON, 0) - 4 * odds.get(LOST, 0)
    return plan


def _move_up(plan: Plan) -> None:
    state, enemy = plan.state, ENEMY[plan.side]
    goals = [place for place in state.goal.objectives if state.holds(enemy, place)] or list(hexes_in(state.held(enemy)))
    bare = [p for p in state.goal.objectives if state.holds(plan.side, p) and not state.at(p, plan.side, GROUND)]

    def remoteness(place: int) -> int:
        return max(2, min((distance(place, goal) for goal in goals), default=0))

    for unit in sorted(plan.idle(GROUND, AIR, NAVAL), key=lambda unit: (unit.kind != GROUND, -remoteness(unit.at))):
        if not plan.state.current.commands[plan.side].activations:
            return
        if not unit.attack or (unit.kind == GROUND and plan.is_guarding(unit)):
            continue
        reach = Reach(plan.state, unit)
        ends = (reach.modes.get(Mode.STRATEGIC, 0) | reach.modes[Mode.NORMAL]) & ~state.standing(enemy)
        ends &= state.ports(plan.side) if unit.kind == NAVAL else -1

        def merit(end: int, unit: Unit = unit) -> int:
            return (
                remoteness(unit.at)
                - remoteness(end)
                + 3 * (unit.kind == GROUND and end in bare and remoteness(end) < 8)
            )

        for end in sorted(hexes_in(ends), key=merit, reverse=True)[:3]:
            by = (
                ("by", "strategic")
                if reach.modes.get(Mode.STRATEGIC, 0) & bit(end) and not reach.modes[Mode.NORMAL] & bit(end)
                else ()
            )
            if merit(end) > 0 and plan.give("move", unit.id, "to", end, *by):
                plan.value += min(1, merit(end) / 10)
                break


def offensive_plan(state: State, side: str) -> Plan:
    plan, enemy = Plan(state, side), ENEMY[side]
    for _ in range(6):
        state, troops = plan.state, plan.idle(GROUND)
        prizes = [
            p
            for p in hexes_in(state.held(enemy) & ~state.standing(side))
            if any(distance(p, u.at) <= 15 for u in troops)
        ]
        prizes = [place for place in prizes if not (state.current.target and state.standing(enemy) & bit(place))]
        prizes.sort(
            key=lambda p: (
                min(distance(p, u.at) for u in troops) / 3
                + sum(u.attack for u in state.at(p, enemy)) / 6
                - worth(state, p)
            )
        )
        tried = [_assault(plan, place) for place in prizes[: 2 * _TARGETS_TRIED]]
        if not state.current.target and (flyers := [unit for unit in plan.idle(AIR, NAVAL) if unit.flies]):
            fleets = sorted(
                {u.at for u in state.of(enemy, AIR, NAVAL)}, key=lambda p: min(distance(p, u.at) for u in flyers)
            )
            tried += [_raid(plan, place) for place in fleets[:2]]
        best = max(filter(None, tried), key=lambda each: each.value, default=None)
        if best is None or best.value < plan.value + 0.3:
            break
        plan = best
    _move_up(plan)
    enemies = [unit.at for unit in plan.state.of(enemy)]
    sites = sorted(
        building_sites(plan.state), key=lambda p: abs(min((distance(p, at) for at in enemies), default=0) - 2)
    )
    any(plan.state.board.sites[site].one_hex_island and plan.give("build", site) for site in sites[:3])
    return plan


def smaller_plans(state: State, side: str) -> Iterator[Plan]:
    """Offensives with one aim each: the two most promising assaults, and moving up with no battle."""
    start = Plan(state, side)
    if troops := start.idle(GROUND):
        prizes = sorted(
            hexes_in(state.held(ENEMY[side]) & ~state.standing(side)),
            key=lambda p: min(distance(p, u.at) for u in troops) / 3 - worth(state, p),
        )
        assaults = filter(None, (_assault(start, place) for place in prizes[:_TARGETS_TRIED]))
        yield from sorted(assaults, key=lambda plan: -plan.value)[:2]
    _move_up(start)
    yield start


def full_reaction(state: State, side: str) -> Plan:
    plan, place = Plan(state, side), state.current.battles[0]
    for unit in plan.idle(AIR, NAVAL):
        plan.send_to_strike(unit, place) if unit.flies else unit.attack and plan.give("move", unit.id, "to", place)
    return plan


def reaction_plan(state: State, side: str) -> Plan:
    plan, place = Plan(state, side), state.current.battles[0]

    def danger(each: Plan) -> float:
        odds = forecast(each.state, place)
        return odds.get(TAKEN, odds.get(WON, 0.0))

    before = danger(plan)
    trial = full_reaction(state, side)
    trial.value = before - danger(trial)
    return trial if trial.value > 0.15 else plan


def _best_hq(state: State, side: str) -> tuple[Plan, Unit] | None:
    planner = offensive_plan if side == state.current.side else reaction_plan
    plans = [(planner(in_command(state, hq), side), hq) for hq in headquarters(state, side)]
    return max(plans, key=lambda each: each[0].value, default=None)


def _card(state: State, decision: PlayCard) -> Action:
    choices, hand = list(decision.choices(state)), state.hand(decision.side)
    if urgent := [order for order in choices if order.verb in ("recall", "withdraw", "submarine")]:
        return urgent[0]
    card = max(hand, key=lambda card: (card.ops, not card.submarine))
    if (
        (china := Action.of("china", card.number)) in choices
        and not state.goal.objectives
        and state.tracks.china_divisions > 9
    ):
        return china
    order = Action.of("ops", card.number)
    return order if order in choices else choices[-1]


def _replacements(state: State, decision: Reinforce) -> Iterator[Action]:
    for unit in sorted(decision.repairable(state), key=lambda unit: (not unit.at, -unit.counter.attack)):
        yield Action.of("replace", unit.id)
    for base in decision.movable_bases(state):
        if base.id in state.unsupplied and base.kind == SUB_BASE:
            yield from (order for order in decision.choices(state) if order.words[:1] == [base.id])


def choose(state: State, decision: Decision, random: Random) -> Action:
    side = decision.side
    match decision:
        case PlayCard():
            return _card(state, decision)
        case ChooseHQ():
            best = _best_hq(state, side)
            return Action.of("hq", best[1].id) if best and (best[0].orders or not decision.reacting(state)) else DONE
        case Manoeuvre():
            if any(state.units[each].side == side for each in state.current.sorties):
                return DONE
            plan = (offensive_plan if side == state.current.side else reaction_plan)(state, side)
            return Action("; ".join([*plan.orders, DONE]))
        case Ambush():
            return max(submarine_orders(state, side), key=lambda o: state.units[o.words[-1]].is_carrier, default=DONE)
        case PlaceHits():
            return AUTO
        case Reinforce():
            return next(_replacements(state, decision), DONE)
        case GoHome():
            stray = (u for u in decision.movers(state) if u.on_patrol and side == JAPAN and state.hand_sizes[side] < 2)
            return next((Action.of("move", u.id, "to", p) for u in stray for p in decision.havens(state, u)), DONE)
    return next(iter(decision.choices(state)))
