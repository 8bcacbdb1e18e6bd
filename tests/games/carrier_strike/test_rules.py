from collections import Counter

import pytest
from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.games.carrier_strike.rules.victory import result

from ...helpers import outcomes, play_until
from .helpers import aloft, now, plane, play

FAR_BOMBER = plane("d9", 70, 1, 270)


def refused(game, order, rule):
    with pytest.raises(pw.IllegalAction) as caught:
        game.act(order)
    assert caught.value.rule == rule


@pytest.mark.parametrize(("options", "vals"), [({}, 6), ({"extra_japanese_plane": False}, 5)])
def test_the_forces_with_and_without_the_extra_plane(options, vals):
    roster = pw.new_game("carrier_strike", **options).position.state.roster
    american = {"wildcat": 6, "dauntless": 4, "avenger": 4}
    assert Counter(each.kind for each in roster) == american | {"zero": 6, "val": vals, "kate": 3}


def test_a_saved_position_keeps_a_bomber_added_to_even_forces(tmp_path):
    game = play(pw.new_game("carrier_strike", dice=[1, 6], extra_japanese_plane=False), "umpire add kate 5 5")
    game.save_scenario(tmp_path / "nine.toml")
    assert len(pw.new_game("carrier_strike", scenario=tmp_path / "nine.toml").position.state.flying("japan")) == 15


def test_a_strike_by_japan_alone_has_no_extra_plane_to_lose(tmp_path):
    path = tmp_path / "raid.toml"
    path.write_text('format = 1\nsize = [40, 24]\nformations = [{ id = "vals", kind = "val", planes = 2 }]')
    assert len(pw.new_game("carrier_strike", scenario=path, extra_japanese_plane=False).position.state.roster) == 2


def test_a_tie_is_rolled_again_and_altitude_is_rolled_by_element():
    game = play(pw.new_game("carrier_strike", dice=[3, 3, 6, 1, 2, 4, 5, 1, 6]), "done", "done")
    assert outcomes(game, "strikes") == ["usa"]
    assert [now(game, name).move for name in ("w1", "w2", "w3", "w5", "z1", "z4", "d1")] == [6, 6, 12, 18, 6, 18, 8]
    assert game.to_act == "japan"


@pytest.mark.parametrize("scenario", ["battle", "bomb_run"])
@pytest.mark.parametrize("dice", [[6, 1], [1, 6]])
def test_ready_made_formations_lie_in_the_zone_with_no_plane_on_another(scenario, dice):
    game = pw.new_game("carrier_strike", scenario=scenario, dice=dice + [3] * 6)
    for _ in range(2):
        for order in game.legal_actions()[:-1]:
            state, side = play(game, order).position.state, game.to_act
            points, (left, top, right, bottom) = [each.at for each in state.flying(side)], state.zone(side)
            assert all(left <= x <= right and top <= y <= bottom for x, y in points)
            assert all(abs(complex(*a) - complex(*b)) > 2 for n, a in enumerate(points) for b in points[:n]), order
        game.act("done")


def test_placement_is_free_within_the_zone():
    game = play(pw.new_game("carrier_strike", dice=[6, 1]), "place d1 60 0", "face able 300")
    assert now(game, "d1").at == (60, 0)
    assert now(game, "w2").heading == 300
    refused(game, "place d1 59.99 3", "placement")
    refused(game, "place w1 65 3", "formation")
    x, y = now(game, "w1").at
    assert now(play(game, f"place w2 {x + 5} {y}"), "w2").at == pytest.approx((x + 5, y))


def test_a_formation_flies_as_one_until_it_splits():
    game = aloft(plane("w1", 40, 10, 270), plane("w2", 40, 13, 270, damaged=True), plane("w3", 40, 16, 0), FAR_BOMBER)
    play(game, "fly wildcats 6 90")
    assert [now(game, name).at for name in ("w1", "w2", "w3")] == [(34, 4), (34, 9), (40, 16)]
    refused(game, "fly w1", "turn_order")
    refused(game, "done", "full_move")


