"""The resolvers against the same rules written in icepool."""

import pytest

import pacific_widgets as pw
from benchmarks.odds import agree
from benchmarks.peers.empire_of_the_sun import CASES


@pytest.mark.parametrize(("name", "inputs", "peer"), CASES)
def test_the_odds_agree_with_icepool(name, inputs, peer):
    assert agree(pw.resolver(f"empire_of_the_sun.{name}", **inputs).odds(), peer(**inputs))
