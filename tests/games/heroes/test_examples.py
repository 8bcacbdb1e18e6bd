"""Both of Walker's examples, against the figures in his text."""

import pacific_widgets as pw
from pacific_widgets.games.heroes.rules.board import name_of


def rolls(game):
    """Each roll as (dice total, modified total)."""
    return [(sum(e.faces), sum(m.value for m in e.modifiers)) for e in game.log if e.modifiers]


def after(lesson, title):
    """The state once the step with this title has been played."""
    return lesson.compiled.played.history([step.title for step in lesson.steps].index(title)).position.state


def marked(state):
    return {unit.id: ", ".join(unit.markers) for unit in state.units if unit.markers}


def names(places):
    return [name_of(place) for place in places]


def test_the_infantry_example():
    lesson = pw.example("stryker_firefight")
    assert rolls(lesson.game) == [
        *((3, 7), (5, 5), (4, 6)),
        *((5, 5), (9, 9)),
        *((2, 2), (5, 7), (2, 2), (1, 6), (3, 6), (4, 7)),
        *((2, 6), (5, 5), (4, 5)),
        *((6, 7), (6, 8)),
        (8, 6),
    ]
    crawled = after(lesson, "A Damage Check")
    assert (marked(crawled), crawled.by_id["x"].kind) == ({"x": "Low Crawl", "a": "Fired"}, "half_squad")
    assert "x" not in after(lesson, "Melee").by_id
    assert names(after(lesson, "Spotting").spotted) == ["J6"]
    hit = after(lesson, "The leader checks first")
    assert ([unit.id for unit in hit.units if unit.shaken], marked(hit)["y"]) == (["d"], "Fired")
    replied = after(lesson, "Return fire")
    assert ({marked(replied)[each] for each in ("stryker", "c", "d")}, replied.spotted) == ({"Fired"}, ())
    charging = after(lesson, "Banzai!")
    assert (marked(charging)["hiro"], marked(charging)["z"]) == ("Banzai", "Banzai")
    assert "J6" in names(after(lesson, "The charge is cut down").melees)
    end = lesson.game.position.state
    assert {unit.id: name_of(unit.at) for unit in end.units} == {
        "a": "H7", "b": "H6", "stryker": "J6", "c": "J6", "d": "J6", "y": "I4"
    }  # fmt: skip
    assert (marked(end), end.melees, any(unit.shaken for unit in end.units)) == ({}, (), False)
    assert (lesson.game.position.given, lesson.game.prompt.kind, lesson.game.to_act) == ((), "choice", "usa")


def test_the_armour_example():
    lesson = pw.example("sherman_ambush")
    ours = [(1, 6), (2, 2), (1, 5), (4, 7)]  # The source gives only what these did to Kusanagi's hex.
    assert rolls(lesson.game) == [
        *((7, 7), (2, 5), (3, 7), (7, 5)),
        *((3, 2), (1, 1), (6, 11), (2, 2), (5, 14), *ours),
        *((7, 5), (4, 5), (2, 4)),
        *((2, 4), (3, 3), (4, 5)),
        *((8, 9), (4, 7), (5, 8), (3, 7)),
    ]
    assert [(e.faces, e.outcome) for e in lesson.game.log if "crew" in e.rules] == [((3,), "lost")]
    bounced = after(lesson, "The crew keeps its nerve")
    assert (marked(bounced), bounced.by_id["gun"].acquiring.target) == ({"gun": "Fired"}, "sherman1")
    assert name_of(after(lesson, "A spotting round").spotting_round) == "K4"
    shelled = after(lesson, "Shells on Kusanagi")
    assert (marked(shelled), shelled.by_id["x"].kind) == ({"leckie": "Ops Complete"}, "half_squad")
    assert not shelled.by_id["kusanagi"].wounded
    assert not any(unit.acquiring for unit in shelled.units)
    stormed = after(lesson, "Close assault")
    assert names((*stormed.wrecks, *stormed.melees, stormed.by_id["y"].at)) == ["H6"] * 3
    assert marked(after(lesson, "Rifles against an open tank"))["a"] == "Fired"
    assert marked(after(lesson, "Dredd misses"))["sherman2"] == "Fired"
    end = lesson.game.position.state
    assert sorted(end.by_id) == ["a", "kusanagi", "leckie", "type97", "x", "y"]
    assert names((end.by_id["type97"].at, end.barrages[0].centre)) == ["I5", "K5"]
    assert (lesson.game.position.given, lesson.game.prompt.kind) == ((), "choice")
