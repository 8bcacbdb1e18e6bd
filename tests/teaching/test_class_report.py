import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pacific_widgets as pw
from pacific_widgets import cli

from ..helpers import Page
from .helpers import JAPANESE, LESSON, SCRIPT, bombs, press, requests_of, written

VERSION_1 = Path(__file__).parent.parent / "released/format_1/progress/v1.progress.json"


def download(lesson, name, claiming=()):
    """`claiming` holds the places, in the list of unsigned sittings, of those to tick."""
    page = Page(lesson)
    page.send("hand_in", name=name)
    if "someone else" in page.parts.get("quiz", ""):
        page.send("other_learner")
    if not page.parts["download"]:
        sittings = re.findall(r'type="checkbox" name="([^"]+)"', page.parts.get("quiz") or page.parts["main"])
        page.send("claim", **{sittings[place]: "on" for place in claiming})
    return page.parts["download"]["text"]


def marks(text):
    return [answer["correct"] for answer in json.loads(text)["answers"]]


def merged(folder, *texts):
    (folder / "class").mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"class/{number}.json").write_text(text, encoding="utf-8")
    return pw.merge_progress(folder / "class")


def counts(report):
    return [(row["learner"], row["right"], row["missed"], row["not_tried"]) for row in report.to_table()]


def answered(lesson, *words):
    lesson.answer(*words)
    return lesson


def test_right_wrong_and_not_tried_are_told_apart_under_one_rule(tmp_path):
    report = merged(
        tmp_path,
        download(answered(bombs(tmp_path), "cv1"), "Ann"),
        download(answered(bombs(tmp_path), *JAPANESE), "Bo"),
        download(bombs(tmp_path), "Cy"),
    )
    click, prediction = counts(report)[:3], counts(report)[3:]
    assert click == [("Ann", 0, 1, 0), ("Bo", 1, 0, 0), ("Cy", 0, 0, 1)]
    assert prediction == [("Ann", 0, 0, 1), ("Bo", 0, 0, 1), ("Cy", 0, 0, 1)]
    assert report.to_table()[0]["wrong_answers"] == (
        "Bombs, step 1: The launch. Asked: “Click every piece for which this order is legal: Attack ___ bomber” "
        "Their answer: CV1. Right answer: DOCK, AF1, AF2, JBB, JCA, JDD."
    )
    for shown in (repr(report), report._repr_html_()):
        assert all(words in shown.lower() for words in ("missed 1 of 1", "answer: cv1", "right 1 of 1", "not tried"))


def test_a_wrong_click_is_filed_under_the_questions_rule_and_not_the_one_it_broke(tmp_path):
    lesson = bombs(tmp_path)
    lesson.change_step(0, exercise=pw.Exercise("click", rule="bombing", order="attack {} bomber"))
    assert json.loads(download(answered(lesson, "cv1"), "Ann"))["answers"][0]["rules"] == ["Bombing"]


def version_1(name, *answers):
    entries = [
        {"game": "G", "lesson": "L", "question": "q", "rules": [rule], "correct": correct} for rule, correct in answers
    ]
    return json.dumps({"format": "pacific_widgets.progress", "version": 1, "name": name, "answers": entries})


def test_files_of_version_1_are_brought_under_one_rule(tmp_path):
    report = merged(tmp_path, version_1("Ann", ("Sides", False)), version_1("Bo", ("Range", True)), version_1("Cy"))
    assert {row["rule"] for row in report.to_table()} == {"Range"}
    assert counts(report) == [("Ann", 0, 1, 0), ("Bo", 1, 0, 0), ("Cy", 0, 0, 1)]


def test_a_class_that_answered_nothing_is_still_listed(tmp_path):
    report = merged(tmp_path, version_1("Cy"))
    assert counts(report) == [("Cy", 0, 0, 0)]
    assert "Cy" in repr(report)


def test_namesakes_who_disagree_are_pointed_out(tmp_path):
    report = merged(tmp_path, version_1("Ann", ("Range", True)), version_1("ann", ("Range", False)))
    assert counts(report) == [("Ann", 0, 1, 0)]
    assert "Two files signed Ann disagree" in repr(report)


def test_a_class_is_merged_by_the_command(tmp_path, capsys):
    first = download(answered(bombs(tmp_path), "cv1"), "Zoë")
    merged(tmp_path, first, *(download(answered(bombs(tmp_path), *JAPANESE), name) for name in ("=A1", SCRIPT)))
    (tmp_path / "class/again.JSON").write_text(first.replace("Zoë", " zoë"), encoding="utf-8-sig")
    (tmp_path / "class/cut.json").write_text(first[:40])
    report = pw.merge_progress(tmp_path / "class")
    assert [(row["learner"], row["asked"]) for row in report.to_table() if row["missed"]] == [("Zoë", 1)]
    assert "cut.json" in report.unread[0]
    assert "<script" not in report._repr_html_()
    assert cli.main(["merge", str(tmp_path / "class"), "--csv", str(tmp_path / "marks.csv")]) == 0
    assert "Zoë missed 1 of 1" in capsys.readouterr().out
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        assert {row["learner"] for row in csv.DictReader(file)} == {"'=A1", SCRIPT, "Zoë"}