def test_a_plane_fires_once_from_the_best_point_or_the_one_named():
    game = play(aloft(plane("w1", 40, 18, 270), plane("z1", 32, 18, 270), FAR_BOMBER), "fly w1")
    assert game.odds("fire w1 z1")["miss"] == pytest.approx(6 / 36)
    assert game.odds("fire w1 z1 at 5")["miss"] == pytest.approx(6 / 36)
    refused(game, "fire w1 z1 at 12", "arc")
    refused(game, "fire w1 z1 at 3.9", "guns")
    play(game, "fire w1 z1", 1, 3)
    assert now(game, "z1").damaged
    assert now(game, "w1").at == (28, 18)
    assert game.prompt.text.startswith("USA: fly")


@pytest.mark.parametrize("options", [{}, {"forward_guns": False}])
@pytest.mark.parametrize(("x", "heading", "misses"), [(33, 90, 15), (47, 270, 10)])
def test_a_head_on_pass_is_not_from_behind(x, heading, misses, options):
    game = play(aloft(plane("z1", x, 18, heading), plane("d1", 40, 18, 270), **options), "fly z1")
    assert game.odds("fire z1 d1")["miss"] == pytest.approx(misses / 36)


def test_planes_back_to_back_are_not_behind_one_another():
    game = play(aloft(plane("d1", 40, 18, 270), plane("z1", 42, 18, 90)), "fly d1")
    assert game.odds("fire d1 z1")["miss"] == pytest.approx(21 / 36)


@pytest.mark.parametrize(
    ("name", "options", "fires"), [("w1", {}, False), ("w1", {"forward_guns": False}, True), ("d1", {}, True)]
)
@pytest.mark.parametrize("target", [(42, 18), (35, 21)], ids=["astern", "abeam"])
def test_a_fighter_fires_ahead_and_a_bomber_all_round(target, name, options, fires):
    game = play(aloft(plane(name, 40, 18, 270), plane("z1", *target, 0), FAR_BOMBER, **options), f"fly {name}")
    assert (f"fire {name} z1" in game.legal_actions()) == fires


@pytest.mark.parametrize(
    ("bomber", "options", "may"),
    [
        (plane("d1", 30, 24.1, 270), {}, True),
        (plane("d1", 30, 24, 270), {}, False),
        (plane("d1", 30, 21, 270), {"free_cap": True}, True),
        (replace(plane("d1", 30, 21, 270), loaded=False), {}, True),
    ],
)
def test_the_cap_may_dogfight_only_an_escort_that_is_nearer_than_the_bombers(bomber, options, may):
    planes = plane("z1", 30, 18, 90), plane("w1", 36, 18, 270), bomber, plane("a1", 42, 18, 270)
    game = play(aloft(*planes, **options), "fly z1")
    assert ("fire z1 w1" in game.legal_actions()) == may
    if not may:
        refused(game, "fire z1 w1", "breaking_away")


def test_escorts_must_intercept_but_the_cap_need_not():
    planes = plane("w1", 40, 18, 270), plane("z1", 33, 26, 90), FAR_BOMBER
    game = aloft(*planes, free_escorts=False)
    refused(game, "fly w1", "intercept")
    assert "fire w1 z1" in play(game, "fly w1 6 -80").legal_actions()
    refused(aloft(planes[0], plane("z1", 10, 18, 90), FAR_BOMBER, free_escorts=False), "fly w1 6 90", "intercept")
    assert now(play(aloft(planes[1], planes[0], FAR_BOMBER, free_escorts=False), "fly z1 6 180"), "z1").at == (33, 26)


def test_a_bomber_that_survives_its_first_flak_releases_on_its_next_turn():
    game = play(aloft(plane("a1", 15, 18, 270), plane("z1", 9, 20, 0)), "fly a1")
    refused(game, "release a1", "flak_first")
    play(game, "hold a1", 1, 6, "fly z1", "hold all", "fly a1")
    assert (game.position.state.turn, outcomes(game, "flak")) == (2, ["miss"])
    assert game.odds("release a1")[2] == pytest.approx(4 / 36)


@pytest.mark.parametrize(
    ("options", "survives", "first"),
    [
        ({"release_at_once": True}, 30 / 36, "Flak at Avenger A1"),
        ({"corrections": "carrier.japan.flak_range = 5\n"}, 30 / 36, "Flak at Avenger A1"),
        ({"strict_turn_order": True}, 1, "Avenger A1's torpedo"),
    ],
)
def test_the_other_readings_of_flak_before_a_torpedo(options, survives, first):
    game = play(aloft(plane("a1", 15, 18, 270), **options), "fly a1")
    assert game.odds("release a1")[2] == pytest.approx(4 / 36 * survives)
    assert play(game, "release a1").prompt.text.startswith(first)


