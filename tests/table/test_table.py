"""The table's behaviour, short of a browser."""

import json
import re
from base64 import b64encode

import pytest

import pacific_widgets as pw
from pacific_widgets.scene.art import BAR, TARGET
from pacific_widgets.widgets.resolver_panel import ResolverPanel

from .. import picket  # noqa: F401
from ..helpers import Page, play_until, snapshot


def truk(**settings):
    return pw.new_game("truk_raid", **{"seed": 7, "opponent": "japan"} | settings)


def at(game, unit):
    return game.position.state.unit(unit).at


def test_a_click_reaches_python_and_python_reaches_every_view():
    game = truk()
    first, second = Page(game), Page(game)
    first.click(at(game, "dock"))
    assert game.timeline[-1] == "allies: attack dock all"
    game.act("done")
    assert "move your ships" in first.parts["prompt"] == second.parts["prompt"]


def test_a_refused_order_shows_its_rule_and_changes_nothing():
    game = play_until(truk(), "Movement")
    page, before = Page(game), snapshot(game)
    assert "Rule: Ship movement" in page.send("drag", piece="ca", x=40, y=20)
    assert snapshot(game) == before
    assert page.send("drag", piece="ca", x=26, y=20) == ""
    assert at(game, "ca") == (25, 20)


def test_a_failure_shows_a_short_message_without_its_details(monkeypatch):
    game = truk()
    game.act("attack dock all")
    page, before = Page(game), snapshot(game)
    monkeypatch.setattr("pacific_widgets.games.truk_raid.ai.opponent.next_task", lambda *_: {}["a secret"])
    assert page.send("order", text="done") == "Something went wrong (KeyError). The game is as it was."
    assert snapshot(game) == before


def test_a_repeated_request_is_done_once_and_a_stale_one_not_at_all():
    game = truk()
    page = Page(game)
    stage = page.parts["stage"]
    message = json.dumps({"page": "other", "requests": [[1, {"do": "order", "text": "attack dock fighter"}]]})
    for _ in range(2):
        page.shell._handle_msg(message)
    assert len(game.timeline) == 2
    page.send("order", text="done")
    assert "ignored" in page.send("order", text="done", stage=stage)
    assert "Movement" in repr(game)


def test_the_page_always_holds_the_latest_save(tmp_path):
    game = truk()
    page = Page(game)
    play_until(game, "Turn 2")
    game.undo()
    game.act("done")
    game.save(tmp_path / "game.json")
    assert page.download == (tmp_path / "game.json").read_text()


def test_an_upload_replaces_the_game_and_a_bad_one_does_not():
    other, game = play_until(truk(seed=8), "Turn 2"), truk()
    page, before = Page(game), snapshot(game)
    assert "notes.txt is not a saved game" in page.send("load", name="notes.txt", data=b64encode(b"hello").decode())
    assert snapshot(game) == before
    page.send("load", name="game.json", data=b64encode(Page(other).download.encode()).decode())
    assert snapshot(game) == snapshot(other)


def test_play_goes_on_with_a_warning_when_autosave_cannot_write(autosaves):
    autosaves.write_text("in the way")
    game = truk()
    assert "Autosave cannot write" in Page(game).click(at(game, "dock"))
    assert len(game.timeline) == 2


def test_the_new_game_form():
    game = truk()
    page = Page(game)
    fields = {f"option {name}": str(value) for name, value in game.options.to_dict().items()}
    refusal = page.send("new_game", opponent="", scenario="raid", **fields | {"option min_spacing": "99"})
    assert refusal.startswith("Min spacing must be from")
    page.send("new_game", opponent="allies", scenario="turn_3", **fields | {"option percentage_dice": "True"})
    assert (game.opponent, game.options.percentage_dice, game.position.state.turn) == ("allies", True, 3)


def test_real_dice_can_be_switched_on_and_off_in_play():
    game = truk()
    page = Page(game)
    page.send("real_dice", value=True)
    page.send("autopilot")
    assert game.prompt.kind == "dice"
    assert "not the face of a die" in page.send("faces", text="x")
    page.send("real_dice", value=False)
    assert "Movement" in repr(game)


