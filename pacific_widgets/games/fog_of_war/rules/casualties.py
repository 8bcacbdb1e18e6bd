"""Who is in a fight, and the owner's choice of losses."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision, Play
from ....engine.wording import counted
from ..rulebook import CASUALTIES
from ..state import State
from .aircraft_landing import sheltered
from .combat_dice import deadlocked
from .default_casualties import Sheltered, cheapest, deckless
from .hits import AIRCRAFT, EXTRA, Force, Hits, absorb, assignable, class_of, force_from, kind_in, losses_text
from .radar import passing
from .sight import shown, tell
from .units import AIR, FACILITY, OTHER_SIDE, Role, Unit, described, in_order, read_force, title

AUTO = Action("auto")
ALWAYS, NEVER = Action("auto always"), Action("auto never")
_FIGHTING = (Role.NONE, Role.SCRAMBLED, Role.LANDED)


class Group(StrEnum):
    ATTACKERS = "attackers"
    DEFENDERS = "defenders"
    UNDER_FLAK = "aircraft"
    RAIDERS = "raiders"
    INTERCEPTORS = "interceptors"


def members(state: State, place: str, group: Group) -> list[tuple[str, Unit]]:
    """With where each is, since aircraft intercepted on their way are already at the end of it."""
    if group is Group.RAIDERS and place in state.board.seas:
        return passing(state, place)
    units = state.enemies(place) if group in (Group.DEFENDERS, Group.INTERCEPTORS) else state.own(place)
    roles = {Group.RAIDERS: (Role.RAIDING,), Group.INTERCEPTORS: (Role.INTERCEPTING,)}.get(group, _FIGHTING)
    able = (unit for unit in units if unit.role in roles and unit.domain != FACILITY)
    return [(place, unit) for unit in able if group is not Group.UNDER_FLAK or unit.domain == AIR]


def fighting(state: State, place: str, group: Group) -> list[Unit]:
    return [unit for _, unit in members(state, place, group)]


def force_in(state: State, place: str, group: Group) -> Force:
    return force_from(state.tables, fighting(state, place, group))


def sheltered_in(state: State, place: str, group: Group) -> Sheltered:
    units = fighting(state, place, group)
    if state.options.first_fit or group not in (Group.ATTACKERS, Group.DEFENDERS):
        return None
    return sheltered(state, place, units) if any(unit.kind == "carrier" for unit in units) else None


def cargo_value(state: State, unit: Unit) -> int:
    return sum(state.tables.unit[each.kind].cost for each in unit.cargo)


def loss_order(state: State, units: list[Unit]) -> list[Unit]:
    """Units of one kind, the least missed first."""
    powers = Counter(unit.power for unit in units)

    def missed(unit: Unit) -> tuple[int, ...]:
        cargo = 0 if state.options.first_fit else cargo_value(state, unit)
        return -unit.damage, cargo, len(unit.cargo), -powers[unit.power], unit.role != Role.LANDED, unit.left

    return sorted(units, key=missed)


def witnesses(state: State, place: str) -> tuple[str, ...]:
    """The attacker, and the other side unless this is a neutral's battle or it has nothing there."""
    other = OTHER_SIDE[state.side]
    seen = state.sightings[other].get(place) if state.options.fog else None
    present = any(unit.side == other for unit in state.at(place)) or (seen and seen.turn == state.turn)
    return (state.side, other) if present else (state.side,)


def audience(state: State, place: str) -> str | None:
    return None if len(witnesses(state, place)) > 1 else state.side


def refreshed(state: State, place: str) -> State:
    return shown(state, place, *witnesses(state, place))


def suffer(state: State, place: str, group: Group, lost: Force, play: Play) -> State:
    to, drowned = audience(state, place), list[Unit]()
    for slot in sorted(lost, key=lambda slot: not slot.endswith(EXTRA)):
        able = [
            (p, u)
            for p, u in members(state, place, group)
            if u.kind == kind_in(slot) and not (slot != u.kind and u.damage)
        ]
        unit = loss_order(state, [unit for _, unit in able])[0]
        where = next(where for where, each in able if each is unit)
        state = state.edited(where, [unit], damage=1) if slot.endswith(EXTRA) else state.changed(where, [unit])
        drowned += () if slot.endswith(EXTRA) else unit.cargo
    if lost:
        who = {Group.UNDER_FLAK: "Attackers"}.get(group, group.title())
        side = OTHER_SIDE[state.side] if group in (Group.DEFENDERS, Group.INTERCEPTORS) else state.side
        aboard = f", with {described(drowned)} aboard" if drowned else ""
        tell(
            play,
            state,
            to,
            f"{who} in {state.name(place)}: {losses_text(lost)}{aboard}.",
            CASUALTIES,
            outcome=len(lost),
            by=side,
        )
    # Passing aircraft see the interceptors and nothing more.
    return (
        state if group in (Group.RAIDERS, Group.INTERCEPTORS) and place in state.board.seas else refreshed(state, place)
    )


def order_for(lost: Force) -> Action:
    sinking = Counter(f"damaged_{slot}" for slot in lost if slot in ("battleship", "carrier"))
    counts = Counter(kind_in(slot) for slot in lost if slot not in ("battleship", "carrier"))
    return Action.of("lose", *(f"{count} {kind}" for kind, count in (*in_order(counts), *sinking.items())))


