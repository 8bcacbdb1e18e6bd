import json

import pytest

import pacific_widgets as pw

COUNTERS = {"m": "marine_squad", "j": "japanese_squad"}


@pytest.fixture
def skirmish(tmp_path):
    """A game in mid-turn with scripted dice. Each unit is "id counter hex", with any other keys after it as TOML."""

    def start(*units, dice=(), first="usa", terrain=(), extra="", layout="", **options):
        rows = [["."] * 8 for _ in range(8)]
        for place, symbol in dict(terrain).items():
            rows[int(place[1:]) - 1][ord(place[0]) - ord("a")] = symbol
        entries = []
        for unit in units:
            unit_id, counter, at, *more = unit.split(maxsplit=3)
            entries.append(
                ", ".join([f'id = "{unit_id}", counter = "{COUNTERS.get(counter, counter)}", at = "{at}"', *more])
            )
        path = tmp_path / "skirmish.toml"
        path.write_text(
            f'format = 1\ntitle = "Test"\nturns = 3\nin_operations = true\ninitiative = "{first}"\n{extra}\n'
            f"units = [{', '.join(f'{{ {entry} }}' for entry in entries)}]\n"
            f"[map]\nterrain = {json.dumps([''.join(row) for row in rows])}\n{layout}"
        )
        return pw.new_game("heroes", scenario=path, dice=dice if dice is None else list(dice) or "manual", **options)

    return start