def test_a_seats_table_has_no_save_and_undoes_only_its_own_order():
    game = truk(opponent=None)
    page = Page(game.seat("allies"))
    page.click(at(game, "dock"))
    assert "only its own last order" in Page(game.seat("japan")).send("undo")
    assert page.send("undo") == ""
    assert "only its own last order" in page.send("undo")
    assert "save" not in page.parts


def test_a_curtain_falls_between_players_who_keep_secrets():
    page = Page(pw.new_game("picket"))
    page.send("unveil")
    page.click((1.5, 0.5))
    assert page.parts["prompt"] == "Hand the screen to Allies."
    page.send("unveil")
    assert "PICKET" not in str(page.parts["pieces"])
    assert "hides" not in str(page.lists["log"])


def test_a_player_can_draw_the_curtain_again():
    page = Page(pw.new_game("picket"))
    page.send("unveil")
    assert "Hide the table" in page.parts["timeline"]
    page.send("veil")
    assert (page.parts["prompt"], page.parts["legal"], page.lists["log"]) == ("Hand the screen to Japan.", "", [])


def test_a_press_meant_for_one_sides_curtain_does_not_lift_the_others():
    page = Page(pw.new_game("picket"))
    japans_curtain = page.parts["stage"]
    page.send("unveil")
    page.click((1.5, 0.5))
    page.send("unveil", stage=japans_curtain)
    assert page.parts["prompt"] == "Hand the screen to Allies."


def note_box(page):
    return re.search('data-about="(.*?)"', page.parts["note"])[1]


def test_a_note_stays_text_and_stays_with_its_position():
    game = truk()
    page = Page(game)
    box = note_box(page)
    page.send("note", about=box, value="</textarea><b>Dock first")
    assert game.note == "</textarea><b>Dock first"
    assert ">&lt;/textarea&gt;&lt;b&gt;Dock first</textarea>" in page.parts["note"]
    game.act("attack dock all")
    assert page.send("note", about=box, value="Dock first, and then the cruiser") == ""
    assert (game.note, "Dock first" in page.parts["note"]) == ("", False)
    game.undo()
    assert game.note == "Dock first, and then the cruiser"


def test_a_note_about_a_game_that_has_left_the_table_is_handed_back():
    game = truk()
    page = Page(game)
    box, opening = note_box(page), game.history.here
    upload(page, "game.json", truk(seed=8).save_text().encode())
    assert "It read: Too late" in page.send("note", about=box, value="Too late")
    with pytest.raises(pw.Error, match="another game"):
        game.annotate("Too late", opening)
    assert not game.history.notes


def upload(page, name, data, **piece):
    return page.send("load", name=name, data=b64encode(data).decode(), **piece)


def test_load_takes_a_file_in_pieces_up_to_the_stated_limit(monkeypatch):
    other, game = play_until(truk(seed=8), "Turn 2"), truk()
    page, save = Page(game), Page(other).download.encode()
    upload(page, "game.json", save[:100], more=True)
    assert "did not arrive" in upload(page, "game.json", save[200:], start=200)
    upload(page, "game.json", save[:100], more=True)
    assert upload(page, "game.json", save[100:], start=100) == ""
    assert snapshot(game) == snapshot(other)
    monkeypatch.setattr("pacific_widgets.table.setup_files.LARGEST_FILE", 1_000_000)
    upload(page, "big.json", b" " * 1_000_000, more=True)
    assert "limit of 1 MB" in upload(page, "big.json", b" ", start=1_000_000, more=True)


def test_load_opens_a_scenario_with_its_options_and_house_values(tmp_path):
    source = truk(scenario="turn_3", turn_limit=9, corrections="ships.speed = 7")
    source.save_scenario(tmp_path / "mine.toml")
    game = truk()
    assert upload(Page(game), "mine.toml", (tmp_path / "mine.toml").read_bytes()) == ""
    state = game.position.state
    assert (state.turn, state.tables.ships.speed, game.options.turn_limit, game.opponent) == (3, 7, 9, "japan")


