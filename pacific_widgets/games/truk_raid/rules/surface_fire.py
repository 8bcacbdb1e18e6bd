"""Surface fire."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.dice import D100, Dice, at_most
from ....engine.enumeration import outcomes, then
from ....engine.errors import IllegalAction, no_such
from ....engine.events import Event
from ....engine.frames import Decision, Play, Step
from ....engine.geometry import TOLERANCE, distance
from ....engine.odds import Odds
from ....engine.open_table import about
from ....engine.wording import capitalised, counted
from ..rulebook import DOCK_COVER, GUNNERY, SURFACE_FIRE
from ..state import State
from .damage import damage_odds
from .figures import Battery, Tables
from .orders import ALL, unit_of
from .units import Unit, enemy_of


class Gun(Struct, frozen=True):
    """One battery of one ship."""

    ship: Unit
    battery: Battery

    def chance(self, target: Unit) -> int:
        return self.ship.chance_to_hit(self.battery, target)


def fire_battery(dice: Dice, chance: int, markers: int, title: str = "The battery", side: str | None = None) -> int:
    """The markers that one battery places."""
    placed = markers * dice.roll(at_most(D100, chance), 1, f"{title}, {chance}% to hit", side)
    dice.report(
        lambda: Event(
            f"{title}, {chance}%: {'hit, ' + counted(placed, 'marker') if placed else 'miss'}.",
            (SURFACE_FIRE.id, GUNNERY.id),
            side,
            placed,
            working=(f"A toss of {chance} or less hits, for {counted(markers, 'marker')}.",),
        )
    )
    return placed


def _in_range(guns: list[Gun], target: Unit) -> list[Gun]:
    at = target.at
    near = [gun for gun in guns if distance(gun.ship.at, at) <= gun.battery.reach + TOLERANCE]
    return [gun for gun in near if gun.chance(target)] if target.sheet.cover else near


def bearing_on(ships: list[Unit], target: Unit) -> list[Gun]:
    """The batteries that have not fired and can reach a target."""
    return _in_range([Gun(ship, battery) for ship in ships for battery in ship.loaded_batteries], target)


def _near_enough(ships: list[Unit], targets: list[Unit]) -> list[Gun]:
    """A quick sieve for the batteries that might bear: for much of a game the fleets are far apart."""
    across = [target.at[0] for target in targets] or [math.inf]
    west, east = min(across) - TOLERANCE, max(across) + TOLERANCE
    return [
        Gun(ship, battery)
        for ship in ships
        for battery in ship.loaded_batteries
        if west - battery.reach <= ship.at[0] <= east + battery.reach
    ]


@lru_cache(maxsize=1024)
def _salvo_markers(batteries: tuple[tuple[int, int], ...]) -> dict[int, float]:
    if not batteries:
        return {0: 1.0}
    last = outcomes(fire_battery, *batteries[-1])
    return then(_salvo_markers(batteries[:-1]), lambda before: {before + more: share for more, share in last.items()})


@lru_cache(maxsize=4096)
def mean_after_salvo(
    tables: Tables, batteries: tuple[tuple[int, int], ...], already: int, points_per_marker: int, most: int
) -> float:
    """The columns that batteries, each a chance and its markers, can expect to cross off."""
    return damage_odds(tables, _salvo_markers(batteries), already, points_per_marker, most=most).mean or 0.0


def salvo_odds(state: State, shots: list[Gun], target: Unit) -> Odds:
    return damage_odds(
        state.tables,
        _salvo_markers(tuple((gun.chance(target), gun.battery.markers) for gun in shots)),
        target.markers,
        state.options.points_per_marker,
        f"columns crossed off {target.called}",
        f"With the {counted(target.markers, 'marker')} on it now, if nothing else fires at it this turn."
        if target.markers
        else "If nothing else fires at it this turn.",
        target.columns_left,
    )


def exposure(state: State, ships: list[Unit]) -> Odds | None:
    """What the enemy's guns could do this turn to the most exposed of these ships; None if none reaches any."""
    enemies = state.in_action(enemy_of(ships[0].side))
    each = [salvo_odds(state, guns, ship) for ship in ships if (guns := bearing_on(enemies, ship))]
    if not each:
        return None
    worst = max(each, key=lambda odds: odds.mean or 0)
    which = " It is the most exposed of these ships." if len(ships) > 1 else ""
    assumes = f"The enemy's ships stay where they are, and every battery that reaches it fires at it.{which}"
    return Odds(worst, worst.of, assumes, worst.details)


