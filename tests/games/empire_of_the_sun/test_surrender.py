"""National status."""

from .helpers import run_to, unit


def test_surrender_takes_the_empty_bases_the_dutch_and_a_point_of_will(theatre):
    keys = "japan_takes = [2019, 1813, 1916, 2017, 2220, 2415, 2517, 2616]"
    game = run_to(theatre("abda:3023 knil:2018 enterprise:5808 southern:2212", turn=2, head=keys), "Game over")
    state = game.position.state
    assert (state.holds("japan", 2018, 2620), unit(game, "knil"), state.tracks.will) == (True, None, 7)