def test_load_says_what_a_lesson_is(tmp_path):
    pw.example("truk_turn_3").save(tmp_path / "mine.toml")
    notice = upload(Page(truk()), "mine.toml", (tmp_path / "mine.toml").read_bytes())
    assert "is a lesson" in notice
    assert "pw.load_lesson" in notice


def test_a_reopened_scenario_saves_under_its_own_name_but_not_over_other_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.toml", "other.toml"):
        truk(scenario="turn_3").save_scenario(name)
    game = truk(scenario="mine.toml")
    page, stale = Page(game), Page(truk(scenario="mine.toml"))
    game.act("umpire pause")
    game.act("umpire remove ca")
    assert 'value="mine.toml"' in page.parts["umpire"]
    page.send("set_options", **{f"option {name}": str(value) for name, value in game.options.to_dict().items()})
    assert "Saved as mine.toml" in page.send("save_scenario", name="mine")
    assert "already a file" in page.send("save_scenario", name="other")
    assert "already a file" in stale.send("save_scenario", name="mine")
    assert "ca" not in [unit.id for unit in truk(scenario="mine.toml").position.state.units]
    assert "Saved as" in page.send("save_scenario", name="mine")
    truk().save_scenario("mine.toml")
    assert "already a file" in page.send("save_scenario", name="mine")


def test_the_rules_tab_and_the_page_to_print_give_the_games_house_values():
    page = Page(truk(corrections="ships.speed = 7"))
    assert "House values in this game: Ships and airfields, Speed, inches: 7, in place of 10" in page.parts["rules"]
    page.send("print")
    assert "Move each ship up to 7 inches" in page.parts["download"]["text"]


def test_without_a_kernel_a_display_is_a_picture_and_a_sentence():
    for subject in (truk(), pw.example("truk_turn_3"), pw.resolver("truk_raid.hits", count=60)):
        data, _ = subject._repr_mimebundle_()
        assert data["text/plain"] == repr(subject)
        assert data["image/png"].startswith("iVBOR")


@pytest.mark.parametrize("name", pw.available_resolvers())
def test_every_resolver_has_a_panel_that_rolls(name):
    resolver = pw.resolver(name)
    panel = ResolverPanel(resolver)
    panel.viewable.get_root()
    panel.roll.clicks += 1
    assert f": {resolver.last.outcome}</p>".replace("_", " ") in panel.working.object


def test_a_resolver_panel_and_its_model_follow_each_other():
    resolver = pw.resolver("truk_raid.damage")
    panel = ResolverPanel(resolver)
    panel.inputs["markers"].value = 10
    assert dict(panel.chart.object) == pytest.approx({2: 0.5, 3: 0.5})
    resolver.markers = 2
    assert panel.inputs["markers"].value == 2
    panel.inputs["markers"].value = None
    assert (resolver.markers, panel.inputs["markers"].value) == (2, 2)
    panel.inputs["markers"].value = 61
    assert "It runs from 0 to 60" in panel.working.object


def test_a_resolver_shows_no_odds_for_inputs_that_have_none():
    panel = ResolverPanel(pw.resolver("fog_of_war.battle"))
    panel.viewable.get_root()
    panel.inputs["attacker"].value = "1 aaa"
    assert (panel.caption.object, panel.chart.object) == ("", None)
    assert "AAA cannot attack" in panel.working.object


def test_a_resolvers_chart_marks_the_outcome_that_was_rolled():
    panel = ResolverPanel(pw.resolver("truk_raid.damage", markers=10))
    bars = panel.chart.get_root().select_one({"name": "odds"}).renderers[0].data_source
    assert (bars.data["outcome"], bars.data["colour"]) == (["2", "3"], [BAR, BAR])
    panel.faces.value = "51"
    panel.faces.param.trigger("enter_pressed")
    assert bars.data["colour"] == [TARGET, BAR]
