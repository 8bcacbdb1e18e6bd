"""Store a save for every kind of frame, as this release writes them. Later releases must open them all.

python tools/store_saves.py tests/released/saves-FORMAT.tar.xz
"""

import sys
import tarfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.engine.frames import Decision

MOST_ORDERS = 700
SEEDS = range(12)
RAID = """
format = 1
title = "A raid on Japan"
powers = ["usa", "japan"]
wars = ["usa"]
money = {}
only = ["japan", "iwo_jima", "sz6", "sz16"]
changes = { iwo_jima = { owner = "usa", city = "Motoyama" } }
forces.japan = { japan = "2 fighters, air base, naval base" }
forces.usa = { iwo_jima = "2 strategic bombers, air base" }
"""


def variations(name: str) -> Iterator[dict[str, Any]]:
    """The defaults, and then every option turned, so that frames which need an option are met too."""
    yield {}
    turned: dict[str, Any] = {}
    for option in games.definition(name).options:
        if option.choices:
            turned[option.name] = next(choice for choice in option.choices if choice != option.default)
        elif option.default is False:
            turned[option.name] = True
    yield turned


def kinds_shown(game: pw.Game) -> set[str]:
    """A decision counts when it is being asked; a step, wherever it waits."""
    stack = game.position.stack
    shown = [frame for place, frame in enumerate(stack) if place == 0 or not isinstance(frame, Decision)]
    return {str(frame.__struct_config__.tag) for frame in shown}


def rare_moments(folder: Path) -> Iterator[pw.Game]:
    """Fog of War's air raids and a peace that lasts, which neither the computer nor chance is likely to reach."""
    scenario = folder / "raid.toml"
    scenario.write_text(RAID)
    game = pw.new_game("fog_of_war", scenario=scenario, seed=1)
    for order in ("raid 2 bombers from iwo_jima to japan", "done", "done", "intercept 0"):
        game.act(order)
        yield game
    game = pw.new_game("fog_of_war", scenario="pacific", seed=1)
    while game.to_act and "may now declare" not in game.prompt.text:
        game.act("done" if "done" in game.legal_actions() else game.suggest())
    yield game


def keep_if_new(game: pw.Game, stored: set[str], stem: Path) -> None:
    if new := kinds_shown(game) - stored:
        stored |= new
        game.save(f"{stem}-{min(new).replace('/', '-')}.json")


def store(name: str, folder: Path) -> set[str]:
    """Returns the decisions that were never met."""
    definition = games.definition(name)
    wanted = {str(kind.__struct_config__.tag) for kind in definition.frame_types if issubclass(kind, Decision)}
    stored: set[str] = set()
    if name == "fog_of_war":
        for game in rare_moments(folder):
            keep_if_new(game, stored, folder / name)
    for seed, options, scenario in product(SEEDS, variations(name), definition.scenarios):
        if seed > 1 and wanted <= stored:
            break
        dice = "manual" if seed % 2 else None
        game, random = pw.new_game(name, scenario=scenario, seed=seed, dice=dice, **options), Random(seed)
        while game.to_act and len(game.timeline) < MOST_ORDERS:
            keep_if_new(game, stored, folder / name)
            careless = random.random() < (0.1, 0.1, 0.6)[seed % 3]
            game.act(random.choice(game.legal_actions()) if careless else game.suggest())
    return wanted - stored


def store_others(name: str, folder: Path) -> None:
    """A finished game against the computer, and the same with its last orders undone."""
    definition = games.definition(name)
    short = {"fog_of_war": {"scenario": "coral_sea", "round_limit": 2}}.get(name, {})
    game = pw.new_game(name, seed=1, opponent=definition.sides[1], undo_rolls=True, **short)
    while game.to_act:
        game.act(game.suggest())
    game.save(folder / f"{name}-finished.json")
    game.go_to(len(game.timeline) // 2)
    game.save(folder / f"{name}-undone.json")


def main(archive: str) -> None:
    with TemporaryDirectory() as scratch, tarfile.open(archive, "w:xz") as tar:
        for name in pw.available_games():
            print(name, "never asked:", sorted(store(name, Path(scratch))), flush=True)
            store_others(name, Path(scratch))
        for path in sorted(Path(scratch).glob("*.json")):
            entry = tarfile.TarInfo(path.name)
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                tar.addfile(entry, file)


if __name__ == "__main__":
    main(sys.argv[1])
