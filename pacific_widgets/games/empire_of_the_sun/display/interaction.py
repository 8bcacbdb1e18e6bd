"""What can be clicked."""

from typing import Self
from urllib.parse import parse_qsl, urlencode

from msgspec import Struct
from msgspec.structs import asdict, replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision
from ....engine.geometry import box_around
from ....engine.odds import Odds, whole_percent
from ....engine.wording import counted
from ....scene import art
from ....scene.panels import Button, Card, Tray
from ....scene.scene import Scene, Spot
from ....scene.shapes import Polygon, Shape, Text
from ..rules.activation import headquarters, inactive, may_stand_to
from ..rules.airfields import building_sites, built_at
from ..rules.amphibious_assault import asps_spent
from ..rules.battle_hex import strike_targets
from ..rules.board import bit
from ..rules.cards import PASS, PlayCard, home_ports
from ..rules.carrier_shift import ShiftHit
from ..rules.hits import AUTO, PlaceHits, step_cost
from ..rules.intelligence import watched_landings
from ..rules.movement import Reach, moved
from ..rules.offensive import ChooseHQ, Manoeuvre
from ..rules.political_will import progress
from ..rules.post_battle_move import GoHome
from ..rules.reinforcement import Reinforce, entry_points
from ..rules.retreat import Retreat, SlipAway
from ..rules.submarine_attack import SubmarineWindow, submarine_orders
from ..rules.supply import command_area
from ..rules.units import ALLIES, CHITOSE, ENEMY, HQ, IN_A_SENTENCE, JAPAN, SIDE_NAMES, Unit
from ..rules.units import Card as StrategyCard
from ..rules.victory import score
from ..state import Mode, State
from . import counters
from .layout import centre, outline
from .map import board_scene, hex_title, tint, unit_line
from .overlays import BLUE, GREEN, OVERLAYS, PURPLE

_MOVES = {Mode.NORMAL: BLUE, Mode.AMPHIBIOUS: PURPLE, Mode.STRATEGIC: GREEN}


class Selection(Struct, frozen=True):
    """A scene carries it as a query string. `place` is last, so that a clicked hex's number can be added to it."""

    overlay: str = ""
    held: str = ""  # A unit's id, or a card's number.
    place: str = ""

    @classmethod
    def read(cls, text: str | None) -> Self:
        return cls(**{name: value for name, value in parse_qsl(text) if name in cls.__struct_fields__})

    def __str__(self) -> str:
        return urlencode(asdict(self))


class Offers:
    def __init__(self, state: State, decision: Decision | None, selected: str | None) -> None:
        self.state, self.decision = state, decision
        selection = Selection.read(selected)
        self.overlay, self.held = selection.overlay if selection.overlay in OVERLAYS else "", selection.held
        self.place = next((place for place in state.board.sites if str(place) == selection.place), 0)
        self.side = decision.side if decision else next(iter(state.hands), ALLIES) if len(state.hands) == 1 else ALLIES
        self.marks: list[Shape] = []
        self.labels: list[Shape] = []
        self.spots: dict[int, Spot] = {}
        self.buttons: list[Button] = []
        self.tools: list[Button] = []
        self.cards: list[Card] = []
        self.lines: list[str] = []
        self.title = self.hint = ""

    def select(self, held: str = "", place: int | str = "") -> str:
        return str(Selection(self.overlay, held, str(place)))

    def plain(self, place: int, *lines: str) -> Spot:
        state = self.state
        holder = [f"Held by {name}." for side, name in IN_A_SENTENCE.items() if state.holds(side, place)]
        units = (unit_line(state, unit) for unit in state.stacks.get(place, ()))
        title = hex_title(state.board, place)
        return Spot(outline(place), title, (*lines, *holder, *units), piece=self.select("", place), sheet=str(place))

    def offer(self, place: int, order: Action, what: str, colour: str, odds: Odds | None = None) -> None:
        self.spots[place] = replace(self.plain(place, what), piece=None, order=order, odds=odds)
        self.marks.append(Polygon(outline(place, 0.92), colour, colour, 1.5, 0.3))
        if odds:
            x, y = centre(place)
            chance = whole_percent(next(iter(odds.values())))
            self.labels.append(Text((x, y + 0.8), chance, 0.45, art.PAPER, art.TARGET, True))

    def button(self, label: str, order: Action, primary: bool = False) -> Button:
        odds = self.decision.odds(self.state, order) if self.decision else None
        return Button(label, order, odds=odds, primary=primary)

    def pick_from(self, units: list[Unit]) -> Unit | None:
        """Offer some units to pick up, and give the one in hand: the strongest in the hex that was clicked."""
        here = [unit for unit in units if unit.at == self.place]
        strongest = max(here, key=lambda unit: unit.attack, default=None)
        held = next((unit for unit in units if unit.id == self.held), strongest)
        for place in {unit.at for unit in units if unit.at}:
            opacity = 0.75 if held and held.at == place else 0.35
            self.marks.append(Polygon(outline(place), art.SELECTED, "#8a6d00", 2, opacity))
        shown = [unit for unit in units if held and unit.at == held.at] or [unit for unit in units if not unit.at]
        self.cards += [Card(counters.counter(unit), unit.name, self.select(unit.id), unit is held) for unit in shown]
        self.held = held.id if held else self.held
        return held


