"""Who is in which battle, and the odds of one."""

from functools import lru_cache, partial

from msgspec.structs import replace

from ...engine.dice import Dice
from ...engine.enumeration import outcomes, then
from ...engine.odds import Odds, percent
from .board import bit, distance
from .combat import GARRISON, Battle
from .movement import hops, strike_range
from .state import Mode, State
from .tables import INTERCEPT, SURPRISE, intelligence
from .units import AIR, ENEMY, GROUND, HQ, JAPAN, NAVAL, Counter, Unit

TAKEN, HELD, WON, LOST = "takes the hex", "is repulsed", "wins at sea and in the air", "loses at sea and in the air"


def can_strike(state: State, unit: Unit, place: int) -> bool:
    sortie = state.current.sorties.get(unit.id)
    if sortie is None or not unit.at or not unit.flies or sortie.withheld or sortie.mode is Mode.STRATEGIC:
        return False
    if unit.counter.extended_is_move_only:  # A ferry flight rules out a battle.
        home = replace(unit, at=sortie.origin)
        if not hops(state, home, state.current.card.ops, normal_range=True) & bit(unit.at):
            return False
    return distance(unit.at, place) <= strike_range(unit)


def commitments(state: State, battles: tuple[int, ...]) -> dict[str, int]:
    """Each unit fights once: where it stands, or else in the first battle that it can reach, with its escorts."""
    committed = {unit.id: place for place in battles for unit in state.stacks.get(place, ())}
    active = [state.units[each] for each in state.current.sorties if each not in committed]
    for unit in active:
        if place := next((place for place in battles if can_strike(state, unit, place)), None):
            committed[unit.id] = place
            escorts = (ship for ship in active if ship.kind == NAVAL and (ship.at, ship.side) == (unit.at, unit.side))
            committed |= {
                ship.id: place for ship in escorts if unit.is_carrier and ship.id not in committed and not ship.flies
            }
    return committed


def garrisons(state: State, place: int) -> list[Unit]:
    if not state.board.garrisoned & state.held(JAPAN) & bit(place):
        return []
    home = state.board.sites[place].city == "home_island"
    figures = state.tables.garrison
    attack = figures.home_attack if home else figures.china_attack
    counter = Counter("The garrison", "japan", "ground", "japanese", attack, None, figures.defense, 1)
    return [
        Unit(f"{GARRISON}{n + 1}", counter, place)
        for n in range(1 if home else max(1, -(-state.tracks.china_divisions // 4)))
    ]


def battle_at(state: State, place: int, committed: dict[str, int]) -> Battle:
    offensive = state.current
    units = [state.units[each] for each, where in committed.items() if where == place and each not in offensive.beaten]
    units = [unit for unit in units if unit.at] + garrisons(state, place)
    landing = tuple(
        u.id for u in units if u.id in offensive.sorties and offensive.sorties[u.id].mode is Mode.AMPHIBIOUS
    )
    dug_in = any(u.side != offensive.side and u.kind in (GROUND, HQ) and u.id not in offensive.sorties for u in units)
    terrain, surprise = state.board.sites[place].terrain, not offensive.intercepted
    return Battle(
        place, offensive.side, tuple(units), landing, terrain, state.turn, surprise, dug_in, state.options.corrections
    )


def is_spotted(state: State) -> bool:
    """Whether air reconnaissance has found the offensive."""
    return any(sortie.seen for sortie in state.current.sorties.values())


def _air_naval(dice: Dice, battle: Battle) -> Battle:
    first = battle.volley(dice, battle.attacker)
    struck = battle.after(first)
    return struck.after((struck if battle.surprise else battle).volley(dice, ENEMY[battle.attacker]))


@lru_cache(maxsize=2048)
def _by_land(battle: Battle) -> dict[str, float]:
    """Ground fire is simultaneous, so each side's losses are worked out once."""
    attacker, defender = battle.attacker, ENEMY[battle.attacker]
    if not battle.living(attacker, GROUND):
        return {HELD: 1.0}
    if not battle.living(defender, GROUND):
        return {TAKEN: 1.0}

    def survivors(side: str) -> dict[tuple[Unit, ...], float]:
        troops = replace(battle, units=tuple(battle.living(side, GROUND)))
        return then(outcomes(battle.volley, ENEMY[side], True), lambda volley: {troops.after(volley).units: 1.0})

    def result(units: tuple[Unit, ...]) -> str:
        return TAKEN if replace(battle, units=units).ground_winner(battle) == attacker else HELD

    defenders = survivors(defender)
    return then(survivors(attacker), lambda ours: then(defenders, lambda theirs: {result(ours + theirs): 1.0}))


def _essentials(battle: Battle) -> Battle:
    """Only who has any ships or aircraft left matters ashore, so most results merge."""
    kept = {
        (u.side, u.flies, u.kind == NAVAL and u.at == battle.at): replace(u, reduced=False)
        for u in battle.units
        if u.at and u.kind in (AIR, NAVAL)
    }
    return replace(battle, units=(*(u for u in battle.units if u.kind == GROUND), *kept.values()), surprise=False)


def chance_ashore(battle: Battle) -> float:
    """That the attacker takes the hex, if all his troops land."""
    return _by_land(_essentials(battle)).get(TAKEN, 0.0) if battle.living(ENEMY[battle.attacker], GROUND) else 1.0


@lru_cache(maxsize=256)
def chances(battle: Battle) -> dict[str, float]:
    at_sea = outcomes(_air_naval, battle)
    if not battle.living(battle.attacker, GROUND):
        return {WON: 0.0, LOST: 0.0} | then(
            at_sea, lambda after: {WON if after.attacker_rules_the_waves() else LOST: 1.0}
        )
    return {TAKEN: 0.0, HELD: 0.0} | then(then(at_sea, lambda after: {_essentials(after.ashore()): 1.0}), _by_land)


def forecast(state: State, place: int) -> Odds:
    """For the attacker. Before the intelligence roll it takes that in too."""
    offensive = state.current
    battles = offensive.battles or (place,)
    battle, value = battle_at(state, place, commitments(state, battles)), offensive.card.intel_oc
    strengths = "Air and naval {} to {}; ground {} to {}.".format(
        *(
            battle.strength(side, on_land)
            for on_land in (False, True)
            for side in (offensive.side, ENEMY[offensive.side])
        )
    )
    of = f"the attack on {state.board.name(place)}"
    if offensive.battles or value is None:
        return Odds(chances(battle), of, f"{strengths} Hits go where they do most harm.")
    conditions = outcomes(partial(intelligence, corrections=battle.corrections), value, is_spotted(state))
    merged = then(conditions, lambda condition: chances(replace(battle, surprise=condition == SURPRISE)))
    warned = conditions.get(INTERCEPT, 0.0)
    assumes = f"{strengths} Intercepted {percent(warned)} of the time; this leaves out any units that then react."
    return Odds(merged, of, assumes, {INTERCEPT: warned})
