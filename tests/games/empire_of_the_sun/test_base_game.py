import pytest

import pacific_widgets as pw
from pacific_widgets.games.empire_of_the_sun.rules.board import board_of, distance, hexes_in

from ...helpers import TRANSCRIPTION, Page, assert_frequencies_match, outcomes
from .helpers import play, refused, run_to, unit


@pytest.mark.parametrize(
    ("name", "inputs", "hits"),
    [
        ("air_naval", {"strength": 21}, [6, 6, 6, 11, 11, 11, 21, 21, 21, 21]),
        ("air_naval", {"strength": 8, "modifier": -9}, [2] * 9 + [8]),
        ("ground", {"strength": 9, "modifier": 1}, [5, 5, 9, 9, 9, 9, 14, 14, 18, 18]),
        ("intelligence", {"value": 8, "reconnaissance": True}, ["intercept"] * 9 + ["surprise"]),
    ],
)
def test_the_tables(name, inputs, hits):
    resolver = pw.resolver(f"empire_of_the_sun.{name}", **inputs)
    assert [resolver.resolve([face]).outcome for face in range(10)] == hits


def test_our_board_has_the_published_numbers_and_every_port_reaches_the_sea():
    board = board_of("")
    assert sorted(hexes_in(board.resources)) == [
        1813,
        1916,
        2008,
        2014,
        2017,
        2220,
        2415,
        2517,
        2616,
        2813,
        3219,
        3302,
        3303,
        3305,
    ]
    assert {place for place, _ in board.around[4017]} == {4016, 4116, 4117, 4018, 3917, 3916}
    assert distance(2915, 3302) == 15
    assert not board.ports & ~board.coast


def test_an_enemy_zone_cuts_supply_until_it_is_neutralised(theatre):
    units = "south_pacific:4828 raiders:4322 south_seas:4017 flotilla25:4222"
    assert "raiders" in theatre(units).position.state.unsupplied
    assert "raiders" not in theatre(f"{units} maw1:4423").position.state.unsupplied
    assert unit(run_to(theatre(units), "Game over"), "raiders").reduced


def test_activation_command_and_the_one_battle(theatre):
    units = "sw_pacific:3727 anzac:3823 af5:3823 raaf:3823 enterprise:3727 astoria:3727 chicago:3727 corps1:3727"
    game = play(theatre(f"{units} nankai:4423 sasebo:4322", allies=(15, 25)), "ops 15", "hq sw_pacific")
    refused(game, "move raaf to 4024", "activation", "does not command")
    refused(game, "move corps1 to 4423", "amphibious", "Marines")
    play(game, "move astoria to 4423")
    refused(game, "move chicago to 4322", "battle_hex")
    play(game, "move af5 to 4024", "move enterprise to 4324", "move chicago to 4423")
    refused(game, "move corps1 to 3823", "activation", "no activations")


def test_nothing_is_sunk_while_a_ship_is_at_full_strength_unless_the_hit_is_critical(theatre):
    for die, offered in ((8, {"hit kongo"}), (9, {"hit kongo", "hit jintsu"})):
        game = theatre("south_pacific:4828 washington:4828 kongo:4423 jintsu:4423r", allies=(1, 2), chitose=False)
        play(game, "ops 1", "move washington to 4423", "done", 9, die)
        placed = {f"hit {name}" for name in ("kongo",) if unit(game, name).reduced}
        assert placed | {order for order in game.legal_actions() if order.verb == "hit"} == offered


def test_an_unescorted_landing_that_is_met_loses_a_step_and_turns_back(theatre):
    game = theatre(
        "south_pacific:4828 marines1:4828 sasebo:4423 south_seas:4017 chokai:4017", allies=(1, 2), chitose=False
    )
    play(game, "ops 1", "move marines1 to 4423", "done", 0, "hq south_seas", "move chokai to 4423")
    assert (unit(run_to(game, "play a card"), "marines1").at, unit(game, "marines1").reduced) == (4828, True)


def test_surrender_takes_the_empty_bases_the_dutch_and_a_point_of_will(theatre):
    keys = "japan_takes = [2019, 1813, 1916, 2017, 2220, 2415, 2517, 2616]"
    game = run_to(theatre("abda:3023 knil:2018 enterprise:5808 southern:2212", turn=2, head=keys), "Game over")
    state = game.position.state
    assert (state.holds("japan", 2018, 2620), unit(game, "knil"), state.tracks.will) == (True, None, 7)


