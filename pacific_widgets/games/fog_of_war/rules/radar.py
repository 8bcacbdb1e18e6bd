"""Blips, and the defender's choice to scramble."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import DONE, Action, in_turn
from ....engine.errors import IllegalAction
from ....engine.frames import Decision, Play, Step
from ..rulebook import CAUGHT, FOG_SCRAMBLE, ONE_SCRAMBLE, RADAR, SCRAMBLE, STAYING, TRACKED
from ..state import FIRST_EDITION, Blip, Phase, State
from .capture import land_value
from .contact import cut_short, first, groups
from .intelligence import tell
from .orders import Clauses
from .units import AIR, CARRIER_PLANES, CHINA, OTHER_SIDE, SEA, Role, Unit, described, listed, tally, written

AGAINST = {"sea": Role.SCRAMBLED, "air": Role.INTERCEPTING}


def _may_scramble_from(state: State, shore: str) -> bool:
    """Whether the enemy could, if it had an air base there."""
    islands_only = state.options.scrambling == FIRST_EDITION
    return state.at_war(state.power, state.owners[shore]) and (state.board.is_island(shore) or not islands_only)


def bases(state: State, zone: str) -> list[str]:
    """The defender's working air bases beside a zone."""
    return [s for s in state.board.shores[zone] if state.working(s, "air_base") and _may_scramble_from(state, s)]


def _knows_of(state: State, base: str) -> bool:
    """Whether the mover has seen this air base, and in working order."""
    sighting = state.sightings[state.side].get(base)
    limit = state.tables.chart.bases.knocked_out_at
    return bool(sighting and any(unit.kind == "air_base" and unit.damage < limit for unit in sighting.units))


def _could_hide_a_base(state: State) -> bool:
    """From what both sides know: an enemy with an income has had a turn, and holds a coast that would serve."""
    powers = state.board.powers
    builders = {power for power in powers[: state.turn - 1] if power != CHINA and land_value(state, power)}
    return state.power != CHINA and any(
        owner in builders and state.board.waters[place] and _may_scramble_from(state, place)
        for place, owner in state.owners.items()
    )


def _land_apart(state: State) -> bool:
    """Whether aircraft that end this move in a zone are no part of the fleet there."""
    return state.phase is Phase.NONCOMBAT_MOVE and state.options.landing_aircraft == "pass"


def passing(state: State, zone: str) -> list[tuple[str, Unit]]:
    """The acting power's aircraft that cross a zone on their way elsewhere, or come to land in it."""
    crossing = [(place, unit) for place, unit in state.everywhere() if unit.domain == AIR and zone in unit.route[1:]]
    return [(place, unit) for place, unit in crossing if place != zone or _land_apart(state)]


def _entering(state: State, zone: str) -> bool:
    """Ships that enter or cross a zone, or stay through the combat move, and aircraft that attack it."""
    combat = state.phase is Phase.COMBAT_MOVE
    fleet = (unit for unit in state.own(zone) if unit.domain != AIR or not _land_apart(state))
    if any(combat or len(unit.route) > 1 for unit in fleet):
        return True
    return any(zone in route[1:] for route in groups(state, SEA))


def ready(known: State, base: str, phase: str) -> tuple[list[Unit], int]:
    """The planes that could go from a base, and how many may."""
    planes = [u for u in known.enemies(base) if u.kind in CARRIER_PLANES and not u.spent and u.side]
    gone = [when for where, when in known.scrambles if where == base]
    if known.options.scramble_once_per == "base" and set(gone) - {phase}:
        return planes, 0
    return planes, len(planes) if known.options.scrambling == FIRST_EDITION else min(
        len(planes), known.tables.chart.bases.scramble - len(gone)
    )


