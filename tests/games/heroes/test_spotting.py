import pytest

from .helpers import added, play, refused


def test_one_spotting_attempt_an_impulse_and_a_failed_spotter_fires_weakly(skirmish):
    game = skirmish('a m a1 weapons = ["m1919a6"]', "b m b1", "x j a4", dice=[4, 1, 6], terrain={"a4": "j"})
    game.act("spot a at a4")
    refused(game, "spot b at a4", "spotting")
    play(game, "done", "move x to a5", "fire a at a5")
    assert added(game, "direct_fire") == [1, 1, -1, 1]


def test_a_tank_spots_only_when_open_and_its_leader_helps(skirmish):
    tank, terrain = 'tank sherman c1 facing = "se", commander = "dredd"', {"c4": "k"}
    assert skirmish(tank, "x j c4", terrain=terrain).odds("spot tank at c4")["spotted"] == pytest.approx(3 / 6)
    refused(skirmish(f"{tank}, buttoned = true", "x j c4", terrain=terrain), "spot tank at c4", "harder_spotting")
