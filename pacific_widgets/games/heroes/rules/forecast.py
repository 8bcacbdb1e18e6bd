"""The odds of a move: the fire that it can be seen to draw, and then the melee at its end."""

from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.enumeration import outcomes, then
from ....engine.hexes import Hex
from ....engine.odds import Odds
from ..state import State
from .artillery import shellfire
from .board import name_of
from .damage_checks import damage_check, may_make_hero, roll_for_hero
from .direct_fire import Attack, Volley, marked_fired
from .expected_fire import expected_answer
from .figures import Kind, Tables
from .melee import STOPPED, round_chances, round_odds
from .movement_costs import Move, Pathfinder, Route, allowance, entered
from .opportunity_fire import HOLD, OpportunityFire
from .ordnance import Gunfire
from .rolls import LEAD, total
from .units import Unit, enemy_of, leaders_first, named

Party = tuple[Unit, ...]
EXPECTED_FIRE = "the shots that the computer would take, under the enemy's standing order, at an unharmed stack"


class _Hazard(Struct, frozen=True):
    """One attack on the movers. `edges` has its modifiers less the defence's, for each unit by id."""

    edges: tuple[tuple[str, int], ...]
    hit: float = 1.0
    room_for_heroes: int = 0


class _Leg(Struct, frozen=True):
    """One hex of a move. `spent` is the MP that the movers must have to enter it."""

    move: Move
    end: Hex
    spent: int
    into_melee: bool
    hazards: tuple[_Hazard, ...]


def _hazard(attack: Attack, hit: float = 1.0) -> _Hazard:
    edge = total(attack.modifiers) - total(attack.defence)
    return _Hazard(tuple((unit_id, edge + less) for unit_id, less in attack.victims), hit)


class Approach:
    """Walks moves through unharmed to list the attacks on them, and then works out what those attacks may do.

    The enemy fires as his standing order says. Where that leaves it to him, he fires as the computer would.
    """

    def __init__(self, state: State, side: str) -> None:
        self._start = self._state = state
        self._side = side
        self._legs: list[_Leg] = []
        self._fire: list[str] = []

    def follow(self, move: Move, route: Route) -> None:
        if not move.begun:
            self._state = self._state.but(letting_pass=False)
        spent = move.spent
        for end in route.path[1:]:
            finder = Pathfinder(self._state, move)
            step = finder.stepped(finder.start, end)
            self._state, spent = entered(self._state, move, step), spent + step.cost
            into_melee = bool(self._state.infantry_at(end, enemy_of(self._side)))
            hazards = self._barrage(move, end, into_melee)
            if not into_melee:
                hazards += self._shots(OpportunityFire(enemy_of(self._side), end, move.units, step.cost))
            needs = 0 if end == route.path[1] else spent  # The first hex was tested when the order was given.
            self._legs.append(_Leg(move, end, needs, into_melee, tuple(hazards)))

    def _barrage(self, move: Move, place: Hex, into_melee: bool) -> list[_Hazard]:
        state = self._state
        attack = shellfire(state, state.shelled[place], move.movers(state)) if place in state.shelled else None
        if attack is None:
            return []
        self._fire.append(f"the barrage on {name_of(place)}")
        # A Hero stays where he is made, so only one who is made in the melee's hex joins it.
        elsewhere = sum(unit.kind is Kind.HERO and unit.at != place for unit in state.of(self._side))
        room = state.tables.checks.most_heroes - elsewhere if into_melee else 0
        return [replace(_hazard(attack), room_for_heroes=room)]

    def _shots(self, asked: OpportunityFire) -> list[_Hazard]:
        hazards = []
        while (answer := asked.only_answer(self._state) or expected_answer(self._state, asked)) != HOLD:
            shot, again = asked.plan(self._state, answer)
            assert isinstance(shot, Volley | Gunfire) and isinstance(again, OpportunityFire)
            if isinstance(shot, Volley):
                hazards.append(_hazard(shot.attack))
            else:
                hazards.append(_hazard(shot.burst(self._state), shot.chance_to_hit))
            firers = self._state.surviving(shot.firers if isinstance(shot, Volley) else [shot.firer])
            self._fire.append(f"fire by {named(firers)} on {name_of(asked.at)}")
            self._state, asked = marked_fired(self._state, firers, asked.at), again
        return hazards

    def parties(self) -> dict[Party, float]:
        """The chance of each set of friends that may be left in the last hex."""
        movers = {unit_id for leg in self._legs for unit_id in leg.move.units}
        way, last = {leg.end for leg in self._legs}, self._legs[-1].end
        concerned = (
            unit
            for unit in self._start.of(self._side)
            if not unit.is_vehicle and (unit.id in movers or unit.at == last or (unit.leads and unit.at in way))
        )
        return _parties(self._start.tables, tuple(leaders_first(concerned)), tuple(self._legs))

    def melee_odds(self) -> Odds | None:
        place, tables = self._legs[-1].end, self._start.tables
        unharmed = round_odds(self._state, self._state.infantry_at(place, self._side), place)
        if unharmed is None or not self._fire:
            return unharmed
        theirs = self._start.infantry_at(place, enemy_of(self._side))
        chances = then(self.parties(), lambda ours: round_chances(tables, ours, theirs) if ours else {STOPPED: 1.0})
        assumes = (
            f"On the way: {'; '.join(dict.fromkeys(self._fire))}. This assumes {EXPECTED_FIRE}, and that all who can "
            f"go on do. {unharmed.assumes}"
        )
        return Odds(dict.fromkeys([*unharmed, STOPPED], 0.0) | chances, unharmed.of, assumes)


