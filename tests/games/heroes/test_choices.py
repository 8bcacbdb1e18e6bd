"""A choice is its owner's, and what is worked out for him is the best that he could do."""

import pytest

import pacific_widgets as pw

from .helpers import added, play, refused, unit, where

FAR = "far j h8"


def buttons(game, selected=None):
    scene = game.umpire.scene(selected)
    return {button.label: button.order for button in (*scene.buttons, *scene.tray.buttons)}


def test_a_second_squad_mans_both_its_guns_rather_than_have_its_rifles_halved(skirmish):
    game = skirmish("a m a1", 'b m a1 weapons = ["m1919a6", "m1919a6"]', "x j a4", dice=[1, 6])
    assert sum(added(play(game, "fire a b at a4"), "direct_fire")) == 2 + 2 + 2


def test_one_leader_leads_while_the_other_mans_a_gun(skirmish):
    game = skirmish(
        "x j a1", 'hiro hiro a1 weapons = ["type_96"]', "k kusanagi a1", "a m a4", first="japan", dice=[1, 6]
    )
    assert sum(added(play(game, "fire a1 at a4"), "direct_fire")) == 1 + 1 + 1


def test_a_crowded_charge_takes_its_strongest(skirmish):
    japanese = "hiro hiro c2", "w j c2", "x j c2", "y j c2", 'z j d2 weapons = ["type_96"]'
    game = skirmish(*japanese, "a m c4", first="japan", opportunity_fire="hold")
    assert where(play(game, "banzai hiro to c4"), "z") == "C4"


def test_the_table_offers_a_charge_by_only_the_units_picked_up(skirmish):
    game = skirmish("hiro hiro c2", "x j c2", "y j c2", "a m c4", first="japan")
    assert buttons(game, ":hiro x")["Banzai C4, these only"] == "banzai hiro x to c4"
    assert "Banzai C4, these only" not in buttons(game, ":hiro x y")


@pytest.mark.parametrize(("kept", "left"), [("satchel", "M1919A6"), ("m1919a6", "Satchel charge")])
def test_a_reduced_squad_keeps_the_weapon_that_its_owner_picks(skirmish, tmp_path, kept, left):
    game = skirmish('a m a2 weapons = ["satchel", "m1919a6"]', "x j a1", first="japan", dice=[6, 1, 4])
    play(game, "fire x at a2").save(tmp_path / "game.json")
    game = pw.load(tmp_path / "game.json")
    assert (game.to_act, list(buttons(game).values())) == ("usa", ["keep satchel", "keep m1919a6"])
    assert len(game.hints(search=pw.Search(trials=2))) == 2
    refused(game, "keep bazooka", "weapons", "keep satchel or keep m1919a6")
    state = play(game, f"keep {kept}").position.state
    assert unit(game, "a").weapons == (state.tables.weapon[kept],)
    assert [weapon.name for _, weapon in state.dropped] == [left]


@pytest.mark.parametrize(
    ("weapons", "order", "bonus", "left"),
    [
        ('"satchel"', "close_assault a at tank", [2, 2], 0),
        ('"satchel"', "close_assault a keep_satchel at tank", [2], 1),
        ('"satchel", "bazooka"', "close_assault a at tank", [2, 2], 2),
    ],
)
def test_a_close_assault_spends_a_satchel_only_by_choice_and_for_gain(skirmish, weapons, order, bonus, left):
    game = skirmish(f"a m c3 weapons = [{weapons}]", "tank type_97 c4", FAR, dice=[1, 1, 1, 6])
    assert order in buttons(game, ":a").values()
    game.act(order)
    assert (added(game, "assault_details"), len(unit(game, "a").weapons)) == (bonus, left)


@pytest.mark.parametrize("orders", [("fire a at tank", "fire a at c4"), ("fire a at c4", "rocket a at c4")])
def test_a_squad_fires_its_bazooka_and_its_rifles_once_each_at_one_hex(skirmish, orders):
    dice = [6, 6, 1, 6] if orders[0].endswith("tank") else [1, 6, 6, 6]
    game = play(skirmish('a m c1 weapons = ["bazooka"]', "tank type_97 c4", "x j c4", "y j d3", dice=dice), orders[0])
    assert orders[1] in game.legal_actions()
    assert orders[0] not in game.legal_actions()
    refused(game, "fire a at d3" if orders[0].endswith("tank") else "rocket a at d3", "impulses", "one hex")
    assert play(game, orders[1]).to_act == "japan"


def test_a_swap_that_the_rally_phase_did_not_offer_can_be_asked_for(skirmish):
    units = "stryker stryker a1", 'a m a1 weapons = ["m1919a6"]', FAR
    game = skirmish(*units)
    play(game, buttons(game)["Swap weapons"], "take stryker m1919a6 from a")
    assert (len(unit(game, "stryker").weapons), game.to_act) == (1, "usa")
    assert "pass" in game.legal_actions()
    refused(play(skirmish(*units), "pass", "pass"), "swap", "swaps")


def test_a_wounded_hero_and_a_whole_one_are_different_victims(skirmish):
    game = skirmish("x j c3", "one marine_hero c4", "two marine_hero c4 wounded = true", first="japan")
    assert {"strike one", "strike two"} <= set(play(game, "move x to c4").legal_actions())
