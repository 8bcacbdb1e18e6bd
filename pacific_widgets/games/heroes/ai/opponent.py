"""The computer's commander. It weighs attacks by the exact odds that a player is shown, and moves by the ground."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision
from ....engine.hexes import Hex
from ....engine.odds import Odds
from ..rules import close_assault, melee
from ..rules.artillery import CANCEL, CorrectFire, barrage_odds
from ..rules.banzai import Banzai
from ..rules.board import word_for
from ..rules.caching import for_latest_state
from ..rules.expected_fire import expected_answer, harm, worth
from ..rules.figures import Kind
from ..rules.impulse import Impulse
from ..rules.movement import GO_ON, Moving, new_move
from ..rules.movement_costs import Gait, Pathfinder, allowance
from ..rules.opportunity_fire import OpportunityFire
from ..rules.orders import hex_of, order
from ..rules.planning import Deed, planned
from ..rules.spotting import FOUND
from ..rules.support_weapons import Trade
from ..rules.targets import shots_at
from ..rules.units import FACINGS, Unit, best_leader, enemy_of
from ..state import Barrage, State
from .ground import FAR, Danger, danger_to, marching_costs

Option = tuple[float, Action]
_ATTACKS = frozenset(("fire", "satchel", "spot", "close_assault", "melee", "banzai", "artillery", "button"))
_LEAST_GAIN = 0.02
_FLAG = 1.2  # What taking or keeping an objective is worth.


def choose(known: State, decision: Decision, random: Random) -> Action:
    match decision:
        case Impulse():
            # A little noise keeps two games from opening alike.
            ranked = [(value * random.uniform(0.9, 1.1), act) for value, act in options(known, decision)]
            for value, action in sorted(ranked, reverse=True):
                if value > _LEAST_GAIN and not decision.refusal(known, action):
                    return action
            return decision.ending
        case OpportunityFire():
            return expected_answer(known, decision)
        case Moving():
            return _carry_on(known, decision)
        case melee.PickVictims():
            return max(decision.choices(known), key=lambda pick: _strike_value(known, decision, pick))
        case CorrectFire():
            values = ((harm(known, decision.odds(known, act), decision.side), act) for act in decision.choices(known))
            value, action = max(values)
            return action if value > 0.1 else CANCEL
        case Trade():
            offers = decision.offers(known).items()
            return next((act for act, offer in offers if offer.gainer.is_troops and not offer.is_swap), DONE)
    return next(decision.choices(known))


def _strike_value(state: State, decision: melee.PickVictims, pick: Action) -> float:
    picked = state.surviving(pick.words)
    wiped_out = len(picked) == len(decision.fighters(state))
    lost = state.infantry_at(decision.at, picked[0].side) if wiped_out else picked
    return decision.odds(state, pick)[melee.KILLED] * (sum(map(worth, lost)) + (0.3 if wiped_out else 0))


def _melee_value(state: State, odds: Odds | None, party: Sequence[Unit], place: Hex) -> float:
    if odds is None:
        return 0.0
    side = party[0].side
    ours = sum(map(worth, {*party, *state.infantry_at(place, side)}))
    theirs = sum(map(worth, state.infantry_at(place, enemy_of(side))))
    won, both, lost = (odds.get(result, 0.0) for result in (melee.WON, melee.BOTH_FALL, melee.LOST))
    prize = 0.0
    if place in state.mission.objectives:
        last_chance = state.mission.turns - state.turn < 2 and state.holder(place) != side
        prize = _FLAG * (4 if last_chance else 1)
    return (won + both) * theirs + won * prize - (lost + both) * ours


@for_latest_state
def options(state: State, impulse: Impulse) -> list[Option]:
    """Orders and what each seems to gain. Some of the moves will be refused."""
    return list(_options(state, impulse))


def _options(state: State, impulse: Impulse) -> Iterator[Option]:
    danger = danger_to(state, impulse.side)
    for place in state.hexes_of(impulse.side):
        stack = state.at(place, impulse.side)
        candidates = impulse.candidates(state, stack)
        for action in impulse.legal(state, [each for each in candidates if each.verb in _ATTACKS]):
            yield from _attacks(state, impulse, action, danger)
        fresh = [unit for unit in stack if impulse.is_fresh(state, unit)]
        on_foot = [unit for unit in fresh if not unit.counter.ranges and not unit.shaken]
        groups = [on_foot, [unit for unit in fresh if unit.shaken and not unit.counter.ranges]]
        for group in (*groups, *([unit] for unit in fresh if unit.is_vehicle)):
            if group:
                yield from moves(state, group)
        if len(troops := [unit for unit in on_foot if unit.fights]) > 1 and place in state.mission.objectives:
            yield from moves(state, [unit for unit in on_foot if unit is not troops[-1]])


def _attacks(state: State, impulse: Impulse, action: Action, danger: Danger) -> Iterator[Option]:
    side = impulse.side
    match action.verb:
        case "fire" | "satchel":
            yield harm(state, impulse.odds(state, action), side) - _reserve(state, action), action
        case "spot":
            spotter, target = state.by_id[action.words[0]], hex_of(state, action.words[-1])
            best = _best_once_spotted(state, impulse, spotter.at, target)
            if (odds := impulse.odds(state, action)) and odds[FOUND]:
                yield odds[FOUND] * best - _reserve(state, action), action
        case "close_assault" if odds := impulse.odds(state, action):
            yield odds[close_assault.DESTROYED] * worth(state.by_id[action.words[-1]]), action
        case "melee":
            place = hex_of(state, action.words[0])
            yield _melee_value(state, impulse.odds(state, action), state.infantry_at(place, side), place), action
        case "banzai":
            for charge in impulse.completions(state, action):
                deed = planned(state, impulse, charge)[0]
                assert isinstance(deed, Banzai)
                party = state.surviving(deed.party)
                gauntlet = sum(danger.at(step, False).entering for step in deed.dashes[0].route.path[1:-1])
                value = _melee_value(state, deed.unopposed_odds(state), party, deed.target)
                yield value - min(0.5, gauntlet) * sum(map(worth, party)) - _deserting(state, party), charge
        case "artillery":
            caller = state.by_id[action.words[0]]
            for target in state.hexes_of(enemy_of(side)):
                if state.sight(caller.at, target).clear and state.field.distance(caller.at, target) > 2:
                    yield 0.7 * _barrage_value(state, side, target) - 0.1, order("artillery", [caller], "at", target)
        case "button" if any(
            state.field.distance(state.by_id[action.words[0]].at, e.at) <= 2 for e in state.of(enemy_of(side))
        ):
            yield 0.03, action


@for_latest_state
def _best_once_spotted(state: State, impulse: Impulse, origin: Hex, target: Hex) -> float:
    seen = state.but(spotted=(*state.spotted, target))
    firers = [unit for unit in seen.at(origin, impulse.side) if impulse.may_fire(seen, unit, target)]
    # Asked of the plan itself, since `planned` would forget the real state's orders for these.
    best = 0.0
    for shot in shots_at(seen, firers, target) if firers else ():
        if shot.words[-1] == word_for(target):
            with suppress(IllegalAction):
                deed = impulse.plan(seen, shot)[0]
                assert isinstance(deed, Deed)
                best = max(best, harm(seen, deed.odds(seen), impulse.side))
    return best


def _reserve(state: State, action: Action) -> float:
    """A defender's shot is often worth more kept for opportunity fire."""
    unit = state.by_id[action.words[0]]
    if unit.side == state.mission.attacker or not state.mission.objectives:
        return 0.0
    threats = (enemy for enemy in state.of(enemy_of(unit.side)) if enemy.fights and not enemy.markers)
    return 0.15 if any(state.field.distance(unit.at, enemy.at) <= 4 for enemy in threats) else 0.0


