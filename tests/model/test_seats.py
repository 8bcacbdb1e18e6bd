import pacific_widgets as pw

from ..helpers import Page


def test_a_seat_gives_and_takes_back_only_its_own_orders():
    game = pw.new_game("fog_of_war", scenario="coral_sea", seed=1)
    japan, allies = Page(game.seat("japan")), Page(game.seat("allies"))
    japan.send("order", text="buy 1 tank")
    for request in ({"do": "order", "text": "done"}, {"do": "undo"}, {"do": "seek", "value": 0}, {"do": "redo"}):
        assert allies.send(**request)
    assert game.position.state.notes.bought == ("tank",)
    assert japan.send("undo") == ""
    stage = japan.parts["stage"]
    japan.send("order", text="done")
    assert "ignored" in japan.send("order", text="done", stage=stage)
    japan.send("order", text="move all from sz31 to sz25; done")
    assert "reveal" in japan.send("undo")
