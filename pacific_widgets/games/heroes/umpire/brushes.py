"""What the umpire can paint on a hex. Painting a hex twice is the same as painting it once."""

from msgspec.structs import replace

from ....engine.hexes import Hex
from ..rules.board import Map
from ..rules.units import JAPAN, USA
from ..state import State

_LEVELS = {f"level_{level}": f"Level {level}" for level in range(4)}
_WORKS = {"bunker": "bunkers", "foxholes": "foxholes"}
_MARKS = {"wreck": "wrecks", "smoke": "fresh_smoke", "thin_smoke": "thin_smoke", "spotted": "spotted"}
_OTHERS = {
    "bunker": "Bunker",
    "foxholes": "Foxholes",
    "wreck": "Wreck",
    "smoke": "Smoke",
    "thin_smoke": "Thin smoke",
    "spotted": "Spotted",
    "bare": "No works or markers",
    f"objective_{JAPAN}": "Objective, held by Japan",
    f"objective_{USA}": "Objective, held by the Marines",
    "no_objective": "No objective",
}


def labels(state: State) -> dict[str, str]:
    return {key: terrain.name for key, terrain in state.tables.terrain.items()} | _LEVELS | _OTHERS


def _with(places: tuple[Hex, ...], place: Hex, present: bool = True) -> tuple[Hex, ...]:
    if present:
        return places if place in places else (*places, place)
    return tuple(other for other in places if other != place)


def _rows(layout: Map, rows: tuple[str, ...], place: Hex, symbol: str) -> tuple[str, ...]:
    column, row = place.column - layout.corner.column, place.row - layout.corner.row
    return (*rows[:row], rows[row][:column] + symbol + rows[row][column + 1 :], *rows[row + 1 :])


def _bare(state: State, place: Hex) -> State:
    works = {field: _with(getattr(state.map, field), place, False) for field in _WORKS.values()}
    return replace(
        state,
        map=replace(state.map, **works),
        dropped=tuple(each for each in state.dropped if each[0] != place),
        barrages=tuple(each for each in state.barrages if each.centre != place),
        **{field: _with(getattr(state, field), place, False) for field in (*_MARKS.values(), "melees")},
    )


def _objective(state: State, place: Hex, holder: str | None) -> State:
    mission, objectives = state.mission, _with(state.mission.objectives, place, holder is not None)
    needed = len(objectives) if mission.needed == len(mission.objectives) else min(mission.needed, len(objectives))
    return replace(
        state,
        mission=replace(mission, objectives=objectives, needed=needed),
        taken=_with(state.taken, place, holder == mission.attacker),
    ).tidied()


def painted(state: State, brush: str, place: Hex) -> State:
    layout = state.map
    if terrain := state.tables.terrain.get(brush):
        return replace(state, map=replace(layout, terrain=_rows(layout, layout.terrain, place, terrain.symbol)))
    if brush in _LEVELS:
        levels = layout.levels or tuple("0" * len(row) for row in layout.terrain)
        return replace(state, map=replace(layout, levels=_rows(layout, levels, place, brush[-1])))
    if field := _WORKS.get(brush):
        return replace(state, map=replace(layout, **{field: _with(getattr(layout, field), place)}))
    if field := _MARKS.get(brush):
        if brush == "spotted" and place not in state.stacks:
            raise ValueError("Only a hex with a unit in it can be marked Spotted.")
        if "smoke" in brush:
            fresh, thin = (_with(each, place, False) for each in (state.fresh_smoke, state.thin_smoke))
            state = replace(state, fresh_smoke=fresh, thin_smoke=thin)
        return replace(state, **{field: _with(getattr(state, field), place)})
    if brush == "bare":
        return _bare(state, place)
    return _objective(state, place, None if brush == "no_objective" else brush.removeprefix("objective_"))