def _intel(card: StrategyCard) -> str:
    return "no intel roll" if card.intel_oc is None else f"intel {card.intel_oc}"


def _hands_in_view(offers: Offers) -> None:
    """A side's view holds its own hand, and the facilitator's holds both."""
    for side, name in SIDE_NAMES.items():
        if hand := offers.state.hand(side):
            offers.cards += [Card((), f"{name}: {_intel(card)}") for card in hand]


def _hand(offers: Offers, decision: PlayCard) -> None:
    state, hand = offers.state, offers.state.hand(decision.side)
    held = next((card for card in hand if str(card.number) == offers.held), max(hand, key=lambda card: card.ops))
    offers.cards += [
        Card((Text((0, 0), str(c.ops), 1, art.INK),), _intel(c), offers.select(str(c.number)), c is held) for c in hand
    ]
    labels = {"ops": f"Offensive, {counted(held.ops, 'op')}", "china": "Attack China", "submarine": "Torpedo Chitose"}
    for order in decision.choices(state):
        if order.verb in labels and order.words[0] == str(held.number):
            offers.buttons.append(offers.button(labels[order.verb], order, order.verb == "ops"))
    for hq in state.of(decision.side, HQ):
        if hq.id in state.unsupplied or hq.at == offers.place:
            offers.tools.append(Button(f"Withdraw {hq.name}", Action.of("withdraw", hq.id, "with", held.number)))
    for hq in decision.away(state):
        for place in home_ports(state, hq):
            order = Action.of("recall", hq.id, "to", place, "with", held.number)
            offers.tools.append(Button(f"Recall {hq.name} to {state.board.name(place)}", order))
    offers.buttons.append(Button("Discard", Action.of("discard", held.number)))
    if state.passes[decision.side]:
        offers.buttons.append(Button("Pass", PASS))
    offers.title, offers.hint = "Your hand", "Pick a card in the tray. Its value sets how many units move, and how far."


def _choose_hq(offers: Offers, decision: ChooseHQ) -> None:
    state = offers.state
    for hq in headquarters(state, decision.side):
        reach, order = command_area(state, hq), Action.of("hq", hq.id)
        near = [u for u in state.of(hq.side) if reach & bit(u.at) and u.kind != HQ and hq.counter.commands(u.counter)]
        activations = counted(hq.counter.efficiency + state.current.card.ops, "activation")
        what = f"{hq.name}: {activations}, and {counted(len(near), 'unit')} in range."
        offers.offer(hq.at, order, what, art.SELECTED)
        offers.tools.append(Button(hq.name, order, note=what))
    if decision.reacting(state):
        offers.buttons.append(Button("Do not react", DONE))
    offers.title, offers.hint = "Choose an HQ", "Click an HQ on the map, or in the tray."


