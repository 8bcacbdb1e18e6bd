"""What must hold of the umpire's mode in every game."""

from random import Random

import pytest

import pacific_widgets as pw
from pacific_widgets import games

from ..helpers import snapshot

OURS = ["truk_raid", "heroes", "carrier_strike", "fog_of_war", "empire_of_the_sun"]
SHORT = {"carrier_strike": "bomb_run", "fog_of_war": "coral_sea"}
every_game = pytest.mark.parametrize("name", OURS)


def new_game(name, seed=0, **settings):
    return pw.new_game(name, **{"scenario": SHORT.get(name), "seed": seed, "undo_rolls": True} | settings)


def umpire_of(game):
    return game.definition.umpire


def random_decree(game, random):
    umpire, state = umpire_of(game), game.position.state
    left, top, right, bottom = game.umpire.still().bounds
    pieces = list(umpire.pieces(state))
    piece = random.choice(pieces) if pieces else None
    points = [(random.uniform(left, right), random.uniform(top, bottom))]
    if piece:
        near = random.choice(pieces).outline
        points.append(tuple(sum(axis) / len(near) for axis in zip(*near, strict=True)))
    place = umpire.place_at(state, random.choice(points))

    def trait(word):
        chosen = random.choice(list(umpire.traits(state, word)))
        values = chosen.choices or (range(int(chosen.bounds[0]), int(chosen.bounds[1]) + 1) if chosen.bounds else ())
        return f"{chosen.name} {random.choice(values[:12] or ('on', 'off'))}"

    orders = [f"add {random.choice(list(umpire.kinds(state)))} {place}"] * 2 + [f"set {trait(None)}"]
    orders += [f"phase {random.choice(list(umpire.phases(state)))}"]
    orders += [f"paint {brush} {place}" for brush in random.sample(list(umpire.brushes(state)) or [""], 1) if brush]
    if piece:
        orders += [f"move {piece.word} {place}"] * 2 + [f"remove {piece.word}"]
        orders += [f"change {piece.word} {trait(piece.word)}"] * 2 if list(umpire.traits(state, piece.word)) else []
    return f"umpire {random.choice(orders)}"


def meddled_with(name, seed, orders=120, **settings):
    """Random play and random decrees, yielding after each decree that is accepted."""
    game, random = new_game(name, seed, **settings), Random(seed)
    for _ in range(orders):
        if game.to_act and random.random() < 0.7:
            game.act(random.choice(game.legal_actions()))
            continue
        before = snapshot(game)
        try:
            game.act(random_decree(game, random))
        except pw.IllegalAction:
            assert snapshot(game) == before
        else:
            yield game


def described(umpire, state):
    pieces = sorted(
        (piece.label, piece.outline, [(trait.name, trait.default) for trait in umpire.traits(state, piece.word)])
        for piece in umpire.pieces(state)
    )
    return pieces, [(trait.name, trait.default) for trait in umpire.traits(state, None)], umpire.phase(state)


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_play_goes_on_whatever_the_umpire_does(name, seed, tmp_path):
    accepted = 0
    for game in meddled_with(name, seed, dice="manual" if seed % 4 == 3 else None):
        accepted += 1
        for side in game.sides:
            game.seat(side).scene()
        if game.to_act:
            game.odds(game.suggest())
    assert accepted >= 3
    assert sum(event.rules == ("umpire",) for event in game.log) >= accepted
    game.save(tmp_path / "game.json")
    loaded = pw.load(tmp_path / "game.json")
    assert (snapshot(loaded), loaded.history.floor) == (snapshot(game), 0)


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_a_saved_position_opens_with_the_same_pieces_traits_and_phase(name, seed, tmp_path):
    opened = 0
    for game in meddled_with(name, seed, orders=70):
        try:
            game.save_scenario(tmp_path / "mine.toml")
        except pw.Error as error:
            assert "cannot start a game" in str(error)
            continue
        umpire, state = umpire_of(game), game.position.state
        again = pw.new_game(name, scenario=tmp_path / "mine.toml")
        expected, _ = umpire.restart(state, umpire.phase(state))
        assert described(umpire, again.history.setup.position().state) == described(umpire, expected)
        opened += 1
    assert opened >= 2


@pytest.mark.parametrize(("name", "scenario"), [(n, s) for n in OURS for s in games.definition(n).scenarios])
def test_every_scenario_can_be_saved_and_started_at_every_phase(name, scenario, tmp_path):
    game = new_game(name, scenario=scenario)
    game.act("umpire pause")
    for phase in umpire_of(game).phases(game.position.state):
        game.act(f"umpire phase {phase}")
        assert umpire_of(game).phase(game.position.state) == phase
        game.save_scenario(tmp_path / "mine.toml")
        again = pw.new_game(name, scenario=tmp_path / "mine.toml")
        assert umpire_of(game).phase(again.history.setup.position().state) == phase


@every_game
def test_landmarks_can_be_listed_from_each_sides_view(name):
    game = new_game(name)
    umpire = umpire_of(game)
    for side in game.sides:
        known = game.view(side).state
        landmarks = [*umpire.pieces(known), *umpire.places(known)]
        assert landmarks
        assert all(each.word == pw.Action.parse(each.word).verb and len(each.outline) > 2 for each in landmarks)
