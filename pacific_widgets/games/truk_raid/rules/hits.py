"""Scoring hits with hit dice, and spreading them over planes."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ....engine.actions import Action, whole_number
from ....engine.dice import Dice
from ....engine.events import Event, Modifier
from ....engine.frames import Decision, Frame, Play
from ....engine.odds import Odds
from ....engine.open_table import about
from ....engine.rulebook import Rule
from ....engine.wording import counted, series
from ..rulebook import HITS, ONE_KIND_OF_DICE, SPREADING
from ..state import Flight, Plane, Planes, State
from .figures import Tables
from .reaction import React
from .units import ADJECTIVES, enemy_of

EVENLY = Action("evenly")


class Volley(NamedTuple):
    """A handful of dice tossed for hits, and how the log should tell of it."""

    dice: int
    title: str = "The toss"
    rules: tuple[Rule, ...] = ()
    made_up_of: Callable[[], tuple[Modifier, ...]] = tuple  # Called only if someone is reading.
    side: str | None = None


def _how_dice_score(hits_by_face: tuple[int, ...], percentage_dice: bool) -> str:
    scores = (
        f"{counted(hits, 'hit')} on {f'{10 * face - 9} to {10 * face}' if percentage_dice else f'a {face}'}"
        for face, hits in enumerate(hits_by_face, 1)
        if hits
    )
    return f"Each die scores {series(scores)}."


def score_hits(dice: Dice, tables: Tables, volley: Volley, percentage_dice: bool = False) -> int:
    chart = tables.chart.hits
    hits = dice.roll(chart.percentage if percentage_dice else chart.ten_sided, volley.dice, volley.title, volley.side)
    dice.report(
        lambda: Event(
            f"{volley.title}: {counted(hits, 'hit')} on {counted(volley.dice, 'die', 'dice')}.",
            tuple(rule.id for rule in (*volley.rules, ONE_KIND_OF_DICE if percentage_dice else HITS)),
            volley.side,
            hits,
            volley.made_up_of(),
            (_how_dice_score(chart.faces, percentage_dice),) if hits else (),
        )
    )
    return hits


@lru_cache(maxsize=1 << 16)
def spread_evenly(planes: Planes, hits: int) -> Planes:
    """Each hit goes to the plane with the fewest; fighters are listed first, so they take the odd ones."""
    taken = [plane.hits for plane in planes]
    rounds = max(0, hits - (max(taken) * len(taken) - sum(taken))) // len(taken)
    for _ in range(hits - rounds * len(taken)):
        taken[taken.index(min(taken))] += 1
    return tuple([Plane(plane.bomber, count + rounds) for plane, count in zip(planes, taken, strict=True)])


def report_spread(dice: Dice, planes: Planes, side: str | None = None) -> None:
    def event() -> Event:
        tally = ", ".join(f"{plane.name} {plane.hits}" for plane in planes)
        alike = Counter((plane.name, plane.hits) for plane in planes)
        carried = ", ".join(
            f"{counted(count, name)} with {hits or 'none'}{' each' if count > 1 and hits else ''}"
            for (name, hits), count in alike.items()
        )
        text = f"Hits on the {ADJECTIVES.get(side or '', 'attacking')} planes: {carried}."
        return Event(text, (SPREADING.id,), side, tally)

    dice.report(event)


class SpreadHits(Decision, frozen=True, tag="spread_hits/1"):
    """`side` has scored `hits` on the enemy's planes at `target`."""

    target: str
    hits: int

    def flight(self, state: State) -> Flight:
        return state.sent(enemy_of(self.side), self.target)

    def ask(self, known: State) -> str:
        return f"place {counted(self.hits, 'hit')} on the enemy planes over {known.unit(self.target).called}."

    def stage(self, known: State) -> str:
        return f"SpreadHits {self.side} {self.target} {known.phase}"

    def choices(self, known: State) -> Iterator[Action]:
        yield EVENLY
        yield from (Action.of("hit", place + 1) for place in range(len(self.flight(known).planes)))

    def only_answer(self, known: State) -> Action | None:
        return EVENLY if known.options.spread_hits == "evenly" or len(self.flight(known).planes) == 1 else None

    def apply(self, state: State, action: Action, play: Play) -> State:
        flight = self.flight(state)
        if action.check_verb((EVENLY, "hit")) == EVENLY:
            action.unpack(EVENLY)
            planes, left = spread_evenly(flight.planes, self.hits), 0
        else:
            place = whole_number(action.unpack("hit PLANE_NUMBER")[0]) - 1
            if not 0 <= place < len(flight.planes):
                raise SPREADING.refusal(f"The planes there are numbered 1 to {len(flight.planes)}.")
            planes = tuple(Plane(plane.bomber, plane.hits + (n == place)) for n, plane in enumerate(flight.planes))
            left = self.hits - 1
        if left:
            play.then(replace(self, hits=left))
        else:
            about(play, target=state.id_of(flight), destination=flight.at)
            report_spread(play, planes, flight.side)
        return state.with_flight(replace(flight, planes=planes))

    def odds(self, known: State, action: Action) -> Odds:
        from .forecast import odds_after_hits  # It is built on this file.

        flight = self.flight(self.apply(known, action, Play((), None, narrate=False)))
        left = 0 if action == EVENLY else self.hits - 1
        return odds_after_hits(known, replace(flight, planes=spread_evenly(flight.planes, left)))


def take_fire(flight: Flight, hits: int) -> list[Frame]:
    spread = [SpreadHits(enemy_of(flight.side), flight.target, hits)] if hits else []
    return [*spread, React(flight.side, flight.target)]
