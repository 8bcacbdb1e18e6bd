"""The end of a turn: surrender, political will, attrition and victory."""

from msgspec.structs import replace

from ....engine.frames import Play, Step
from ..rulebook import ATTRITION, OBJECTIVES, PROGRESS, SURRENDER, VICTORY, WILL, YEAR_SCORES, tell
from ..state import State
from .board import bit, distance, hexes_in
from .cards import CHINA_COLLAPSES
from .nations import MANDATES, MARSHALLS, NATIONS, NEW_GUINEA, Nation, has_keys
from .post_battle_move import FLIGHT, GoHome, overrun
from .scoring import final_verdict
from .units import AIR, ALLIES, ENEMY, GROUND, HQ, IN_A_SENTENCE, JAPAN, NAVAL, OFF_MAP, SIDE_NAMES
from .zones import supply_from, traced

INDIA_BOXES = 5
HONSHU = (3407, 3506, 3507, 3606, 3607, 3705, 3706)
COUNTED_ONCE = {
    "alaska": "Japan holds the Aleutians",
    "hawaii": "Japan holds Hawaiian land",
    "resources": "Japan is down to 3 resources",
}
_HAWAII = (5108, 5708, 5808, 5908)


def _follow(state: State, side: str, nation: Nation) -> State:
    return state.captured(side, hexes_in(state.board.region(*nation.regions) & ~state.ashore(ENEMY[side])))


def _will(state: State, play: Play, change: int, why: str) -> State:
    will = max(0, min(10, state.tracks.will + change))
    tell(
        play,
        ALLIES,
        f"{why}: political will {change:+}, to {will}.",
        PROGRESS if "Progress" in why else WILL,
        outcome=change,
    )
    return state.with_tracks(will=will)


def _surrender(state: State, name: str, play: Play) -> State:
    nation, land = NATIONS[name], state.board.region(*NATIONS[name].regions)
    tell(play, JAPAN, f"Surrender: {nation.title}.", SURRENDER, outcome=name)
    lost = [
        unit
        for unit in state.units.values()
        if unit.counter.nation == nation.troops
        or (
            name == "philippines"
            and unit.at > 1
            and unit.side == ALLIES
            and unit.kind == GROUND
            and land & bit(unit.at)
        )
        or (name == "australia" and unit.counter.nation == "australian" and not unit.at)
    ]
    state = replace(state, units={each: unit for each, unit in state.units.items() if unit not in lost})
    state = state.captured(JAPAN, hexes_in(land)) if name == "philippines" else _follow(state, JAPAN, nation)
    state = _will(state.with_tracks(surrendered=(*state.tracks.surrendered, name)), play, -nation.will, nation.title)
    return _will(state, play, -2, "Every ally has fallen") if len(state.tracks.surrendered) == len(NATIONS) else state


class NationalStatus(Step, frozen=True, tag="national_status/1"):
    def run(self, state: State, play: Play) -> State:
        india = state.tracks.india + 1 if has_keys(state, JAPAN, NATIONS["india"]) else 0
        state = replace(state.with_tracks(india=india), phase="the end of the turn")
        falling = {"india": india >= INDIA_BOXES, "china": state.tracks.china >= CHINA_COLLAPSES}
        for name, nation in NATIONS.items():
            if name not in state.tracks.surrendered and falling.get(name, has_keys(state, JAPAN, nation)):
                state = _surrender(state, name, play)
        for side, region in (
            (JAPAN, MANDATES),
            (ALLIES, MANDATES),
            (JAPAN, NEW_GUINEA),
            (ALLIES, NEW_GUINEA),
            (ALLIES, MARSHALLS),
        ):
            if has_keys(state, side, region) and (after := _follow(state, side, region)) is not state:
                tell(play, side, f"{region.title}: the empty bases go to {IN_A_SENTENCE[side]}.", SURRENDER)
                state = after
        play.then(GoHome(ALLIES, FLIGHT), GoHome(JAPAN, FLIGHT), PoliticalWill())
        return overrun(state, play)


def _streak(state: State, name: str, continues: object) -> State:
    streaks = state.tracks.streaks
    return state.with_tracks(streaks=streaks | {name: streaks.get(name, 0) + 1 if continues else 0})


def progress(state: State) -> tuple[int, int]:
    """The bases that the Allies have taken this turn, and how many they need."""
    taken = sum(state.holds(ALLIES, place) for place in state.japanese_at_dawn)
    return taken, min(4, state.tracks.shipping[ALLIES]) * (state.turn >= 4)


class PoliticalWill(Step, frozen=True, tag="political_will/1"):
    def run(self, state: State, play: Play) -> State:
        state, board = traced(state), state.board
        japanese_troops = state.standing(JAPAN, GROUND)
        state = _streak(state, "alaska", board.region("Aleutians") & japanese_troops)
        state = _streak(state, "hawaii", any(state.holds(JAPAN, place) for place in _HAWAII))
        resources = board.resources & state.held(JAPAN)
        homeland = board.sources[JAPAN] & state.held(JAPAN)
        state = _streak(state, "blockade", not supply_from(state, JAPAN, homeland, 200) & resources)
        streaks, navy = state.tracks.streaks, [ship for ship in state.of(ALLIES, NAVAL) if ship.counter.nation == "us"]
        for once, due, change in (
            (COUNTED_ONCE["alaska"], streaks["alaska"] >= 3, -1),
            (COUNTED_ONCE["hawaii"], streaks["hawaii"] >= 2, -1),
            (COUNTED_ONCE["resources"], state.turn >= 5 and resources.bit_count() <= 3, 3),
        ):
            if due and once not in state.tracks.marks:
                state = _will(state.with_tracks(marks=(*state.tracks.marks, once)), play, change, once)
        taken, needed = progress(state)
        for why, due, change in (
            ("No US carrier", not any(ship.is_carrier for ship in navy), -1),
            ("No US ship", not navy, -1),
            ("Bombing", streaks.get("bombing", 0) > 0, 1),
            (f"Progress of War, {taken} of {needed}", taken < needed, -1),
        ):
            state = _will(state, play, change, why) if due else state
        return _judged(_attrition(state, play), play)


def _attrition(state: State, play: Play) -> State:
    for unit in [unit for side in SIDE_NAMES for unit in state.of(side, AIR, GROUND) if unit.id in state.unsupplied]:
        near = any(distance(hq.at, unit.at) <= hq.counter.range for hq in state.of(unit.side, HQ))
        if unit.is_full or not near:
            state = state.with_units(after := unit.stepped_down())
            result = "lost" if after.at == OFF_MAP else "reduced"
            tell(play, unit.side, f"{unit.name} is out of supply, and is {result}.", ATTRITION, outcome=result)
    return state


def _judged(state: State, play: Play) -> State:
    honshu = [place for place in HONSHU if state.named & bit(place)]
    if not state.tracks.will:
        ending = JAPAN, "Japan wins: American political will is gone."
    elif honshu and state.holds(ALLIES, *honshu):
        ending = ALLIES, "The Allies win: they hold Honshu."
    elif state.tracks.streaks["blockade"] >= 3:
        ending = ALLIES, "The Allies win: Japan has been cut off for three turns."
    elif state.turn >= state.goal.last_turn:
        ending = final_verdict(state)
    else:
        return state
    scoring = OBJECTIVES if state.goal.scoring == "objectives" else YEAR_SCORES
    tell(play, ending[0], ending[1], VICTORY, scoring, outcome=ending[0])
    return replace(state, ending=ending)
