"""Giving planes their tasks."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.events import Event
from ....engine.frames import Decision, Play, first_at_random
from ....engine.geometry import distance, within
from ....engine.odds import Odds
from ....engine.open_table import about, on_table, point_of
from ....engine.wording import counted
from ..rulebook import APPROACH, ASSIGNMENT
from ..state import Flight, State, describe, unassigned_id
from .anti_aircraft import flak_at, lightest_approach
from .board import full_step
from .forecast import guard_forecast, raid_forecast, strike_forecast
from .orders import WHICH_PLANES, named_planes, selections, unit_of
from .units import ADJECTIVES, Unit, enemy_of

_APPROACHES = (0, 90, 180, 270)  # The headings from a target that are offered.


def _shift(state: State, strike: Flight, heading: int) -> Action | None:
    point = full_step(state.unit(strike.target).at, heading, state.tables.planes.bombing_range)
    return Action.of("approach", strike.target, *point) if point != strike.at and on_table(state.size, point) else None


class Assign(Decision, frozen=True, tag="assign/1"):
    def ask(self, known: State) -> str:
        if ready := known.ready[self.side]:
            return f"send your {describe(ready)} to attack an enemy or to guard a friend."
        return "every plane has its task; check the odds, then say that you are done."

    def stage(self, known: State) -> str:
        """Clicks repeat while they send the same kind of plane."""
        return " ".join(["Assign", self.side, *dict.fromkeys(plane.name for plane in known.ready[self.side])])

    def choices(self, known: State) -> Iterator[Action]:
        for word in selections(known.ready[self.side]):
            for unit in known.in_action():
                yield self._task(unit, word)
        yield DONE
        for strike in self.strikes(known):
            yield from filter(None, (_shift(known, strike, heading) for heading in _APPROACHES))

    def sample(self, known: State, random: Random) -> Action:
        words, units, flights = list(selections(known.ready[self.side])), known.units, known.flights
        tasks, shifts = len(words) * len(units), len(flights) * len(_APPROACHES)

        def order_for(index: int) -> Action | None:
            if index < tasks:
                unit = units[index // len(words)]
                return self._task(unit, words[index % len(words)]) if unit.columns_left else None
            if index == tasks + shifts:
                return DONE
            flight, heading = flights[(index - tasks) % len(flights)], _APPROACHES[(index - tasks) // len(flights)]
            return _shift(known, flight, heading) if flight.side == self.side and known.is_strike(flight) else None

        return first_at_random(range(tasks + shifts + 1), order_for, random)

    def _task(self, unit: Unit, planes: str) -> Action:
        return Action(f"{'guard' if unit.side == self.side else 'attack'} {unit.id} {planes}")

    def only_answer(self, known: State) -> Action | None:
        return None if known.ready[self.side] or self.strikes(known) else DONE

    def strikes(self, known: State) -> list[Flight]:
        return [flight for flight in known.flights if flight.side == self.side and known.is_strike(flight)]

    def apply(self, state: State, action: Action, play: Play) -> State:
        if (verb := action.check_verb(("attack", "guard", "approach", DONE))) == DONE:
            action.unpack(DONE)
            if idle := state.ready[self.side]:
                about(play, unassigned_id(self.side))
                play.report(
                    lambda: Event(
                        f"{ADJECTIVES[self.side]} planes left without a task: {describe(idle)}.",
                        (APPROACH.id,),
                        self.side,
                    )
                )
            return state.with_ready(self.side, ())
        play.then(self)
        return self._approach(state, action, play) if verb == "approach" else self._send(state, action, play)

    def _send(self, state: State, action: Action, play: Play) -> State:
        if not (words := action.words):
            raise IllegalAction(f"Write this order as: {action.verb} UNIT PLANES. {WHICH_PLANES}")
        attack = action.verb == "attack"
        target = unit_of(state, words[0], enemy_of(self.side) if attack else self.side, ASSIGNMENT)
        ready = list(state.ready[self.side])
        sent = named_planes(tuple(words[1:]), tuple(ready))
        for plane in sent:
            ready.remove(plane)
        flight = state.flight(self.side, target.id) or Flight(
            self.side, target.id, (), lightest_approach(state, target) if attack else target.at
        )
        about(play, state.id_of(flight), target.id, destination=flight.at)
        play.report(
            lambda: Event(
                f"{ADJECTIVES[self.side]} planes to {action.verb} {target.called}: {describe(sent)}.",
                (ASSIGNMENT.id, APPROACH.id),
                self.side,
            )
        )
        state = state.with_flight(replace(flight, planes=tuple(sorted(flight.planes + sent))))
        return state.with_ready(self.side, tuple(ready))

    def _approach(self, state: State, action: Action, play: Play) -> State:
        word, x, y = action.unpack("approach UNIT X Y")
        target, point = unit_of(state, word, enemy_of(self.side), APPROACH), point_of(x, y)
        strike = state.flight(self.side, target.id)
        if strike is None:
            raise APPROACH.refusal(f"You have no planes attacking {target.called}.")
        reach = state.tables.planes.bombing_range
        if not within(point, target.at, reach):
            gap = distance(point, target.at)
            raise ASSIGNMENT.refusal(f"That is {gap:.4g} inches from {target.called}; planes must be within {reach}.")
        if not on_table(state.size, point):
            raise APPROACH.refusal("That is off the table.")

        def event() -> Event:
            flak = counted(flak_at(state, target.side, point), "A/A die", "A/A dice")
            return Event(f"The strike on {target.called} shifts, to face {flak}.", (APPROACH.id,), self.side)

        about(play, state.id_of(strike), target.id, strike.at, point)
        play.report(event)
        return state.with_flight(replace(strike, at=point))

    def odds(self, known: State, action: Action) -> Odds | None:
        if action == DONE:
            return raid_forecast(known, strikes) if (strikes := self.strikes(known)) else None
        after = self.apply(known, action, Play((), None, narrate=False))
        target = after.unit(action.words[0])
        return guard_forecast(after, target) if action.verb == "guard" else strike_forecast(after, target)