class Sweep(Step, frozen=True, tag="sweep/1"):
    """After each move: find the zones into which the defender could scramble."""

    def run(self, state: State, play: Play) -> State:
        defender, own = OTHER_SIDE[state.side], state.everywhere()
        visited = {zone for place, unit in own for zone in (place, *unit.route[1:]) if zone in state.board.seas}
        zones = [zone for zone in state.board.by_id if zone in visited and bases(state, zone)]
        if state.options.fog:
            blips = [blip for zone in zones if (blip := self._blip(state, zone, play))]
        else:
            attacked = [zone for zone in zones if state.phase is Phase.COMBAT_MOVE and is_attacked(state, zone)]
            blips = [Blip(defender, zone, state.turn) for zone in attacked]
        # If only a blip made the mover wait, the wait would show him a base that he has never seen.
        routine = state.options.fog and state.options.radar_reports == "every_move" and _could_hide_a_base(state)
        if blips or routine:
            play.then(Scramble(defender, tuple(blips), str(state.phase)), Catch())
        return replace(state, blips=(*state.blips, *blips)) if state.options.fog else state

    def _blip(self, state: State, zone: str, play: Play) -> Blip | None:
        sea, air, defender = _entering(state, zone), bool(passing(state, zone)), OTHER_SIDE[state.side]
        if not (sea or air):
            return None
        name, multiple = state.name(zone), sea and air
        text = f"Multiple radar blip in {name}: air and sea." if multiple else f"Radar blip in {name}."
        tell(play, state, defender, text, RADAR, outcome="multiple" if multiple else "single")
        stayed = state.phase is Phase.COMBAT_MOVE and any(len(unit.route) < 2 for unit in state.own(zone))
        if any(_knows_of(state, base) for base in bases(state, zone)):
            tell(play, state, state.side, f"Radar has tracked you in {name}.", TRACKED, *(STAYING,) * stayed)
        return Blip(defender, zone, state.turn, multiple)


def is_landing(state: State, zone: str) -> bool:
    return any(each.bound_for and each.power == state.power for unit in state.at(zone) for each in unit.cargo)


def is_attacked(state: State, zone: str) -> bool:
    own = state.own(zone)
    battle = state.enemies(zone) and (any(unit.route for unit in own) or (own and zone in state.hostile))
    return bool(battle) or is_landing(state, zone)


