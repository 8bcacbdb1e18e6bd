from collections import Counter

from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.engine.geometry import ahead, contains, distance
from pacific_widgets.games.truk_raid import DEFINITION
from pacific_widgets.games.truk_raid.display.map import DANGER, condition
from pacific_widgets.games.truk_raid.display.narrator import NARRATOR
from pacific_widgets.games.truk_raid.display.sea_room import open_water
from pacific_widgets.scene.narrator import Role, Summary

# The report's turn 3, as the worked example plays it.
LAUNCH = ("roll 21", "roll 50", "roll 45", "roll 78", "roll 91", "roll 83")
ASSIGN = ("attack dock 2 fighters 1 bomber", "guard cv1 2 fighters", "done", "guard dock 2 fighters", "done")
AIR_TO_AIR = ("roll 1 7 2 9", "roll 5 1 8 4 10 6")
THE_REST = ("roll 40 62", "roll 17", "roll 33", "roll 58", "roll 3 8 1", "roll 88", "roll 24", "roll 70")
BOMBS = ("roll 3 6 2 9 1",)


def turn_3(*orders, **options):
    game = pw.new_game("truk_raid", scenario="turn_3", dice="manual", seed=1, **options)
    for order in orders:
        game.act(order)
    return game


def story(events):
    opener, told = None, []
    for event in events:
        role = NARRATOR.role(event, opener)
        opener = event if role in (Role.ACTION, Role.ATTACK) else opener
        told.append((role, NARRATOR.caption(event)))
    return told


def allied_planes(game):
    tokens = game.seat("allies").scene().tokens
    return Counter(
        token.part_of or "parked"
        for token in tokens
        if token.side == "allies" and "plane" in (token.counted_as or token.name)
    )


def test_planes_leave_their_carriers_and_come_back():
    assert allied_planes(turn_3()) == {"parked": 6}
    assert allied_planes(turn_3(*LAUNCH)) == {"parked": 1, "allies-unassigned": 5}
    assert allied_planes(turn_3(*LAUNCH, *ASSIGN)) == {"parked": 1, "dock-strike": 3, "cv1-guard": 2}
    driven_off = turn_3(*LAUNCH, *ASSIGN, *AIR_TO_AIR, *THE_REST)
    assert allied_planes(driven_off) == {"parked": 2, "dock-strike": 2, "cv1-guard": 2}
    assert allied_planes(turn_3(*LAUNCH, *ASSIGN, *AIR_TO_AIR, *THE_REST, *BOMBS)) == {"parked": 6}


def test_a_plane_in_the_air_is_named_for_its_kind():
    tokens = turn_3(*LAUNCH, *ASSIGN).seat("allies").scene().tokens
    strike = [token for token in tokens if token.part_of == "dock-strike"]
    assert Counter(token.name for token in strike) == {"Allied fighter": 2, "Allied bomber": 1}
    parked = next(token for token in tokens if token.name == "Allied plane")
    assert all(token.is_like(parked) for token in strike), "so that they are seen to fly home, and are not called lost"


def test_guards_keep_clear_of_the_strike_that_they_meet():
    game = pw.new_game("truk_raid", seed=5, opponent="japan", spread_hits="by_hand")
    game.act("attack dock all")
    if "done" in game.legal_actions():
        game.act("done")
    tokens = game.umpire.scene().tokens
    strike, guards = ([token.at for token in tokens if token.part_of == word] for word in ("dock-strike", "dock-guard"))
    assert len(guards) > 2
    assert min(distance(one, other) for one in strike for other in guards) > 2.5


def test_planes_with_no_task_are_picked_from_the_tray_or_over_their_carriers():
    scene = turn_3(*LAUNCH).seat("allies").scene()
    assert [(card.label, card.piece) for card in scene.tray.cards] == [
        ("All 5 planes", "all"),
        ("1 of 4 fighters", "fighter"),
        ("1 bomber", "bomber"),
    ]
    assert Counter(scene.spot_at(token.at).piece for token in scene.tokens if token.ready) == {
        "fighter": 4,
        "bomber": 1,
    }


def test_a_strike_is_one_attack_with_its_sequels():
    game = turn_3(*LAUNCH, *ASSIGN, *AIR_TO_AIR, *THE_REST, *BOMBS)
    first, *rest = story(game.log[len(turn_3(*LAUNCH, *ASSIGN).log) :])
    assert first == (
        Role.ATTACK,
        "Japanese planes fire on the attackers over the docked carrier, and score 3 hits: 1 + 2 from the red dice.",
    )
    assert {role for role, _ in rest} == {Role.SEQUEL}
    assert (Role.SEQUEL, "1 Allied fighter turns for home.") in rest
    assert rest[-1][1] == "Allied planes bomb the docked carrier, and score 6 hits: 3 + 2 + 1 from the red dice."
    assert next(event for event in game.log if event.text.startswith("Bombs")).working == (
        "Each die scores 1 hit on a 1, 2 hits on a 2 and 3 hits on a 3.",
    )


