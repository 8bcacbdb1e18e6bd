"""Every kind of order that has odds is played out by the real rules, against the reply that its odds describe."""

import pytest

from pacific_widgets.engine.actions import Action
from pacific_widgets.engine.frames import Decision
from pacific_widgets.engine.playout import play_on
from pacific_widgets.games.fog_of_war import DEFINITION
from pacific_widgets.games.fog_of_war.rules.bombing_raids import Aim
from pacific_widgets.games.fog_of_war.rules.casualties import Casualties
from pacific_widgets.games.fog_of_war.rules.combat import Engage, PressOrRetreat
from pacific_widgets.games.fog_of_war.rules.combat_resolver import outcome_of
from pacific_widgets.games.fog_of_war.rules.interception import Defend
from pacific_widgets.games.fog_of_war.rules.kamikaze import Kamikaze
from pacific_widgets.games.fog_of_war.rules.move_phases import Moving
from pacific_widgets.games.fog_of_war.rules.scramble import Scramble
from pacific_widgets.games.fog_of_war.rules.submarines import Submerge
from pacific_widgets.games.fog_of_war.state import Phase

from ...helpers import assert_frequencies_match
from .helpers import play

GAMES = 120
AIR_BASE = "1 infantry, 3 fighters, air base"


def played_out(game, order, replies=(), games=GAMES):
    """The state and log after each of many combat phases. Each reply is given once, to the decision that takes it."""
    phases = Phase.COMBAT_MOVE, game.position.state.phase
    for seed in range(games):
        waiting, log = [order, *replies], []

        def choose(known, decision, waiting=waiting):
            if known.turn > 1 or (isinstance(decision, Moving) and known.phase not in phases):
                return None
            choices = list(decision.choices(known)) if not isinstance(decision, Moving) else [Action("done")]
            if waiting and (waiting[0] is order or Action(waiting[0]).verb in {each.verb for each in choices}):
                return Action(waiting.pop(0))
            return Action("done") if "done" in choices else choices[0]

        def listen(events, state, log=log):
            log.extend(events)

        yield play_on(DEFINITION, game.position.state, game.position.stack, seed, choose, listen)[0], log


def last_battle(log):
    return next((event.outcome for event in reversed(log) if event.text.startswith("The battle in")), "defender")


LANDINGS = {
    "a second zone that the enemy holds": (
        {"sz18": "3 transports, 5 infantry", "sz16": "2 transports, 2 infantry, 2 tanks, destroyer"},
        {"korea": "5 infantry", "sz6": "4 battleships"},
        ["move 5 infantry from sz18 to korea via sz18", "move destroyer from sz16 to sz6"],
        "move 2 infantry 2 tanks from sz16 to korea via sz6",
        [],
    ),
    "a bare transport beside an air base": (
        {"sz16": "transport, infantry"},
        {"japan": AIR_BASE},
        [],
        "move infantry from sz16 to korea via sz6",
        ["scramble 3 fighters from japan to sz6"],
    ),
    "an escorted landing beside an air base": (
        {"sz16": "2 transports, 2 infantry, 2 tanks, battleship, destroyer"},
        {"japan": AIR_BASE, "korea": "2 infantry"},
        ["move 1 battleship 1 destroyer from sz16 to sz6"],
        "move 2 infantry 2 tanks from sz16 to korea via sz6",
        ["scramble 3 fighters from japan to sz6"],
    ),
    "a submarine that is passed, with bombardment and flak": (
        {"sz16": "transport, 2 infantry, cruiser, carrier, fighter"},
        {"korea": "2 infantry, aaa", "sz6": "3 submarines"},
        ["move 1 cruiser from sz16 to sz6", "move fighter from sz16 to korea"],
        "move 2 infantry from sz16 to korea via sz6",
        ["ignore"],
    ),
}


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(("usa", "japan", "before", "order", "replies"), LANDINGS.values(), ids=LANDINGS)
def test_a_landing(war, fog, usa, japan, before, order, replies):
    game = play(war("usa", fog=fog, usa=usa, japan=japan), *before)
    capture = game.odds(order).details["capture"]
    taken = [state.owners["korea"] == "usa" for state, _ in played_out(game, order, replies)]
    assert_frequencies_match({True: capture, False: 1 - capture}, taken)


def test_the_odds_say_what_reply_they_allow_for(war):
    game = war("usa", fog=True, usa={"sz16": "transport, infantry"}, japan={"japan": AIR_BASE})
    order = "move infantry from sz16 to korea via sz6"
    assert "3 fighters from Japan against SZ 6. With no reply, it succeeds 100%" in game.odds(order).assumes
    assert play(game, "guess 1 infantry in japan").odds(order)["attacker"] == 1
    assert play(game, "guess 1 fighter in japan").odds(order)["attacker"] == 0


