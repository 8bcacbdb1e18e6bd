"""Many games at once: `simulate`, and `compare` for sets of options on the same seeds."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, Executor
from os import PathLike
from typing import Any, TypeVar

from .. import games as registry
from ..engine.dice import seed_from
from ..engine.errors import Error, SimulationError, brief, look_up, whole
from ..model.game import Game
from ..model.players import Player, checked_player
from ..model.starting import make_setup
from . import workers as workforce
from .findings import Comparison, Simulation
from .matches import Match, Played

MOST_GAMES = 1_000_000
_Found = TypeVar("_Found", Simulation, Comparison)
Players = Player | Mapping[str, Player]
_KEYWORDS = ("games", "seed", "players", "workers", "executor", "scenario", "measure", "progress")


def _by_side(name: str, players: Players) -> dict[str, Player]:
    sides = registry.definition(name).sides
    if isinstance(players, Mapping):
        return {look_up("side", side, sides): player for side, player in players.items()}
    return dict.fromkeys(sides, players)


def _match(
    name: str, seed: int, measure: Callable[[Game], float] | None, /, players: Players, scenario: object, **options: Any
) -> Match:
    own = [each.name for each in registry.definition(name).options]
    for option in options:
        if option in ("dice", "opponent", "level", "undo_rolls", "coach"):
            raise Error(f"{option} cannot be set for simulated games. Use players= to say who plays.")
        if look_up("option", option, (*own, *_KEYWORDS)) not in own:
            raise Error(f"{option} is the same for every variant. Give it to compare itself.")
    if not (measure is None or callable(measure)):
        raise Error(f"measure must be a function of a finished game, not {brief(measure)}.")
    setup = make_setup(name, scenario, seed, None, None, options)
    definition = setup.definition
    named = _by_side(name, players)
    chosen = {side: checked_player(definition, named.get(side, "computer")) for side in definition.sides}
    limited = definition.for_simulation(setup.scenario, setup.options) if definition.for_simulation else setup.options
    game = definition.name if registry.is_ours(definition.name) else definition
    match = Match(game, setup.scenario_name, setup.scenario, limited, seed, chosen, measure)
    match.play([])
    return match


def _run(
    matches: list[Match],
    games: int,
    workers: int | None,
    executor: Any,
    progress: bool,
    gather: Callable[[list[Simulation]], _Found],
) -> _Found:
    if not 1 <= whole("games", games) <= MOST_GAMES or (workers is not None and whole("workers", workers) < 1):
        raise Error(f"games must be from 1 to {MOST_GAMES:,}, and workers at least 1.")
    if hasattr(executor, "get_executor"):  # A Dask client.
        executor = executor.get_executor()
    if not (executor is None or isinstance(executor, Executor)):
        raise Error(f"executor must be a concurrent.futures.Executor or a Dask Client, not {brief(executor)}.")
    from tqdm.auto import tqdm

    finished: list[dict[int, Played]] = [{} for _ in matches]

    def so_far() -> _Found | None:
        paired = sorted(set.intersection(*map(set, finished)))
        each = zip(matches, finished, strict=True)
        return gather([Simulation(match, [own[n] for n in paired], games) for match, own in each]) if paired else None

    hidden = not progress or bool(os.environ.get("TQDM_DISABLE"))  # tqdm's notebook bar overlooks its own switch.
    with tqdm(total=games * len(matches), unit=" games", delay=1, leave=False, smoothing=0, disable=hidden) as bar:

        def keep(index: int, played: list[Played]) -> None:
            finished[index] |= {each.number: each for each in played}
            bar.update(len(played))

        try:
            wanted = [(index, number) for number in range(games) for index in range(len(matches))]
            workforce.run(matches, wanted, workers, executor, keep)
        except KeyboardInterrupt:
            if so_far() is None:
                raise
        except SimulationError as error:
            raise _with_games(str(error), so_far()) from error.__cause__
        except Error:
            raise
        except Exception as error:  # Each kind of executor has errors of its own.
            raise _with_games(_workers_fault(error), so_far()) from error
    found = so_far()
    assert found is not None
    return found


def _workers_fault(error: Exception) -> str:
    if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":  # Dask may not be installed.
        return "A worker died, perhaps for want of memory. Try fewer workers."
    return f"The workers could not go on: {brief(error, 300)}"


def _with_games(text: str, finished: Simulation | Comparison | None) -> SimulationError:
    if finished is not None:
        text += f"\nThe games that finished ({finished.games}) are in this error's `finished`."
        text += " In a notebook: import sys; sys.last_value.finished"
    failure = SimulationError(text)
    failure.finished = finished
    return failure


def simulate(
    name: str,
    /,
    games: int = 1000,
    *,
    seed: int | None = None,
    players: Players = "computer",
    workers: int | None = None,
    executor: Executor | None = None,
    scenario: str | PathLike[str] | None = None,
    measure: Callable[[Game], float] | None = None,
    progress: bool = True,
    **options: Any,
) -> Simulation:
    """Play many games. If it is interrupted, it gives those that have finished.

    `players` is "computer", "random", "easy", "search", a `Search` or a function of a `Turn`; or one for each side.
    `measure` gives a number for each finished game. The same seed gives the same result on any number of workers;
    without `workers`, it takes the cores and memory that it is allowed.
    """
    match = _match(name, seed_from(seed), measure, players, scenario, **options)
    return _run([match], games, workers, executor, progress, lambda found: found[0])


def compare(
    name: str,
    variants: Mapping[Any, Mapping[str, Any]],
    /,
    games: int = 1000,
    *,
    seed: int | None = None,
    players: Players = "computer",
    workers: int | None = None,
    executor: Executor | None = None,
    scenario: str | PathLike[str] | None = None,
    measure: Callable[[Game], float] | None = None,
    progress: bool = True,
    **options: Any,
) -> Comparison:
    """Simulate each variant on the same seeds, and set each against the first.

    A variant is a label and what it changes: options, `scenario` or `players`. The rest is as for `simulate`.
    """
    if not (
        isinstance(variants, Mapping) and len(variants) > 1 and all(isinstance(v, Mapping) for v in variants.values())
    ):
        raise Error('Give two or more variants, such as {"as written": {}, "spaced": {"min_spacing": 8}}.')
    common, shared = {"scenario": scenario, **options}, seed_from(seed)
    matches, labels = [], list(map(str, variants))
    for changes in variants.values():
        playing = _by_side(name, players) | _by_side(name, changes.get("players", {}))
        matches.append(_match(name, shared, measure, **{**common, **changes, "players": playing}))
    return _run(
        matches, games, workers, executor, progress, lambda found: Comparison(dict(zip(labels, found, strict=True)))
    )
