"""Attacks made along a path: guns, bombs and torpedoes. The carrier's flak is here too."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ....engine.actions import Action, number
from ....engine.errors import IllegalAction
from ....engine.events import Event, Modifier
from ....engine.frames import Decision, Play, Step
from ....engine.geometry import TOLERANCE, Point
from ....engine.odds import Odds
from ....engine.rulebook import Rule
from ....engine.swivel_paths import Path, distance_to_box
from ....engine.wording import counted
from ..rulebook import (
    ARC,
    BEHIND,
    BOMB,
    BREAKING_AWAY,
    FLAK_FIRST,
    GUNS,
    ONE_LOAD,
    OVER_THE_CARRIER,
    STRIKE_ENDS,
    TORPEDO,
)
from ..state import FLYING, Fate, Plane, State, Tracer
from .aiming import arc_of, firing_point, in_range, nearer_bomber, tail_point, targets
from .combat import DAMAGED, DESTROYED, MISS, attack_carrier, attack_plane, flak, release_odds, shot_odds
from .figures import Tables
from .flight import ALL
from .sides import ADJECTIVES, ENEMY

_FIRE_ALL, _HOLD_ALL, _RELEASE_ALL = (Action.of(verb, ALL) for verb in ("fire", "hold", "release"))


class Shot(Struct, frozen=True):
    tables: Tables
    firer: Plane
    target: Plane
    inches: float  # Along the firer's path.
    behind: bool

    @property
    def odds(self) -> Odds:
        offense = self.firer.type.offense + self.tables.chart.guns.tail_bonus * self.behind
        return shot_odds(self.tables, offense, self.target.type.defense, self.target.damaged)

    @property
    def worth(self) -> float:
        """For the autopilot: a loaded bomber matters most."""
        odds = self.odds
        return (odds[DESTROYED] + odds[DAMAGED] / 2) * (3 if self.target.loaded else 1)

    @property
    def order(self) -> Action:
        return Action.of("fire", self.firer.id, self.target.id)


def aimed(state: State, firer: Plane, path: Path, target: Plane) -> Shot:
    """The best shot at one of the firer's `targets`: from its tail, if the path allows."""
    on_tail = tail_point(state, firer, path, target)
    inches = firing_point(state, firer, path, target) if on_tail is None else on_tail
    assert inches is not None
    return Shot(state.tables, firer, target, inches, on_tail is not None)


def shots(state: State, firer: Plane, path: Path) -> list[Shot]:
    """The best first."""
    enemies = state.flying(ENEMY[firer.side])
    found = [aimed(state, firer, path, target) for target in targets(state, firer, path, enemies)]
    return sorted(found, key=lambda shot: -shot.worth) if len(found) > 1 else found


def owes_flak(state: State, plane: Plane) -> bool:
    return not (plane.flak_turn or state.options.strict_turn_order)


def must_wait(state: State, plane: Plane) -> bool:
    """Whether a bomber has yet to end a turn under the flak. Where that is too short to stop in, it need not."""
    if state.options.release_at_once or not owes_flak(state, plane):
        return False
    return state.target.flak_range >= max(plane.type.speed, plane.type.release_range)


def can_release(state: State, plane: Plane, path: Path) -> bool:
    if not plane.loaded:
        return False
    carrier, reach = state.carrier, plane.type.release_range + TOLERANCE
    if distance_to_box(path.start, carrier) > path.length + reach or must_wait(state, plane):
        return False
    return path.nearest_to_box(carrier)[0] <= reach


def odds_of_release(state: State, plane: Plane) -> Odds:
    return release_odds(state.tables, plane.type, plane.damaged, owes_flak(state, plane))


def trail_of(plane: Plane) -> Path:
    assert plane.trail is not None
    return plane.trail


def attack_orders(state: State, plane: Plane) -> list[Action]:
    """What a plane that has just flown can do, best first."""
    path = trail_of(plane)
    fire = [shot.order for shot in shots(state, plane, path)]
    return [Action.of("release", plane.id), *fire] if can_release(state, plane, path) else fire


def _harmed(plane: Plane, harm: str) -> Plane:
    if harm == DESTROYED:
        return replace(plane, fate=Fate.DESTROYED)
    return replace(plane, damaged=True) if harm == DAMAGED else plane


def _traced(state: State, tracer: Tracer) -> State:
    return replace(state, tracers=(*state.tracers, tracer))


