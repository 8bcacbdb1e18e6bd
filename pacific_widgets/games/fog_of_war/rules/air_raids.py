"""Raids and interceptions in play, and where defending aircraft go afterwards."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import Action, whole_number
from ....engine.errors import IllegalAction
from ....engine.events import Event
from ....engine.frames import Decision, Play, Step
from ....engine.odds import Odds
from ..rulebook import DIVERSION, FOG_SCRAMBLE, INTERCEPTION, RAIDS, SCRAMBLE, SIGHT
from ..state import State
from .casualties import Group, fighting, refreshed, take_hits, witnesses
from .fire import Hits
from .intelligence import look, tell
from .orders import Clauses
from .raid_dice import BASES, bomb, bombing_odds, intercept
from .routes import is_airfield
from .units import (
    AIR,
    CARRIER_PLANES,
    FACILITY,
    OTHER_SIDE,
    PLANES,
    Role,
    Unit,
    described,
    kind_of,
    tally,
    title,
    written,
)


class Interception(Step, frozen=True, tag="interception/1"):
    place: str

    def run(self, state: State, play: Play) -> State:
        place, sides = self.place, (state.side, OTHER_SIDE[state.side])
        raiders, interceptors = fighting(state, place, Group.RAIDERS), fighting(state, place, Group.INTERCEPTORS)
        if not (raiders and interceptors):
            return state
        play.report(lambda: Event(f"Interception over {state.name(place)}"))
        rules = (INTERCEPTION, *(FOG_SCRAMBLE,) * (place in state.board.seas))
        tell(
            play,
            state,
            None,
            f"Interception of {described(raiders)} by {described(interceptors)}.",
            *rules,
            by=sides[1],
        )
        scored, taken = intercept(
            play, state.tables, tally(raiders), tally(interceptors), state.options.interception, sides
        )
        play.then(*take_hits(state, place, Group.INTERCEPTORS, Hits(free=scored)))
        play.then(*take_hits(state, place, Group.RAIDERS, Hits(free=taken)))
        return state


def _targets(state: State, place: str) -> list[Unit]:
    return sorted(
        (u for u in state.enemies(place) if u.domain == FACILITY),
        key=lambda u: u.damage - state.tables.unit[u.kind].hits,
    )


def _bombers(state: State, place: str) -> list[Unit]:
    bases = any(unit.kind in BASES for unit in _targets(state, place))
    able = {"strategic_bomber": bool(_targets(state, place)), "tactical_bomber": bases}
    return [unit for unit in fighting(state, place, Group.RAIDERS) if able.get(unit.kind)]


class Raid(Step, frozen=True, tag="raid/1"):
    place: str

    def run(self, state: State, play: Play) -> State:
        place = self.place
        if not (raiders := fighting(state, place, Group.RAIDERS)):
            return state
        seen_by = witnesses(state, place)
        state = look(state, play, place, *seen_by)
        text = (
            f"Raid on {state.name(place)} by {described(raiders)}. It has {described(_targets(state, place))} to bomb."
        )
        tell(play, state, None if seen_by[1:] else state.side, text, RAIDS, *(SIGHT,) * state.options.fog)
        if _targets(state, place):
            play.then(Defend(OTHER_SIDE[state.side], place), Interception(place), Aim(state.side, place))
        return state


class Defend(Decision, frozen=True, tag="defend/1"):
    place: str

    def fighters(self, known: State) -> list[Unit]:
        return [u for u in known.enemies(self.place) if u.kind == "fighter" and u.role is Role.NONE and not u.spent]

    def ask(self, known: State) -> str:
        return f"send fighters up against the raid on {known.name(self.place)}; they will fight nowhere else."

    def choices(self, known: State) -> Iterator[Action]:
        return (Action.of("intercept", count) for count in range(len(self.fighters(known)) + 1))

    def apply(self, state: State, action: Action, play: Play) -> State:
        action.check_verb(("intercept",))
        count, fighters = whole_number(*action.unpack("intercept NUMBER")), self.fighters(state)
        if count > len(fighters):
            raise INTERCEPTION.refusal(f"You have {described(fighters)} there.")
        going = fighters[:count]
        return refreshed(
            state.edited(self.place, going, role=Role.INTERCEPTING, spent=True, bound_for=self.place), self.place
        )


class Aim(Decision, frozen=True, tag="aim/1"):
    """Bombers are shared among the targets before any of them fires."""

    place: str
    aimed: tuple[tuple[str, str], ...] = ()  # A bomber's kind, and its target's.

    def waiting(self, known: State) -> Counter[str]:
        return tally(_bombers(known, self.place)) - Counter(kind for kind, _ in self.aimed)

    def ask(self, known: State) -> str:
        return f"choose targets in {known.name(self.place)}."

    def choices(self, known: State) -> Iterator[Action]:
        waiting, targets = self.waiting(known), _targets(known, self.place)
        for target in targets:
            able = Counter({k: n for k, n in waiting.items() if k == "strategic_bomber" or target.kind in BASES})
            flights = [able, *(Counter({kind: 1}) for kind in able if able.total() > 1 and len(targets) > 1)]
            yield from (Action(f"bomb {target.kind} with {written(flight)}") for flight in flights if flight)

    def only_answer(self, known: State) -> Action | None:
        return Decision.only_answer(self, known) if self.waiting(known) else Action("done")

    def _read(self, state: State, action: Action) -> tuple[Unit, Counter[str]]:
        action.check_verb(("bomb",))
        clauses = Clauses(action, "bomb FACILITY with BOMBERS", ("with",))
        flight, kind = (
            Clauses(Action(f"bomb {clauses.one('with')}"), "bomb FACILITY with BOMBERS", ()).force(),
            kind_of(clauses.head),
        )
        target = next((unit for unit in _targets(state, self.place) if unit.kind == kind), None)
        if target is None or flight - self.waiting(state):
            raise RAIDS.refusal("That target is not there, or those bombers are not.")
        if flight["tactical_bomber"] and kind not in BASES:
            raise RAIDS.refusal("Tactical bombers can bomb only bases.")
        return target, flight

    def odds(self, known: State, action: Action) -> Odds | None:
        """With the bombers that are already aimed at the same target."""
        target, flight = self._read(known, action)
        flight += Counter(kind for kind, aim in self.aimed if aim == target.kind)
        return bombing_odds(
            known.tables,
            flight["strategic_bomber"],
            flight["tactical_bomber"],
            known.tables.unit[target.kind].hits - target.damage,
        )

    def apply(self, state: State, action: Action, play: Play) -> State:
        if not self.waiting(state):
            play.then(Bombing(self.place, self.aimed))
            return state
        target, flight = self._read(state, action)
        play.then(replace(self, aimed=(*self.aimed, *((kind, target.kind) for kind in flight.elements()))))
        return state


class Bombing(Step, frozen=True, tag="bombing/1"):
    place: str
    aimed: tuple[tuple[str, str], ...]

    def run(self, state: State, play: Play) -> State:
        place, sides = self.place, (state.side, OTHER_SIDE[state.side])
        for target in _targets(state, place):
            sent = Counter(kind for kind, aim in self.aimed if aim == target.kind)
            room = state.tables.unit[target.kind].hits - target.damage
            damage, lost = bomb(
                play,
                state.tables,
                f"the {title(target.kind)}",
                sent["strategic_bomber"],
                sent["tactical_bomber"],
                room,
                sides,
            )
            state = state.edited(place, [target], damage=target.damage + damage)
            for kind in lost.elements():
                state = state.changed(
                    place, [min((u for u in _bombers(state, place) if u.kind == kind), key=lambda u: u.left)]
                )
        return refreshed(state, place)


class ReturnToBase(Step, frozen=True, tag="return/1"):
    """Defending aircraft go home, before the attacker moves again."""

    def run(self, state: State, play: Play) -> State:
        defender = OTHER_SIDE[state.side]
        for place in list(state.units):
            planes = [unit for unit in state.at(place) if unit.kind in PLANES and unit.side == defender]
            if not planes:
                continue
            going = [unit for unit in planes if unit.bound_for and is_airfield(state, unit.power, unit.bound_for)]
            for plane in going:
                state = state.changed(place, [plane]).changed(
                    plane.bound_for, (), [replace(plane, role=Role.NONE, bound_for="")]
                )
            if going and place in state.board.seas:
                tell(play, state, defender, f"Back from {state.name(place)}: {described(going)}.", SCRAMBLE)
                # They were seen to leave, so the attacker's board no longer shows them there.
                state = (
                    refreshed(state, place)
                    if any(unit.role is Role.SCRAMBLED for unit in going) and state.notes.contested.count(place)
                    else state
                )
            if homeless(state, place, defender):
                play.then(Divert(defender, place))
        return state


def homeless(state: State, place: str, side: str) -> list[Unit]:
    planes = [unit for unit in state.at(place) if unit.side == side and unit.domain == AIR]
    if place not in state.board.seas:
        return [unit for unit in planes if not is_airfield(state, unit.power, place) and unit.bound_for]
    return sorted(planes, key=lambda unit: not unit.bound_for)[: max(0, -state.free_decks(place, side))]


class Divert(Decision, frozen=True, tag="divert/1"):
    place: str

    def _refuges_for(self, known: State, plane: Unit) -> list[str]:
        return [
            place
            for place in known.board.around[self.place]
            if is_airfield(known, plane.power, place)
            or (
                plane.kind in CARRIER_PLANES
                and plane.power != "china"
                and known.free_decks(place, self.side) > 0
                and place in known.board.seas
            )
        ]

    def plane(self, known: State) -> Unit:
        """The next to go. Where there are too few places, the dearest are saved."""
        waiting = homeless(known, self.place, self.side)
        refuges = self._refuges_for(known, waiting[0])
        decks = sum(known.free_decks(place, self.side) for place in refuges)
        if known.options.first_fit or not known.board.seas.issuperset(refuges) or decks >= len(waiting):
            return waiting[0]
        if self.place in known.board.seas:
            waiting += [unit for unit in known.at(self.place) if unit.side == self.side and unit.domain == AIR]
        return (max if refuges else min)(waiting, key=lambda unit: known.tables.unit[unit.kind].cost)

    def refuges(self, known: State) -> list[str]:
        return self._refuges_for(known, self.plane(known))

    def ask(self, known: State) -> str:
        what = f"a {title(self.plane(known).kind)} in {known.name(self.place)}"
        return f"{what} has lost its base or deck, and has one move."

    def choices(self, known: State) -> Iterator[Action]:
        yield from [Action.of("land", "in", place) for place in self.refuges(known)] or [Action("ditch")]

    def only_answer(self, known: State) -> Action | None:
        """Under fog, not being asked would tell the attacker how few places it had to go."""
        return None if known.options.fog else Decision.only_answer(self, known)

    def apply(self, state: State, action: Action, play: Play) -> State:
        plane, refuges = self.plane(state), self.refuges(state)
        what = f"A {title(plane.kind)} from {state.name(self.place)}"
        if action.check_verb(("land", "ditch")) == "ditch":
            action.unpack("ditch")
            if refuges:
                raise DIVERSION.refusal("A plane that can land must.")
            state, text = state.changed(self.place, [plane]), f"{what} has nowhere to land, and is lost."
        else:
            refuge = state.board.find(" ".join(action.words[action.words[:1] == ["in"] :]))
            if refuge not in refuges:
                raise IllegalAction(f"It cannot land in {state.name(refuge)}.", DIVERSION.id)
            state = state.changed(self.place, [plane]).changed(
                refuge, (), [replace(plane, role=Role.NONE, bound_for="")]
            )
            text = f"{what} lands in {state.name(refuge)}."
        tell(play, state, self.side, text, DIVERSION)
        if homeless(state, self.place, self.side):
            play.then(self)
        return refreshed(state, self.place) if self.place in state.notes.contested else state