@pytest.mark.parametrize(
    ("japan", "replies"),
    [({"sz6": "destroyer"}, []), ({"japan": AIR_BASE}, ["scramble 1 fighter from japan to sz6"])],
    ids=["a fleet", "a scramble"],
)
def test_a_landing_that_is_stopped_on_its_way(war, japan, replies):
    game = war("usa", fog=True, usa={"sz16": "transport, infantry"}, japan=japan)
    order = "move infantry from sz16 to korea via sz6 via sz18"
    assert game.odds(order).details["capture"] == 0
    assert all(state.owners["korea"] == "japan" for state, _ in played_out(game, order, replies))


def test_kamikaze_before_a_sea_battle(war):
    game = war("usa", "kamikaze = 6", usa={"sz16": "cruiser, 2 destroyers"}, japan={"sz6": "destroyer"})
    order, reply = "move all from sz16 to sz6", "kamikaze 3 at cruiser in sz6; kamikaze 3 at destroyer in sz6"
    assert_frequencies_match(game.odds(order), [last_battle(log) for _, log in played_out(game, order, [reply])])


def test_aircraft_that_are_intercepted_on_their_way(war):
    usa, japan = {"sz16": "carrier, 2 fighters"}, {"japan": AIR_BASE, "korea": "1 infantry"}
    game = war("usa", fog=True, usa=usa, japan=japan)
    order, reply = "move 2 fighters from sz16 to korea via sz6", "scramble 3 fighters from japan to sz6"
    assert_frequencies_match(game.odds(order), [last_battle(log) for _, log in played_out(game, order, [reply])])


def test_a_sea_battle_in_which_loaded_carriers_are_spared(war):
    japan = {"sz14": "2 carriers, 2 fighters, 2 tactical bombers, destroyer"}
    game = war("usa", usa={"sz13": "4 submarines, 3 cruisers"}, japan=japan)
    order = "move all from sz13 to sz14"
    assert_frequencies_match(game.odds(order), [last_battle(log) for _, log in played_out(game, order)])


def test_a_search_beside_an_air_base(war):
    game = war("usa", fog=True, usa={"sz6": "battleship, cruiser"}, japan={"japan": AIR_BASE})
    games = played_out(game, "search sz6", ["scramble 3 fighters from japan to sz6"])
    assert_frequencies_match(game.odds("search sz6"), [last_battle(log) for _, log in games])


def damage(state):
    return state.facility("philippines", ["air_base"]).damage


def test_a_raid_that_is_intercepted(war):
    game = war(japan={"formosa": "2 strategic bombers"}, usa={"philippines": "3 fighters, air base"})
    order = "raid all from formosa to philippines"
    assert_frequencies_match(game.odds(order), [damage(state) for state, _ in played_out(game, order, ["intercept 3"])])


def test_a_bomber_aimed_after_another(war):
    game = war(japan={"formosa": "2 strategic bombers"}, usa={"philippines": "air base, naval base"})
    order = "bomb air_base with 1 strategic_bomber"
    play(game, "raid all from formosa to philippines", "done", order)
    assert_frequencies_match(game.odds(order), [damage(state) for state, _ in played_out(game, order)])


def test_kamikaze_hits(war):
    game = war("usa", "kamikaze = 6", usa={"sz16": "cruiser"}, japan={"sz6": "transport"})
    play(game, "move all from sz16 to sz6", "done")
    order = "kamikaze 3 at cruiser in sz6"
    hits = [next(e.outcome for e in log if "kamikaze" in e.rules) for _, log in played_out(game, order)]
    assert_frequencies_match(game.odds(order), hits)


@pytest.mark.parametrize(
    ("usa", "japan", "before", "order"),
    [
        ("destroyer", "2 submarines", [], "attack"),
        ("2 submarines, cruiser", "battleship", [], "submerge 0"),
        ("2 cruisers", "battleship", [(6, 6), (6,)], "press on"),
        ("2 cruisers", "battleship", [(1, 6), (6,)], "press to the end"),
    ],
)
def test_an_order_in_a_battle(war, usa, japan, before, order):
    game = play(war("usa", usa={"sz13": usa}, japan={"sz14": japan}), "move all from sz13 to sz14", "done", *before)
    ends = (state for state, _ in played_out(game, order))
    usa_left = [outcome_of(state.own("sz14", "usa"), state.own("sz14", "japan")) for state in ends]
    assert_frequencies_match(game.odds(order), usa_left)


def test_no_other_decision_has_odds():
    with_odds = {kind for kind in DEFINITION.frame_types if issubclass(kind, Decision) and "odds" in vars(kind)}
    assert with_odds == {Moving, Aim, Kamikaze, Engage, Submerge, PressOrRetreat, Casualties, Scramble, Defend}


@pytest.mark.parametrize("fog", [False, True])
def test_the_computer_makes_no_bare_landing_beside_fighters(war, fog):
    def plan(japan):
        return war(
            "usa", 'only = ["japan", "korea", "sz6"]', fog=fog, usa={"sz6": "transport, infantry"}, japan=japan
        ).suggest()

    assert "to korea" in plan({"japan": "1 infantry, 3 fighters"})
    assert "move" not in plan({"japan": AIR_BASE})
