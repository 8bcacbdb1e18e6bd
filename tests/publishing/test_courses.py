"""Tasks on the exported page, and a published course."""

import json
import re

import nbformat

import pacific_widgets as pw
from pacific_widgets.publishing import publication_check

from ..helpers import words_in
from ..teaching.tasks import moving_to, written


def test_a_task_is_a_page_for_its_goal_and_then_one_for_its_solution(tmp_path):
    html = pw.load_lesson(written(tmp_path / "a.toml", moving_to("c2"), moving_to("b1"))).page_html()
    pages = json.loads(re.search('id="lesson">(.*?)</script>', html)[1])["steps"]
    assert [(page["status"][:6], page["firstOnBoard"]) for page in pages] == [("Step 1", 0)] * 2 + [("Step 2", 2)] * 2
    goal, solution = (words_in(page["story"] + page["log"]) for page in pages[:2])
    assert goal.startswith("Do it.")
    assert "C2" not in goal
    assert solution.startswith("The solution Move squad A to C2 Well done")


def test_a_course_is_linked_first_and_a_broken_task_is_reported(tmp_path, monkeypatch):
    written(tmp_path / "1.toml", moving_to("c2"))
    (tmp_path / "course.toml").write_text('title = "Our course"')
    assert pw.publish(tmp_path).notebooks == ("course.ipynb", "1.ipynb")
    readme = (tmp_path / "README.md").read_text()
    assert readme.index("Our course") < readme.index("course.ipynb") < readme.index("1.ipynb")
    monkeypatch.chdir(tmp_path)
    code = nbformat.read("course.ipynb", 4).cells[1].source
    assert code.endswith('pw.course(".")')
    assert pw.course(".").title == "Our course"

    written(tmp_path / "1.toml", moving_to("c2").replace('place = "c2"', 'place = "b1"'))
    monkeypatch.setattr(publication_check, "_failure", lambda *_: "")  # Another test runs notebooks.
    (problem,) = publication_check.check_published(tmp_path, install=False, report=lambda _: None)
    assert "has a task whose own orders do not meet its goal" in problem
