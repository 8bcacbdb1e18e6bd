"""The resolvers against the same rules written in icepool."""

import pytest

import pacific_widgets as pw
from benchmarks.odds import agree
from benchmarks.peers.fog_of_war import CASES

SMALLEST = {name: (name, inputs, peer) for name, inputs, peer in reversed(CASES)}  # icepool is slow on the rest.


@pytest.mark.parametrize(("name", "inputs", "peer"), SMALLEST.values())
def test_the_odds_agree_with_icepool(name, inputs, peer):
    assert agree(pw.resolver(f"fog_of_war.{name}", **inputs).odds(), peer(**inputs))
