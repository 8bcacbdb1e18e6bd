"""The odds of the choices made once an attack is under way, against the same choices played out."""

import pytest

from ...helpers import assert_frequencies_match
from .helpers import play
from .test_forecast import FLEET_AT_TRUK, allied_offensive, played_out

GAMES = 60
LANDING = "move enterprise to 4424; move wasp to 4424; move astoria to 4423; move marines1 to 4423; done"


def assert_capture_matches(game, order, place, *following):
    odds, attacker = game.odds(order), game.position.state.current.side
    assert odds.assumes
    ends = (state for _, state in played_out(game, [order, *following], GAMES))
    assert_frequencies_match(odds, ["takes the hex" if end.holds(attacker, place) else "is repulsed" for end in ends])
    return odds["takes the hex"]


def landing(theatre, japan, *orders):
    units = f"enterprise:4828 wasp:4828 astoria:4828 marines1:4828 {japan}"
    return allied_offensive(theatre, units, LANDING, *orders, always_ask=True)


def test_reacting_and_standing(theatre):
    game = landing(theatre, f"sasebo:4423 {FLEET_AT_TRUK}", 0)
    reacting, standing = (assert_capture_matches(game, order, 4423) for order in ("hq south_seas", "done"))
    assert reacting < standing - 0.2
    assert "Zuikaku" in game.odds("hq south_seas").assumes
    lines = game.seat("japan").scene().tray.lines
    assert f"{reacting:.0%}" in lines[0]
    assert lines[1].startswith("With no reaction, the attack on")


def test_every_move_of_a_reaction_shows_its_odds(theatre):
    game = landing(theatre, f"sasebo:4423 {FLEET_AT_TRUK}", 0, "hq south_seas")
    carrier = next(token for token in game.seat("japan").scene().tokens if token.id == "zuikaku")
    spots = [spot for spot in game.seat("japan").scene(carrier.piece).spots if spot.order]
    assert len(spots) > 6
    assert all(spot.odds for spot in spots)
    assert_capture_matches(game, spots[0].order, 4423, "done")


@pytest.mark.parametrize("dice", [(9, 0), (0, "done", 4, 6)], ids=["by surprise", "both at once"])
def test_each_way_of_placing_hits(theatre, dice):
    game = landing(theatre, "army17:4423r south_seas:4017 zuikaku:4423 kongo:4423 chokai:4423", *dice)
    orders = game.legal_actions()
    assert len(orders) > 1
    for order in (*orders[:2], "auto"):
        assert_capture_matches(game, order, 4423)
    battle = game.seat("allies").scene().battle
    assert all(choice.odds for choice in battle.choices) != (
        "Whichever you choose, the attack on" in " ".join(battle.notes)
    )


def test_hits_on_land_leave_nothing_to_chance(theatre):
    units = "southern:2212 army17:2112 marines1:1912 malaya_corps:1912r abda:1916"
    game = play(theatre(units, japan=(1, 2), always_ask=True), "ops 1", "move army17 to 1912", "done", 9, 9, 0)
    for order in game.legal_actions():
        assert assert_capture_matches(game, order, 1912) in (0, 1)


def test_the_carrier_shift(theatre):
    game = landing(theatre, "army17:4423r akagi:4423 zuikaku:4423 ryujo:4423", 9, 0, "auto")
    assert game.to_act == "japan"
    for order in game.legal_actions()[:2]:
        assert_capture_matches(game, order, 4423)


def test_standing_and_slipping_away(theatre):
    game = theatre("southern:2212 army25:2112 kure:2012 malaya_corps:1912 abda:2015", japan=(1,))
    stand, away, *_ = play(game, "ops 1", "move kure to 1912", "done").legal_actions()
    assert assert_capture_matches(game, stand, 1912) < assert_capture_matches(game, away, 1912) == 1


def test_a_submarine_says_what_a_hit_would_do_to_the_attack(theatre):
    units = "enterprise:4828 marines1:4828 army17:4423r flotilla24:4423"
    game = allied_offensive(theatre, units, "move enterprise to 4424; move marines1 to 4423; done", 9, japan=(24,))
    unharmed = assert_capture_matches(game, "done", 4423)
    assert game.odds("submarine 24 at enterprise").assumes.endswith(
        f"and otherwise {unharmed:.1%}.".replace(".0%", "%")
    )
