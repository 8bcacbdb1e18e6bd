"""An impulse: the orders that a side can give, and the test of each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Frame, Play, first_at_random
from ....engine.hexes import Hex
from ..rulebook import IMPULSES, LEADER_SPENT, LEADERS, LOCKED, PASSING, SPOTTING, SWAPS
from ..state import State
from .activation import Activation
from .artillery import plan_artillery
from .banzai import plan_banzai
from .board import name_of, word_for
from .caching import for_latest_state
from .close_assault import KEEP_SATCHEL, close_assaults, plan_close_assault
from .direct_fire import Volley, plan_satchel
from .figures import WeaponKind
from .hatches import plan_hatch
from .melee import StartMelee
from .movement import GAITS, gaits_of, new_move, plan_move, plan_pivot
from .movement_costs import Gait, allowance
from .opportunity_fire import plan_standing
from .orders import Words, clauses, hex_of, one, order, own_units, target_of, unit_of
from .ordnance import plan_rocket
from .planning import Deed, Planned, planned
from .rolls import about, tell
from .smoke import plan_smoke
from .spotting import plan_spotting, why_spotted
from .support_weapons import Trade
from .targets import check_firer, check_target, fire_group, has_shot, may_fire, plan_shot, shots_at
from .units import FACINGS, JAPAN, SIDE_NAMES, Marker, Unit, enemy_of, named
from .withdrawal import plan_withdrawal

PASS = Action("pass")
SWAP = Action("swap")
PASSES_TO_END = 3
_THROWN = {WeaponKind.CHARGE: "satchel", WeaponKind.LAUNCHER: "rocket"}
AIMED = ("smoke", "artillery", "banzai", "withdraw", "face")
"""Orders that may leave out their last word, and are then asked for it."""
_UNFINISHED = {
    "smoke": "choose the hex for {} to lay smoke in.",
    "artillery": "choose the hex for {} to call artillery on.",
    "banzai": "choose the hex for {} to lead the charge on.",
    "withdraw": "choose the hex for {} to withdraw to.",
    "face": "choose the way for {} to face.",
}
_VERBS = (
    *GAITS,
    *("fire", "spot", "satchel", "rocket", "close_assault", "melee", "button", "unbutton", "activate"),
    *AIMED,
    *(PASS, DONE, SWAP, "standing"),
)


class _Readiness(NamedTuple):
    """What a stack might do, wherever the enemy is."""

    fresh: Sequence[Unit]
    ready: Sequence[Unit]  # To fire.
    moves: Sequence[Action]
    deeds: Sequence[Action]  # The other orders that have no target.


@lru_cache(maxsize=8192)
def _readiness(free: tuple[Unit, ...], has_mission: bool) -> _Readiness:
    """For units that are in no melee."""
    fresh = [unit for unit in free if not unit.markers]
    on_foot = [unit for unit in fresh if not unit.is_vehicle]
    groups = [[unit] for unit in fresh]
    if len(on_foot) > 1:
        groups.insert(0, on_foot)
    deeds = []
    for unit in fresh:
        verbs = (
            (unit.marches, "smoke"),
            (unit.leads and has_mission, "artillery"),
            (unit.leads and unit.side == JAPAN, "banzai"),
            (unit.counter.ranges, "face"),
            (unit.is_vehicle, "unbutton" if unit.buttoned else "button"),
        )
        deeds += [order(verb, [unit]) for fits, verb in verbs if fits]
    moves = [order(gait, group) for group in groups for gait in gaits_of(group)]
    return _Readiness(fresh, [unit for unit in free if has_shot(unit)], moves, deeds)


class Impulse(Planned, frozen=True, cache_hash=True, tag="impulse/1"):
    activation: Activation = Activation()

    @property
    def ending(self) -> Action:
        return DONE if self.activation.acted else PASS

    def ask(self, known: State) -> str:
        if self.activation.home:
            return f"give orders to {named(able) if (able := self.able(known)) else 'the rest'}, or end the impulse."
        if not self.able(known):
            return "nobody is left to act; pass to end the turn."
        if self.activation.acted:
            return "move or fire with the units of one hex, or end the impulse."
        ending = ", which ends the turn" if known.passes == PASSES_TO_END - 1 else ""
        return f"move or fire with the units of one hex, or pass{ending}."

    def stage(self, known: State) -> str:
        done, standing = self.activation, known.standing.get(self.side)
        return f"impulse {len(done.moved_from)} {len(done.targets)} {bool(done.spotting)} {standing}"

    def is_fresh(self, known: State, unit: Unit) -> bool:
        return self.activation.includes(unit) and not unit.markers and not known.in_melee(unit)

    def may_fire(self, known: State, unit: Unit, target: Hex | None = None) -> bool:
        """A unit that has just spotted a hex may fire at it, though it is Ops Complete."""
        if unit.id in self.activation.half_fired:
            return True
        spotting = self.activation.spotting
        spotter = spotting and spotting[0] == unit.id and spotting[1] in known.spotted and target in (None, spotting[1])
        return self.activation.includes(unit) and may_fire(known, unit, bool(spotter))

    def able(self, known: State) -> list[Unit]:
        """The units that have an order to give."""
        return _able(known, self)

    def choices(self, known: State) -> Iterator[Action]:
        """Each stack and each unit by itself. Any other group from one hex is accepted too."""
        return iter(_listed(known, self))

    def sample(self, known: State, random: Random) -> Action:
        candidates = [self.ending, SWAP] if self._is_opening(known) else [self.ending]
        for stack in self._activated(known):
            candidates += self._candidates(known, stack)
        return first_at_random(candidates, partial(self.if_legal, known), random)

    def only_answer(self, known: State) -> Action | None:
        if known.beaten(enemy_of(self.side)) or known.beaten(self.side):
            return self.ending
        # The pass that ends a turn is always asked for, so that the markers can be seen before they come off.
        if known.passes == PASSES_TO_END - 1 and not self.activation.acted:
            return None
        return None if self.has_orders(known, self._activated(known)) else self.ending

    def has_orders(self, known: State, stacks: Iterable[Sequence[Unit]]) -> bool:
        """For stacks of activated units."""
        for stack in stacks:
            for unit in stack:
                if not unit.markers and unit.marches and not known.in_melee(unit):
                    return True  # It could at least try for smoke.
        for stack in stacks:
            if (candidates := self._candidates(known, stack)) and any(self.legal(known, candidates)):
                return True
        return False

    def _activated(self, known: State) -> Iterable[Sequence[Unit]]:
        stacks, activation = known.forces[self.side].values(), self.activation
        if activation.home is None:
            return stacks
        included = activation.units + activation.led
        return [part for stack in stacks if (part := [unit for unit in stack if unit.id in included])]

    def candidates(self, known: State, stack: Sequence[Unit]) -> list[Action]:
        """Every legal order that is listed for a stack, among a few that will be refused."""
        included = [unit for unit in stack if self.activation.includes(unit)]
        return self._candidates(known, included) if included else []

    def _candidates(self, known: State, stack: Sequence[Unit]) -> list[Action]:
        here, enemies, found = stack[0].at, known.forces[enemy_of(self.side)], list[Action]()
        free = [unit for unit in stack if not known.in_melee(unit)] if here in enemies or known.melees else stack
        fresh, ready, moves, deeds = _readiness(tuple(free), bool(known.artillery and known.missions_of(self.side)))
        if here not in self.activation.moved_from:
            found += moves
        if ready or self.activation.spotting or self.activation.half_fired:
            sight = known.sight
            for target in enemies:
                if sight(here, target).clear:
                    found += self._aimed_at(known, stack, fresh, ready, target)
        if fresh and known.tanks and (on_foot := [unit for unit in fresh if not unit.is_vehicle]):
            found += close_assaults(known, on_foot)
        found += deeds
        if here in enemies and (engaged := [unit for unit in stack if not unit.is_vehicle]):
            found += order("melee", [], "", here), order("withdraw", engaged)
        return found

    def _aimed_at(
        self, known: State, stack: Sequence[Unit], fresh: Sequence[Unit], ready: Sequence[Unit], target: Hex
    ) -> Sequence[Action]:
        spotting = self.activation.spotting
        if not why_spotted(known, target, self.side):
            return [] if spotting else [order("spot", [unit], "at", target) for unit in fresh]
        if spotting or self.activation.half_fired:
            firers: Sequence[Unit] = [unit for unit in stack if self.may_fire(known, unit, target)]
        else:
            firers = ready
        found = shots_at(known, firers, target) if firers else []
        for unit in firers:
            for weapon in unit.weapons:
                if verb := _THROWN.get(weapon.kind):
                    found = [*dict.fromkeys([*found, order(verb, [unit], "at", target)])]
        return found

    def completions(self, known: State, begun: Action) -> Iterator[Action]:
        """The legal ways to finish an order such as "smoke a"."""
        return self.legal(known, self.endings(known, begun))

    def endings(self, known: State, begun: Action) -> Sequence[Action]:
        verb, here = begun.verb, own_units(known, self.side, clauses(begun).who[:1])[0].at
        if verb == "face":
            return [Action(f"{begun} to {word}") for word in FACINGS]
        if verb == "artillery":
            return [Action(f"{begun} at {word_for(place)}") for place in known.field.terrain]
        places = known.forces[enemy_of(self.side)] if verb == "banzai" else (here, *known.field.around[here])
        link = "at" if verb == "smoke" else "to"
        return [Action(f"{begun} {link} {word_for(place)}") for place in places]

    def plan(self, state: State, action: Action) -> tuple[Frame, ...]:
        verb = action.check_verb(_VERBS)
        if verb == "standing":
            return plan_standing(self, action)
        if verb in (PASS, DONE):
            action.unpack(verb)
            return (CloseImpulse(self.side, self.activation),)
        if verb == SWAP:
            action.unpack(SWAP)
            return self._swap(state)
        who, where = clauses(action)
        if verb in AIMED and not where:
            if not any(self.completions(state, action)):
                raise self._why_not(state, action)
            return (FinishOrder(self.side, self, str(action)),)
        deed, activation = self._deed(state, verb, who, where)
        return deed, replace(self, activation=activation)

    def _is_opening(self, known: State) -> bool:
        """Whether this is the side's first impulse of the turn, with nothing done in it."""
        return known.impulse <= 2 and self.activation == Activation()

    def _swap(self, state: State) -> tuple[Frame, ...]:
        if not self._is_opening(state) or any(unit.markers for unit in state.of(self.side)):
            raise SWAPS.refusal("Weapons change hands only before your side has done anything in the turn.")
        trade = Trade(self.side, requested=True)
        if not trade.offers(state):
            raise SWAPS.refusal("Nobody has a weapon to take.")
        return trade, replace(self, activation=Activation(swapped=True))

    def _why_not(self, state: State, begun: Action) -> IllegalAction:
        here = own_units(state, self.side, begun.words[:1])[0].at
        places = state.hexes_of(enemy_of(self.side)) if begun.verb == "banzai" else state.field.around[here]
        nearest = min(places, key=lambda place: state.field.distance(here, place), default=here)
        return IllegalAction(
            self.refusal(state, Action.of(begun, "to", "e" if begun.verb == "face" else word_for(nearest)))
        )

    def _deed(self, state: State, verb: str, who: Words, where: Words) -> tuple[Frame, Activation]:
        if verb in ("fire", "satchel", "rocket"):
            return self._shot(state, verb, who, one(where, "target, after 'at'"))
        if verb in ("melee", "withdraw"):
            return self._in_melee(state, verb, who, where)
        keeps_charge = verb == "close_assault" and KEEP_SATCHEL in who
        if keeps_charge:
            who = tuple(word for word in who if word != KEEP_SATCHEL)
        followers = [unit_of(state, word) for word in who[1:]] if verb == "banzai" else []
        units = own_units(state, self.side, who[:1] if followers else who, lambda unit: self.is_fresh(state, unit))
        activation = self.activation.with_units(state, units)
        if verb == "activate":
            if self.activation.home or not activation.led or where:
                raise LEADERS.refusal("This opens an impulse with a leader who has infantry beside him.")
            return Direct(activation), replace(activation, leader_obeyed=True)
        for unit in units:
            if state.in_melee(unit):
                raise LOCKED.refusal(f"{unit.label} is in a melee.")
            if unit.markers:
                raise IMPULSES.refusal(f"{unit.label} is marked {unit.markers[-1]}.")
        here = units[0].at
        if verb in GAITS:
            return plan_move(state, new_move(units, GAITS[verb], by_steps=not where), where), activation.moving(here)
        if verb == "close_assault":
            tank = one(where, "tank, after 'at'")
            return plan_close_assault(state, units, tank, keeps_charge), activation.moving(here)
        unit = state.by_id[one([unit.id for unit in units], "unit, by its id")]
        if verb in ("button", "unbutton"):
            if where:
                raise IllegalAction(f"Write this order as: {verb} TANK")
            return plan_hatch(unit, verb == "button"), activation
        word = one(where, "hex or facing, after 'at' or 'to'")
        match verb:
            case "face":
                return plan_pivot(state, unit, word, allowance(state.tables, units, Gait.MOVE)), activation
            case "smoke":
                return plan_smoke(state, unit, hex_of(state, word)), activation
            case "artillery":
                return plan_artillery(state, unit, hex_of(state, word)), activation
            case "banzai":
                charge = plan_banzai(state, unit, followers, target_of(state, self.side, word).place)
                for dash in charge.dashes:
                    activation = activation.with_units(state, dash.move.movers(state)).moving(dash.route.path[0])
                return charge, activation
        if self.activation.spotting:
            raise SPOTTING.refusal("There is one attempt to spot in an impulse.")
        spot = plan_spotting(state, unit, target_of(state, self.side, word).place)
        return spot, replace(activation if self.activation.home else self.activation, spotting=(unit.id, spot.target))

    def _shot(self, state: State, verb: str, who: Words, word: str) -> tuple[Frame, Activation]:
        target = target_of(state, self.side, word).place
        firers = own_units(
            state,
            self.side,
            who,
            lambda unit: self.may_fire(state, unit, target) and fire_group(state.field, [unit], target),
        )
        activation = self.activation.with_units(state, firers)
        for unit in firers:
            if verb == "satchel" or unit.id not in activation.half_fired:
                check_firer(state, unit, despite_ops_complete=self.may_fire(state, unit, target))
        if verb != "fire":
            check_target(state, firers[0], target)
            user = state.by_id[one([unit.id for unit in firers], "unit, by its id")]
            if verb == "satchel":
                return plan_satchel(state, user, target), activation.firing(user.at, target, volley=False)
        shot = plan_shot(state, firers, word) if verb == "fire" else plan_rocket(state, firers[0], target)
        volley = isinstance(shot, Volley)
        return shot, activation.firing(firers[0].at, target, volley).sharing_fire(state, firers, rocket=not volley)

    def _in_melee(self, state: State, verb: str, who: Words, where: Words) -> tuple[Frame, Activation]:
        units = own_units(state, self.side, who, lambda unit: not unit.is_vehicle)
        here, activation = units[0].at, self.activation.with_units(state, units)
        if any(unit.is_vehicle for unit in units) or not state.infantry_at(here, enemy_of(self.side)):
            raise LOCKED.refusal("That is not infantry in a melee. To start one, move into an enemy's hex.")
        if here in state.melees:
            raise LOCKED.refusal(f"{name_of(here)} has had its round for this turn.")
        if verb == "withdraw":
            if any(unit.markers for unit in units):
                raise LOCKED.refusal("A marked unit cannot withdraw.")
            return plan_withdrawal(state, units, hex_of(state, one(where, "hex"))), activation.moving(here)
        if where or not any(unit.fights and not unit.markers for unit in state.at(here, self.side)):
            raise LOCKED.refusal("Write 'melee HEX', for a hex where you have an unmarked unit that can fight.")
        return StartMelee(self.side, here), activation


