"""Who gave each figure, against Walker's text and the published excerpts."""

import tomllib
from pathlib import Path

import pacific_widgets as pw
from pacific_widgets.games import heroes

FOLDER = Path(heroes.__file__).parent / "data"
WALKERS = {
    "terrain.clear": {"cover": 0},
    "terrain.brush": {"cover": 0},
    "terrain.kunai": {"sight": "blocking", "cover": 0},
    "checks": {"spot_blocking": 2, "close_assault_cover": -2},
    "fire": {"adjacent": 2, "moving": 1},
    "to_hit": {"moving": 1, "degrading": 1, "open": -1, "vehicle_assault_move": 2, "acquired": -1},
    "melee": {"at_1_3": 11, "at_1_1": 8, "at_4_1": 4, "banzai": 1},
    "damage.troops": {"over": "shaken"},
    "damage.vehicle": {"over": "shaken"},
    "damage.japanese_troops": {"over": "one_step"},
    "damage.japanese_team": {"double": "eliminated"},
    "counter.marine_squad": {"firepower": 2, "morale": 6},
    "counter.stryker": {"morale": 6, "leadership": 2},
    "counter.leckie": {"leadership": 1},
    "counter.dredd": {"leadership": 1},
    "counter.sherman": {"assault_move": True},
    "counter.japanese_squad": {"firepower": 1, "morale": 5},
    "counter.japanese_half_squad": {"firepower": 1},
    "counter.hiro": {"leadership": 1},
    "counter.gun_47mm": {"morale": 7},
    "counter.type_97": {"assault_move": True, "movement": 8},
    "weapon.m1919a6": {"firepower": 2},
    "weapon.type_96": {"firepower": 1},
}


def entries(table, where=""):
    for key, inner in table.items():
        if "name" in inner:
            yield where + key, inner
        else:
            yield from entries(inner, f"{where}{key}.")


def test_the_figures_labelled_walkers_are_exactly_his():
    figures = tomllib.loads((FOLDER / "figures.toml").read_text())
    assert {name: entry["source"] for name, entry in entries(figures) if "source" in entry} == WALKERS


def test_rules_that_were_confirmed_say_so():
    labels = {rule.id: rule.provenance for rule in pw.new_game("heroes").rules}
    assert (labels["stacking"], labels["acquisition"]) == ("base game", "source article")
