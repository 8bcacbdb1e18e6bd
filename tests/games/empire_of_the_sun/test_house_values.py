import pytest

import pacific_widgets as pw

from .helpers import play, unit

NAME = "empire_of_the_sun"


def assault(corrections="", troops="raiders"):
    game = pw.new_game(NAME, scenario="drill", dice="manual", corrections=corrections)
    moves = f"move enterprise to 4424; move astoria to guadalcanal; move {troops} to guadalcanal"
    return play(game, "discard 25", "ops 1", "hq south_pacific", moves)


@pytest.mark.parametrize(
    "corrections",
    [
        "counter.sasebo.defense = 30",
        "ground_table.quarters = [0, 0, 0, 1]",
        "ground_modifier = { sea = -9, air = -9 }",
        "terrain = { jungle.attack = -20, mixed.attack = -20 }",
    ],
)
def test_a_house_value_changes_a_battles_odds(corrections):
    assert assault(corrections).odds("done")["takes the hex"] < assault().odds("done")["takes the hex"]


def test_a_house_table_is_played_and_announced():
    game = play(assault("ground_table.quarters = [1, 1, 1, 1]", "marines1"), "done", 9, 5, 5, 5)
    assert "Ground combat table, Hits are the strength times: ¼/¼/¼/¼, in place of ½/1/1½/2" in game.log[0].working
    assert [event.outcome for event in game.log if "ground_table" in event.rules] == [3, 1]


def test_the_variants_counters_take_house_values():
    corrections = "counter = { chitose.defense = 9, fife.range = 3 }"
    game = pw.new_game(NAME, scenario="drill", corrections=corrections)
    assert unit(game, "chitose").counter.defense == 9
    assert unit(play(game, "umpire add fife 4828"), "fife").counter.range == 3


@pytest.mark.parametrize(
    ("resolver", "corrections", "outcome", "chance"),
    [
        ("air_naval", "air_naval_table = { up_to = [], quarters = [3] }", 15, 1),
        ("submarine_attack", "rolls.submarine_attack = 0", "hit", 0.1),
    ],
)
def test_resolvers_take_house_values(resolver, corrections, outcome, chance):
    assert pw.resolver(f"{NAME}.{resolver}", corrections=corrections).odds()[outcome] == pytest.approx(chance)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("counter.akagy.attack = 1", "Did you mean 'akagi'"),
        ("counter.akagi.attack = 999", "at most 200"),
        ("ground_table.up_to = [5, 2, 8]", "must rise"),
        ("terrain.jungle.cost = 0", "at least 1"),
    ],
)
def test_a_bad_house_value_names_its_cause(text, message):
    with pytest.raises(pw.FileError, match=message):
        pw.new_game(NAME, corrections=text)
