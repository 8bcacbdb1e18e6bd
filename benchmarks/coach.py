"""How often the coach finds a mistake, how long it takes, and whether its better orders win more games.

python -m benchmarks.coach [game [games [playouts]]]

The player is the computer, with a share of its orders given at random. Each mistake is then checked by playing both
orders to the end of the game, from the true position and on the same dice, which the coach itself never does.
"""

import sys
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time

import pacific_widgets as pw
from pacific_widgets.engine.actions import Action
from pacific_widgets.engine.playout import play_on
from pacific_widgets.engine.search import chances_of

SCENARIOS = {
    "truk_raid": "raid",
    "heroes": "patrol",
    "carrier_strike": "battle",
    "fog_of_war": "coral_sea",
    "empire_of_the_sun": "solomons",
}
AT_RANDOM = 0.2


def careless_game(name: str, seed: int) -> pw.Game:
    computer = pw.new_game(name).sides[seed % 2]
    game, random = pw.new_game(name, scenario=SCENARIOS[name], seed=seed, opponent=computer), Random(seed)
    while game.to_act:
        game.act(random.choice(game.legal_actions()) if random.random() < AT_RANDOM else game.suggest())
    return game


def score_after(game: pw.Game, mistake: pw.Mistake, order: Action, seed: int) -> float:
    definition, history, random = game.definition, game.history, Random(seed)
    start, _ = history.referee.apply(history.positions[mistake.index], order)
    end, _ = play_on(
        definition, start.state, start.stack, seed, lambda known, asked: definition.opponent(known, asked, random)
    )
    score = chances_of(definition, end, over=True)
    return score if mistake.side == definition.sides[0] else 1 - score


def report(name: str, games: int, playouts: int) -> str:
    seconds, costs, gains = [], [], []
    for seed in range(games):
        game, began = careless_game(name, seed), process_time()
        mistakes = game.post_mortem().mistakes
        seconds.append(process_time() - began)
        for mistake in mistakes:
            costs.append(mistake.cost)
            seeds = range(1000 * len(costs), 1000 * len(costs) + playouts)
            better, given = (
                fmean(score_after(game, mistake, order, each) for each in seeds)
                for order in (mistake.better, mistake.order)
            )
            gains.append(better - given)
    found = f"| {name} | {games} | {median(seconds):.1f} s | {max(seconds):.1f} s | {len(costs)} |"
    if len(gains) < 2:
        return f"{found} | |"
    return (
        f"{found} {100 * fmean(costs):.0f} | {100 * fmean(gains):+.0f} ± {200 * stdev(gains) / sqrt(len(gains)):.0f} |"
    )


if __name__ == "__main__":
    sizes = [*map(int, sys.argv[2:]), *(12, 16)[len(sys.argv[2:]) :]]
    print(
        "| Game | Games | Median | Slowest | Mistakes | Their mean cost | Gain when played out |\n" + "|---" * 7 + "|"
    )
    for each in sys.argv[1:2] or SCENARIOS:
        print(report(each, *sizes), flush=True)