@pytest.mark.parametrize(
    ("options", "ends"), [({}, True), ({"losses_carry_over": True}, False), ({"finish_last_turn": True}, False)]
)
def test_no_order_is_asked_for_once_the_last_load_is_gone_unless_it_could_count(options, ends):
    planes = plane("z1", 47, 18, 270), plane("z2", 20, 5, 90), plane("d1", 40, 18, 270), plane("w1", 60, 30, 270)
    game = play(aloft(*planes, **options), "fly z1", "fire z1 d1", 6, 1)
    assert outcomes(game, "strike_ends") == ([0] if ends else [])


def test_a_turn_of_under_a_degree_is_not_logged_as_none():
    game = play(aloft(plane("d1", 50, 18, 270), FAR_BOMBER), "fly d1 3 0.3")
    assert game.log[-1].text == "Dauntless D1 flies 8 inches, turning slightly right after 3 inches."


def test_a_dive_bomber_must_cross_the_deck_and_may_leave_the_table():
    game = play(aloft(plane("d1", 5, 18, 270, flak_turn=1), plane("d2", 10.1, 14, 270, flak_turn=1)), "fly bombers")
    refused(game, "release d2", "over_the_carrier")
    play(game, "release d1", 3, 3)
    assert outcomes(game, "tied_run") == [0]
    assert now(game, "d1").fate == "off the table"


def test_flak_fires_once_at_every_attacker_in_range_and_never_at_the_cap():
    attackers = plane("w1", 24, 18, 270), plane("d1", 20, 18, 270, damaged=True), plane("a1", 23, 18, 270)
    game = play(aloft(*attackers, plane("z1", 3, 33, 90)), "fly w1", "fly d1", "fly a1")
    # 3 + 3 against 3 + 2 is higher, but not doubled.
    play(game, 3, 3, 3, 3)
    assert outcomes(game, "flak") == ["damaged", "destroyed"]
    assert game.prompt.text.startswith("Japan: fly")


def test_a_damaged_bomber_attacks_in_full_and_may_be_shot_down_afterwards():
    kates = plane("k1", 59, 18, 90, damaged=True), plane("k2", 5, 3, 90, flown=True)
    game = play(aloft(*kates, attacker="japan", strict_turn_order=True), "fly k1")
    # 3 + 1 doubles 1 + 1.
    play(game, "release k1", 3, 1, 6, 1)
    assert (outcomes(game, "torpedo"), outcomes(game, "flak")) == ([2], ["destroyed"])
    assert game.position.state.hits["japan"] == 2


@pytest.mark.parametrize(("bomber_y", "target"), [(4, "w1"), (9, "d1")])
def test_the_solo_cap_breaks_away_for_a_nearer_escort_but_prefers_a_bomber(bomber_y, target):
    game = aloft(plane("z1", 30, 18, 90), plane("d1", 38, bomber_y, 270), plane("w1", 35, 15, 270))
    assert play(game, game.suggest()).suggest() == f"fire z1 {target}"


def test_the_autopilot_flies_last_and_gives_the_plane_back():
    game = aloft(plane("d1", 50, 18, 270), plane("a1", 50, 20, 270))
    play(game, "autopilot a1", "fly d1")
    assert now(game, "a1").at == (42, 20)
    play(game, "autopilot all")
    assert game.legal_actions() == ["manual d1", "manual a1", "done"]
    assert "fly a1 3 0" in play(game, "done", "manual a1").legal_actions()


@pytest.mark.parametrize("carry", [False, True])
def test_fighters_start_fresh_unless_losses_carry_over(carry):
    game = play_until(pw.new_game("carrier_strike", seed=1, losses_carry_over=carry), "Strike 2 of 2, turn 1")
    assert (sum(each.fighter and not each.damaged for each in game.position.state.planes) < 12) == carry


@pytest.mark.parametrize(
    ("usa", "japan", "winner", "words"),
    [
        (3, 2, "usa", "major"),
        (3, 4, "japan", "minor"),
        (2, 1, "usa", "minor"),
        (3, 3, None, "draw"),
        (0, 0, None, "draw"),
    ],
)
def test_victory(usa, japan, winner, words):
    verdict = result(replace(pw.new_game("carrier_strike").position.state, hits={"usa": usa, "japan": japan}))
    assert verdict.winner == winner
    assert words in verdict.text