def test_a_second_learner_keeps_their_answer_and_is_not_given_the_firsts(tmp_path):
    ann = answered(bombs(tmp_path), "cv1")
    assert marks(download(answered(bombs(tmp_path), *JAPANESE), "Bo")) == [True]
    assert marks(download(ann, "Ann")) == [False]


def test_a_learner_claims_what_they_answered_before_a_restart_and_the_first_answer_stands(tmp_path):
    answered(bombs(tmp_path), "cv1")
    assert marks(download(answered(bombs(tmp_path), *JAPANESE), "Ann", claiming=[0])) == [False]
    assert marks(download(bombs(tmp_path), " ann")) == [False]
    assert marks(download(bombs(tmp_path), "Bo")) == []


def test_a_new_learner_at_the_same_page_starts_afresh(tmp_path):
    page = Page(lesson := answered(bombs(tmp_path), "cv1"))
    press(page, "timeline", "New learner")
    assert "Not quite" not in page.parts["quiz"]
    assert "Type your name" in page.send("hand_in", name=" ")
    assert marks(download(answered(lesson, *JAPANESE), "Bo")) == [True]
    assert "Bo" not in Page(lesson).parts["timeline"]
    assert marks(download(lesson, "Ann", claiming=[0])) == [False]


def test_a_shared_folder_gives_nobody_anothers_answers(tmp_path, autosaves):
    download(answered(bombs(tmp_path), *JAPANESE), "Ann")
    answered(bombs(tmp_path), "cv1")
    (autosaves / "progress/waiting.json").write_text(version_1("Ann", ("Range", False)))
    missed = [row["learner"] for row in pw.merge_progress(autosaves / "progress").to_table() if row["missed"]]
    assert [name.partition(" ")[0] for name in missed] == ["unsigned", "unsigned"]


def test_unsigned_answers_from_two_homes_stay_apart(tmp_path):
    for home, correct in (("ann", True), ("bo", False)):
        (folder := tmp_path / home / ".pacific_widgets/progress").mkdir(parents=True)
        (folder / "waiting.json").write_text(version_1("", ("Range", correct)))
    assert [row["missed"] for row in pw.merge_progress(tmp_path).to_table()] == [0, 1]


def test_answers_left_waiting_by_version_1_can_be_claimed(tmp_path, autosaves):
    (autosaves / "progress").mkdir(parents=True)
    shutil.copy(VERSION_1, autosaves / "progress/waiting.json")
    assert marks(download(bombs(tmp_path), "Ann", claiming=[0])) == [False, True]


