"""The Lines tab."""

import re

import pytest

import pacific_widgets as pw

from .. import picket  # noqa: F401
from ..helpers import Page, requests_in, snapshot, words_in


def rows(page):
    """Each as its rails and its words."""
    items = re.findall("<li>(.*?)</li>", page.parts["lines"], re.DOTALL)
    return [(" ".join(re.findall('<i class="(.*?)"', item)), words_in(item)) for item in items]


@pytest.fixture
def branched():
    game = pw.new_game("truk_raid", seed=7, opponent="japan")
    game.act("attack dock all")
    game.annotate("<b>Dock first")
    game.act("done")
    game.go_to(0)
    game.act("attack jca fighter")
    game.annotate("A probe")
    game.act("done")
    game.undo()
    game.act("attack dock fighter")
    return game


def test_one_line_with_no_notes_needs_no_tab():
    page = Page(game := pw.new_game("truk_raid", seed=7))
    game.act("done")
    assert page.parts["lines"] == ""
    game.annotate("Now")
    assert rows(page)[1] == ("elbow", "Now After order 1")


def test_each_line_hangs_from_the_one_that_it_leaves_with_its_notes(branched):
    found = rows(page := Page(branched))
    assert [rails for rails, _ in found] == ["", "tee", "rail tee", "rail elbow", "elbow"]
    assert found[0][1] == "Attack the docked carrier with every plane Line 1: orders 1 to 2, as first played"
    assert found[1][1].endswith("Line 2: orders 1 to 2")
    assert found[3][1].endswith("Line 3: order 2")
    assert (found[2][1], found[4][1]) == ("A probe After order 1", "<b>Dock first After order 1")
    assert not re.search(r"jca|dock\b", words_in(page.parts["lines"]))
    assert "<select" not in page.parts["timeline"]


def test_a_press_goes_to_a_lines_end_or_a_notes_position(branched):
    page = Page(branched)
    first_line, _, probe, _, dock_first = requests_in(page.parts["lines"])
    page.send(**probe)
    assert (branched.note, branched.line) == ("A probe", branched.lines[2])  # It lies on the line on show too.
    page.send(**dock_first)
    assert (branched.note, branched.line) == ("<b>Dock first", branched.lines[0])
    page.send(**first_line)
    assert "Movement" in page.parts["status"]


def test_a_match_cannot_leave_its_line_past_a_roll_for_a_note(branched):
    branched.follow(branched.lines[0])
    branched.undo_rolls = False
    page, before = Page(branched), snapshot(branched)
    for request in requests_in(page.parts["lines"])[2::2]:
        assert "does not allow undo" in page.send(**request)
    assert snapshot(branched) == before


@pytest.mark.parametrize(("index", "line"), [(3, 0), (-1, 0), (0, "first")])
def test_a_point_that_is_on_no_line_is_refused(branched, index, line):
    with pytest.raises(pw.Error, match="line"):
        branched.go_to(index, branched.lines[line] if line == 0 else line)


def test_the_umpires_lines_are_named_in_words():
    game = pw.new_game("truk_raid", seed=1, opponent="japan")
    game.overrule([100], roll=0)
    game.act("umpire remove ca")
    game.undo()
    game.act("umpire pause")
    names = [words.partition(" Line")[0] for _, words in rows(Page(game))]
    assert names == ["The opening", "The opening, with other dice", "The umpire stops play"]


@pytest.mark.parametrize("undo_rolls", [False, True])
def test_lines_and_notes_tell_one_side_nothing_of_the_others(undo_rolls):
    game = pw.new_game("picket")
    game.undo_rolls = True
    game.annotate("Hide in the north")
    game.act("strait 0")
    game.undo()
    page = Page(game)
    assert (page.parts["note"], page.parts["lines"]) == ("", "")
    game.act("strait 2")
    game.undo_rolls = undo_rolls
    page.send("unveil")
    game.annotate("Sail south")
    assert ("Line 2" in page.parts["lines"], "south" in page.parts["lines"]) == (undo_rolls, undo_rolls)
    assert "strait" not in page.parts["lines"].lower()
    assert "north" not in page.parts["note"] + page.parts["lines"]
    assert "south" not in str(Page(game.seat("japan")).traffic)
