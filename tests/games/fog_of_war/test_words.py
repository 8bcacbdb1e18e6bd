import pytest

import pacific_widgets as pw
from pacific_widgets.games.fog_of_war import DEFINITION

from .helpers import play, skip_to

TRUK_HAS_FALLEN = 'held = { carolines = "usa" }\ngoal_held = 1\n[changes]'


def test_the_coral_sea_names_its_own_goals(tmp_path):
    game = skip_to(pw.new_game("fog_of_war", scenario="coral_sea"), "combat move")
    assert "Japan needs 5 victory cities and the Allies need Truk" in game.seat("japan").scene(None).tray.lines[0]
    text = DEFINITION.scenarios["coral_sea"].read_text().replace("[changes]", TRUK_HAS_FALLEN)
    (tmp_path / "fallen.toml").write_text(text.replace('carolines = "4 infantry', '# "'))
    game = skip_to(pw.new_game("fog_of_war", scenario=tmp_path / "fallen.toml"), "held")
    assert game.result.text == "The Allies win: they have held Truk for a round."


def test_a_hint_prices_damage_at_nothing_and_a_sinking_at_the_ship(war):
    game = war("usa", usa={"sz13": "cruiser"}, japan={"sz14": "battleship, destroyer"})
    play(game, "move all from sz13 to sz14", "done", (1,))
    ideas = DEFINITION.strategy.ideas(game.position.state, game.position.decision, game.suggest())
    assert [(idea.order, "no IPCs" in idea.why) for idea in ideas] == [
        ("lose 1 battleship", True),
        ("lose 1 destroyer", False),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_estimate_has_reached_the_result_when_the_last_battle_is_over(seed):
    game = pw.new_game("fog_of_war", scenario="coral_sea", seed=seed)
    while "Round 3 of 3, USA: noncombat" not in repr(game.umpire):
        game.act(game.suggest())
    estimate = DEFINITION.strategy.chances(game.position.state)
    while game.to_act:
        game.act(game.suggest())
    assert estimate == {"japan": 1, "allies": 0, None: 0.5}[game.result.winner]


def test_troops_count_for_as_much_aboard_as_ashore(war):
    game = play(war(japan={"japan": "2 infantry", "sz6": "transport"}, usa={"guam": "infantry"}), "done")
    ashore = DEFINITION.strategy.chances(game.position.state)
    assert DEFINITION.strategy.chances(play(game, "move 2 infantry from japan to sz6").position.state) == ashore
