import csv
import io
import json

import pytest

import pacific_widgets as pw
from pacific_widgets.files.spreadsheet import csv_text

NAMES = ["=1+1", "Ann;=1+1", "Ann\r=1+1", "Ann\r\n@A1", "Ann\t+1", 'Ann;"-1', "Ann; =1", "\0=1", "Ann\u2028=1"]


def formulas(text):
    """As spreadsheets in each locale would split it."""
    rows = (row for mark in ",;\t" for row in csv.reader(io.StringIO(text.lstrip("\ufeff"), None), delimiter=mark))
    return [cell for row in rows for cell in row if cell.lstrip(' \0"').startswith(tuple("=+-@"))]


@pytest.mark.parametrize("name", NAMES)
def test_no_text_starts_a_formula_however_the_file_is_split(name):
    assert formulas(csv_text([{name: name, "second": name}])) == []


def test_numbers_and_plain_text_are_left_alone():
    text = csv_text([{"margin": -1.5, "name": "Jean-Luc; Zoë, too", "winner": None}])
    assert text == '\ufeffmargin,name,winner\n-1.5,"Jean-Luc; Zoë, too",\n'


def test_a_learners_file_cannot_put_a_formula_in_the_class_report(tmp_path):
    answer = {"game": "a\r=1", "lesson": "", "question": "", "rules": ["b;=2"], "correct": False}
    progress = {"format": "pacific_widgets.progress", "version": 1, "name": "Ann;=3", "answers": [answer]}
    (tmp_path / "ann.json").write_text(json.dumps(progress))
    pw.merge_progress(tmp_path).to_csv(tmp_path / "marks.csv")
    assert formulas((tmp_path / "marks.csv").read_bytes().decode()) == []