def _moves(offers: Offers, decision: Manoeuvre, unit: Unit) -> None:
    state, reach = offers.state, Reach(offers.state, unit)
    for place in reach.destinations():
        sortie, order = reach.sortie(place), Action.of("move", unit.id, "to", place)
        fights = bool(reach.enemy & bit(place)) or place in state.current.battles
        may_fight = sortie.mode is Mode.AMPHIBIOUS and place in watched_landings(moved(reach, place))
        what = f"Click for {'an' if sortie.mode is Mode.AMPHIBIOUS else 'a'} {sortie.mode} move"
        if cost := asps_spent(unit, sortie):
            what += f", for {counted(cost, 'ASP')}"
        if sortie.seen:
            what += ", seen by air reconnaissance"
        odds = decision.odds(state, order) if fights or may_fight else None
        offers.offer(place, order, f"{what}.", art.TARGET if fights else _MOVES[sortie.mode], odds)
    if may_stand_to(state, unit):
        offers.tools.append(offers.button("Strike from here", Action.of("activate", unit.id)))
    if offers.place not in (0, unit.at):
        try:
            reach.sortie(offers.place)
        except IllegalAction as refusal:
            offers.lines.append(str(refusal))
    offers.title = unit.name
    offers.hint = "Blue: move. Purple: amphibious. Green: strategic. Red: battle. Any other hex says why not."


def _manoeuvre(offers: Offers, decision: Manoeuvre) -> None:
    state, offensive = offers.state, offers.state.current
    offers.held = offers.held or decision.unit
    offers.buttons.append(offers.button("Done moving", DONE, True))
    offers.hint = "Click a yellow hex to pick up a unit. Moving it activates it."
    if offers.overlay == "airfields" and decision.side == offensive.side:
        for place in building_sites(state):
            what = "upgrade, for 1 activation" if built_at(state, place) else "build, for 2 activations"
            offers.offer(place, Action.of("build", place), f"Click to {what}.", GREEN)
        offers.hint = "Click a green hex to build there. Switch Airfields off to move units."
        return
    if unit := offers.pick_from(decision.ready(state)):
        _moves(offers, decision, unit)
    for each in state.at(offers.place, decision.side):
        if each.id in offensive.sorties and each.flies and decision.side == offensive.side:
            label = "Commit" if offensive.sorties[each.id].withheld else "Withhold"
            offers.tools.append(offers.button(f"{label} {each.name}", Action.of("withhold", each.id)))
        elif each.kind != HQ and (refusal := inactive(state, decision.side, each)):
            offers.lines.append(str(refusal))
    for place in strike_targets(state) if decision.side == offensive.side and not unit else ():
        order = Action.of("attack", place)
        offers.offer(place, order, "Click to make this the battle.", art.TARGET, decision.odds(state, order))


def _go_home(offers: Offers, decision: GoHome) -> None:
    state = offers.state
    offers.buttons.append(Button("Send the rest home", DONE, primary=True))
    offers.hint = "Click a yellow hex to choose a unit's base yourself."
    if unit := offers.pick_from(decision.movers(state)):
        offers.title = unit.name
        for place in decision.havens(state, unit):
            offers.offer(place, Action.of("move", unit.id, "to", place), "Click to go here.", _MOVES[Mode.NORMAL])
    for unit in decision.movers(state):
        if unit.id == CHITOSE and decision.may_stay(state, unit) and not state.ports(JAPAN) & bit(unit.at):
            offers.lines.append(f"{unit.name} will stay on patrol unless you move her.")


def _reinforce(offers: Offers, decision: Reinforce) -> None:
    state = offers.state
    offers.buttons.append(Button("Place the rest for me", DONE, primary=True))
    offers.title, offers.hint = "Reinforcements", "Pick a unit in the tray, and click a base."
    if unit := offers.pick_from([*decision.arriving(state), *decision.movable_bases(state)]):
        for place in entry_points(state, unit):
            offers.offer(place, Action.of("place", unit.id, "in", place), f"Click to place {unit.name}.", art.FRIENDLY)
    for unit in decision.repairable(state):
        offers.tools.append(Button(f"{'Restore' if unit.at else 'Rebuild'} {unit.name}", Action.of("replace", unit.id)))


