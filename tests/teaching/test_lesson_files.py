import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacific_widgets as pw

from ..games.test_umpires import every_game, new_game
from ..helpers import Page
from .helpers import LESSON, SCRIPT, bombs, written

STORED = Path(__file__).parent.parent / "released" / "format_1"


@pytest.mark.parametrize(
    "data",
    [
        LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
        LESSON.encode("utf-16"),
        LESSON.replace(" = ", "\u00a0= ").encode(),
        LESSON.replace("title", "Title").replace("[[steps]]", "[[ Steps ]]").replace('"click"', '" Click "').encode(),
        LESSON.replace("truk_raid", "Truk Raid")
        .replace('["dock"]', '[" DOCK "]')
        .replace('"bombing"', '"Bombing"')
        .encode(),
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one(data, tmp_path):
    (tmp_path / "odd.toml").write_bytes(data)
    odd = pw.load_lesson(tmp_path / "odd.toml")
    assert odd.problems == ()
    assert [step.log for step in odd.steps] == [step.log for step in bombs(tmp_path).steps]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("highlight", "hilight", "Did you mean 'highlight'? (in step 1)"),
        ('"click"', '"clik"', "Did you mean 'click'? (in step 1, at exercise.kind)"),
        ('["dock"]', '"dock"', "put square brackets round it (in step 1, at highlight)"),
        ('"truk_raid"', '"truk"', "Did you mean 'truk_raid'?"),
        ('"turn_3"', '"turn3"', "Did you mean 'turn_3'?"),
        ('"turn_3"', '"../turn.toml"', "in the lesson's own folder"),
        ("points_per_marker = 10", "points_per_markr = 10", "Did you mean 'points_per_marker'?"),
        ("points_per_marker = 10", "turn_limit = 0", "from 1 to 100, not '0'. (at options.turn_limit)"),
        ("points_per_marker = 10", 'corrections = "secret.toml"', "no option 'corrections'"),
        ('"Bombs"\nscenario', "“Bombs”\nscenario", "line 3, column 9) Use straight quotes"),
        ("format = 1", "format = 99", "A newer pacific_widgets"),
        ("[options]", f"[{'a.' * 100_000}b]", "the limit is 32 levels"),
        ("[options]", f"a = {'[' * 40}{']' * 40}", "the limit is 32 levels"),
        ("[options]", "#" * 1_000_001, "limit of 1 MB"),
        ("[options]", '[[steps]]\ntitle = ""\n' * 2001 + "[options]", "the limit is 2000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_place(old, new, cause, tmp_path):
    with pytest.raises(pw.FileError, match=f"^bombs.toml.*{re.escape(cause)}"):
        pw.load_lesson(written(tmp_path, LESSON.replace(old, new)))


def test_a_lesson_and_a_scenario_are_not_taken_for_each_other(tmp_path):
    pw.new_game("truk_raid").save_scenario(tmp_path / "mine.toml")
    with pytest.raises(pw.FileError, match=r"opens with pw\.new_game"):
        pw.load_lesson(tmp_path / "mine.toml")
    with pytest.raises(pw.FileError, match=r"Open it with pw\.load_lesson"):
        pw.new_game("truk_raid", scenario=written(tmp_path))
    with pytest.raises(pw.FileError, match="for the game 'truk_raid', not 'heroes'"):
        pw.new_game("heroes", scenario=tmp_path / "mine.toml")


@pytest.mark.parametrize("path", sorted(STORED.glob("*.toml")), ids=lambda path: path.stem)
def test_stored_lessons_open_whole(path):
    lesson = pw.load_lesson(path)
    assert lesson.problems == ()
    assert any(step.exercise for step in lesson.steps)


def test_stored_progress_opens_whole():
    assert [row["missed"] for row in pw.merge_progress(STORED / "progress/v1.progress.json").to_table()] == [1, 0]


def test_text_from_a_file_stays_text(tmp_path):
    lesson = bombs(tmp_path)
    lesson.change(title=SCRIPT, author=SCRIPT)
    text = f"{SCRIPT} [a](javascript:alert(1)) ![b](http://127.0.0.1/b.png) </textarea>"
    exercise = pw.Exercise("click", SCRIPT, order="attack {} bomber")
    lesson.change_step(0, title=SCRIPT, text=text, predict=SCRIPT, dice_note=SCRIPT, exercise=exercise)
    learner = "".join(map(str, Page(lesson).parts.values()))
    teacher = "".join(map(str, Page(lesson.edit()).parts.values()))
    lesson.to_html(tmp_path / "page.html")
    exported = (tmp_path / "page.html").read_text().partition("<body")[2]
    for page in (learner, teacher, exported):
        assert "alert(1)" in page
        assert not re.search(r'<script>alert|<img|href="javascript', page)


VALUES = ['""', "-1", "0", "99999999999", "1.5", "nan", "inf", "true", "[]", "[[]]", "{}", '"x"', '["x"]', "2026-01-01"]


def mangled(data, text):
    tokens = re.findall(r'"[^"\n]*"|[\w.]+|\W', text)
    for _ in range(data.draw(st.integers(1, 2))):
        at = data.draw(st.sampled_from([n for n, token in enumerate(tokens) if token[0] == '"' or token[0].isalnum()]))
        tokens[at] = data.draw(st.sampled_from(VALUES) | st.sampled_from(tokens))
    return "".join(tokens)


def test_a_mangled_lesson_opens_or_is_refused(tmp_path):
    @settings(max_examples=150)
    @given(st.data())
    def check(data):
        try:
            lesson = pw.load_lesson(written(tmp_path, mangled(data, LESSON)))
        except pw.FileError as error:
            assert "bombs.toml" in str(error)
        else:
            assert "went wrong" not in Page(lesson).parts["notice"] + repr(lesson.problems)

    check()


@every_game
def test_a_mangled_scenario_plays_or_is_refused(name, tmp_path):
    game = new_game(name)
    for _ in range(12):
        game.act(game.suggest())
    game.save_scenario(tmp_path / "clean.toml")
    clean = (tmp_path / "clean.toml").read_text()

    @given(st.data())
    def check(data):
        try:
            game = pw.new_game(name, scenario=written(tmp_path, mangled(data, clean)), seed=0)
        except pw.Error as error:
            assert str(error)
        else:
            assert game.to_svg().startswith("<svg")
            game.to_act and game.act(game.suggest())

    check()


@every_game
def test_a_mangled_decree_is_carried_out_or_changes_nothing(name):
    game = new_game(name)
    umpire, state = game.definition.umpire, game.position.state
    piece = next(iter(umpire.pieces(state))).word
    traits = [trait.name for each in (piece, None) for trait in umpire.traits(state, each)]
    words = [piece, *traits, *list(umpire.kinds(state))[:3], *umpire.phases(state), *umpire.brushes(state)]
    words += [each.word for each in umpire.places(state)][:3]
    words += ["3", "-1", "nan", "1e999", "²", "9" * 30, "on"]
    verbs = ["add", "move", "remove", "change", "set", "paint", "phase", "dice", "pause", ""]

    @settings(max_examples=200)
    @given(st.sampled_from(verbs), st.lists(st.sampled_from(words) | st.text(max_size=2), max_size=3))
    def check(verb, rest):
        game.go_to(0)
        try:
            game.act(" ".join(["umpire", verb, *rest]))
        except pw.IllegalAction:
            assert game.position.state == state

    check()
