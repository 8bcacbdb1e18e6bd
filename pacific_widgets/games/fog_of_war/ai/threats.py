"""What the computer makes of its board: where the enemy may be, and what is worth having."""

import math
from collections.abc import Iterable
from functools import cached_property

from ..rules.combat_dice import salvos
from ..rules.figures import Tables
from ..rules.forecast_replies import pictured, scramblers
from ..rules.hits import force_from
from ..rules.politics import barred
from ..rules.sight import believed
from ..rules.units import CHINA, FACILITY, FACTORIES, JAPAN, LAND, POWERS, SIDE_OF, Unit
from ..state import State

FAR = 99


def strength(tables: Tables, units: Iterable[Unit], attacking: bool) -> float:
    """Hit points times firepower, which is what decides a fight to the end."""
    force = force_from(tables, (u for u in units if u.domain != FACILITY and u.kind != "transport"))
    return len(force) * sum(salvo.count_ * salvo.needs for salvo in salvos(tables, force, attacking))


class Appraisal:
    def __init__(self, known: State) -> None:
        self.known, self.board, self.power = known, known.board, known.power
        self._expected: dict[str, list[Unit]] = {}

    def expected(self, place: str) -> list[Unit]:
        """What was last seen, plus likely reinforcements. Old news of ships is worth little."""
        if place not in self._expected:
            known = self.known
            seen = believed(known, place, known.side)
            units = [unit for unit in seen if unit.domain != FACILITY and known.at_war(self.power, unit.power)]
            sighting = known.sightings[known.side].get(place) if known.viewer else None
            age = known.turn - (sighting.turn if sighting else 0) if known.viewer else 0
            rounds, owner = age // len(self.board.powers), known.owners.get(place)
            if owner is None:
                units = units if rounds < 2 or self.is_enemy_home(place) else []
            elif owner in POWERS and place in known.hostile and age:
                conquered = owner != self.board[place].owner and not units
                builds = any(unit.kind in FACTORIES for unit in seen)
                extra = min(12, 3 * rounds) if builds else 2 if conquered or (owner == CHINA and rounds) else 0
                units = units + [Unit("infantry", owner)] * extra
            self._expected[place] = units
        return self._expected[place]

    @cached_property
    def _pictured(self) -> State:
        return pictured(self.known)

    def scramblers(self, zone: str) -> list[Unit]:
        return [plane for planes in scramblers(self._pictured, zone).values() for plane in planes]

    def opposition(self, place: str) -> list[Unit]:
        """What an attack would meet, with any aircraft that could scramble."""
        return self.expected(place) + (self.scramblers(place) if place in self.board.seas else [])

    def is_enemy_home(self, zone: str) -> bool:
        return any(self.board[shore].capital and shore in self.known.hostile for shore in self.board.shores[zone])

    def worth(self, place: str) -> float:
        space = self.board[place]
        return (
            space.value + (6 if space.city else 0) + (6 if space.capital else 0) + (2 if space.burma_road else 0) + 0.3
        )

    @cached_property
    def objectives(self) -> list[str]:
        """Enemy land, or in peacetime the land that will be."""
        known = self.known
        land = [p for p, owner in known.owners.items() if SIDE_OF[owner] not in ("", known.side)]
        open_to_attack = [place for place in land if place in known.hostile and not barred(known, self.power, place)]
        return open_to_attack or ([] if self.power == CHINA else land)

    def to_front(self, place: str, by: str = LAND) -> int:
        distances = self.board.distances(place, by)
        return min((distances.get(objective, FAR) for objective in self.objectives), default=FAR)

    def garrison(self, place: str) -> int:
        """How many land units should stay."""
        space, known = self.board[place], self.known
        if known.owners[place] != self.power and self.power != JAPAN:
            return 0
        threat = sum(unit.domain == LAND for near in self.board.shores[place] for unit in self.expected(near))
        if space.capital:
            return max(3, threat)
        return max(1, threat * 2 // 3) if space.city else int(threat > 0 and space.value > 0)

    def spare(self, state: State, place: str) -> list[Unit]:
        """Land units with no orders that the garrison can do without, the best attackers first."""
        troops = [unit for unit in state.own(place) if unit.domain == LAND and unit.kind != "aaa"]
        idle = [unit for unit in troops if unit.left and not unit.route]
        idle.sort(key=lambda unit: -state.tables.unit[unit.kind].attack)
        return idle[: max(0, len(troops) - self.garrison(place))]

    def shipload(self, state: State, place: str) -> list[Unit]:
        """The best spare unit, and an infantry."""
        spare = self.spare(state, place)
        return [*spare[:1], *[unit for unit in spare[1:] if unit.kind == "infantry"][:1]]

    def danger(self, zone: str) -> float:
        """The strength of what could attack a zone."""
        near = (place for place, moves in self.board.distances(zone).items() if moves <= 2)
        return strength(self.known.tables, (u for p in near for u in self.expected(p) if u.domain != LAND), True)

    def beachhead(self, zone: str, troops: int) -> str | None:
        """The best objective for a landing force that is in a zone."""
        sailing = self.board.distances(zone, "sea")

        def appeal(place: str) -> float:
            moves = min((sailing.get(water, FAR) for water in self.board.waters[place]), default=FAR)
            held = len(self.expected(place))
            return self.worth(place) / math.pow(1 + moves, 1.3) / (1 + max(0, held - troops * 0.7))

        return max((place for place in self.objectives if self.board.waters[place]), key=appeal, default=None)
