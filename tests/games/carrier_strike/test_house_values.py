import pytest

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.engine.rulebook import Provenance
from pacific_widgets.games.carrier_strike.ai.evaluation import american_chances
from pacific_widgets.scene.shapes import Text

from ...helpers import outcomes
from .helpers import now, play


def american_strike(corrections, *decrees):
    game = pw.new_game("carrier_strike", scenario="bomb_run", dice="manual", corrections=corrections + "\n")
    return play(game, "umpire phase usa_strike_attackers", *(f"umpire {decree}" for decree in decrees))


@pytest.mark.parametrize(
    ("resolver", "corrections", "outcome", "ways"),
    [
        ("air_attack", "chart.results.multiple = 4", "destroyed", 2),
        ("flak", "carrier.usa.flak_offense = 1", "miss", 21),
        ("bomb_run", "chart.results.doubled_hits = 3", 3, 6),
        ("bomb_run", "carrier.usa.defense = 6", 0, 36),
        ("torpedo_run", "plane.kate = { defense = 12 }", 0, 21),
        ("strike", "carrier.usa.hits_to_sink = 19", "sunk", 0),
    ],
)
def test_a_resolver_uses_house_values_and_leaves_no_trace(resolver, corrections, outcome, ways):
    name = f"carrier_strike.{resolver}"
    usual = pw.resolver(name).odds()[outcome]
    assert 36 * pw.resolver(name, corrections=corrections).odds()[outcome] == pytest.approx(ways)
    assert pw.resolver(name).odds()[outcome] == usual != pytest.approx(ways / 36)


def test_a_house_torpedo_is_flown_shown_and_saved(tmp_path):
    house = "plane.avenger = { speed = 10, release_range = 9, load_offense = 12, defense = 12 }"
    game = american_strike(house, "move a1 21 12", "change a1 flak_turn 1")
    assert game.log[0].text.startswith("Played with 4 house values")
    assert "torpedo 9″" in [getattr(shape, "text", "") for shape in game.still().ground]
    assert now(play(game, "fly a1"), "a1").at == pytest.approx((11, 12))
    assert game.odds("release a1")[0] == 0
    assert outcomes(play(game, "release a1", 1, 1), "torpedo") == [2]
    game.save(tmp_path / "game.json")
    assert pw.load(tmp_path / "game.json").position == game.position


@pytest.mark.parametrize(("corrections", "in_range"), [("", False), ("chart.guns.range = 6", True)])
def test_gun_range(corrections, in_range):
    game = play(american_strike(corrections, "move d1 30 2", "move z1 26 7"), "fly d1")
    assert ("fire d1 z1" in game.legal_actions()) == in_range


@pytest.mark.parametrize(("owner", "scores"), [("japan", False), ("usa", True)])
def test_each_carrier_has_its_own_figures(owner, scores):
    house = f"carrier.{owner} = {{ defense = 12, flak_offense = 12, hits_to_sink = 20 }}"
    game = play(american_strike(house, "move a1 15 12", "change a1 flak_turn 1"), "fly a1")
    assert (game.odds("release a1")[0] < 0.9) == scores
    for name, inputs, failure in (
        ("bomb_run", {"carrier": "japan"}, 0),
        ("flak", {"carrier": "japan"}, "destroyed"),
        ("torpedo_run", {"side": "usa"}, 0),
        ("strike", {"vals": 0, "kates": 0, "dauntlesses": 4, "hits": 3}, "afloat"),
    ):
        odds = pw.resolver(f"carrier_strike.{name}", corrections=house, **inputs).odds()
        assert (odds[failure] < 0.9) == scores, name


@pytest.mark.parametrize(("usa", "japan", "winner"), [(3, 4, "usa"), (3, 3, "usa"), (3, 5, "japan"), (2, 4, "japan")])
def test_sinking_a_carrier_beats_more_hits_on_one_that_floats(usa, japan, winner):
    score = "set strike 2", f"set usa_hits {usa}", f"set japan_hits {japan}"
    game = american_strike("carrier.usa.hits_to_sink = 5", *score, *(f"remove {n}" for n in ("d1", "d2", "a1", "a2")))
    assert american_chances(game.position.state) == pytest.approx(float(winner == "usa"))
    assert game.result.winner == winner
    assert ("major" in game.result.text) == (winner == "usa")


def test_the_altitude_chart():
    game = american_strike("chart.altitude = { below = 0, level = 0 }\nplane.wildcat.dive_or_climb = 3")
    assert now(play(game, "umpire phase usa_strike_set_up", "done", 1), "w1").move == 15


def test_the_computer_keeps_to_a_house_turning_limit():
    house = "plane.zero.sharpest = 30\nplane.wildcat.sharpest = 30"
    game, turns = pw.new_game("carrier_strike", scenario="bomb_run", seed=1, corrections=house), []
    while game.to_act:
        order = game.suggest()
        if order.verb == "fly" and order.words[0][0] in "wz":
            turns.append(abs(float(order.words[2])))
        game.act(order)
    assert max(turns) == 30


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ("plane.zero.sped = 14", "Did you mean 'speed'"),
        ("plane.zero.speed = 4", "cannot be more than speed"),
        ("plane.zero.side = 'usa'", "no figure or table 'side'"),
        ("carrier.usa.hits_to_sink = 0", r"at least 1 \(at carrier.*hits_to_sink\)"),
    ],
)
def test_bad_house_values(corrections, cause):
    with pytest.raises(pw.Error, match=cause):
        american_strike(corrections)


def test_the_printed_rulers_are_true_to_size():
    setup = pw.new_game("carrier_strike").history.setup
    rulers = games.definition("carrier_strike").aid(setup.scenario, setup.options).cutouts[0]
    arms = {}
    for shape in rulers.shapes:
        if isinstance(shape, Text) and shape.text.isdigit():
            arms.setdefault(shape.at[1], []).append((int(shape.text), shape.at[0]))
    assert [(arm[0][0], arm[-1][0]) for arm in arms.values()] == [(0, 6), (6, 12), (12, 18), (3, 8), (0, 3)]
    assert [arm[-1][1] - arm[0][1] for arm in arms.values()] == pytest.approx([6, 6, 6, 5, 3])


def test_a_bomber_cannot_follow_a_leader_round_a_turn_too_sharp_for_it():
    game = american_strike("plane.avenger.sharpest = 30")
    play(game, "fly bombers 3 90")
    assert (now(game, "d2").flown, now(game, "a1").flown) == (True, False)


def test_the_printed_page_gives_house_values_as_ours():
    setup = american_strike("plane.zero.speed = 14\ncarrier.japan.hits_to_sink = 1").history.setup
    aid = games.definition("carrier_strike").aid(setup.scenario, setup.options)
    assert [chart.title for chart in aid.charts if chart.provenance is Provenance.HOUSE] == ["Aircraft"]
    assert "3 hits (American), or 1 hit (Japanese)" in aid.sequence[-1]
