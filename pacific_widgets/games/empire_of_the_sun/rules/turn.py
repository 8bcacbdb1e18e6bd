"""The turn: reinforcements, strategic warfare, the deal, and then the cards."""

from msgspec.structs import replace

from ....engine.dice import Reading
from ....engine.events import Event
from ....engine.frames import Frame, Play, Step
from ....engine.ruleset import Result
from ....engine.wording import counted
from ..rulebook import BOMBING, CARDS, OUR_FIGURES, SEQUENCE, tell
from ..state import BEFORE_THE_DEAL, CARD_PLAYERS, Start, State
from . import battle, evasion, manoeuvre, offensive, politics, post_battle_move, submarines
from . import cards as cardplay
from .board import distance, hexes_in
from .figures import FIGURES
from .reinforcement import Reinforce, replacement_steps
from .rolls import D10
from .submarines import TOKYO
from .units import ALLIES, CHINA_BOX, JAPAN, SIDE_NAMES
from .zones import traced

_PIPS = Reading(D10, good=-1)  # A bomber hits on a low roll.
_OFFENSIVES = {JAPAN: "Japanese offensive", ALLIES: "Allied offensive"}
SMALLEST_HAND = 4


class Begin(Step, frozen=True, tag="begin/1"):
    """Starts play where the state says."""

    again: bool = False

    def run(self, state: State, play: Play) -> State:
        if not self.again:
            FIGURES.report_changes(play, state.options.corrections, OUR_FIGURES)
        start, sizes = state.start or Start.DEAL, state.hand_sizes
        undealt = any(sizes[side] and not state.hands.get(side) for side in SIDE_NAMES)
        if start in BEFORE_THE_DEAL:
            play.then(*_before_the_deal(state)[BEFORE_THE_DEAL.index(start) :])
        elif start is Start.DEAL or undealt:
            play.then(Deal(sizes, state.passes, CARD_PLAYERS.get(start, "")))
            return state
        else:
            play.then(*_cards(CARD_PLAYERS.get(start, JAPAN)))
        return traced(state)


def _before_the_deal(state: State) -> tuple[Frame, ...]:
    return *(Reinforce(side, replacement_steps(state, side)) for side in (ALLIES, JAPAN)), StrategicWarfare()


def _cards(first: str) -> tuple[Frame, ...]:
    return cardplay.NextCard(first), politics.NationalStatus(), StartTurn()


class StartTurn(Step, frozen=True, tag="start_turn/1"):
    def run(self, state: State, play: Play) -> State:
        if state.ending:
            return state
        turn, tracks = state.turn + 1, state.tracks
        play.report(lambda: Event(f"Turn {turn}"))
        state = replace(state, turn=turn, phase="reinforcements", shipping_used=dict.fromkeys(SIDE_NAMES, 0))
        shipping = tracks.shipping | {ALLIES: tracks.shipping[ALLIES] + (tracks.europe > -5)}
        state = state.with_tracks(shipping=shipping, spare_naval_steps=tracks.spare_naval_steps + (turn in (3, 4, 11)))
        state = traced(submarines.succeed(state, play))
        play.then(*_before_the_deal(state))
        return replace(state, start=Start.ALLIES_REINFORCEMENTS)


def _bomb(state: State, play: Play) -> tuple[State, int]:
    fields, lost, rolls = state.every_airfield & state.held(ALLIES), 0, state.tables.rolls
    covered = any(distance(field, TOKYO) <= 5 for field in hexes_in(fields))
    for unit in [
        unit for unit in state.units.values() if unit.counter.b29 and unit.at and unit.id not in state.unsupplied
    ]:
        if unit.at == CHINA_BOX or distance(unit.at, TOKYO) <= 8:
            face = play.roll(_PIPS, 1, f"{unit.name} bombs Japan", ALLIES)
            hit, harmed = face <= (rolls.reduced_bombing if unit.reduced else rolls.bombing), face == 9 and not covered
            tell(
                play,
                ALLIES,
                f"{unit.name} {'costs Japan a card' if hit else 'loses a step' if harmed else 'misses'}.",
                BOMBING,
                outcome=int(hit),
            )
            state, lost = (
                state.with_units(replace(unit.stepped_down() if harmed else unit, busy_on=state.turn)),
                lost + hit,
            )
    return state, lost