def _on_carrier(state: State, point: Point) -> Point:
    left, top, right, bottom = state.carrier
    return min(right, max(left, point[0])), min(bottom, max(top, point[1]))


def _flak_at(state: State, plane: Plane, play: Play, *why: Rule) -> State:
    harm = flak(play, state.tables, state.target, plane.type.defense, plane.damaged, plane.name, state.defender, *why)
    return state.with_planes(replace(_harmed(plane, harm), flak_turn=state.turn))


class Flak(Step, frozen=True, tag="flak/1"):
    def run(self, state: State, play: Play) -> State:
        if state.strike_is_spent:
            return state
        carrier, reach = state.carrier, state.target.flak_range
        for plane in state.flying(state.attacker):
            if plane.flak_turn != state.turn and distance_to_box(plane.at, carrier) <= reach + TOLERANCE:
                state = _flak_at(state, plane, play)
        return state


class Fire(Step, frozen=True, tag="fire/1"):
    firer: str
    target: str
    inches: float
    behind: bool

    def run(self, state: State, play: Play) -> State:
        firer, target = state.plane(self.firer), state.plane(self.target)
        offense: tuple[Modifier, ...] = (Modifier(firer.type.offense, "fighter" if firer.fighter else "bomber"),)
        rules: tuple[Rule, ...] = (GUNS, ARC)
        purpose = f"{firer.name} at {target.name}"
        if self.behind:
            offense += (Modifier(state.tables.chart.guns.tail_bonus, "from directly behind"),)
            rules += (BEHIND,)
            purpose += " from behind"
        harm = attack_plane(
            play, state.tables, offense, target.type.defense, target.damaged, purpose, firer.side, rules
        )
        start, seen = trail_of(firer).point_at(self.inches), target.heading if self.behind else None
        state = _traced(state, Tracer(firer.side, start, target.at, harm != MISS, seen))
        return state.with_planes(_harmed(target, harm))


class Release(Step, frozen=True, tag="release/1"):
    bomber: str

    def run(self, state: State, play: Play) -> State:
        if owes_flak(state, state.plane(self.bomber)):
            state = _flak_at(state, state.plane(self.bomber), play, FLAK_FIRST)
        plane = state.plane(self.bomber)
        if plane.fate is Fate.DESTROYED:
            return state
        side, before = plane.side, state.hits[plane.side]
        hits = attack_carrier(
            play, state.tables, state.target, plane.type.load_offense, plane.type.load, plane.name, side
        )
        if before < state.target.hits_to_sink <= before + hits:
            text = f"The {ADJECTIVES[state.defender]} carrier is sinking."
            play.report(lambda: Event(text, (BOMB.id, STRIKE_ENDS.id), side, "sunk"))
        point = trail_of(plane).point_at(trail_of(plane).nearest_to_box(state.carrier)[1])
        state = _traced(state, Tracer(side, point, _on_carrier(state, point), hits > 0))
        return replace(state, hits=state.hits | {side: before + hits}).with_planes(replace(plane, loaded=False))


