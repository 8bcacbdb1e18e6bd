"""The dice of the air phases: hits, reaction tests and bombs."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ....engine.dice import D100, Dice, at_most
from ....engine.events import Event, Modifier
from ....engine.rulebook import Rule
from ....engine.wording import counted
from ..rulebook import BOMBING, HITS, ONE_KIND_OF_DICE, REACTION, SPREADING, WHO_TESTS
from ..state import Plane, Planes, fighters_and_bombers
from .figures import Tables
from .units import ADJECTIVES


class Volley(NamedTuple):
    """A handful of dice tossed for hits, and how the log should tell of it."""

    dice: int
    title: str = "The toss"
    rules: tuple[Rule, ...] = ()
    made_up_of: Callable[[], tuple[Modifier, ...]] = tuple  # Called only if someone is reading.
    side: str | None = None


def describe(planes: Planes) -> str:
    counts = zip(fighters_and_bombers(planes), ("fighter", "bomber"), strict=True)
    return " and ".join(counted(count, name) for count, name in counts if count) or "no planes"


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
        )
    )
    return hits


def bomb_load(tables: Tables, planes: Planes, title: str = "Bombs", side: str | None = None) -> Volley:
    fighters, bombers = fighters_and_bombers(planes)
    from_fighters, from_bombers = fighters * tables.planes.fighter_bomb_dice, bombers * tables.planes.bomber_bomb_dice

    def parts() -> tuple[Modifier, ...]:
        loads = (from_fighters, counted(fighters, "fighter")), (from_bombers, counted(bombers, "bomber"))
        return tuple(Modifier(dice, f"dice for {whose}") for dice, whose in loads if dice)

    return Volley(from_fighters + from_bombers, title, (BOMBING,), parts, side)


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
            f"{counted(count, name)} with {hits or 'none'}{' each' * (count > 1 and hits > 0)}"
            for (name, hits), count in alike.items()
        )
        text = f"Hits on the {ADJECTIVES.get(side or '', 'attacking')} planes: {carried}."
        return Event(text, (SPREADING.id,), side, tally)

    dice.report(event)


@lru_cache(maxsize=1024)
def _reaction_test(tables: Tables, plane: Plane, count: int, side: str | None) -> tuple[int, str]:
    """The level to toss against, and the test's title."""
    level = tables.planes.reaction_level(plane.hits)
    who = counted(count, f"{ADJECTIVES[side]} {plane.name}" if side else plane.name)
    return level, f"Reaction of {who} at {level}%"


def hold_position(dice: Dice, tables: Tables, plane: Plane, count: int, side: str | None = None) -> int:
    """Test `count` planes that are alike, and give how many hold."""
    level, title = _reaction_test(tables, plane, count, side)
    held = dice.roll(at_most(D100, level), count, title, side) if level else 0

    def event() -> Event:
        if count == 1:
            verdict = "holds" if held else "goes home"
        else:
            verdict = "all hold" if held == count else f"{count - held} sent home" if held else "all go home"
        return Event(
            f"{title}: {verdict}.",
            (REACTION.id, WHO_TESTS.id),
            side,
            f"{held} of {count} at {level}%",
            (
                Modifier(tables.planes.reaction, "to start"),
                Modifier(-tables.planes.reaction_per_hit * plane.hits, f"for {counted(plane.hits, 'hit')}"),
            ),
            (f"A plane holds on {level} or less." if level else "At 0% or less no toss can hold.",),
        )

    dice.report(event)
    return held


def react(dice: Dice, tables: Tables, planes: Planes, side: str | None = None) -> Planes:
    """The planes that hold their position."""
    holding: Planes = ()
    for plane in dict.fromkeys(planes):
        holding += (plane,) * hold_position(dice, tables, plane, planes.count(plane), side)
    return holding