class StrategicWarfare(Step, frozen=True, tag="strategic_warfare/1"):
    def run(self, state: State, play: Play) -> State:
        sunk = submarines.wage(state, play)
        state, bombed = _bomb(state, play)
        tracks = state.tracks
        state = state.with_tracks(
            shipping=tracks.shipping | {JAPAN: max(1, tracks.shipping[JAPAN] - bool(sunk))},
            streaks=tracks.streaks | {"bombing": (tracks.streaks.get("bombing", 0) + 1) * bool(bombed)},
        )
        play.then(Deal(*allowance(state, sunk + bombed)))
        used = min(state.shipping_used[JAPAN], state.tracks.shipping[JAPAN])  # An umpire may have set it already.
        return replace(state, shipping_used=state.shipping_used | {JAPAN: used})


def allowance(state: State, lost: int = 0) -> tuple[dict[str, int], dict[str, int]]:
    """Each side's cards and passes for the turn, if Japan has lost so many cards."""
    tracks, turn, resources = state.tracks, state.turn, (state.board.resources & state.held(JAPAN)).bit_count()
    japanese = max(SMALLEST_HAND, (7 if turn <= 4 else -(-resources // 2)) - lost)
    setbacks = len({"china", "india", "australia"} & {*tracks.surrendered}) + (tracks.europe <= -7)
    cards = {JAPAN: japanese, ALLIES: max(SMALLEST_HAND, min(7, turn + 3) - setbacks)}
    return cards, {JAPAN: min(2, max(0, 7 - japanese)), ALLIES: min(2, max(0, 4 - turn) + setbacks)}


class Deal(Step, frozen=True, tag="deal/1"):
    cards: dict[str, int]
    passes: dict[str, int]
    first: str = ""  # If it is not to be the larger hand.

    def run(self, state: State, play: Play) -> State:
        """A hand that a scenario has already dealt stands."""
        hands, discards = dict(state.hands), dict(state.discards)
        for side, count in self.cards.items():
            if len(state.decks[side]) - len(discards[side]) < count:
                discards[side] = ()
            deck = [card.number for card in state.decks[side] if card.number not in discards[side]]
            hands[side] = hands.get(side) or tuple(sorted(play.shuffled(deck, f"{side} {state.turn}")[:count]))
            passes = counted(self.passes[side], "pass", "passes")
            text = f"{SIDE_NAMES[side]}: {counted(len(hands[side]), 'card')} and {passes}."
            tell(play, side, text, CARDS, SEQUENCE, outcome=len(hands[side]))
        sizes = {side: len(hand) for side, hand in hands.items()}
        first = JAPAN if (sizes[JAPAN], state.turn <= 4) > (sizes[ALLIES], False) else ALLIES
        play.then(*_cards(self.first or first))
        return replace(
            traced(state),
            hands=hands,
            hand_sizes=sizes,
            discards=discards,
            passes=self.passes,
            japanese_at_dawn=state.japanese,
        )


def result(state: State) -> Result:
    assert state.ending is not None
    return Result(*state.ending)


def status(state: State) -> str:
    if state.ending:
        return "Game over"
    doing = f"{_OFFENSIVES[state.offensive.side]}, {state.offensive.stage}" if state.offensive else state.phase
    return f"Turn {state.turn} of {state.goal.last_turn}: {doing}"


FRAME_TYPES = (
    Begin,
    *(StartTurn, Reinforce, StrategicWarfare, Deal, politics.NationalStatus, politics.PoliticalWill),
    *(cardplay.NextCard, cardplay.PlayCard, cardplay.ChinaOffensive, manoeuvre.ChooseHQ, manoeuvre.Manoeuvre),
    *(offensive.Intelligence, offensive.Ambush, offensive.Torpedo, offensive.JoinBattles),
    *(battle.Engage, battle.Reply, battle.PlaceHits, battle.Land, battle.Decide, battle.Retreat),
    *(
        evasion.SlipAway,
        evasion.ShiftHit,
        post_battle_move.AfterBattles,
        post_battle_move.GoHome,
        post_battle_move.Disperse,
    ),
)