def test_the_odds_of_an_attack_match_play(theatre):
    units = "south_pacific:4828 marines1:4828 enterprise:4828 army17:4423r flotilla24:4423r"
    game = play(
        theatre(units, japan=(25,), allies=(1, 2), chitose=False),
        "ops 1",
        "move enterprise to 4424",
        "move marines1 to 4423",
    )
    odds, history, results = game.odds("done"), game.history, []
    for seed in range(250):
        again = pw.Game(history.handed_over(history.setup.reseeded(None, seed)))
        while again.position.state.offensive:
            again.act(again.suggest())
        results.append("takes the hex" if again.position.state.holds("allies", 4423) else "is repulsed")
    assert_frequencies_match(odds, results)


def test_the_other_hand_is_never_shown_and_not_holding_a_submarine_card_is_not_given_away(theatre):
    seen = []
    for hand in ((24, 2), (25, 3)):
        game = theatre("south_pacific:4828 astoria:4828 south_seas:4017", japan=hand, allies=(1, 2, 3))
        page = Page(game.seat("allies"))
        for order in ("ops 1", "move astoria to 4825", "done"):
            game.act(order)
        seen.append((game.view("allies").to_dict(), game.to_act, page.traffic))
    assert seen[0] == seen[1]
    assert seen[0][1] == "japan"


def test_every_overlay_explains_any_hex():
    game = pw.new_game("empire_of_the_sun", seed=1)
    seat = game.seat(game.to_act)
    for toggle in seat.scene().tray.toggles:
        for place in (4424, 4017, 5020):
            assert len(seat.scene(f"{toggle.piece}{place}").tray.lines) > 3
    assert any("Disease" in line for line in seat.scene("airfields||4723").tray.lines)


@pytest.mark.skipif(not TRANSCRIPTION.is_file(), reason="A transcription of the published game is not ours to ship.")
@pytest.mark.parametrize(
    ("year", "bases"), [(1942, {"wilkes": 2813}), (1943, {"lockwood": 3727}), (1944, {"fife": 4024, "lockwood2": 5108})]
)
def test_a_full_transcription_loads_and_plays(year, bases):
    game = pw.new_game("empire_of_the_sun", scenario=TRANSCRIPTION, year=year, seed=1)
    state = game.position.state
    assert (len(state.board.sites), state.board.resources.bit_count()) == (1139, 14)
    assert {base.id: base.at for base in state.of("allies", "sub_base")} == bases
    for _ in range(12):
        game.act(game.suggest())
    assert outcomes(game, "activation")


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "not a transcription"), ('{"units": {}, "cards": {}, "hexes": {"1004": {}}}', "terrain")]
)
def test_a_bad_transcription_names_its_cause(tmp_path, text, cause):
    (path := tmp_path / "mine.json").write_text(text)
    with pytest.raises(pw.FileError, match=cause):
        pw.new_game("empire_of_the_sun", scenario=path)


def test_a_landing_follows_its_carrier_through_an_enemy_zone(theatre):
    units = "south_seas:4017 flotilla25:4222 south_pacific:4828 enterprise:4423 marines1:4423"
    game = theatre(units, head="japan_takes = [4222, 4719]", chitose=False, allies=(1, 2))
    assert unit(play(game, "ops 1", "move enterprise to 4719", "move marines1 to 4719"), "marines1").at == 4719


def test_a_carrier_that_strikes_from_outside_every_zone_is_not_seen(theatre):
    units = "south_seas:4017 flotilla25:4021 south_pacific:4828 enterprise:4828"
    game = theatre(units, head="japan_takes = [4021]", chitose=False, allies=(1, 2))
    play(game, "ops 1", "move enterprise to 4322", "attack 4021", "done", 5)
    assert [event.outcome for event in game.log if "intelligence" in event.rules] == ["surprise"]


def test_a_reaction_shares_a_hex_with_the_enemy_only_in_a_battle(theatre):
    units = "south_seas:4017 sasebo:4423 zuikaku:4021 south_pacific:4828 enterprise:4828"
    game = theatre(units, head="japan_takes = [4021, 4423]", chitose=False, allies=(1, 2))
    play(game, "ops 1", "move enterprise to 4523", "attack 4423", "done", 0, "hq south_seas")
    refused(game, "move zuikaku to 4523", "reaction")


@pytest.mark.parametrize("scenario", ["solomons", "1942", "turning_tide"])
def test_no_australian_starts_out_of_supply(scenario):
    state = pw.new_game("empire_of_the_sun", scenario=scenario).position.state
    assert not {"canberra", "raaf", "militia"} & {*state.unsupplied}
