"""What the page is sent to play back, and what it is sent ahead."""

import re
import statistics
from copy import copy

import pytest

import pacific_widgets as pw

from ..helpers import Page

GAMES = ["truk_raid", "carrier_strike", "heroes", "fog_of_war", "empire_of_the_sun"]


def patrol():
    game = pw.new_game("heroes", scenario="patrol", seed=3, opponent="japan")
    page = Page(game)
    page.send("order", text="move stryker a b to e3")
    return game, page


def tokens_after_each(beats, page):
    shown = []
    for beat in beats[:-1]:
        shown.append(beat.get("parts", {}).get("tokens") or shown[-1])
    return [{token["id"]: token for token in tokens} for tokens in (*shown, page.parts["tokens"])]


def test_a_move_a_volley_and_the_losses_come_in_turn():
    game, page = patrol()
    page.send("order", text="move leckie c d to f5")
    playback = page.news["playback"]
    beats, boards = playback["beats"], tokens_after_each(playback["beats"], page)
    move, volley = beats[:2]
    assert len(move["routes"]["leckie"]) == 3, "B5 to F5 passes three hexes, in one beat"
    assert "theirs" not in move
    assert (volley["theirs"], volley["shot"], set(volley["actors"])) == (True, True, {"hiro", "x"})
    assert volley["to"] == move["to"]
    assert "die" in volley["dice"]
    assert volley["battle"]
    fates = [board["leckie"].get("condition", "") if "leckie" in board else "gone" for board in boards]
    assert fates[:2] == ["", ""]
    assert list(dict.fromkeys(fates)) == ["", "Shaken", "gone"]
    assert re.search(r"Your side:</b>[^<]* Lt Leckie[^.]* were eliminated\.", playback["summary"])
    assert not any(piece["id"] == "leckie" for piece in game.pieces())


def test_nothing_is_played_back_twice_or_after_an_undo():
    _, page = patrol()
    assert "playback" in page.news
    for request in ("hello", "undo"):
        page.send(request)
        assert "playback" not in page.news
    page.send("redo")
    assert page.news["playback"]["beats"]


def test_replay_starts_from_the_board_as_it_was():
    _, page = patrol()
    page.send("order", text="move leckie c d to f5")
    captions = [beat["caption"] for beat in page.news["playback"]["beats"]]
    page.send("replay")
    again = page.news["playback"]
    assert [beat["caption"] for beat in again["beats"]][-len(captions) :] == captions
    assert "leckie" in {token["id"] for token in again["start"]["tokens"]}


def test_a_computer_that_moves_first_is_seen_to():
    page = Page(pw.new_game("fog_of_war", scenario="coral_sea", seed=1, opponent="japan"))
    assert page.news["playback"]["start"]
    assert any(beat.get("theirs") for beat in page.news["playback"]["beats"])


def play_until_the_curtain(game, page):
    side = game.to_act
    while game.to_act == side:
        page.send("order", text=game.suggest())


@pytest.mark.parametrize(("name", "settings"), [("fog_of_war", {"scenario": "coral_sea"}), ("empire_of_the_sun", {})])
def test_the_second_player_sees_the_firsts_turn_on_first_lifting_the_curtain(name, settings):
    game = pw.new_game(name, seed=1, **settings)
    page = Page(game)
    page.send("unveil")
    assert "playback" not in page.news
    play_until_the_curtain(game, page)
    page.send("unveil")
    playback = page.news["playback"]
    assert playback["start"] and playback["beats"]
    assert any(beat.get("theirs") for beat in playback["beats"])
    for request in ("veil", "unveil"):
        page.send(request)
    assert "playback" not in page.news


def test_players_who_share_a_screen_each_keep_their_own_overlays():
    game = pw.new_game("empire_of_the_sun", seed=1)
    page, switched_on = Page(game), []
    page.send("unveil")
    page.send("overlay", name=next(iter(game.definition.overlays)))
    for _ in range(2):
        play_until_the_curtain(game, page)
        page.send("unveil")
        switched_on.append(page.parts["overlays"].count('aria-pressed="true"'))
    assert switched_on == [0, 1]


def unseen_alternative(game):
    """Another order than the computer's, which Japan could not tell from it."""
    usual, seen = game.suggest(), {}
    for order in (usual, *game.legal_actions()[:8]):
        trial = copy(game)
        trial.act(order)
        seen[order] = trial.view("japan")
    return next((order for order in seen if order != usual and seen[order] == seen[usual]), None)


def test_two_games_that_differ_in_a_secret_send_a_seat_the_same_bytes():
    game, playbacks = pw.new_game("fog_of_war", scenario="coral_sea", seed=1), 0
    while game.to_act and playbacks < 3:
        if game.to_act == "allies" and (secret := unseen_alternative(game)):
            pair = copy(game), copy(game)
            one, other = (Page(each.seat("japan")) for each in pair)
            pair[0].act(game.suggest())
            pair[1].act(secret)
            while pair[0].view("japan") == pair[1].view("japan") and pair[0].to_act:
                assert one.traffic == other.traffic
                playbacks += bool(one.news.pop("playback", None))
                for each in pair:
                    each.act("done" if "done" in each.legal_actions() else each.suggest())
        game.act(game.suggest())
    assert playbacks


def test_beats_tell_only_of_events_that_the_side_knows():
    game = pw.new_game("fog_of_war", scenario="coral_sea", seed=2, opponent="japan")
    page, captions = Page(game), set()
    while game.to_act:
        page.send("order", text=game.suggest())
        captions |= {beat["caption"] for beat in page.news.get("playback", {}).get("beats", ())}
    tell, known = game.definition.narrator.caption, game.seat("allies").log
    secret = {tell(event) for event in game.umpire.log if not event.visible_to("allies")} - set(map(tell, known))
    assert captions
    assert secret
    assert not captions & secret


@pytest.mark.parametrize("name", GAMES)
def test_what_is_foreseen_is_what_selecting_gives_and_answers_stay_small(name):
    game = pw.new_game(name, seed=1, opponent="japan")
    page, sizes, compared = Page(game), [], 0
    for _ in range(20):
        for piece in [spot["piece"] for spot in page.parts["spots"] if "piece" in spot][:1]:
            foreseen = page.foresee(piece)
            page.send("select", piece=piece)
            assert foreseen == {part: page.parts[part] for part in foreseen}
            compared += 1
        if game.to_act:
            page.send("order", text=game.suggest())
            sizes.append(page.sizes[-1])
    assert compared
    assert statistics.median(sizes) < 10_000


def test_an_overlay_stays_on_through_orders():
    game = pw.new_game("empire_of_the_sun", seed=1, opponent="japan")
    page, plain = Page(game), Page(game)
    page.send("overlay", name=next(iter(game.definition.overlays)))
    for _ in range(3):
        page.send("order", text=game.suggest())
        assert len(page.parts["marks"]) > len(plain.parts["marks"])


def test_users_text_cannot_stand_for_a_drawing():
    game, page = patrol()
    game.annotate("\x010\x01 <g data-art></g>")
    assert "\x010\x01 &lt;g" in page.parts["note"]