class Casualties(Decision, frozen=True, tag="casualties/1"):
    place: str
    group: Group
    hits: tuple[int, int, int]

    def stage(self, known: State) -> str:
        return f"{self.group} {self.hits} {len(self.force(known))}"

    def force(self, known: State) -> Force:
        return force_in(known, self.place, self.group)

    def default(self, known: State) -> Force:
        shelter = sheltered_in(known, self.place, self.group)
        return cheapest(known.tables, self.force(known), Hits(*self.hits), shelter)[1]

    def stranding(self, known: State, lost: Force) -> Force:
        """The aircraft that these losses would leave with nowhere to land."""
        left = tuple((Counter(self.force(known)) - Counter(lost)).elements())
        return deckless(known.tables, left, sheltered_in(known, self.place, self.group))

    def ask(self, known: State) -> str:
        return f"take {counted(len(self.default(known)), 'hit')} in {known.name(self.place)}."

    def fault(self, force: Force, lost: Force) -> str:
        hits, chosen, held = Hits(*self.hits), Counter(lost), Counter(force)
        if short := chosen - held:
            return f"Your {title(kind_in(next(iter(short))), 2)} cannot take that many hits."
        for kind in ("battleship", "carrier"):
            if chosen[kind] > held[kind] - held[kind + EXTRA] + chosen[kind + EXTRA]:
                return f"A {kind} is damaged before it is sunk."
        best = absorb(force, hits)[1]
        if len(lost) != len(best):
            return f"You must take exactly {counted(len(best), 'hit')}."
        if not assignable([sum(class_of(slot) == kind for slot in lost) for kind in range(3)], hits):
            aircraft = any(class_of(slot) == AIRCRAFT for slot in lost) and hits.by_submarines
            return (
                "Submarines cannot hit aircraft." if aircraft else "Aircraft cannot hit submarines without a destroyer."
            )
        return "Transports are lost last." if chosen["transport"] > best.count("transport") else ""

    def options(self, known: State) -> list[Force]:
        """The default, and what comes of putting each kind first or last."""
        force, hits = self.force(known), Hits(*self.hits)
        found = {tuple(sorted(lost)): lost for lost in (self.default(known), absorb(force, hits)[1])}
        for kind in dict.fromkeys(map(kind_in, force)):
            for last in (False, True):
                order = sorted(force, key=lambda slot: (slot == "transport", (kind_in(slot) == kind) == last))
                lost = absorb(tuple(order), hits)[1]
                if not self.fault(force, lost):
                    found.setdefault(tuple(sorted(lost)), lost)
        return list(found.values())

    def choices(self, known: State) -> Iterator[Action]:
        return map(order_for, self.options(known))

    def only_answer(self, known: State) -> Action | None:
        unasked = self.side in known.unasked or f"{self.side} {known.turn} {self.place}" in known.unasked
        return order_for(self.default(known)) if unasked or len(self.options(known)) == 1 else None

    def chosen(self, force: Force, action: Action) -> Force:
        """A hit on a capital ship damages a sound one if there is one; "damaged_battleship" sinks one instead."""
        lost, text = list[str](), " ".join(action.words).replace("damaged ", "damaged_")
        for kind in ("battleship", "carrier"):
            words = text.split()
            for spelt in (f"damaged_{kind}", f"damaged_{kind}s"):
                while spelt in words:
                    at = words.index(spelt)
                    counted_ = at > 0 and words[at - 1].isascii() and words[at - 1].isdigit() and len(words[at - 1]) < 4
                    lost += [kind] * (int(words[at - 1]) if counted_ else 1)
                    del words[at - counted_ : at + 1]
            text = " ".join(words)
        for kind, count in read_force(text).items():
            damaging = min(count, force.count(kind + EXTRA))
            lost += [kind + EXTRA] * damaging + [kind] * (count - damaging)
        return tuple(lost)

    def apply(self, state: State, action: Action, play: Play) -> State:
        force = self.force(state)
        if action.check_verb(("lose", AUTO)) == AUTO:
            if action not in (AUTO, ALWAYS):
                raise IllegalAction("Write 'auto' for the rest of this battle, or 'auto always'.")
            standing = self.side if action == ALWAYS else f"{self.side} {state.turn} {self.place}"
            state, lost = replace(state, unasked=(*state.unasked, standing)), self.default(state)
        elif fault := self.fault(force, lost := self.chosen(force, action)):
            raise CASUALTIES.refusal(fault)
        return suffer(state, self.place, self.group, lost, play)


def take_hits(state: State, place: str, group: Group, hits: Hits) -> tuple[Casualties, ...]:
    """Nobody chooses for a neutral, whose army is all infantry."""
    defending = group in (Group.DEFENDERS, Group.INTERCEPTORS)
    side = OTHER_SIDE[state.side] if defending and len(witnesses(state, place)) > 1 else state.side
    return (
        (Casualties(side, place, group, (hits[0], hits[1], hits[2])),)
        if absorb(force_in(state, place, group), hits)[1]
        else ()
    )


def is_over(state: State) -> bool:
    attackers, defenders = (
        force_in(state, state.battle, Group.ATTACKERS),
        force_in(state, state.battle, Group.DEFENDERS),
    )
    return not (attackers and defenders) or deadlocked(state.tables, attackers, defenders)
