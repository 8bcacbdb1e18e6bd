"""Activation, intelligence and reaction."""

from .helpers import play, refused


def test_activation_command_and_the_one_battle(theatre):
    units = "sw_pacific:3727 anzac:3823 af5:3823 raaf:3823 enterprise:3727 astoria:3727 chicago:3727 corps1:3727"
    game = play(theatre(f"{units} nankai:4423 sasebo:4322", allies=(15, 25)), "ops 15", "hq sw_pacific")
    refused(game, "move raaf to 4024", "activation", "does not command")
    refused(game, "move corps1 to 4423", "amphibious", "Marines")
    play(game, "move astoria to 4423")
    refused(game, "move chicago to 4322", "battle_hex")
    play(game, "move af5 to 4024", "move enterprise to 4324", "move chicago to 4423")
    refused(game, "move corps1 to 3823", "activation", "no activations")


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