def _barrage_value(state: State, side: str, centre: Hex) -> float:
    return harm(state, barrage_odds(state, Barrage(side, centre, state.missions_of(side)[0])), side)


def _deserting(state: State, group: Sequence[Unit]) -> float:
    """The cost of leaving an objective empty while the enemy could walk into it."""
    here, side = group[0].at, group[0].side
    if here not in state.mission.objectives or not any(unit.fights for unit in group):
        return 0.0
    if any(unit.fights and unit not in group for unit in state.at(here, side)):
        return 0.0
    reach = 4 if side == state.mission.attacker else 9
    enemies = state.of(enemy_of(side))
    return _FLAG if any(enemy.fights and state.field.distance(here, enemy.at) <= reach for enemy in enemies) else 0.0


def _goal(state: State, group: Sequence[Unit]) -> tuple[Hex, float] | None:
    """Where a group is heading, and how keenly."""
    lead, mission = group[0], state.mission
    side, here = lead.side, lead.at
    friends = [unit for unit in state.of(side) if unit not in group]

    def march(goal: Hex, start: Hex = here) -> int:
        return marching_costs(state.field, goal, lead.is_vehicle).get(start, FAR)

    if lead.shaken and not lead.is_vehicle:
        helpers = [unit.at for unit in state.of(side) if unit.leads or unit.kind is Kind.HERO]
        return (min(helpers, key=march), 0.5) if helpers and lead.kind is not Kind.LEADER else None
    if all(unit.kind is Kind.LEADER for unit in group):
        troops = [unit for unit in friends if unit.is_troops]
        return (min(troops, key=lambda unit: march(unit.at) - (4 if unit.shaken else 0)).at, 0.5) if troops else None
    wanted = [place for place in mission.objectives if state.holder(place) != side]
    if side == mission.attacker and wanted and len(state.taken) < mission.needed:

        def crowd(goal: Hex) -> float:
            return sum(unit.fights and march(goal, unit.at) < march(goal) - 1 for unit in friends)

        goal = min(wanted, key=lambda goal: march(goal) + 1.5 * crowd(goal))
        farthest = sorted(map(march, wanted))[mission.needed - len(state.taken) - 1]
        turns_needed = farthest / allowance(state.tables, group, Gait.MOVE)
        return goal, 0.3 + 0.6 * min(1.3, (turns_needed + 1) / (mission.turns - state.turn + 1)) ** 2
    if not mission.objectives:
        enemies = state.hexes_of(enemy_of(side))
        return (min(enemies, key=march), 0.1 + 0.04 * state.turn) if enemies else None
    enemies = [unit.at for unit in state.of(enemy_of(side)) if unit.fights]

    def need(goal: Hex) -> float:
        garrison = sum(unit.fights for unit in friends if unit.at == goal)
        return march(goal) + 5 * garrison + min((state.field.distance(goal, enemy) for enemy in enemies), default=0)

    losing = (len(state.taken) >= mission.needed) != (side == mission.attacker)
    return min(wanted if losing and wanted else mission.objectives, key=need), 0.6 if losing else 0.15


