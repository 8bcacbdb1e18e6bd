import re
from pathlib import Path

import pytest

import pacific_widgets as pw
from pacific_widgets import games

from .helpers import Page, snapshot

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def code_of(page):
    return "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(autouse=True)
def scratch(monkeypatch, tmp_path):
    monkeypatch.setattr(games, "_registered", {})
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_code_runs_and_links_lead_somewhere(page):
    exec(code_of(page), {"__name__": "__main__"})
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_sixth_game_gets_all_that_its_page_promises():
    code = code_of(ROOT / "docs/new_game.md")
    assert not re.search(r"pacific_widgets\.|panel|bokeh|\._", code)
    exec(code, {"__name__": "__main__"})
    game = pw.new_game("the_slot", dice=[2, 5, 2])
    page = Page(game)
    assert dict(game.odds("dash 2")) == pytest.approx({0: 1 / 3, 2: 2 / 3})
    assert "Dash 1, 2 or 3" in page.send("order", text="dash 4")
    page.click((3.5, 0.5))
    page.click((2.5, 1.5))
    game.save("slot.json")
    assert snapshot(pw.load("slot.json")) == snapshot(game)
    page.click((6.5, 0.5))
    assert (game.result.winner, [event.outcome for event in game.log]) == ("japan", [3, 0, 3])
    assert game.post_mortem().luck("japan") > 0 > game.post_mortem().luck("allies")
    assert pw.resolver("the_slot.dash", boxes=3).resolve(dice=[3]).outcome == 0
    assert pw.drill("the_slot", seed=1).question.choices
    pw.new_lesson(game).save("slot.toml")
    assert pw.load_lesson("slot.toml").game.result == game.result
    steady = pw.simulate("the_slot", 20, players=lambda turn: "dash 1", workers=2)
    assert steady.winners == ("japan",) * 20