@lru_cache(maxsize=256)
def _parties(tables: Tables, party: Party, legs: tuple[_Leg, ...]) -> dict[Party, float]:
    chances = {party: 1.0}
    for leg in legs:
        chances = then(chances, partial(_advanced, tables, leg))
        for hazard in leg.hazards:
            chances = _attacked(tables, chances, hazard)
    return then(chances, lambda left: {tuple(unit for unit in left if unit.at == legs[-1].end): 1.0})


def _advanced(tables: Tables, leg: _Leg, party: Party) -> dict[Party, float]:
    """Those who stop on the way are dropped, and everyone is if the move is halted."""
    move = leg.move
    going = [unit for unit in party if move.keeps(unit)]
    if not move.charging:
        unfit = leg.into_melee and not any(unit.fights for unit in going)
        if not going or unfit or allowance(tables, going, move.gait) < leg.spent:
            return {(): 1.0}
    left = (unit for unit in party if unit in going or unit.id not in move.units)
    return {tuple(replace(unit, at=leg.end) if unit in going else unit for unit in left): 1.0}


def _attacked(tables: Tables, before: dict[Party, float], hazard: _Hazard) -> dict[Party, float]:
    after = {party: chance * (1 - hazard.hit) for party, chance in before.items() if hazard.hit < 1}
    for lead, share in LEAD.totals(1).items():
        chances = before
        for unit_id, edge in hazard.edges:
            if lead + edge > 0:
                chances = then(chances, partial(_checked, tables, unit_id, lead + edge, hazard.room_for_heroes))
        for party, chance in chances.items():
            after[party] = after.get(party, 0.0) + hazard.hit * share * chance
    return after


def _checked(tables: Tables, unit_id: str, number: int, room_for_heroes: int, party: Party) -> dict[Party, float]:
    index = next((index for index, unit in enumerate(party) if unit.id == unit_id), None)
    if index is None:
        return {party: 1.0}
    stack = [unit for unit in party if unit.at == party[index].at]
    hero_fits = (
        room_for_heroes > 0
        and sum(unit.kind is Kind.HERO for unit in stack) < room_for_heroes
        and sum(unit.is_single_man for unit in stack) < tables.movement.men_in_hex
    )
    results = _check(tables, party[index], number, max(unit.leadership for unit in stack), hero_fits)
    return {party[:index] + left + party[index + 1 :]: chance for left, chance in results.items()}


@lru_cache(maxsize=4096)
def _check(tables: Tables, unit: Unit, number: int, leadership: int, hero_fits: bool) -> dict[Party, float]:
    """What is left of a unit, with any Hero that it makes. One that must drop a weapon keeps its first."""

    def check(dice: Dice) -> Party:
        after, face = damage_check(dice, tables, unit, number, leadership)
        left = [replace(after, weapons=after.weapons[: after.capacity])] if after else []
        if hero_fits and may_make_hero(unit, face) and roll_for_hero(dice, unit.side):
            left.append(Unit("hero", tables.counter_of(unit.side, Kind.HERO), unit.at))
        return tuple(left)

    return outcomes(check)
