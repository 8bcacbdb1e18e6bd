"""Turning legal orders, and the reasons against illegal ones, into things to point at."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.frames import Decision
from ....engine.hexes import Hex
from ....engine.odds import Odds, percent
from ....scene import art
from ....scene.panels import Button
from ....scene.scene import Spot
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.board import Battlefield, name_of, word_for
from ..rules.firepower import firepower, in_range
from ..rules.line_of_sight import Visibility
from ..rules.movement_costs import Gait, Pathfinder
from ..rules.ordnance import gun_of
from ..rules.planning import Planned
from ..rules.spotting import why_spotted
from ..rules.targets import may_fire
from ..rules.units import Unit, enemy_of
from ..state import State
from .map import cards, hex_lines
from .terrain import hex_title


@lru_cache(maxsize=64)
def _shadows(field: Battlefield, sight: Visibility, origin: Hex) -> tuple[Polygon, ...]:
    """One shape for each run of unseen hexes down a column, since the page paints a few shapes much faster."""
    shapes = []
    for (_, seen), run in groupby(sorted(field.terrain), lambda place: (place.column, sight(origin, place).clear)):
        if not seen:
            hexes = [field.grid.outline(place) for place in run]
            east = [corner for corners in hexes for corner in corners[1:3]]
            west = [corner for corners in reversed(hexes) for corner in (corners[5], corners[0])]
            shapes.append(Polygon((*east, *hexes[-1][3:5], *west), "#101820", None, 0, 0.36))
    return tuple(shapes)


class Offers:
    """Gathers one scene's highlights, spots and buttons."""

    def __init__(self, state: State, decision: Decision | None) -> None:
        self.state, self.decision, self.grid = state, decision, state.field.grid
        self.marks: list[Shape] = []
        self.labels: list[Shape] = []  # These go over the counters.
        self.spots: dict[Hex, Spot] = {}
        self.ready: set[str] = set()  # The units that can act.
        self.buttons: list[Button] = []
        self.tools: list[Button] = []

    def refusal(self, action: Action) -> str:
        return self.decision.refusal(self.state, action) if isinstance(self.decision, Planned) else ""

    def odds(self, action: Action) -> Odds | None:
        return self.decision.odds(self.state, action) if self.decision else None

    def button(self, label: str, action: Action, primary: bool = False, note: str = "") -> Button:
        odds = self.odds(action)
        return Button(label, action, None, odds, primary, " ".join([note, *self._each_unit(odds)]).strip())

    def _each_unit(self, odds: Odds | None) -> list[str]:
        if odds is None or len(odds.details) < 2:
            return []
        return [
            f"{self.state.by_id[unit_id].label}: {', '.join(f'{percent(p)} {fate}' for fate, p in own.items() if p)}."
            for unit_id, own in odds.details.items()
        ]

    def spot(self, place: Hex, *lines: str) -> Spot:
        title = hex_title(self.state.field, place)
        return Spot(self.grid.outline(place), title, lines, cards=cards(self.state, place))

    def ring(self, place: Hex, colour: str, dashed: bool = False) -> None:
        self.marks.append(Polygon(self.grid.outline(place, 0.95), colour, colour, 3, 0.3, dashed))

    def target(
        self, place: Hex, action: Action, what: str, colour: str = art.TARGET, origin: Hex | None = None
    ) -> Odds | None:
        odds = self.odds(action)
        line = self.sight_shapes(origin, place) if origin else ()
        self.spots[place] = replace(
            self.spot(place, what, *self._each_unit(odds)), order=action, odds=odds, on_hover=line
        )
        self.ring(place, colour, dashed=colour != art.TARGET)
        return odds

    def tag(self, place: Hex, text: str, colour: str = art.TARGET) -> None:
        x, y = self.grid.centre(place)
        self.labels.append(Text((x + 0.95, y + 0.3), text, 0.38, art.PAPER, colour, bold=True))

    def refuse(self, place: Hex, reason: str, origin: Hex) -> None:
        self.spots[place] = replace(self.spot(place), refusal=reason, on_hover=self.sight_shapes(origin, place))

    def sight_shapes(self, start: Hex, end: Hex) -> tuple[Polygon | Line, ...]:
        line = self.state.sight(start, end)
        obstacles = [(each, "#e0a800") for each in line.degrading]
        obstacles += [(line.blocked_by, "#b3261e")] if line.blocked_by else []
        return (
            *(Polygon(self.grid.outline(p), colour, colour, 3, 0.35) for each, colour in obstacles for p in each.hexes),
            Line(
                (self.grid.centre(start), self.grid.centre(end)),
                art.INK if line.clear else "#b3261e",
                2,
                not line.clear,
            ),
        )

    def shade_unseen(self, origin: Hex) -> None:
        self.marks[:0] = _shadows(self.state.field, self.state.sight, origin)

    def sight_from(self, origin: Hex) -> None:
        for place in self.state.field.terrain:
            line = self.state.sight(origin, place)
            distance = self.state.field.distance(origin, place)
            spot = self.spot(place, f"Range {distance} from {name_of(origin)}.", str(line))
            self.spots[place] = replace(spot, on_hover=self.sight_shapes(origin, place))
            if line.clear and line.degrading and place not in self.state.stacks:
                self.labels.append(
                    Text(self.grid.centre(place), f"-{len(line.degrading)}", 0.5, art.INK, "#ffe9a8", True)
                )

    def destinations(self, finder: Pathfinder, begun: str) -> None:
        """`begun` is the order, up to its hex."""
        state = self.state
        enemy = enemy_of(finder.movers[0].side)
        watchers = {
            place: ready
            for place, stack in state.forces[enemy].items()
            if (ready := [unit for unit in stack if may_fire(state, unit, True)])
        }
        covering = cache(partial(self._covering, finder, watchers))
        for place, route in finder.routes().items():
            action = Action(f"{begun} {word_for(place)}")
            if place in state.field.around[route.path[0]]:
                route = finder.through([place])
            path = Line(tuple(map(self.grid.centre, route.path)), art.INK, 2.5)
            lines = [f"Click to go here: {route.cost} of {finder.left} MP.", *hex_lines(state, place)]
            guns = {origin for step in route.path[1:] for origin in covering(step)}
            if seen := ", ".join([name_of(origin) for origin in watchers if origin in guns]):
                lines.append(f"The way is under the guns of {seen}.")
            if any(step in state.shelled for step in route.path[1:]):
                lines.append("The way runs through a barrage.")
            if state.at(place, enemy):
                self.target(place, action, f"Click to enter melee: {route.cost} of {finder.left} MP.")
                continue
            self.spots[place] = replace(self.spot(place, *lines), order=action, on_hover=(path,))
            self.marks.append(Polygon(self.grid.outline(place, 0.88), "#ffffff", "#1f66a8", 1, 0.12))
            if place not in state.stacks:
                text, ink = (f"{route.cost}!", "#a3140e") if seen else (str(route.cost), "#14477d")
                self.labels.append(Text(self.grid.centre(place), text, 0.46, ink, art.PAPER, True))

    def _covering(self, finder: Pathfinder, watchers: Mapping[Hex, Sequence[Unit]], step: Hex) -> list[Hex]:
        """The hexes from which these enemies could fire on one step of a move."""
        state, enemy = self.state, enemy_of(finder.movers[0].side)
        if state.at(step, enemy) or (finder.move.gait is Gait.CRAWL and not why_spotted(state, step, enemy)):
            return []

        def covers(unit: Unit) -> bool:
            gap, gun = state.field.distance(unit.at, step), gun_of(unit)
            shells = gun and gap <= gun.ranges[-1] and (finder.tracked or unit.counter.ranges)
            bullets = in_range(unit, gap) or firepower(state.tables, unit, gap).total
            return bool(shells or (bullets and not finder.movers[0].buttoned))

        return [
            place for place, ready in watchers.items() if state.sight(place, step).clear and any(map(covers, ready))
        ]
