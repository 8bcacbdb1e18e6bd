"""The script that fits the naval games' estimates."""

import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

TOOL = runpy.run_path(str(Path(__file__).parents[1] / "tools" / "fit_naval_evaluations.py"))


@pytest.mark.parametrize("name", ["truk_raid", "carrier_strike"])
def test_the_fit_finds_the_constant_that_made_the_results(name, monkeypatch):
    model = TOOL["MODELS"][name]
    model = replace(model, constants=model.constants[1:2])
    truth = 1.3 * model.constants[0].guess
    games = [TOOL["sampled_game"](name, seed) for seed in range(3)]

    def observed(sample):
        with TOOL["using"](model, np.array([truth])):
            return model.expected(sample.state)

    monkeypatch.setitem(TOOL["fitted"].__globals__, "PENALTY", 0)
    assert TOOL["fitted"](replace(model, observed=observed), games) == pytest.approx([truth], rel=0.03)
