"""What the table offers, and shows to whom."""

import pacific_widgets as pw
from pacific_widgets.games.empire_of_the_sun.display.interaction import Selection

from ...helpers import Page
from .helpers import play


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
    assert any("Disease" in line for line in seat.scene(str(Selection("airfields", place="4723"))).tray.lines)


def test_the_facilitator_sees_both_hands_and_a_side_only_its_own(theatre):
    game = theatre("south_seas:4017 south_pacific:4828", japan=(25,), allies=(1, 2))

    def whose_cards(seat):
        return [card.label.partition(":")[0] for card in seat.still().tray.cards]

    assert whose_cards(game.umpire) == ["Japan", "Allies", "Allies"]
    assert whose_cards(game.seat("japan")) == ["Japan"]


def test_an_hq_can_be_recalled_to_any_home_port_from_the_tray(theatre):
    game = theatre("south_seas:4017 southern:3407", japan=(1, 2, 3), chitose=False)
    play(game, "withdraw south_seas with 1", "discard 1")
    recalls = [button.order for button in game.seat("japan").scene().tray.buttons if "Recall" in button.label]
    assert len(recalls) > 1
    game.act(recalls[-1])


def test_a_selection_is_read_by_name_and_nonsense_selects_nothing(theatre):
    selection = Selection(overlay="zones", held="a|b&c", place="4017")
    assert Selection.read(str(selection)) == selection
    seat = theatre("south_seas:4017 south_pacific:4828").seat("japan")
    assert seat.scene("place=²&colour=red&overlay=none").tray == seat.scene().tray
