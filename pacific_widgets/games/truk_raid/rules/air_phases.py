"""The air phases in play: air-to-air, A/A and bombing, each over the whole table before the next."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import Action, whole_number
from ....engine.events import Modifier
from ....engine.frames import Decision, Frame, Play, Step
from ....engine.open_table import about
from ....engine.wording import counted
from ..rulebook import AIR_TO_AIR, ANTI_AIRCRAFT, EVERY_STRIKE, SPREADING
from ..state import Flight, Plane, State
from .air_combat import Volley, bomb_load, react, report_spread, score_hits, spread_evenly
from .anti_aircraft import guns_covering
from .units import ADJECTIVES, Unit, enemy_of

EVENLY = Action("evenly")


def _flight(state: State, side: str, target: str) -> Flight:
    flight = state.flight(side, target)
    assert flight is not None
    return flight


class AirPhase(Step, frozen=True):
    """One phase of the strike on `target`."""

    target: str

    def strike(self, state: State) -> tuple[Flight, Unit]:
        target = state.unit(self.target)
        return _flight(state, enemy_of(target.side), self.target), target

    def take_fire(self, flight: Flight, hits: int) -> list[Frame]:
        spread = [SpreadHits(enemy_of(flight.side), self.target, hits)] if hits else []
        return [*spread, React(flight.side, self.target)]


class AirToAir(AirPhase, frozen=True, tag="air_to_air/1"):
    def run(self, state: State, play: Play) -> State:
        strike, target = self.strike(state)
        if guard := state.flight(target.side, target.id):
            for firing, fired_on in ((guard, strike), (strike, guard)):
                about(play, state.id_of(firing), state.id_of(fired_on), firing.at, fired_on.at)
                hits = score_hits(play, state.tables, self.volley(state, firing, target), state.options.percentage_dice)
                play.then(*self.take_fire(fired_on, hits))
        return state

    def volley(self, state: State, firing: Flight, target: Unit) -> Volley:
        count = state.tables.planes.air_to_air_dice * len(firing.planes)
        return Volley(
            count,
            f"{ADJECTIVES[firing.side]} air-to-air fire over {target.label}",
            (AIR_TO_AIR,),
            lambda: (Modifier(count, f"dice for {counted(len(firing.planes), 'plane')}"),),
            firing.side,
        )


class AntiAircraft(AirPhase, frozen=True, tag="anti_aircraft/1"):
    def run(self, state: State, play: Play) -> State:
        strike, target = self.strike(state)
        if strike.planes and (guns := guns_covering(state, target.side, strike.at)):
            volley = Volley(
                sum([unit.anti_aircraft for unit in guns]),
                f"A/A at the strike on {target.label}",
                (ANTI_AIRCRAFT, EVERY_STRIKE),
                lambda: tuple(Modifier(unit.anti_aircraft, f"from {unit.label}") for unit in guns),
                target.side,
            )
            origin = guns[0].at if len(guns) == 1 else None
            about(play, " ".join([unit.id for unit in guns]), state.id_of(strike), origin, strike.at)
            play.then(*self.take_fire(strike, score_hits(play, state.tables, volley, state.options.percentage_dice)))
        return state


class Bomb(AirPhase, frozen=True, tag="bomb/1"):
    def run(self, state: State, play: Play) -> State:
        strike, target = self.strike(state)
        if not strike.planes:
            return state
        about(play, state.id_of(strike), target.id, strike.at, target.at)
        volley = bomb_load(state.tables, strike.planes, f"Bombs on {target.label}", strike.side)
        hits = score_hits(play, state.tables, volley, state.options.percentage_dice)
        return state.with_flight(replace(strike, outcome=counted(hits, "hit"))).with_markers(self.target, hits)


class React(Step, frozen=True, tag="react/1"):
    side: str
    target: str

    def run(self, state: State, play: Play) -> State:
        flight = _flight(state, self.side, self.target)
        about(play, state.id_of(flight), origin=flight.at)
        planes = react(play, state.tables, flight.planes, self.side)
        return state.with_flight(replace(flight, planes=planes, outcome="" if planes else "went home"))


class SpreadHits(Decision, frozen=True, tag="spread_hits/1"):
    """`side` has scored `hits` on the enemy's planes at `target`."""

    target: str
    hits: int

    def flight(self, state: State) -> Flight:
        return _flight(state, enemy_of(self.side), self.target)

    def ask(self, known: State) -> str:
        return f"place {counted(self.hits, 'hit')} on the enemy planes over {known.unit(self.target).label}."

    def choices(self, known: State) -> Iterator[Action]:
        yield EVENLY
        yield from (Action.of("hit", place + 1) for place in range(len(self.flight(known).planes)))

    def only_answer(self, known: State) -> Action | None:
        return EVENLY if known.options.spread_hits == "evenly" or len(self.flight(known).planes) == 1 else None

    def apply(self, state: State, action: Action, play: Play) -> State:
        flight = self.flight(state)
        if action.check_verb((EVENLY, "hit")) == EVENLY:
            action.unpack(EVENLY)
            planes, left = spread_evenly(flight.planes, self.hits), 0
        else:
            place = whole_number(action.unpack("hit PLANE_NUMBER")[0]) - 1
            if not 0 <= place < len(flight.planes):
                raise SPREADING.refusal(f"The planes there are numbered 1 to {len(flight.planes)}.")
            planes = tuple(Plane(plane.bomber, plane.hits + (n == place)) for n, plane in enumerate(flight.planes))
            left = self.hits - 1
        if left:
            play.then(replace(self, hits=left))
        else:
            about(play, target=state.id_of(flight), destination=flight.at)
            report_spread(play, planes, flight.side)
        return state.with_flight(replace(flight, planes=planes))
