import json

import pytest

import pacific_widgets as pw


@pytest.fixture
def war(tmp_path):
    """A game on our board with real dice. Each power's forces are given as {space: units}."""

    def start(first="japan", extra="", wars=("usa", "china", "uk"), money=0, fog=False, options=None, **forces):
        powers = [first, *(power for power in ("japan", "usa", *forces) if power not in (first, "neutral"))]
        lines = [
            'format = 1\ntitle = "Test"',
            f"powers = {json.dumps(list(dict.fromkeys(powers)))}\nwars = {json.dumps(wars)}",
            f"money = {{ {first} = {money} }}\n{extra}" + "\nkamikaze = 0" * ("kamikaze" not in extra),
        ]
        for power, places in forces.items():
            lines += [f"[forces.{power}]", *(f'{place} = "{units}"' for place, units in places.items())]
        (path := tmp_path / "war.toml").write_text("\n".join(lines))
        return pw.new_game("fog_of_war", scenario=path, dice="manual", fog=fog, **(options or {}))

    return start
