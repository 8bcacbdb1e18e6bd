"""A battle in play: the rolls, the placing of hits, and the retreat."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.events import Event
from ....engine.frames import Decision, Play, Step
from ....engine.wording import counted
from ..rulebook import AIR_NAVAL, AMPHIBIOUS, HITS, RETREAT, SUB_BASES, WILL, tell
from ..state import State
from .combat import GARRISON, Battle, Volley
from .evasion import chance_to_shift, ways_out, withdrawn
from .forces import battle_at, lifts
from .hits import best_hits, best_single_hit, is_foregone
from .units import AIR, ALLIES, ENEMY, GROUND, IN_A_SENTENCE, NAVAL, OFF_MAP, SUB_BASE, Unit

AUTO = Action("auto")


def _recorded(state: State, battle: Battle) -> State:
    real = [unit for unit in battle.units if unit.id in state.units]
    again = (replace(unit, due=state.turn + 1) if unit.kind == SUB_BASE and not unit.at else unit for unit in real)
    return replace(state.with_units(*again), battle=battle)


def _fighting(state: State) -> Battle:
    assert state.battle is not None
    return state.battle


class Engage(Step, frozen=True, tag="engage/1"):
    at: int

    def run(self, state: State, play: Play) -> State:
        battle = battle_at(state, self.at, state.current.committed)
        play.report(lambda: Event(f"Battle at {state.board.name(self.at)}"))
        attacker, defender = battle.attacker, ENEMY[battle.attacker]
        first = battle.volley(play, attacker)
        volleys = (first,) if battle.surprise else (first, battle.volley(play, defender))
        hits = (PlaceHits(volley.side, volley) for volley in volleys)
        play.then(*hits, *chance_to_shift(battle, *volleys), *(Reply(),) * battle.surprise, Land())
        return replace(state, battle=battle)


class Reply(Step, frozen=True, tag="reply/1"):
    """A surprised defender fires with what is left."""

    def run(self, state: State, play: Play) -> State:
        battle = _fighting(state)
        volley = battle.volley(play, ENEMY[battle.attacker])
        play.then(PlaceHits(volley.side, volley), *chance_to_shift(battle, volley))
        return state


class PlaceHits(Decision, frozen=True, tag="place_hits/1"):
    volley: Volley
    automatic: bool = False

    def targets(self, known: State) -> list[Unit]:
        return _fighting(known).targets(self.volley)

    def stage(self, known: State) -> str:
        return f"hits {self.volley.on_land}"

    def may_stop(self, known: State) -> bool:
        return all(unit.kind == SUB_BASE for unit in self.targets(known))

    def ask(self, known: State) -> str:
        return f"place {counted(self.volley.hits, 'hit')}; a step costs the target's defense."

    def choices(self, known: State) -> Iterator[Action]:
        yield from (Action.of("hit", unit.id) for unit in self.targets(known))
        yield from (DONE,) * self.may_stop(known)

    def only_answer(self, known: State) -> Action | None:
        battle, targets = _fighting(known), self.targets(known)
        if not targets:
            return DONE
        alike = len({(unit.counter, unit.reduced) for unit in targets}) == 1
        foregone = alike or (not known.options.always_ask and not self.automatic and is_foregone(battle, self.volley))
        if not self.automatic and (self.may_stop(known) or not foregone):
            return None
        if known.options.automatic == "best":
            return Action.of("hit", best_hits(battle, self.volley)[0].id)
        return Action.of("hit", best_single_hit(battle, self.volley).id)

    def apply(self, state: State, action: Action, play: Play) -> State:
        verb, battle = action.check_verb(("hit", AUTO, DONE)), _fighting(state)
        if verb != "hit":
            action.unpack(verb)
            if verb == DONE and not self.may_stop(state):
                raise HITS.refusal("Hits must be placed while they can buy a step.")
            play.then(*(replace(self, automatic=True),) * (verb == AUTO))
            return state
        (word,) = action.unpack("hit UNIT")
        unit = next((unit for unit in self.targets(state) if unit.id == word), None)
        if unit is None:
            raise HITS.refusal(f"The next step can be taken from {', '.join(u.id for u in self.targets(state))}.")
        result, rules = "reduced" if unit.is_full else "destroyed", (HITS, *(SUB_BASES,) * (unit.kind == SUB_BASE))
        tell(
            play,
            self.side,
            f"{unit.name} {unit.verb('is')} {result}, for {counted(battle.defense(unit, self.volley), 'hit')}.",
            *rules,
            outcome=result,
        )
        battle, volley = battle.hit(unit, self.volley)
        play.then(replace(self, volley=volley))
        return _recorded(state, battle)


class Land(Step, frozen=True, tag="land/1"):
    def run(self, state: State, play: Play) -> State:
        battle = _fighting(state)
        attacker, defender = battle.attacker, ENEMY[battle.attacker]
        drowned = battle.drowned(lifts(state))
        for unit in drowned:
            tell(play, unit.side, f"{unit.name} goes down with its ship.", AMPHIBIOUS, outcome="destroyed")
        battle = battle.without(drowned)
        if any(unit.kind in (AIR, NAVAL) and unit.side == defender for unit in battle.units):
            winner = attacker if battle.attacker_rules_the_waves() else defender
            tell(
                play,
                winner,
                f"Air and naval: {battle.strength(attacker)} to {battle.strength(defender)}. It goes to "
                f"{IN_A_SENTENCE[winner]}.",
                AIR_NAVAL,
                outcome=winner,
            )
        state, ashore = _recorded(state, battle), battle.ashore()
        if back := [unit for unit in battle.units if unit not in ashore.units and unit.at]:
            tell(
                play,
                back[0].side,
                f"No landing for {', '.join(unit.name for unit in back)}.",
                AIR_NAVAL,
                outcome="no landing",
            )
            state = _thrown_back(state, back)
        if ashore.living(attacker, GROUND) and ashore.living(defender, GROUND):
            play.then(
                *[PlaceHits(side, ashore.volley(play, side, True)) for side in (attacker, defender)], Decide(ashore)
            )
            return replace(state, battle=ashore)
        return replace(state, battle=None)


def _thrown_back(state: State, units: list[Unit]) -> State:
    """The way they came."""
    sorties = state.current.sorties
    moved = (replace(unit, at=sorties[unit.id].last_step or sorties[unit.id].origin) for unit in units)
    return state.with_units(*moved).with_offensive(beaten=(*state.current.beaten, *(unit.id for unit in units)))


class Decide(Step, frozen=True, tag="decide/1"):
    before: Battle

    def run(self, state: State, play: Play) -> State:
        battle = _fighting(state)
        attacker, defender, winner = battle.attacker, ENEMY[battle.attacker], battle.ground_winner(self.before)
        text = f"The ground goes to {IN_A_SENTENCE[winner]}." if winner else "Both ground forces are destroyed."
        tell(play, winner or None, text, RETREAT, outcome=winner or "neither")
        major = (
            u
            for u in self.before.living(ALLIES, GROUND)
            if u.counter.nation == "us" and u.counter.size in ("division", "corps")
        )
        mark = f"casualties {state.turn}"
        if (
            attacker == ALLIES
            and not battle.steps(ALLIES)
            and any(u.counter.replaceable for u in major)
            and mark not in state.tracks.marks
        ):
            tell(play, ALLIES, "A US attack is wiped out: political will falls by 1.", WILL, outcome=-1)
            state = state.with_tracks(will=max(0, state.tracks.will - 1), marks=(*state.tracks.marks, mark))
        if winner == defender:
            state = _thrown_back(state, battle.living(attacker, GROUND))
        elif winner:
            play.then(
                *(Retreat(attacker, u.id) for u in battle.living(defender, GROUND) if not u.id.startswith(GARRISON))
            )
        return replace(state, battle=None)


class Retreat(Decision, frozen=True, tag="retreat/1"):
    """The attacker moves a beaten defender."""

    unit: str

    def ways(self, known: State) -> list[int]:
        ways = ways_out(known, known.units[self.unit])
        return [place for place in ways if known.holds(ENEMY[self.side], place)] or ways

    def ask(self, known: State) -> str:
        return f"choose where {known.units[self.unit].name} retreats."

    def choices(self, known: State) -> Iterator[Action]:
        yield from [Action.of("retreat", place) for place in self.ways(known)] or [DONE]

    def apply(self, state: State, action: Action, play: Play) -> State:
        unit, ways = state.units[self.unit], self.ways(state)
        if not ways:
            tell(
                play, unit.side, f"{unit.name} has nowhere to retreat, and is destroyed.", RETREAT, outcome="destroyed"
            )
            return state.with_units(replace(unit, at=OFF_MAP))
        action.check_verb(("retreat",))
        if (place := state.board.find(" ".join(action.words))) not in ways:
            raise RETREAT.refusal(f"It can retreat to {', '.join(map(str, ways))}.")
        tell(play, unit.side, f"{unit.name} retreats to {state.board.name(place)}.", RETREAT, outcome=place)
        return withdrawn(state, unit, place)
