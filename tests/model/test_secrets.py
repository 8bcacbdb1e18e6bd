"""What a side can count or watch tells it nothing of the other side's secret orders."""

import pytest

import pacific_widgets as pw

from ..helpers import Page

SECRET_ORDERS = ["move 1 fighter from iwo_jima to sz6", "move 1 bomber from iwo_jima to sz6"]


def fleet_off_japan():
    return pw.new_game("fog_of_war", scenario="sz6", seed=1)


def test_a_seats_revision_counts_no_secret_order():
    revisions = []
    for orders in ([], SECRET_ORDERS):
        game = fleet_off_japan()
        seat = game.seat("japan")
        for order in orders:
            game.act(order)
        revisions.append((seat.revision, game.seat("japan").revision))
    assert revisions[0] == revisions[1]


def test_a_seats_revision_still_refuses_a_stale_order():
    seat = fleet_off_japan().seat("allies")
    seen = seat.revision
    seat.act(SECRET_ORDERS[0], revision=seen)
    with pytest.raises(pw.IllegalAction, match="moved on"):
        seat.act(SECRET_ORDERS[0], revision=seen)


def test_a_replay_is_not_disturbed_by_a_secret_order():
    game = fleet_off_japan()
    page = Page(game.seat("japan"))
    page.send("replay")
    messages = len(page.traffic)
    game.act(SECRET_ORDERS[0])
    assert len(page.traffic) == messages


@pytest.mark.parametrize("name", ["fog_of_war", "empire_of_the_sun"])
def test_no_undo_erases_the_umpires_peek(name, tmp_path):
    game = pw.new_game(name, seed=1)
    game.act("umpire pause")
    game.undo()
    game.act(game.suggest())
    game.save(tmp_path / "game.json")
    for side in game.sides:
        assert "could see everything" in str(pw.load(tmp_path / "game.json").seat(side).log)
        assert sum("could see everything" in row["text"] for row in game.seat(side).log.to_table()) == 1
        assert "could see everything" in str(Page(game.seat(side)).lists["log"])


def test_an_autosave_is_its_owners_alone(autosaves):
    game = fleet_off_japan()
    Page(game)
    game.act(SECRET_ORDERS[0])
    assert [file.stat().st_mode & 0o077 for file in autosaves.glob("*.json")] == [0]
