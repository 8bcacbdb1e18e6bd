"""Which decisions make puzzles, and how they are put."""

from collections.abc import Hashable, Iterator
from random import Random

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.frames import Decision, Play
from ....engine.geometry import Box, Point
from ....engine.puzzle_setter import PuzzleSetter, Wording
from ....engine.wording import capitalised, counted
from ..rules.assignment import Assign
from ..rules.board import full_step
from ..rules.movement import Move, ship_move
from ..rules.orders import FLEET
from ..rules.surface_fire import Fire
from ..rules.units import ALLIES
from ..state import State, describe
from .hints import STRATEGY
from .opponent import choose

_STRAYING = 0.4
_ROOM = 14  # Inches shown round the ships that matter.


def _around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return round(min(xs) - _ROOM), round(min(ys) - _ROOM), round(max(xs) + _ROOM), round(max(ys) + _ROOM)


class TrukSetter(PuzzleSetter):
    margin = 0.015
    games = tuple(("raid", {"turn_limit": turns}) for turns in (10, 7, 8, 9))

    def variation(self, known: State, decision: Decision, random: Random) -> Action | None:
        """A different ship goes last in each turn, and neither planes nor ships always go where they should."""
        if isinstance(decision, Assign) and random.random() < _STRAYING:
            return random.choice(STRATEGY.ideas(known, decision, choose(known, decision, random))).order
        armed = [ship for ship in known.in_action(decision.side) if ship.sheet.batteries and ship.moves]
        if not (armed and isinstance(decision, Move | Fire)):
            return None
        last = armed[(known.turn + known.objective.columns_left) % len(armed)]
        if isinstance(decision, Fire):
            spent = replace(last, fired=tuple((battery.name, "") for battery in last.sheet.batteries))
            return None if (order := choose(known.with_unit(spent), decision, random)) == DONE else order
        if last.moved or not (others := [ship for ship in known.yet_to_move(decision.side) if ship is not last]):
            return None
        without_it = known.with_unit(replace(last, moved=True))
        is_straying = random.random() < _STRAYING
        order = decision.sample(without_it, random) if is_straying else choose(without_it, decision, random)
        return order if order != DONE and order.words[0] != FLEET else ship_move(known, others[0], others[0].at)

    def is_fair(self, known: State, decision: Decision) -> bool:
        """While other ships have yet to move or fire, any of them could as well go first."""
        if isinstance(decision, Move):
            return len(known.yet_to_move(decision.side)) == 1
        if isinstance(decision, Fire):
            return len({order.words[0] for order in decision.choices(known) if order != DONE}) == 1
        return isinstance(decision, Assign) and bool(known.ready[decision.side])

    def settles(self, known: State, decision: Decision, order: Action) -> bool:
        """Planes may be sent a few at a time."""
        if not isinstance(decision, Assign) or order == DONE:
            return True
        after = decision.apply(known, order, Play((), None, narrate=False))
        return order.verb != "approach" and not after.ready[decision.side]

    def answers(self, known: State, decision: Decision) -> Iterator[Action]:
        yield from decision.choices(known)
        if isinstance(decision, Move):
            ship, speed = known.yet_to_move(decision.side)[0], known.tables.ships.speed
            for length in (speed, speed / 2):
                yield from (Action.of("move", ship.id, *full_step(ship.at, way, length)) for way in range(0, 360, 20))

    def idea(self, known: State, decision: Decision, order: Action) -> Hashable:
        if order == DONE:
            return order
        return order.words[1] if order.verb == "fire" else order.words[0]

    def wording(self, known: State, decision: Decision, solution: Action) -> Wording:
        side, dock = decision.side, known.objective
        aim = "sink" if side == ALLIES else "save"
        brief = (
            f"It is turn {known.turn}, and this raid ends after turn {known.options.turn_limit}. "
            f"You must {aim} {dock.called}, which has {counted(dock.columns_left, 'column')} left."
        )
        if isinstance(decision, Assign):
            planes = describe(known.ready[side])
            hint = "Count the A/A dice and the guards at each target, and ask who can still harm the dock in time."
            return Wording(f"A task for {planes}", f"Give your {planes} the task that does most good.", hint, brief)
        if isinstance(decision, Fire):
            hint = "Markers are worth most where they cross off a column that matters before the game ends."
            return Wording(f"Gunnery in turn {known.turn}", "Choose the best target for your next shot.", hint, brief)
        ship, *others = known.yet_to_move(side)
        hint = (
            "Compare the reach of its guns with the distance to the dock, and look for sea room."
            if side == ALLIES
            else "A ship covers planes' approaches with its A/A, and an enemy may not stop close beside it."
        )
        if side != ALLIES:
            bombing, flak = known.tables.planes.bombing_range, known.tables.ships.anti_aircraft_range
            brief += f" Planes bomb it from any point within {bombing:g} inches, and a ship's A/A reaches {flak:g}."
        if others:
            return Wording(f"Steaming in turn {known.turn}", "Find the best move to make next.", hint, brief)
        goal = f"{capitalised(ship.called)} has yet to move. Find the best place for it."
        return Wording(f"Where to steer {ship.called}", goal, hint, brief, (ship.id,), _around([ship.at, dock.at]))


SETTER = TrukSetter()