class Attack(Decision, frozen=True, tag="attack/1"):
    """The planes that have just flown may each attack once, from anywhere on the path."""

    planes: tuple[str, ...]
    automatic: bool = False

    def able(self, state: State) -> dict[str, list[Action]]:
        return {name: orders for name in self.planes if (orders := attack_orders(state, state.plane(name)))}

    def ask(self, known: State) -> str:
        return f"attack with {', '.join(name.upper() for name in self.able(known))}, or hold fire."

    def choices(self, known: State) -> Iterator[Action]:
        able = self.able(known)
        for name, orders in able.items():
            yield from (*orders, Action.of("hold", name))
        if len(able) > 1:
            yield _FIRE_ALL

    def sample(self, known: State, random: Random) -> Action:
        enemies, orders, able = known.flying(ENEMY[self.side]), [], 0
        for name in self.planes:
            path = trail_of(plane := known.plane(name))
            attacks = [f"fire {name} {target.id}" for target in targets(known, plane, path, enemies)]
            if can_release(known, plane, path):
                attacks.append(f"release {name}")
            if attacks:
                orders += [*attacks, f"hold {name}"]
                able += 1
        if able > 1:
            orders.append(_FIRE_ALL)
        return Action(orders[int(random.random() * len(orders))])

    def only_answer(self, known: State) -> Action | None:
        # A bomber that ends its move off the table may still release on the way.
        if known.strike_is_spent and not any(known.plane(name).loaded for name in self.planes):
            return _HOLD_ALL
        enemies, asked = known.flying(ENEMY[self.side]), False
        for name in self.planes:
            plane = known.plane(name)
            if self.automatic or plane.autopilot:
                if orders := attack_orders(known, plane):
                    return orders[0]
            elif not asked:
                path = trail_of(plane)
                asked = bool(targets(known, plane, path, enemies)) or can_release(known, plane, path)
        return None if asked else _HOLD_ALL

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action == _HOLD_ALL:
            return replace(state, yet_to_attack=())
        verb = action.check_verb(("fire", "release", "hold"))
        if action == _FIRE_ALL:
            play.then(replace(self, automatic=True))
            return state
        spent = action.words[:1]
        if action == _RELEASE_ALL:
            spent = [name for name, orders in self.able(state).items() if orders[0].verb == verb]
            if not spent:
                raise BOMB.refusal("None of these planes can release a load on this move.")
            play.then(*map(Release, spent))
        elif verb == "fire":
            shot = self._shot(state, action)
            play.then(Fire(shot.firer.id, shot.target.id, shot.inches, shot.behind))
        elif verb == "release":
            play.then(Release(self._bomber(state, action).id))
        else:
            self._attacker(state, *action.unpack("hold PLANE"))
        if left := tuple([name for name in self.planes if name not in spent]):
            play.then(replace(self, planes=left))
        return replace(state, yet_to_attack=left)

    def odds(self, known: State, action: Action) -> Odds | None:
        if action.verb == "hold" or action.words == [ALL]:
            return None
        if action.verb == "fire":
            return self._shot(known, action).odds
        return odds_of_release(known, self._bomber(known, action))

    def _attacker(self, state: State, word: str) -> Plane:
        plane = state.plane(word)
        if word not in self.planes:
            raise GUNS.refusal(f"{plane.name} can attack only once, and only in its own move.")
        return plane

    def _shot(self, state: State, action: Action) -> Shot:
        words = action.words
        if len(words) != 2 and (len(words) != 4 or words[2] != "at"):
            raise IllegalAction("Write this order as: fire PLANE TARGET, or fire PLANE TARGET at INCHES")
        firer, target = self._attacker(state, words[0]), state.plane(words[1])
        if target.side == self.side or target.fate is not FLYING:
            raise GUNS.refusal(f"{target.name} is {'a friend' if target.side == self.side else target.fate}.")
        path, inches = trail_of(firer), None
        if bomber := nearer_bomber(state, firer, path.start, target):
            raise BREAKING_AWAY.refusal(
                f"{target.name} was no nearer than {bomber.name} when {firer.label}'s move began, so {firer.label} "
                "may not break away for it."
            )
        if words[2:]:
            inches = number(words[3])
            if not 0 <= inches <= path.length + TOLERANCE:
                raise ARC.refusal(f"{firer.label}'s path is {counted(round(path.length, 2), 'inch', 'inches')} long.")
            path = Path(path.point_at(inches), path.heading if inches < path.leg else path.final_heading, 0, 0, 0)
        if not in_range(state, path, [target]):
            gap, reach = path.nearest(target.at)[0], state.tables.chart.guns.range
            raise GUNS.refusal(f"{target.name} is {gap:.2f} inches away at best; guns reach {reach}.")
        if firing_point(state, firer, path, target) is None:
            arc = arc_of(state, firer)
            raise ARC.refusal(f"{target.name} is not within {arc}° of {firer.label}'s nose while it is in range.")
        shot = aimed(state, firer, path, target)
        return shot if inches is None else replace(shot, inches=inches)

    def _bomber(self, state: State, action: Action) -> Plane:
        plane = self._attacker(state, *action.unpack("release PLANE"))
        if not plane.loaded:
            raise ONE_LOAD.refusal(f"{plane.name} has no bomb or torpedo.")
        if must_wait(state, plane):
            raise FLAK_FIRST.refusal(f"{plane.name} must come through the flak first, and release on a later turn.")
        if not can_release(state, plane, trail_of(plane)):
            gap, reach = trail_of(plane).nearest_to_box(state.carrier)[0], plane.type.release_range
            rule = TORPEDO if plane.type.load == "torpedo" else OVER_THE_CARRIER
            need = f"within {reach}" if reach else "over it"
            raise rule.refusal(f"{plane.name} passed {gap:.2f} inches from the carrier, and must be {need}.")
        return plane