@pytest.mark.slow
def test_notebooks_that_sign_one_name_at_once_lose_nothing(tmp_path, autosaves):
    script = (
        "import sys, pacific_widgets as pw\n"
        "drill = pw.drill('truk_raid.hits', seed=int(sys.argv[1]))\n"
        "print(flush=True); input()\n"
        "for _ in range(20): drill.answer(drill.question.choices[0]); drill.gradebook.sign('Ann'); drill.next()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    notebooks = [subprocess.Popen([sys.executable, "-c", script, seed], **pipes) for seed in "12"]
    for notebook in notebooks:
        notebook.stdout.readline()
    for notebook in notebooks:
        notebook.stdin.write(b"\n")
        notebook.stdin.flush()
    for notebook in notebooks:
        notebook.communicate()
    assert len(marks(download(bombs(tmp_path), "Ann"))) == 40


def test_two_drills_with_one_seed_keep_their_own_answers(tmp_path):
    for name in ("truk_raid.hits", "truk_raid.damage", "truk_raid.hits"):
        drill = pw.drill(name, seed=1)
        drill.answer(drill.question.choices[0].word)
    text = download(drill, "Ann", claiming=[0, 1])
    assert len(marks(text)) == 2
    report = merged(tmp_path, text, version_1("Bo"))
    assert [row["not_tried"] for row in report.to_table() if row["learner"] == "Bo"] == [1, 1]
    assert repr(report).count("Not tried: Bo") == 2


def test_a_missed_drill_says_what_was_asked_what_was_answered_and_what_was_right(tmp_path):
    drill = answered(pw.drill("truk_raid.surface_fire", seed=1), "3")
    assert merged(tmp_path, download(drill, "Ann")).to_table()[0]["wrong_answers"] == (
        "Drill. Asked: “One battery's fire. Chance: 71. Markers: 3. The battery, 71% to hit: rolled 80. "
        "Work out the markers placed.” Their answer: 3. Right answer: 0."
    )


@pytest.fixture(params=["lesson", "drill"])
def missed(request, tmp_path):
    """A page with a wrong answer on show, and the part that shows it."""
    if request.param == "lesson":
        return Page(answered(bombs(tmp_path), "cv1")), "quiz"
    return Page(answered(pw.drill("truk_raid.surface_fire", seed=1), "3")), "main"


def test_a_learner_who_corrects_their_name_takes_their_answers_along(missed, autosaves):
    page, part = missed
    for name in ("Dna", "dna", "Dan"):
        page.send("hand_in", name=name)
    assert not page.parts["download"]
    assert "Dan&#x27;s file holds 1 answer." in press(page, part, "Same learner: move them")
    assert {row["learner"] for row in pw.merge_progress(autosaves / "progress").to_table()} == {"Dan"}


def test_a_name_typed_in_error_keeps_what_was_its_own(missed, tmp_path):
    page, _ = missed
    page.send("hand_in", name="Ann")
    other = Page(answered(bombs(tmp_path), *JAPANESE))
    other.send("hand_in", name="Ann")
    other.send("hand_in", name="Anna")
    press(other, "quiz", "Same learner: move them")
    assert marks(other.parts["download"]["text"]) == [True]
    assert marks(download(bombs(tmp_path), "Ann")) == [False]


def test_someone_else_is_neither_given_nor_shown_the_last_learners_answers(missed, tmp_path):
    page, part = missed
    page.send("hand_in", name="Ann")
    page.send("hand_in", name="Bo")
    assert "Bo&#x27;s file holds 0 answers." in press(page, part, "I am someone else")
    assert "Not quite" not in page.parts[part]
    assert marks(download(bombs(tmp_path), "Ann")) == [False]


def test_a_late_click_does_not_answer_or_skip_the_next_drill_question():
    page = Page(drill := pw.drill("truk_raid.hits", seed=1))
    (another,) = requests_of(page, "footer", "Another question")
    (pick,) = requests_of(page, "main", drill.question.choices[-1].label)
    page.send(**another)
    second = drill.question
    page.send(**another)
    page.send(**pick)
    assert (drill.question, drill.score) == (second, (0, 0))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"The launch"', '"Dawn"'),
        ('"Bombs"\nscenario', '"The raid"\nscenario'),
        ('kind = "click"', 'kind = "click", question = "Which?"'),
    ],
)
def test_a_reworded_question_is_the_same_question(old, new, tmp_path):
    ann = download(answered(bombs(tmp_path), "cv1"), "Ann")
    reworded = pw.load_lesson(written(tmp_path, LESSON.replace(old, new)))
    report = merged(tmp_path, ann, download(answered(reworded, *JAPANESE), "Bo"))
    assert counts(report)[:2] == [("Ann", 0, 1, 0), ("Bo", 1, 0, 0)]


@pytest.mark.parametrize("retitled", [False, True])
def test_stored_progress_of_version_1_still_belongs_to_its_questions(retitled, tmp_path):
    lesson = pw.example("truk_turn_3")
    if retitled:
        for index in range(len(lesson.steps)):
            lesson.change_step(index, title=f"Part {index}")
        lesson.save(tmp_path / "mine.toml")
        lesson = pw.load_lesson(tmp_path / "mine.toml")
    report = merged(tmp_path, VERSION_1.read_text(), download(lesson, "Bo"))
    exercises = sum(step.exercise is not None for step in lesson.steps)
    exercises += sum(len(step.task.rules) for step in lesson.steps if step.task)  # A row for each rule.
    old = [row for row in report.to_table() if row["learner"] == "A learner"]
    assert [sum(row[key] for row in old) for key in ("right", "missed", "not_tried")] == [1, 1, exercises - 2]


def test_a_teachers_preview_is_not_kept_and_a_damaged_record_is_not_overwritten(tmp_path, autosaves):
    bombs(tmp_path).edit().answer("cv1")
    assert not (autosaves / "progress").exists()
    download(bombs(tmp_path), "Ann")
    (named,) = autosaves.glob("progress/*.json")
    named.write_text("half a file")
    download(bombs(tmp_path), "Ann")
    assert [path.read_text() for path in autosaves.glob("progress/unread-*")] == ["half a file"]


def test_progress_that_cannot_be_written_can_still_be_downloaded(tmp_path, autosaves):
    autosaves.write_text("not a folder")
    lesson = answered(bombs(tmp_path), "cv1")
    assert "cannot be saved" in Page(lesson).parts["notice"]
    assert marks(download(lesson, "Ann")) == [False]
