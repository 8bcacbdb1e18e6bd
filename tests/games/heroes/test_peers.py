"""The resolvers against the same rules written in icepool."""

from functools import partial

import pytest

import pacific_widgets as pw
from benchmarks.odds import agree
from benchmarks.peers.heroes import CASES
from pacific_widgets.engine.enumeration import outcomes


@pytest.mark.parametrize(("name", "inputs", "peer"), CASES)
def test_the_odds_agree_with_icepool(name, inputs, peer):
    assert agree(pw.resolver(f"heroes.{name}", **inputs).odds(), peer(**inputs))


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        *(case[:2] for case in CASES),
        ("fire_result", {"firepower": 7, "target": "leckie", "leader": "stryker", "shaken": True}),
    ],
)
def test_odds_worked_in_stages_are_those_of_the_whole_rule(name, inputs):
    resolver = pw.resolver(f"heroes.{name}", **inputs)
    whole = outcomes(partial(resolver.procedure.rule, **resolver.inputs))
    assert {outcome: chance for outcome, chance in resolver.odds().items() if chance} == pytest.approx(whole)
