"""The rules that have a resolver panel."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from ...engine.dice import Dice
from ...engine.enumeration import outcomes, then
from ...engine.events import Event, Modifier
from ...engine.odds import Odds
from ...engine.procedures import Procedure
from ...engine.settings import Setting
from ...engine.wording import counted
from ...files.figures import CORRECTIONS
from .rulebook import BOMB
from .rules.bombs_and_torpedoes import attack_carrier, run_in
from .rules.figures import FIGURES, Carrier, Kind, Tables, Type
from .rules.flak import flak
from .rules.forecast import total_hits
from .rules.opposed_roll import DAMAGED, DESTROYED, HARMS, MISS, attack_plane
from .rules.units import JAPAN, USA

SUNK, AFLOAT = "sunk", "afloat"
_TORPEDO_PLANES = {USA: Kind.AVENGER, JAPAN: Kind.KATE}
_STRIKE = {"vals": Kind.VAL, "kates": Kind.KATE, "dauntlesses": Kind.DAUNTLESS, "avengers": Kind.AVENGER}
_NO_FIGHTERS = "No fighter interferes, and each bomber starts undamaged."
_DAMAGED = Setting("damaged", False, "Whether the target's engine is damaged already.")
_DEFENSE = Setting("defense", 1, "2 for an American plane, 1 for a Japanese one.", (0, 12), usual=(1, 2))
_SIDE = Setting("side", JAPAN, "Who is attacking.", choices=(USA, JAPAN))
_CARRIER = Setting("carrier", USA, "Whose it is. The two differ only under house values.", choices=(USA, JAPAN))
_FLAK_ROUNDS = Setting("flak_rounds", 1, "Times that the carrier fires at each bomber before it releases.", (0, 6))


def _air_attack(dice: Dice, tables: Tables, offense: int, defense: int, damaged: bool) -> str:
    return attack_plane(dice, tables, (Modifier(offense, "offense"),), defense, damaged)


def _flak(dice: Dice, tables: Tables, defense: int, damaged: bool, carrier: str) -> str:
    return flak(dice, tables, tables.carrier[carrier], defense, damaged)


def _bomb_run(dice: Dice, tables: Tables, offense: int, carrier: str) -> int:
    return attack_carrier(dice, tables, tables.carrier[carrier], offense)


@lru_cache(maxsize=16)
def _flak_chances(tables: Tables, carrier: Carrier, defense: int, damaged: bool) -> Mapping[str, float]:
    return outcomes(flak, tables, carrier, defense, damaged)


def _run_chances(tables: Tables, bomber: Type, flak_rounds: int) -> Mapping[int, float]:
    """The same run, with the flak merged round by round."""
    carrier = tables.target_of(bomber.side)

    def one_round(before: str) -> Mapping[str, float]:
        if before == DESTROYED:
            return {before: 1.0}
        harms = _flak_chances(tables, carrier, bomber.defense, before == DAMAGED)
        return then(harms, lambda harm: {before if harm == MISS else harm: 1.0})

    harms: Mapping[str, float] = {MISS: 1.0}
    for _ in range(flak_rounds):
        harms = then(harms, one_round)
    hits = outcomes(attack_carrier, tables, carrier, bomber.load_offense)
    return then(harms, lambda harm: {0: 1.0} if harm == DESTROYED else hits)


def _torpedo_run(dice: Dice, tables: Tables, side: str, flak_rounds: int) -> int:
    kind = _TORPEDO_PLANES[side]
    return run_in(dice, tables, tables.plane[kind], False, flak_rounds, f"the {kind.title()}")


def _torpedo_odds(tables: Tables, side: str, flak_rounds: int) -> Odds:
    return Odds(_run_chances(tables, tables.plane[_TORPEDO_PLANES[side]], flak_rounds), "hits")


def _bombers(counts: dict[str, int]) -> Iterator[tuple[Kind, int]]:
    for name, kind in _STRIKE.items():
        yield from ((kind, number) for number in range(1, counts[name] + 1))


def _hits_to_sink(tables: Tables, counts: dict[str, int]) -> int:
    """A strike that mixes the two sides' bombers is the side's that has more of them."""
    american = sum(counts[name] for name, kind in _STRIKE.items() if tables.plane[kind].side == USA)
    return tables.target_of(USA if 2 * american > sum(counts.values()) else JAPAN).hits_to_sink


def _strike(dice: Dice, tables: Tables, flak_rounds: int, hits: int, **counts: int) -> str:
    for kind, number in _bombers(counts):
        hits += run_in(dice, tables, tables.plane[kind], False, flak_rounds, f"{kind.title()} {number}")
    outcome = SUNK if hits >= _hits_to_sink(tables, counts) else AFLOAT
    dice.report(lambda: Event(f"With {counted(hits, 'hit')}, the carrier is {outcome}.", (BOMB.id,), None, outcome))
    return outcome


def _strike_odds(tables: Tables, flak_rounds: int, hits: int, **counts: int) -> Odds:
    runs = {
        kind: _run_chances(tables, tables.plane[kind], flak_rounds) for name, kind in _STRIKE.items() if counts[name]
    }
    totals = total_hits((runs[kind] for kind, _ in _bombers(counts)), hits)
    to_sink = _hits_to_sink(tables, counts)
    afloat = sum(chance for total, chance in totals.items() if total < to_sink)
    chances = {SUNK: totals.at_least(to_sink), AFLOAT: afloat}
    return Odds(chances, "the carrier's fate", _NO_FIGHTERS, {"hits": totals})


PROCEDURES = (
    Procedure(
        "air_attack",
        "Attacking a plane",
        "the shot",
        (
            Setting("offense", 3, "3 for a fighter, 1 for a bomber; 1 more from behind.", (0, 24), usual=(1, 4)),
            _DEFENSE,
            _DAMAGED,
            CORRECTIONS,
        ),
        FIGURES.with_tables(_air_attack),
        HARMS,
    ),
    Procedure(
        "flak", "Flak", "the shot", (_DEFENSE, _DAMAGED, _CARRIER, CORRECTIONS), FIGURES.with_tables(_flak), HARMS
    ),
    Procedure(
        "bomb_run",
        "A bomb run",
        "hits",
        (
            Setting("offense", 1, "1 for every bomber but the Avenger, which has 0.", (0, 12), usual=(0, 1)),
            _CARRIER,
            CORRECTIONS,
        ),
        FIGURES.with_tables(_bomb_run),
    ),
    Procedure(
        "torpedo_run",
        "A torpedo run through flak",
        "hits",
        (_SIDE, _FLAK_ROUNDS, CORRECTIONS),
        FIGURES.with_tables(_torpedo_run),
        odds=FIGURES.with_tables(_torpedo_odds),
    ),
    Procedure(
        "strike",
        "Does the strike sink the carrier?",
        "the carrier's fate",
        (
            Setting("vals", 6, "A full strike has 6.", (0, 20), usual=(0, 6)),
            Setting("kates", 3, "A full strike has 3.", (0, 20), usual=(0, 3)),
            Setting("dauntlesses", 0, "A full strike has 4.", (0, 20), usual=(0, 0)),  # One strike is one side's.
            Setting("avengers", 0, "A full strike has 4.", (0, 20), usual=(0, 0)),
            _FLAK_ROUNDS,
            Setting("hits", 0, "Hits on the carrier already.", (0, 19)),
            CORRECTIONS,
        ),
        FIGURES.with_tables(_strike),
        (SUNK, AFLOAT),
        odds=FIGURES.with_tables(_strike_odds),
    ),
)