class Fire(Decision, frozen=True, tag="fire/1"):
    def ask(self, known: State) -> str:
        return "fire your guns; each battery may fire once."

    def stage(self, known: State) -> str:
        return f"Fire {self.side} {sum(len(unit.fired) for unit in known.units)}"

    def choices(self, known: State) -> Iterator[Action]:
        yield from map(Action, self._salvoes(known))
        yield DONE

    def sample(self, known: State, random: Random) -> Action:
        salvoes = list(self._salvoes(known))
        index = int(random.random() * (len(salvoes) + 1))
        return Action(salvoes[index]) if index < len(salvoes) else DONE

    def only_answer(self, known: State) -> Action | None:
        return None if next(self._salvoes(known), None) else DONE

    def _salvoes(self, known: State) -> Iterator[str]:
        """An order for the fleet, for each ship, and for each battery of a ship that has two bearing."""
        targets = known.in_action(enemy_of(self.side))
        guns = _near_enough(known.in_action(self.side), targets)
        for target in targets if guns else ():
            if shots := _in_range(guns, target):
                ships = [gun.ship.id for gun in shots]
                if ships[0] != ships[-1]:
                    yield f"fire {ALL} {target.id}"
                for ship in dict.fromkeys(ships):
                    yield f"fire {ship} {target.id}"
                for gun in shots:
                    if ships.count(gun.ship.id) > 1:
                        yield f"fire {gun.ship.id} {target.id} {gun.battery.name}"

    def salvo(self, state: State, action: Action) -> tuple[list[Gun], Unit]:
        """The batteries that a fire order names, and their target."""
        if len(action.words) not in (2, 3):
            raise IllegalAction("Write this order as: fire SHIP TARGET, with 'primary' or 'secondary' for one battery.")
        firer, word, *named = action.words
        ships = state.in_action(self.side) if firer == ALL else [unit_of(state, firer, self.side, SURFACE_FIRE)]
        target = unit_of(state, word, enemy_of(self.side), SURFACE_FIRE)
        if named and named[0] not in ("primary", "secondary"):
            raise IllegalAction(no_such("battery", named[0], ("primary", "secondary")))
        if shots := [shot for shot in bearing_on(ships, target) if shot.battery.name in named or not named]:
            return shots, target
        if firer == ALL:
            raise GUNNERY.refusal(f"No battery that has yet to fire can hit {target.called}.")
        ship = ships[0]
        if not ship.sheet.batteries:
            raise SURFACE_FIRE.refusal(f"{capitalised(ship.called)} has no guns but A/A.")
        reaches = [battery.reach for battery in ship.loaded_batteries if battery.name in named or not named]
        if not reaches:
            raise GUNNERY.refusal(f"{' '.join([capitalised(ship.called), *named])} has fired this turn.")
        gap = distance(ship.at, target.at)
        if gap <= max(reaches) + TOLERANCE:
            raise DOCK_COVER.refusal(
                f"{capitalised(target.called)}'s cover of {target.sheet.cover} leaves those guns no chance."
            )
        raise GUNNERY.refusal(
            f"{capitalised(target.called)} is {gap:.4g} inches from {ship.called}, whose guns reach {max(reaches)}."
        )

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action.check_verb(("fire", DONE)) == DONE:
            action.unpack(DONE)
        else:
            shots, target = self.salvo(state, action)
            play.then(*(FireBattery(gun.ship.id, gun.battery.name, target.id) for gun in shots), self)
        return state

    def odds(self, known: State, action: Action) -> Odds | None:
        return None if action == DONE else salvo_odds(known, *self.salvo(known, action))


class FireBattery(Step, frozen=True, tag="fire_battery/1"):
    ship: str
    battery: str
    target: str

    def run(self, state: State, play: Play) -> State:
        ship = state.unit(self.ship)
        battery = next(battery for battery in ship.sheet.batteries if battery.name == self.battery)
        target = state.unit(self.target)
        title = f"{capitalised(ship.called)}'s {battery.name} at {target.called}"
        about(play, ship.id, target.id, ship.at, target.at)
        placed = fire_battery(play, ship.chance_to_hit(battery, target), battery.markers, title, ship.side)
        state = state.with_unit(replace(ship, fired=(*ship.fired, (self.battery, self.target))))
        return state.with_markers(self.target, placed) if placed else state
