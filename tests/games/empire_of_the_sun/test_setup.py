"""Scenario files and transcriptions."""

import pytest

import pacific_widgets as pw

from ...helpers import TRANSCRIPTION, outcomes


@pytest.mark.skipif(not TRANSCRIPTION.is_file(), reason="A transcription of the published game is not ours to ship.")
@pytest.mark.parametrize(
    ("year", "bases"), [(1942, {"wilkes": 2813}), (1943, {"lockwood": 3727}), (1944, {"fife": 4024, "lockwood2": 5108})]
)
def test_a_full_transcription_loads_and_plays(year, bases):
    game = pw.new_game("empire_of_the_sun", scenario=TRANSCRIPTION, year=year, seed=1)
    state = game.position.state
    assert (len(state.board.sites), state.board.resources.bit_count()) == (1139, 14)
    assert {base.id: base.at for base in state.of("allies", "sub_base")} == bases
    for _ in range(12):
        game.act(game.suggest())
    assert outcomes(game, "activation")


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "not a transcription"), ('{"units": {}, "cards": {}, "hexes": {"1004": {}}}', "terrain")]
)
def test_a_bad_transcription_names_its_cause(tmp_path, text, cause):
    (path := tmp_path / "mine.json").write_text(text)
    with pytest.raises(pw.FileError, match=cause):
        pw.new_game("empire_of_the_sun", scenario=path)