def test_a_summary_counts_hits_and_planes_driven_off():
    before, game = turn_3(*LAUNCH), turn_3(*LAUNCH, *ASSIGN, *AIR_TO_AIR, *THE_REST, *BOMBS)
    summary = NARRATOR.summary(before.position.state, game.position.state, game.log[len(before.log) :], "allies")
    assert summary == Summary(
        ("The Allied strike on the docked carrier scored 6 hits.", "1 Allied plane turned for home."),
        ("The docked carrier took 6 damage markers.",),
    )


def test_every_base_that_launches_heads_an_entry_of_the_log():
    heads = [caption for role, caption in story(turn_3(*LAUNCH).log) if role is Role.ACTION and "launches" in caption]
    assert [caption.split()[2] for caption in heads] == ["CV1", "CV2", "AF1", "AF2"]


def test_a_salvo_is_one_attack_and_names_its_ships():
    game = turn_3(*LAUNCH, "done", "done", "move fleet 31.4 20", "done", "fire all jbb", "roll 1", "roll 99", "roll 99")
    assert story(game.log[-3:]) == [
        (Role.ATTACK, "Allied battleship BB1 fires on battleship JBB, and hits, for 2 damage markers."),
        (Role.SEQUEL, "Allied battleship BB2 fires on battleship JBB, and misses."),
        (Role.SEQUEL, "Allied cruiser CA fires on battleship JBB, and misses."),
    ]
    assert NARRATOR.fight_title(game.log[-3:]) == "Allied gunfire at battleship JBB"
    assert NARRATOR.fight_result(game.log[-3:]) == "In all, 1 of 3 batteries hit, for 2 damage markers."


def test_spreading_hits_says_what_each_choice_costs():
    battle = turn_3(*LAUNCH, *ASSIGN, *AIR_TO_AIR, spread_hits="by_hand").seat("japan").scene().battle
    assert [(force.side, len(force.cards)) for force in battle.forces] == [("japan", 2), ("allies", 3)]
    evenly, _, bomber = battle.choices
    assert "Expect 0.8 of the 3 to go home" in evenly.note  # Three planes at 75%.
    assert bomber.note == "Its chance of going home rises from 20% to 25%. It bombs with 3 dice if it stays."


def test_the_water_within_reach_stops_at_land():
    game = turn_3(*LAUNCH, "done", "done", "done")
    water = open_water(game.seat("japan").scene("jca").ruler)
    assert contains(water, (42, 14.5))
    assert distance((51, 14.5), (57.3, 7.2)) < 10 and not contains(water, (57.3, 7.2))


def test_a_second_click_does_not_move_the_next_ship():
    game = turn_3(*LAUNCH, "done", "done")
    stage = game.seat("allies").stage
    game.act("move ca 36 20")
    assert game.seat("allies").stage not in (stage, "")


def test_a_strike_that_is_driven_off_is_told_as_a_whole():
    before = turn_3(*LAUNCH, *ASSIGN)
    game = turn_3(*LAUNCH, *ASSIGN, *AIR_TO_AIR, "roll 99 99", "roll 17", "roll 99", "roll 58", "roll 3 8 1", "roll 99")
    fight = game.log[len(before.log) :]
    assert NARRATOR.fight_title(fight) == "The Allied strike on the docked carrier"
    assert NARRATOR.fight_result(fight) == (
        "1 Japanese guard turns for home. 3 Allied planes turn for home, and none is left to bomb."
    )
    summary = NARRATOR.summary(before.position.state, game.position.state, fight, "allies")
    assert summary.ours[0] == "The Allied strike on the docked carrier was driven off."


def test_fresh_markers_are_not_mixed_with_old_losses():
    cruiser = replace(turn_3().position.state.unit("ca"), crossed=1, markers=1)
    assert condition(cruiser) == "1 damage marker this turn"


def test_a_figure_is_on_its_own_units_name_tag():
    seat = turn_3(*LAUNCH).seat("allies")
    tag = next(token for token in seat.scene().tokens if token.id == "jca").tags[0]
    assert tag.text == f"JCA · {seat.odds('attack jca all').mean:.1f}"


def test_the_water_is_red_just_where_a_gun_reaches():
    seat = turn_3(*LAUNCH, "done", "done").seat("allies")
    red = [mark.points for mark in seat.scene("ca").marks if getattr(mark, "fill", None) == DANGER]
    places = [(x, y) for x in range(31, 39) for y in (15, 25)]
    shaded = [any(contains(area, place) for area in red) for place in places]
    assert shaded == [seat.odds(f"move ca {x} {y}") is not None for x, y in places]
    assert set(shaded) == {True, False}


def test_a_ship_in_the_dock_is_drawn_on_water():
    state = turn_3().position.state
    scene = DEFINITION.scene(state.with_unit(replace(state.unit("dd3"), at=(66, 22.2), heading=140)), None, None)
    ship = next(token for token in scene.tokens if token.id == "dd3")
    quays = [shape.points for shape in scene.ground if getattr(shape, "fill", None) == "#cbc6b4"]
    assert len(quays) == 3
    for point in (ahead(ship.at, ship.heading, way * ship.size) for way in (-1, 0, 1)):
        assert not any(contains(land, point) for land in (*quays, state.islands[0].coast))
