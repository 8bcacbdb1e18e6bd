"""Choosing an HQ and moving its units, for the attacker and then the defender."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any

from msgspec.structs import replace

from ...engine.actions import DONE, Action, in_turn
from ...engine.errors import IllegalAction
from ...engine.events import counted
from ...engine.frames import Decision, Play, first_at_random
from ...engine.odds import Odds
from . import airfields
from .board import bit, distance, hexes_in
from .forces import can_strike, forecast
from .movement import Reach, activated, inactive, moved, strike_range
from .orders import unit_and_hex
from .rulebook import ACTIVATION, BATTLE_HEX, REACTION, SUPPLY, tell
from .state import Command, Mode, Sortie, State
from .units import AIR, ALLIES, ENEMY, GROUND, HQ, NAVAL, Unit
from .zones import command_area

BACK = Action("back")
_MODES = {"land": Mode.NORMAL, "sea": Mode.AMPHIBIOUS, "strategic": Mode.STRATEGIC}
_SITES_OFFERED = 6


def headquarters(state: State, side: str) -> list[Unit]:
    """Those that could act: supplied, and for a reaction in plain range of a battle."""
    battles = state.offensive.battles if state.offensive and side != state.offensive.side else None
    fed = (hq for hq in state.of(side, HQ) if hq.id not in state.unsupplied)
    return [hq for hq in fed if battles is None or any(distance(hq.at, place) <= hq.counter.range for place in battles)]


def in_command(state: State, hq: Unit) -> State:
    offensive, side, reach = state.current, hq.side, command_area(state, hq)
    eligible = tuple(
        unit.id
        for unit in state.of(side, AIR, NAVAL, GROUND)
        if reach & bit(unit.at) and hq.counter.commands(unit.counter) and unit.id not in state.unsupplied
        if unit.busy_on != state.turn and unit.at not in offensive.battles
    )
    shipping, reacting = state.tracks.shipping[side] - state.shipping_used[side], side != offensive.side
    command = Command(
        hq.id, hq.counter.efficiency + offensive.card.ops, eligible, min(1, shipping) if reacting else shipping
    )
    if side == ALLIES and state.options.airfields and not reacting:
        occupied = tuple(sorted({unit.at for unit in state.of(side)}))
        state = state.with_offensive(occupied=occupied, sites=airfields.land_in(state, airfields.reach_of(state, hq)))
    return state.with_offensive(
        commands=offensive.commands | {side: command}, stage="reaction" if reacting else "movement"
    )


class ChooseHQ(Decision, frozen=True, tag="choose_hq/1"):
    def reacting(self, known: State) -> bool:
        return self.side != known.current.side

    def ask(self, known: State) -> str:
        return "choose an HQ to react with, or stand." if self.reacting(known) else "choose the HQ for this offensive."

    def choices(self, known: State) -> Iterator[Action]:
        yield from (Action.of("hq", hq.id) for hq in headquarters(known, self.side))
        yield from (DONE,) * self.reacting(known)

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action.check_verb(("hq", *(DONE,) * self.reacting(state))) == DONE:
            action.unpack(DONE)
            return state
        hq = state.unit(*action.unpack("hq NAME"))
        if hq not in headquarters(state, self.side):
            rule = SUPPLY if hq.id in state.unsupplied else REACTION if self.reacting(state) else ACTIVATION
            raise rule.refusal(
                f"{hq.name} is not a supplied HQ of yours{' in range of a battle' * self.reacting(state)}."
            )
        state = in_command(state, hq)
        count = state.current.commands[self.side].activations
        text = f"{hq.name} has {counted(count, 'activation')}: {hq.counter.efficiency} + {state.current.card.ops}."
        tell(play, self.side, text, REACTION if self.reacting(state) else ACTIVATION, outcome=count)
        play.then(Manoeuvre(self.side))
        return state


def _can_go(reach: Reach, place: int) -> bool:
    try:
        reach.checked(place)
    except IllegalAction:
        return False
    return True


def destinations(reach: Reach) -> Iterator[int]:
    return (place for place in hexes_in(reach.candidates()) if _can_go(reach, place))


def strike_targets(state: State) -> list[int]:
    offensive = state.current
    if offensive.target or not (flyers := [unit for each in offensive.sorties if (unit := state.units[each]).flies]):
        return []
    enemies = dict.fromkeys(unit.at for unit in state.of(ENEMY[offensive.side]))
    return [place for place in enemies if any(can_strike(state, u, place) for u in flyers)]


class Manoeuvre(Decision, frozen=True, tag="manoeuvre/1"):
    """Moving a unit activates it. `legal_actions` offers a unit and then its moves, but takes any order."""

    unit: str = ""

    def ready(self, known: State) -> list[Unit]:
        units = map(known.units.__getitem__, known.current.commands[self.side].eligible)
        return [unit for unit in units if not inactive(known, self.side, unit)]

    def ask(self, known: State) -> str:
        command = known.current.commands[self.side]
        left = f"{counted(command.activations, 'activation')} and {counted(command.shipping, 'ASP')} left"
        return f"move units{' into battle' * (self.side != known.current.side)} ({left})."

    def may_stand_to(self, known: State, unit: Unit) -> bool:
        """Whether activating it where it is would do anything."""
        if unit.id in known.current.sorties or not unit.flies:
            return False
        if self.side == known.current.side:
            return any(distance(unit.at, enemy.at) <= strike_range(unit) for enemy in known.of(ENEMY[self.side]))
        return any(distance(unit.at, place) <= strike_range(unit) for place in known.current.battles)

    def choices(self, known: State) -> Iterator[Action]:
        candidates, order_for = self._menu(known)
        return filter(None, map(order_for, candidates))

    def sample(self, known: State, random: Random) -> Action:
        return first_at_random(*self._menu(known), random)

    def _menu(self, known: State) -> tuple[list[Any], Callable[[Any], Action | None]]:
        """Orders, and things that may give one. Telling whether they do is the dear part, so it is left till asked."""
        if self.unit:
            reach = Reach(known, unit := known.units[self.unit])

            def move_to(place: Action | int) -> Action | None:
                if isinstance(place, Action):
                    return place
                return Action(f"move {unit.id} to {place}") if _can_go(reach, place) else None

            standing_to = [Action.of("activate", unit.id)] * self.may_stand_to(known, unit)
            return [*standing_to, *hexes_in(reach.candidates()), BACK], move_to

        def order_for(candidate: Action | str | int) -> Action | None:
            """From a unit's id, or a building site's rank."""
            if isinstance(candidate, Action):
                return candidate
            if isinstance(candidate, str):
                return None if inactive(known, self.side, known.units[candidate]) else Action(f"unit {candidate}")
            site = next(islice(airfields.building_sites(known, named_first=True), candidate, None), None)
            return Action(f"build {site}") if site else None

        offensive, command = known.current, known.current.commands[self.side]
        units = [each for each in command.eligible if command.activations or each in offensive.sorties]
        if self.side != offensive.side:
            return [*units, DONE], order_for
        attacks = [Action(f"attack {place}") for place in strike_targets(known)]
        return [*units, *attacks, *range(_SITES_OFFERED if offensive.sites else 0), DONE], order_for

    def only_answer(self, known: State) -> Action | None:
        """The attacker always confirms, so that he can look at his offensive before the dice."""
        return DONE if self.side != known.current.side and not self.ready(known) else None

    def apply(self, state: State, action: Action, play: Play) -> State:
        following: Manoeuvre | None = Manoeuvre(self.side)
        for order in in_turn(action):
            if following is None:
                raise IllegalAction("Nothing can follow 'done' in the same order.")
            verb = order.check_verb(("move", "activate", "attack", "withhold", "build", "unit", BACK, DONE))
            if verb in (DONE, BACK):
                order.unpack(verb)
                following = None if verb == DONE else following
            elif verb == "unit":
                following = Manoeuvre(self.side, self._ready(state, *order.unpack("unit NAME")).id)
            else:
                state = self.carry_out(state, order, play)
        if following:
            play.then(following)
        return state

    def _ready(self, state: State, word: str) -> Unit:
        if refusal := inactive(state, self.side, unit := state.unit(word)):
            raise refusal
        return unit

    def carry_out(self, state: State, order: Action, play: Play) -> State:
        board, offensive = state.board, state.current
        if order.verb == "build":
            return airfields.build(state, board.find(" ".join(order.words)), play)
        if order.verb == "attack":
            place = board.find(" ".join(order.words))
            if self.side != offensive.side or place not in strike_targets(state):
                reason = (
                    "There is one battle, and it is chosen"
                    if offensive.target
                    else "No activated air unit or carrier can reach an enemy there"
                )
                raise BATTLE_HEX.refusal(f"{reason}.")
            return state.with_offensive(target=place)
        if order.verb == "withhold":
            unit = state.unit(*order.unpack("withhold UNIT"))
            if (
                self.side != offensive.side
                or unit.side != self.side
                or unit.id not in offensive.sorties
                or not unit.flies
            ):
                raise BATTLE_HEX.refusal("Only the attacker's activated air units and carriers can be withheld.")
            return activated(state, unit, replace(sortie := offensive.sorties[unit.id], withheld=not sortie.withheld))
        if order.verb == "activate":
            unit = self._ready(state, *order.unpack("activate UNIT"))
            if not self.may_stand_to(state, unit):
                raise ACTIVATION.refusal(f"{unit.name} has nothing to strike from there, or is active already.")
            tell(play, self.side, f"{unit.name} is activated in {board.name(unit.at)}.", ACTIVATION)
            return activated(state, unit, Sortie(unit.at))
        words, _, by = order.partition(" by ")
        if by and by not in _MODES:
            raise IllegalAction("A move is 'by land', 'by sea' or 'by strategic'.")
        unit, place = unit_and_hex(state, Action(words), "move UNIT to HEX")
        reach = Reach(state, self._ready(state, unit.id))
        state = moved(reach, place, _MODES.get(by))
        mode = state.current.sorties[unit.id].mode
        how = f", {mode}" * (mode is not Mode.NORMAL)
        tell(
            play,
            self.side,
            f"{unit.name}: {board.name(unit.at)} to {board.name(place)}{how}.",
            reach.rule(mode),
            outcome=str(mode),
        )
        return state

    def odds(self, known: State, action: Action) -> Odds | None:
        if ";" not in action and action.verb in ("move", "activate", "attack", "withhold"):
            known = self.carry_out(known, action, Play((), None, narrate=False))
        elif action != DONE:
            return None
        place = known.current.target or next(iter(known.current.battles), 0)
        return forecast(known, place) if place else None
