"""The page's rulers must call a click illegal exactly when the rules would refuse it."""

import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

import pacific_widgets as pw
from pacific_widgets.engine.frames import Play

from ..helpers import random_prompts

RULERS = Path(pw.__file__).parent / "widgets" / "frontend" / "board" / "rulers.js"
SCRIPT = f"""
import {{readFileSync}} from "node:fs"
import {{RULERS}} from "{RULERS.as_uri()}"
const cases = JSON.parse(readFileSync(0, "utf8"))
const refusals = cases.map(([ruler, points]) => points.map((at) => RULERS[ruler.type](ruler, at, 1).refusal))
console.log(JSON.stringify(refusals))
"""

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js runs the page's code.")


def refusal(position, order):
    try:
        position.decision.apply(position.state, order, Play((), None, narrate=False))
    except pw.IllegalAction as error:
        return str(error)
    return ""


def rulers_of(game, random):
    """The one in hand, and those of a few other selections, two clicks deep."""
    seat, selected = game.seat(game.to_act), None
    for _ in range(3):
        scene = seat.scene(selected)
        if scene.ruler:
            yield scene.ruler
        offers = (*scene.spots, *scene.buttons, *(scene.tray.cards if scene.tray else ()))
        selected = random.choice([offer.piece for offer in offers if offer.piece] or [None])


def verdicts(name, seeds, clicks, **settings):
    """For random clicks in random games, what the page says and what the rules say."""
    random, cases, ruled = Random(1), [], []
    for seed in seeds:
        for game, _ in zip(random_prompts(pw.new_game(name, seed=seed, **settings), seed), range(45), strict=False):
            for ruler in rulers_of(game, random):
                points = [tuple(axis + random.gauss(0, 7) for axis in ruler.origin) for _ in range(clicks)]
                cases.append((msgspec.to_builtins(ruler, enc_hook=str), points))
                ruled += [refusal(game.position, ruler.order_at(point)) for point in points]
    command = ["node", "--input-type=module", "--eval", SCRIPT]
    shown = json.loads(
        subprocess.run(command, input=json.dumps(cases), capture_output=True, text=True, check=True).stdout
    )
    return Counter(zip((each for case in shown for each in case), ruled, strict=True))


def check(found, reasons):
    """`reasons` pairs words of the page's with the rules' for the same refusal. Each must have come up."""
    assert [(shown, ruled) for shown, ruled in found if bool(shown) != bool(ruled)] == []
    for ours, theirs in reasons:
        assert any(ours in shown and theirs in ruled for shown, ruled in found), ours
    assert found["", ""] > 500


def test_truk_shows_land_the_edge_spacing_and_distance():
    reasons = [
        ("would run aground", "would run aground"),
        ("would leave the table", "would leave the table"),
        ("ships keep 2 inches apart", "ships need 2"),
        ("friendly ships keep 3 inches apart", "friendly ships must keep 3 apart"),
        ("the limit is 10", "a ship moves at most 10"),
        ("the limit is 5", "planes must be within 5"),
        ("The strike would be off the table", "That is off the table"),
    ]
    check(verdicts("truk_raid", range(3), 16, min_spacing=3), reasons)


def test_carrier_strike_shows_the_zone_the_formation_the_turn_and_an_escorts_duty():
    reasons = [
        ("outside your zone", "outside your zone"),
        ("too far from", "sets up together"),
        ("sharpest turn is 90°", "can turn 90 degrees at most"),
        ("must pass within", "must pass within"),
        ("must close to", "must close to"),
    ]
    check(verdicts("carrier_strike", range(2), 8, scenario="bomb_run"), reasons)
