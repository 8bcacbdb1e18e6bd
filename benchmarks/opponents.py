"""How the computer scores, over paired seeds with sides swapped.

python -m benchmarks.opponents [game [scenario ...]]   against simple players
python -m benchmarks.opponents balance [game ...]      against itself
python -m benchmarks.opponents search [game ...]       the search player against it
"""

import sys
from typing import Any

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.experiments.estimates import score_of

from .defender import defender
from .rush import rush

GAMES = 200
FEWER_GAMES = {"ridge": 100, "landing": 40, "bomb_run": 100, "pacific": 20, "1942": 30, "turning_tide": 20}
BALANCE_GAMES = {
    "raid": 1000,
    "battle": 400,
    "ridge": 100,
    "landing": 60,
    "pacific": 60,
    "1942": 60,
    "turning_tide": 60,
}
TRIALS = {"truk_raid": 16, "heroes": 8, "carrier_strike": 12}
SCENARIOS = {
    "truk_raid": ("raid",),
    "heroes": ("patrol", "ridge", "landing"),
    "carrier_strike": ("battle", "bomb_run"),
    "fog_of_war": ("pacific", "coral_sea"),
    "empire_of_the_sun": ("solomons", "seabees", "1942", "turning_tide"),
}
RIVALS: dict[str, dict[str, Any]] = {
    "heroes": {"rush": lambda turn: rush(turn._known, turn._decision, turn.random)},
    "fog_of_war": {"defender": lambda turn: defender(turn._known, turn._decision, turn.random)},
}


def _line(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def _head(*cells: str) -> None:
    _line(*cells)
    print("|---" * len(cells) + "|")


def _score(*runs: tuple[pw.Simulation, str]) -> str:
    results = [result for found, side in runs for result in found.scores(side)]
    return "{:.1%} ({:.1%} to {:.1%})".format(*score_of(results))


def against_simple_players(game: str, scenario: str) -> None:
    sides, count = games.definition(game).sides, FEWER_GAMES.get(scenario, GAMES)
    for name, rival in {"random": "random", **RIVALS.get(game, {})}.items():
        scores = []
        for side, other in (sides, sides[::-1]):
            found = pw.simulate(game, count, seed=1, scenario=scenario, players={other: rival}, progress=False)
            scores.append(f"{side} {_score((found, side))}")
        _line(game, scenario, name, count, *scores)


def balance(game: str) -> None:
    side = games.definition(game).sides[0]
    for scenario in SCENARIOS[game]:
        count = BALANCE_GAMES.get(scenario, GAMES)
        found = pw.simulate(game, count, seed=1, scenario=scenario, players="computer", progress=False)
        _line(game, scenario, count, side, _score((found, side)))


def search(game: str) -> None:
    sides = games.definition(game).sides
    variants = {"plain": {}, **{side: {"players": {side: pw.Search(trials=TRIALS[game])}} for side in sides}}
    found = pw.compare(game, variants, GAMES // 2, seed=1, progress=False)
    for side in sides:
        gain = "{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * each for each in found.difference(side, side)))
        _line(game, side, _score((found[side], side)), f"{found['plain'].score(side):.1%}", gain)
    _line(game, "both", _score(*((found[side], side) for side in sides)), "50.0%", "")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["search", *chosen]:
            _head("Game", "Searching side", "Its score", "The plain player's", "Gain, in points")
            for each in chosen or TRIALS:
                search(each)
        case ["balance", *chosen]:
            _head("Game", "Scenario", "Games", "Side", "Its score")
            for each in chosen or SCENARIOS:
                balance(each)
        case chosen:
            _head("Game", "Scenario", "Against", "Games a side", "The computer's score as", "And as")
            for each in chosen[:1] or SCENARIOS:
                for scenario in chosen[1:] or SCENARIOS[each]:
                    against_simple_players(each, scenario)
