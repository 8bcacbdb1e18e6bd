from .helpers import markers, play, refused, unit

ARTILLERY = 'artillery = [{ side = "usa", firepower = 5 }]'


def test_a_barrage_lasts_and_strikes_whoever_walks_in(skirmish):
    game = skirmish("leckie leckie c1", "x j c8", dice=[1, 4, 6, 1, 2], extra=ARTILLERY)
    game.act("artillery leckie at c6")
    refused(game, "barrage c4", "drift")
    play(game, "barrage c6", "move x to c7")
    assert unit(game, "x").kind == "remnant"
    refused(game, "artillery leckie at c6", "impulses")


def test_a_round_that_drifts_out_of_sight_is_not_used_up(skirmish):
    game = skirmish("leckie leckie c1", "x j h8", dice=[6, 4], extra=ARTILLERY, terrain={"c5": "f"})
    state = play(game, "artillery leckie at c4").position.state
    assert (state.barrages, len(state.artillery), markers(game, "leckie")) == ((), 1, ["Ops Complete"])
