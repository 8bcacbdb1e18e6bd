"""Many games at once: `simulate`, and `compare` for sets of options on the same seeds."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from os import PathLike
from typing import Any

from .. import games as registry
from ..engine.dice import seed_from
from ..engine.errors import Error, brief, look_up, whole
from . import workers as workforce
from .findings import Comparison, Simulation
from .game import Game, make_setup
from .matches import Match, Played, Player, checked_player

MOST_GAMES = 1_000_000
Players = Player | Mapping[str, Player]


def _match(
    name: str, seed: int, measure: Callable[[Game], float] | None, /, players: Players, scenario: object, **options: Any
) -> Match:
    for fixed in ("seed", "dice", "opponent", "level", "undo_rolls"):
        if fixed in options:
            raise Error(f"{fixed} cannot be set for simulated games. Use players= to say who plays.")
    setup = make_setup(name, scenario, seed, None, None, options)
    definition = setup.definition
    chosen: dict[str, Player] = dict.fromkeys(definition.sides, "computer")
    for side, player in (players if isinstance(players, Mapping) else dict.fromkeys(chosen, players)).items():
        chosen[look_up("side", side, definition.sides)] = checked_player(definition, player)
    limited = definition.for_simulation(setup.scenario, setup.options) if definition.for_simulation else setup.options
    game = definition.name if registry.is_ours(definition.name) else definition
    match = Match(game, setup.scenario_name, setup.scenario, limited, seed, chosen, measure)
    match.play([])
    return match


def _run(matches: list[Match], games: int, workers: int | None, executor: Any, progress: bool) -> list[Simulation]:
    if not 1 <= whole("games", games) <= MOST_GAMES or (workers is not None and whole("workers", workers) < 1):
        raise Error(f"games must be from 1 to {MOST_GAMES:,}, and workers at least 1.")
    if hasattr(executor, "get_executor"):  # A Dask client.
        executor = executor.get_executor()
    if not (executor is None or isinstance(executor, Executor)):
        raise Error(f"executor must be a concurrent.futures.Executor, not {brief(executor)}.")
    from tqdm.auto import tqdm

    finished: list[dict[int, Played]] = [{} for _ in matches]
    hidden = {} if progress else {"disable": True}
    with tqdm(total=games * len(matches), unit=" games", delay=1, leave=False, smoothing=0, **hidden) as bar:

        def keep(index: int, played: list[Played]) -> None:
            finished[index] |= {each.number: each for each in played}
            bar.update(len(played))

        try:
            wanted = [(index, number) for number in range(games) for index in range(len(matches))]
            workforce.run(matches, wanted, workers, executor, keep)
        except KeyboardInterrupt:
            if not set.intersection(*map(set, finished)):
                raise
    paired = sorted(set.intersection(*map(set, finished)))
    return [Simulation(match, [own[n] for n in paired], games) for match, own in zip(matches, finished, strict=True)]


def simulate(
    name: str,
    /,
    games: int = 1000,
    *,
    seed: int | None = None,
    players: Players = "random",
    workers: int | None = None,
    executor: Executor | None = None,
    scenario: str | PathLike[str] | None = None,
    measure: Callable[[Game], float] | None = None,
    progress: bool = True,
    **options: Any,
) -> Simulation:
    """Play many games. If it is interrupted, it gives those that have finished.

    `players` is "random", "easy", "computer", "search", a `Search` or a function of a `Turn`; or one for each side.
    `measure` gives a number for each finished game. The same seed gives the same result on any number of workers;
    without `workers`, it takes the cores and memory that it is allowed.
    """
    match = _match(name, seed_from(seed), measure, players, scenario, **options)
    return _run([match], games, workers, executor, progress)[0]


def compare(
    name: str,
    variants: Mapping[str, Mapping[str, Any]],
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
    common, shared = {"players": players, "scenario": scenario, **options}, seed_from(seed)
    matches = [_match(name, shared, measure, **{**common, **changes}) for changes in variants.values()]
    return Comparison(dict(zip(map(str, variants), _run(matches, games, workers, executor, progress), strict=True)))