def _offer(offers: Offers, decision: Decision | None) -> None:
    state = offers.state
    match decision:
        case PlayCard():
            _hand(offers, decision)
        case ChooseHQ():
            _choose_hq(offers, decision)
        case Manoeuvre():
            _manoeuvre(offers, decision)
        case GoHome():
            _go_home(offers, decision)
        case Reinforce():
            _reinforce(offers, decision)
        case PlaceHits() if state.battle:
            offers.title = f"{counted(decision.volley.hits, 'hit')} to place"
            for unit in decision.targets(state):
                cost = step_cost(state.battle, unit, decision.volley)
                label = f"{'Reduce' if unit.is_full else 'Destroy'} {unit.name}: {cost}"
                offers.tools.append(Button(label, Action.of("hit", unit.id)))
            offers.buttons.append(Button("Place them for me", AUTO, primary=True))
            if decision.may_stop(state):
                offers.buttons.append(Button("Spare it", DONE))
        case Retreat():
            for place in decision.ways(state):
                offers.offer(place, Action.of("retreat", place), "Click to send it here.", art.TARGET)
        case SlipAway():
            offers.buttons.append(Button("Stand", DONE, primary=True))
            for place in decision.ways(state):
                offers.offer(place, Action.of("retreat", place), "Click to slip away to here.", _MOVES[Mode.NORMAL])
        case ShiftHit():
            best = decision.best(state)
            for order in decision.choices(state):
                names = " to ".join(state.units[each].name for each in order.words[::2])
                button = Button(f"Shift from {names}" if names else "No shift", order, primary=order == best)
                (offers.buttons if order in (best, DONE) else offers.tools).append(button)
        case SubmarineWindow():
            offers.buttons.append(Button("Go on", DONE, primary=True))
            for order in submarine_orders(state, decision.side):
                offers.tools.append(offers.button(f"Torpedo {state.units[order.words[-1]].name}", order))


def _standing(state: State) -> list[str]:
    (points, needed), tracks, (taken, quota) = score(state), state.tracks, progress(state)
    hands = ", ".join(f"{name} {state.hand_sizes.get(side, 0)}" for side, name in SIDE_NAMES.items())
    shipping = ", ".join(f"{name} {state.asps_left(side)}" for side, name in SIDE_NAMES.items())
    return [
        f"Japan scores {points} and needs {needed}. Will {tracks.will}."
        + (f" Progress {taken}/{quota}." if quota else ""),
        f"Cards: {hands}. ASPs: {shipping}.",
    ]


def _look(state: State, side: str) -> list[int]:
    offensive = state.offensive
    if offensive and offensive.battles:
        return [*offensive.battles, *(state.units[each].at for each in offensive.sorties if state.units[each].at)]
    if offensive and (command := offensive.commands.get(offensive.side)):
        return [state.units[each].at for each in (command.hq, *command.eligible) if state.units[each].at]
    return list(state.goal.objectives) or [hq.at for each in (side, ENEMY[side]) for hq in state.of(each, HQ)]


def scene(state: State, decision: Decision | None, selected: str | None) -> Scene:
    offers = Offers(state, decision, selected)
    if overlay := OVERLAYS.get(offers.overlay):
        for layer in overlay.layers(state, offers.side):
            offers.marks += tint(layer.hexes & state.board.all, layer.colour)
            offers.lines.append(layer.meaning)
        why = overlay.explain(state, offers.side, offers.place) if offers.place else "Click any hex to ask why."
        offers.lines.append(why)
    _offer(offers, decision)
    if offers.place and not offers.title:
        offers.title = hex_title(state.board, offers.place)
        offers.cards = [Card(counters.counter(unit), unit.name) for unit in state.stacks.get(offers.place, ())]
    if not offers.cards and not offers.place:
        _hands_in_view(offers)
    toggles = []
    for name, overlay in OVERLAYS.items():
        if getattr(state.options, name, True):
            is_on = name == offers.overlay
            toggles.append(
                Button(overlay.label, piece=str(Selection("" if is_on else name, offers.held)), primary=is_on)
            )
    in_hand = offers.held if offers.held in state.units else ""
    hqs = [hq.at for hq in headquarters(state, offers.side)] if isinstance(decision, ChooseHQ) else []
    own = {place: offers.plain(place) for place in state.stacks}
    # With a unit in hand, a click on the enemy asks why it cannot go there.
    for place, spot in own.items():
        if in_hand and not state.at(place, offers.side):
            own[place] = replace(spot, piece=offers.select(in_hand, place))
    lines, in_view = (*offers.lines, *_standing(state)), [*_look(state, offers.side), *hqs]
    return replace(
        board_scene(state, offers.marks, offers.labels),
        spots=tuple((own | offers.spots).values()),
        buttons=tuple(offers.buttons),
        selected=selected,
        hint=offers.hint,
        probe=offers.select(in_hand),
        tray=Tray(offers.title or "The war", lines, tuple(offers.cards), tuple(offers.tools), tuple(toggles)),
        keeps_selection=False,
        look=box_around(map(centre, in_view), 7) if in_view else None,
    )
