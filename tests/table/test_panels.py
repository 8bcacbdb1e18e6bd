"""The battle board, and what else lies beside the map."""

import re

import pytest
from msgspec.structs import replace

from pacific_widgets.engine.actions import Action
from pacific_widgets.engine.events import Event, Face, Modifier
from pacific_widgets.engine.odds import Odds
from pacific_widgets.games import definition
from pacific_widgets.scene import panels
from pacific_widgets.scene.panels import Battle, Button, Card, Force, Marker, Track
from pacific_widgets.scene.scene import Scene
from pacific_widgets.scene.shapes import Text
from pacific_widgets.scene.tokens import Token
from pacific_widgets.table import markup, page_parts, panel_markup
from pacific_widgets.table.battle_board import battle_board, battle_of

GAME = definition("carrier_strike")
FIRER = Token(id="a", symbol=(), at=(0, 0), side="usa", name="Squad A")
TARGET = Token(id="x1", part_of="x", symbol=(), at=(1, 0), side="japan", name="Infantry", count=3)
SHOT = Event("4: a hit.", ("guns",), "usa", None, (Modifier(2, "adjacent"),), (), (Face("d6", 4, 1),), None, "a", "x")


def scene(*tokens, **fields):
    return Scene((0, 0, 9, 9), "white", tokens=tokens, **fields)


@pytest.mark.parametrize(
    ("after", "loss"),
    [
        ([TARGET], ""),
        ([replace(TARGET, count=1)], "2 lost"),
        ([], "3 lost"),
        ([replace(TARGET, condition="Shaken")], "Shaken"),
        ([replace(TARGET, id="y1", part_of="y")], "Withdrew"),
    ],
)
def test_a_battle_is_built_from_the_tokens_that_its_events_name(after, loss):
    bystander = replace(FIRER, id="b", name="Squad B")
    battle = battle_of([SHOT], scene(TARGET, FIRER, bystander), scene(FIRER, bystander, *after), GAME)
    assert [(force.side, [(card.label, card.loss) for card in force.cards]) for force in battle.forces] == [
        ("usa", [("Squad A", "")]),
        ("japan", [("3 × Infantry", loss)]),
    ]


def test_a_games_own_battle_is_used_until_it_would_hide_a_loss():
    own, before = Battle("Honan", ()), scene(FIRER, TARGET)
    assert battle_of([SHOT], before, scene(FIRER, TARGET, battle=own), GAME) is own
    marked = battle_of([SHOT], before, scene(FIRER, battle=own), GAME)
    assert (marked.title, marked.forces[1].cards[0].loss) == ("Honan", "3 lost")


def test_a_choice_shows_its_cost_and_odds_with_no_tooltip():
    choice = Button("Press on", Action.of("stay"), odds=Odds({"win": 0.25, "lose": 0.75}), note="Costs 3 IPCs.")
    html = battle_board(Battle("Honan", (), "Go on?", (choice,)), [SHOT], GAME)
    assert "data-tip" not in html
    assert all(words in html for words in ("Costs 3 IPCs.", "Win: <b>25", "d6 showing 4", "<b>+2</b> adjacent"))


def test_a_long_fight_shows_its_last_rolls_and_folds_the_rest():
    folded, _, shown = battle_board(Battle("Honan", ()), [SHOT] * 30, GAME).partition("</details>")
    assert (folded.count("<li"), shown.count("<li")) == (26, 4)


def test_the_latest_step_is_set_apart_with_the_throw_that_led_to_it():
    loss = replace(SHOT, text="It is lost.", dice=())
    for events, wanted in (([SHOT] * 3, ["4: a hit."]), ([SHOT, SHOT, loss], ["4: a hit.", "It is lost."])):
        latest = battle_board(Battle("Honan", ()), events, GAME).partition("rolls latest")[2]
        assert re.findall(r"<b>([^+<]+)</b>", latest) == wanted


def test_a_button_with_nothing_to_do_is_disabled_and_says_why():
    html = markup.offer(Button("+", note="No more."))
    assert 'aria-disabled="true" data-tip="No more."' in html
    assert "data-send" not in html


def test_a_small_picture_has_no_text_too_small_to_read():
    symbol = tuple(Text((0, 0), name, size, "black") for name, size in (("tiny", 0.2), ("near", 0.45), ("big", 0.8)))
    assert re.findall(r'font-size="(.*?)".*?>(\w+)<', markup.picture(symbol, 44)) == [("11", "near"), ("16", "big")]


def test_a_track_of_any_length_is_short_and_puts_each_marker_in_its_box():
    html = panel_markup.tracks((Track("Score", -3, 5000, (Marker("Japan", 2, "red"), Marker("Needs", 2, "gold"))),))
    assert re.findall(r"--box:(\d+);--count:(\d)", html) == [("5", "2")]
    assert html.count("<i ") <= 16


@pytest.mark.parametrize(("highest", "huddles"), [(6, [("1", "1"), ("2", "1")]), (60, [("1.5", "2")])])
def test_markers_stand_side_by_side_only_where_one_would_cover_another(highest, huddles):
    html = panel_markup.tracks((Track("Hits", 0, highest, (Marker("Japan", 2, "red"), Marker("USA", 1, "blue"))),))
    assert re.findall(r"--box:([\d.]+);--count:(\d)", html) == huddles


def test_a_number_that_markers_would_cover_in_part_is_left_out():
    html = panel_markup.tracks((Track("Income", 0, 20, (Marker("Japan", 14, "red"), Marker("USA", 14, "green"))),))
    assert re.findall(r">(\d+)</i>", html) == ["0", "5", "10", "20"]


def test_a_large_hand_spells_out_the_chosen_card_and_keeps_its_ranges_whole():
    card = panels.PlayingCard("Raid", "1", "Seen on 0–2.", "red")
    assert "chosen-card" not in panel_markup.hand((replace(card, chosen=True),))
    chosen, _, row = panel_markup.hand((replace(card, chosen=True), *[card] * 6)).partition("<ul")
    assert 'Raid:</b> Seen on <span class="unbroken">0–2</span>.' in chosen
    assert row.count('data-tip="Seen on 0–2."') == 7


def test_tracks_follow_a_playback():
    assert "Turn" in page_parts.passing_parts(scene(tracks=(Track("Turn", 1, 4, ()),)), GAME)["tracks"]


def test_text_stays_text_in_every_panel():
    text = '"><img src=x>'
    symbol, button = (Text((0, 0), text, 1, text),), Button(text, piece=text, note=text)
    card = Card(symbol, text, text, steps=(button,), note=text, loss=text)
    shown = scene(
        tray=panels.Tray(text, (text,), (card,), (button,)),
        battle=Battle(text, (Force(text, text, (card,), (Modifier(1, text),), (text,)),), text, (button,)),
        shop=panels.Shop(text, (text,), (panels.Ware(symbol, text, (text,), 1, button, button, text),), text),
        hand=(panels.PlayingCard(text, text, text, text, symbol, button),),
        tracks=(Track(text, 0, 1, (Marker(text, 0, text),) * 2, text),),
        legend=(panels.LegendEntry(symbol, text, text, text),),
    )
    parts = page_parts.scene_parts(shown, GAME)
    for name in ("tray", "battle", "shop", "hand", "tracks", "legend"):
        assert "&lt;img" in parts[name]
        assert "<img" not in parts[name]