def _company(state: State, group: Sequence[Unit], place: Hex) -> float:
    """What it is worth to have troops and a leader in one hex, above all if the troops need rallying."""
    there = [unit for unit in state.infantry_at(place, group[0].side) if unit not in group]
    if state.turn == state.mission.turns or (best_leader(group) is None) == (best_leader(there) is None):
        return 0.0
    troops = there if best_leader(group) else group
    return sum(worth(unit) * (0.55 if unit.shaken else 0.06) for unit in troops if unit.can_shake)


def moves(state: State, group: Sequence[Unit], gait: Gait = Gait.MOVE, wariness: float = 1.3) -> Iterator[Option]:
    """Each hex in reach, and what going there seems to gain. `wariness` weighs the fire on the way."""
    if not (heading := _goal(state, group)):
        return
    goal, keenness = heading
    lead, stake = group[0], sum(map(worth, group))
    here, side, tank = lead.at, lead.side, lead.is_vehicle
    costs, pace = marching_costs(state.field, goal, tank), allowance(state.tables, group, Gait.MOVE) or 1
    fights = any(unit.fights for unit in group)

    danger = danger_to(state, side)
    friends, enemies = state.forces[side], state.forces[enemy_of(side)]
    flags = [flag for flag in state.mission.objectives if fights and state.holder(flag) != side]

    def standing(place: Hex) -> float:
        remaining = max(0, costs.get(place, FAR) - (4 if tank else 0))  # A tank stops short, to fire.
        company = crowding = 0.0
        if place in friends:
            company = _company(state, group, place)
            crowding = 0.03 * sum(unit.is_troops and unit not in group for unit in friends[place]) if fights else 0
        exposure = keenness * remaining / pace + 0.6 * danger.at(place, tank).standing + crowding
        return (_FLAG if place in flags else 0) + company - stake * exposure

    staying, begun = standing(here) + _deserting(state, group), order(gait, group, "to")
    for place, route in Pathfinder(state, new_move(group, gait)).routes().items():
        hostile = place in enemies
        steps = route.path[1:-1] if hostile else route.path[1:]
        gauntlet = stake * sum(sorted([danger.at(step, tank).entering for step in steps])[-2:]) * wariness
        if hostile:
            gain = _melee_value(state, melee.round_odds(state, group, place), group, place) - _deserting(state, group)
        else:
            gain = standing(place) - staying
        yield gain - gauntlet, Action(f"{begun} {word_for(place)}")


def _carry_on(state: State, decision: Moving) -> Action:
    choices = list(decision.choices(state))
    movers = decision.move.movers(state)
    if GO_ON in choices:
        end = decision.planned[-1]
        hostile = state.infantry_at(end, enemy_of(decision.side))
        if not hostile or _melee_value(state, melee.round_odds(state, movers, end), movers, end) > 0:
            return GO_ON
    if movers[0].is_vehicle and (enemies := state.of(enemy_of(decision.side))):
        tank = movers[0]
        threat = min(enemies, key=lambda e: state.field.distance(tank.at, e.at) - (6 if e.counter.ranges else 0))
        facing = state.field.turned_toward(tank.at, tank.facing, threat.at) if threat.at != tank.at else tank.facing
        turn = Action.of("face", next(word for word, heading in FACINGS.items() if heading == facing))
        if turn in choices:
            return turn
    return next(
        (action for action in choices if action.verb == "close_assault"), DONE if DONE in choices else choices[0]
    )