class Scramble(Decision, frozen=True, tag="scramble/1"):
    blips: tuple[Blip, ...]
    phase: str

    def ask(self, known: State) -> str:
        if not self.blips:
            return f"radar reports nothing in the {self.phase}."
        zones = ", ".join(known.name(blip.zone) + " (air and sea)" * blip.multiple for blip in self.blips)
        what = f"radar {'blips' if self.blips[1:] else 'blip'}" if known.options.fog else "an attack"
        return f"{what} in {zones}, in the {self.phase}. " + (
            "Scramble, or hold." if any(self.sorties(known)) else "Nothing can scramble."
        )

    def stage(self, known: State) -> str:
        return f"scramble {self.phase}"

    def sorties(self, known: State) -> Iterator[tuple[Blip, str, Counter[str], str]]:
        """One plane of each kind, and all that may go, for each blip, base and defence."""
        for blip in self.blips:
            for base in bases(known, blip.zone):
                planes, most = ready(known, base, self.phase)
                flights = [Counter({kind: 1}) for kind in tally(planes)] * (most > 0)
                flights += [tally(sorted(planes, key=lambda unit: unit.kind)[:most])] * (most > 1)
                for against in AGAINST if blip.multiple else ("",):
                    yield from ((blip, base, flight, against) for flight in flights)

    @staticmethod
    def order(zone: str, base: str, flight: Counter[str], against: str = "") -> Action:
        return Action(f"scramble {written(flight)} from {base} to {zone}" + f" against {against}" * bool(against))

    def choices(self, known: State) -> Iterator[Action]:
        yield from (self.order(blip.zone, *sortie) for blip, *sortie in self.sorties(known))  # type: ignore[arg-type]
        yield DONE

    def only_answer(self, known: State) -> Action | None:
        """Under fog the first question is always put, since not being asked would show that the base is empty."""
        answered = any(when == self.phase for _, when in known.scrambles)
        return DONE if not any(self.sorties(known)) and (answered or not known.options.fog) else None

    def apply(self, state: State, action: Action, play: Play) -> State:
        for order in in_turn(action):
            if order.check_verb(("scramble", DONE)) == DONE:
                order.unpack(DONE)
                return state
            state = self._scramble(state, order, play)
        play.then(self)
        return state

    def _scramble(self, state: State, order: Action, play: Play) -> State:
        clauses = Clauses(
            order,
            "scramble UNITS from BASE to ZONE, and at a multiple blip 'against air' or 'against sea'",
            ("from", "to", "against"),
        )
        base, zone, wanted = state.board.find(clauses.one("from")), state.board.find(clauses.one("to")), clauses.force()
        blip = next((blip for blip in self.blips if blip.zone == zone), None)
        if blip is None:
            raise SCRAMBLE.refusal(f"There is nothing to scramble at in {state.name(zone)}.")
        if base not in bases(state, zone):
            raise SCRAMBLE.refusal(f"{state.name(base)} has no air base that can scramble to {state.name(zone)}.")
        if blip.multiple and clauses.one("against") not in AGAINST:
            raise IllegalAction("Scramble 'against air' or 'against sea'.")
        if clauses.all("against") and not blip.multiple:
            raise FOG_SCRAMBLE.refusal("A single blip does not say what it is, so there is nothing to choose.")
        planes, most = ready(state, base, self.phase)
        if wanted - tally(planes):
            raise ONE_SCRAMBLE.refusal(f"{state.name(base)} has {described(planes)} left to scramble.")
        if wanted.total() > most:
            raise (SCRAMBLE if most else ONE_SCRAMBLE).refusal(f"{state.name(base)} may send {most} more this turn.")
        going = [unit for kind, count in wanted.items() for unit in [u for u in planes if u.kind == kind][:count]]
        # At a single blip the facilitator sorts them out later, or their own board would tell what it was.
        role = AGAINST[clauses.one("against")] if blip.multiple else Role.SCRAMBLED
        state = state.changed(base, going).changed(
            zone, (), [replace(u, role=role, spent=True, bound_for=base) for u in going]
        )
        staying = tally(planes) - wanted
        text = f"{listed(wanted)} from {state.name(base)} to {state.name(zone)}"
        text += f", against the {clauses.one('against')}" if blip.multiple else ""
        rules = (FOG_SCRAMBLE, ONE_SCRAMBLE) * state.options.fog
        tell(
            play,
            state,
            self.side,
            f"Scramble: {text}; {listed(staying)} held back.",
            SCRAMBLE,
            *rules,
            outcome=len(going),
        )
        return replace(state, scrambles=(*state.scrambles, *[(base, self.phase)] * len(going)))


class Catch(Step, frozen=True, tag="catch/1"):
    """The facilitator sets the scrambled planes on whatever the blip was."""

    def run(self, state: State, play: Play) -> State:
        play.reveal()
        up = {zone: [u for u in state.enemies(zone) if u.role is Role.SCRAMBLED] for zone in state.units}
        for zone, planes in up.items() if state.options.fog else ():
            if planes and not _entering(state, zone):
                state = state.edited(zone, planes, role=Role.INTERCEPTING)
        for route, ships in groups(state, SEA).items():
            step = first(route, up.get)
            if step is not None and step < len(route) - 1 and (caught := [u for u in ships if u.kind != "submarine"]):
                tell(
                    play,
                    state,
                    state.side,
                    f"{described(caught)}: caught by aircraft in {state.name(route[step])}.",
                    CAUGHT,
                )
                for unit in caught:
                    state = cut_short(state, route[-1], unit, step, loads_there=False)
        for zone in (zone for zone, planes in up.items() if planes):
            landing = [unit for place, unit in passing(state, zone) if place == zone]
            state = state.edited(zone, landing, role=Role.WITHDRAWN)
        return state
