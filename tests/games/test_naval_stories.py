"""What the table needs from the two miniatures games to play their events back."""

import re
from functools import cache
from itertools import islice

import pytest

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.engine.geometry import contains

from ..helpers import random_prompts

SETUPS = [
    ("truk_raid", {"scenario": "turn_3", "spread_hits": "by_hand", "turn_limit": 6}),
    ("carrier_strike", {"scenario": "bomb_run"}),
]
every_game = pytest.mark.parametrize("index", range(len(SETUPS)), ids=[name for name, _ in SETUPS])


@cache
def played(index):
    """The definition, and each order of the computer's with the states around it, its scene and its events."""
    name, settings = SETUPS[index]
    game, steps = pw.new_game(name, seed=2, **settings), []
    while game.to_act:
        before, told, order, scene = game.position.state, len(game.log), game.suggest(), game.seat(game.to_act).scene()
        game.act(order)
        steps.append((before, order, game.position.state, scene, list(game.log[told:])))
    return games.definition(name), steps


@pytest.mark.parametrize(("name", "settings"), SETUPS)
def test_every_event_names_tokens_and_places_on_the_table(name, settings):
    # With real dice play stops at every roll, so no piece comes and goes unseen.
    game, definition = pw.new_game(name, seed=2, dice="manual", **settings), games.definition(name)
    told, earlier, named = 0, set(), set()
    for _ in islice(random_prompts(game, 2), 300):
        state = game.position.state
        scene = definition.scene(state, None, None)
        assert len({token.id for token in scene.tokens}) == len(scene.tokens)
        assert all(any(contains(spot.outline, token.at) for spot in scene.spots) for token in scene.tokens)
        words = {word for token in scene.tokens for word in (token.id, token.part_of)}
        for event in game.log[told:]:
            involved = {*(event.actor or "").split(), *(event.target or "").split()}
            assert involved <= words | earlier, event
            assert all(definition.narrator.locate(state, at) for at in (event.origin, event.destination) if at)
            named |= involved
        told, earlier = len(game.log), words
    assert len(named) > 8


@every_game
def test_captions_name_the_side_and_orders_are_in_words(index):
    definition, steps = played(index)
    for before, order, _, _, events in steps:
        label = definition.narrator.order_label(before, order)
        assert label.lower() != order and not re.search(r"\b[a-z]+\d\b|\bDOCK\b", label), label
        for event in events:
            if event.actor or event.target:
                assert re.search("Allied|American|Japanese", definition.narrator.caption(event)), event


@every_game
def test_every_term_of_the_glossary_is_used(index):
    definition, steps = played(index)
    words = []
    for _, _, _, scene, events in steps:
        words += [scene.hint, *(line for spot in (*scene.spots, *scene.places) for line in (spot.title, *spot.lines))]
        words += [line for event in events for line in (event.text, *event.working, *map(str, event.modifiers))]
    words += [f"{entry.name} {entry.meaning}" for entry in scene.legend]
    words += [rule.text for rule in definition.rules]
    text = " ".join(words).lower()
    assert [term for term in definition.glossary if not re.search(rf"\b{re.escape(term.lower())}", text)] == []


@every_game
def test_both_sides_are_told_of_the_same_losses(index):
    definition, steps = played(index)
    events = [event for *_, told in steps for event in told]
    ours, theirs = (definition.narrator.summary(steps[0][0], steps[-1][2], events, side) for side in definition.sides)
    assert ours.ours and ours.theirs
    assert (ours.ours, ours.theirs) == (theirs.theirs, theirs.ours)