@for_latest_state
def _able(known: State, impulse: Impulse) -> list[Unit]:
    included = filter(impulse.activation.includes, known.of(impulse.side))
    return [unit for unit in included if impulse.has_orders(known, [[unit]])]


@for_latest_state
def _listed(known: State, impulse: Impulse) -> list[Action]:
    """Kept, since the table asks again at every click."""
    stacks = known.forces[impulse.side].values()
    return [
        impulse.ending,
        *(each for stack in stacks for each in impulse.legal(known, impulse.candidates(known, stack))),
        *impulse.legal(known, [SWAP]),
    ]


class FinishOrder(Planned, frozen=True, tag="finish_order/1"):
    impulse: Impulse
    begun: str

    def ask(self, known: State) -> str:
        begun = Action(self.begun)
        who = named(own_units(known, self.side, clauses(begun).who[:1] if begun.verb == "banzai" else begun.words))
        return _UNFINISHED[begun.verb].format(who)

    def choices(self, known: State) -> Iterator[Action]:
        return self.impulse.completions(known, Action(self.begun))

    def sample(self, known: State, random: Random) -> Action:
        endings = self.impulse.endings(known, Action(self.begun))
        return first_at_random(endings, partial(self.impulse.if_legal, known), random)

    def plan(self, state: State, action: Action) -> tuple[Frame, ...]:
        whole = action if action.startswith(f"{self.begun} ") else Action.of(self.begun, action)
        if clauses(whole).who != clauses(Action(self.begun)).who or not clauses(whole).where:
            raise IllegalAction(f"Finish the order, as in {next(self.choices(state))!r}.")
        return planned(state, self.impulse, whole)


class Direct(Deed, frozen=True, tag="direct/1"):
    activation: Activation

    def run(self, state: State, play: Play) -> State:
        leader, led = state.by_id[self.activation.leader or ""], state.surviving(self.activation.led)
        about(play, [leader], led)
        tell(play, leader.side, f"{leader.label} activates his own hex, and {named(led)}.", LEADERS)
        return state


class CloseImpulse(Deed, frozen=True, tag="close_impulse/1"):
    side: str
    activation: Activation

    def run(self, state: State, play: Play) -> State:
        activation = self.activation
        if not activation.acted:
            tell(play, self.side, f"{SIDE_NAMES[self.side]}: pass.", PASSING)
            return state.but(passes=state.passes + 1)
        leader = state.by_id.get(activation.leader or "")
        if leader and not leader.markers and activation.leader_obeyed:
            about(play, [leader])
            tell(play, self.side, f"{leader.label} has directed others, and is Ops Complete.", LEADERS, LEADER_SPENT)
            state = state.marked([leader], Marker.OPS_COMPLETE)
        return state.but(passes=0)
