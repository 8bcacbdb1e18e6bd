"""A teacher's own questions and pictures."""

import random
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image

import pacific_widgets as pw

from ..helpers import Page, words_in
from .helpers import LESSON, SCRIPT, bombs, press, written


def asking(folder, *right):
    page = Page(lesson := pw.new_lesson("truk_raid", "Ships"))
    press(page, "editor", "Write my own question")
    assert "Write its question" in page.parts["editor"]
    page.send("word", name="question", value="Which float?", about="0")
    for nth, text in enumerate(("Ships", SCRIPT, "Rocks")):
        for key, value in (("text", text), ("right", nth in right), ("reason", f"Because {nth}.")):
            assert page.send("word", name=f"exercise.answers.{nth}.{key}", value=value, about="0") == ""
    lesson.save(folder / "ships.toml")
    return pw.load_lesson(folder / "ships.toml")


def test_an_own_question_is_marked_with_its_reasons_and_reported(tmp_path):
    page = Page(lesson := asking(tmp_path, 0))
    assert SCRIPT not in page.parts["quiz"] + lesson.page_html()
    press(page, "quiz", "Rocks")
    assert "“Rocks” is wrong. Because 2. “Ships” is the answer. Because 0." in words_in(page.parts["quiz"])
    assert lesson.answer("ships").correct
    page.send("hand_in", name="Ann")
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ann.progress.json").write_text(page.parts["download"]["text"])
    report = repr(pw.merge_progress(tmp_path / "class"))
    assert "General questions" in report
    assert "Rocks" in report


def test_with_several_right_answers_all_are_needed(tmp_path):
    lesson = asking(tmp_path, 0, 2)
    assert [lesson.answer(*given).correct for given in (["Ships"], ["Rocks", "Ships"])] == [False, True]


def test_a_question_with_no_right_answer_is_a_problem(tmp_path):
    assert "Mark at least one answer as right" in asking(tmp_path).problems[0]


def test_two_questions_at_one_position_are_told_apart():
    lesson = pw.new_lesson("truk_raid")
    for question in ("Do ships float?", "Do planes fly?"):
        answers = [{"text": "Yes", "right": True}, {"text": "No"}]
        lesson.add_step("Think", exercise={"kind": "choice", "question": question, "answers": answers})
    assert len({entry.fingerprint for entry in lesson.compiled.entries}) == 2


def photo(side=900):
    """Noise, which is as hard to shrink as a picture can be."""
    image, file = Image.frombytes("RGB", (side, side), random.Random(0).randbytes(3 * side * side)), BytesIO()
    exif = Image.Exif()
    exif[0x010F] = "My camera"
    image.save(file, "JPEG", exif=exif)
    return file.getvalue()


def test_a_picture_is_shrunk_kept_in_the_file_and_shown(tmp_path):
    page = Page(lesson := bombs(tmp_path).edit())
    page.send(
        "picture", name="My Photo.JPG", data=b64encode(photo()).decode(), description='A "<b>" [map]', place="text"
    )
    lesson.save(tmp_path / "saved.toml")
    assert (tmp_path / "saved.toml").stat().st_size < 140_000
    again = pw.load_lesson(tmp_path / "saved.toml")
    encoded = again.compiled.data.pictures["my_photo"]
    assert b"My camera" not in b64decode(encoded)
    assert f'src="data:image/jpeg;base64,{encoded}" alt="A &quot;&lt;b&gt;&quot; [map]"' in Page(again).parts["story"]
    assert encoded in again.page_html()
    press(page, "editor", "Remove")
    assert (lesson.compiled.data.pictures, "![" in lesson.steps[0].text) == ({}, False)
    page.send("undo")
    assert lesson.compiled.data.pictures == {"my_photo": encoded}


def test_pictures_stop_short_of_the_files_limit(tmp_path):
    lesson = bombs(tmp_path)
    (tmp_path / "photo.jpg").write_bytes(photo(360))

    def fill():
        for _ in range(20):
            lesson.add_picture(0, tmp_path / "photo.jpg", "Noise")

    with pytest.raises(pw.Error, match=r"no room for photo\.jpg"):
        fill()
    lesson.save(tmp_path / "full.toml")
    assert len(pw.load_lesson(tmp_path / "full.toml").compiled.data.pictures) >= 7


@pytest.mark.parametrize(
    ("data", "description", "error"),
    [(b"<svg/>", "Art", "not a PNG or JPEG"), (photo(90)[:2000], "Art", "cut short"), (photo(9), " ", "Say what")],
    ids=["svg", "cut", "undescribed"],
)
def test_a_bad_picture_is_refused(data, description, error, tmp_path):
    (tmp_path / "art.png").write_bytes(data)
    with pytest.raises(pw.Error, match=error):
        bombs(tmp_path).add_picture(0, tmp_path / "art.png", description)


def test_a_picture_is_never_fetched(tmp_path):
    lesson = bombs(tmp_path)
    lesson.change_step(0, text="![A map](map.png)")
    assert Page(lesson).parts["story"].startswith("<p>A map</p>")
    for value in ("map.png", b64encode(b"<svg/>").decode()):
        with pytest.raises(pw.FileError, match="The picture 'map' is not"):
            pw.load_lesson(written(tmp_path, f'{LESSON}\n[pictures]\nmap = "{value}"'))
