"""What can be clicked. The selection is "overlay|unit or card|hex"."""

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision
from ....engine.odds import Odds, whole_percent
from ....engine.wording import counted
from ....scene import art
from ....scene.scene import Button, Card, Polygon, Scene, Shape, Spot, Text, Tray
from ..rules.activation import destinations, headquarters, may_stand_to, strike_targets
from ..rules.airfields import building_sites, built_at
from ..rules.board import bit
from ..rules.cards import PlayCard, home_ports
from ..rules.carrier_shift import ShiftHit
from ..rules.hits import AUTO, PlaceHits
from ..rules.intelligence import watched_landings
from ..rules.movement import Reach, inactive, moved
from ..rules.offensive import ChooseHQ, Manoeuvre
from ..rules.political_will import progress
from ..rules.post_battle_move import GoHome
from ..rules.reinforcement import Reinforce, entry_points
from ..rules.retreat import Retreat, SlipAway
from ..rules.supply import command_area
from ..rules.units import ALLIES, ENEMY, HQ, IN_A_SENTENCE, JAPAN, SIDE_NAMES, Unit
from ..rules.units import Card as StrategyCard
from ..rules.victory import score
from ..state import Mode, State
from . import counters
from . import map as picture
from .overlays import OVERLAYS

_MOVES = {Mode.NORMAL: "#1f66a8", Mode.AMPHIBIOUS: "#7b3f98", Mode.STRATEGIC: "#14913d"}


class Offers:
    def __init__(self, state: State, decision: Decision | None, selected: str | None) -> None:
        self.state, self.decision = state, decision
        overlay, self.held, place = [*(selected or "").split("|"), "", ""][:3]
        self.overlay = overlay if overlay in OVERLAYS else ""
        self.place = int(place) if place.isdigit() and int(place) in state.board.sites else 0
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
        return f"{self.overlay}|{held}|{place}"

    def plain(self, place: int, *lines: str) -> Spot:
        state = self.state
        holder = [f"Held by {name}." for side, name in IN_A_SENTENCE.items() if state.holds(side, place)]
        units = (picture.unit_line(state, unit) for unit in state.stacks.get(place, ()))
        title = picture.title(state.board, place)
        return Spot(
            picture.outline(place), title, (*lines, *holder, *units), piece=self.select("", place), sheet=str(place)
        )

    def offer(self, place: int, order: Action, what: str, colour: str, odds: Odds | None = None) -> None:
        self.spots[place] = replace(self.plain(place, what), piece=None, order=order, odds=odds)
        self.marks.append(Polygon(picture.outline(place, 0.92), colour, colour, 1.5, 0.3))
        if odds:
            x, y = picture.centre(place)
            self.labels.append(
                Text((x, y + 0.8), whole_percent(next(iter(odds.values()))), 0.45, art.PAPER, art.TARGET, True)
            )

    def button(self, label: str, order: Action, primary: bool = False) -> Button:
        return Button(
            label, order, odds=self.decision.odds(self.state, order) if self.decision else None, primary=primary
        )

    def pick_from(self, units: list[Unit], ring: bool = True) -> Unit | None:
        """Offer some units to pick up, and give the one in hand: the strongest in the hex that was clicked."""
        here = [unit for unit in units if unit.at == self.place]
        held = next((unit for unit in units if unit.id == self.held), None) or max(
            here, key=lambda u: u.attack, default=None
        )
        for place in {unit.at for unit in units if unit.at} if ring else ():
            self.marks.append(
                Polygon(picture.outline(place), art.SELECTED, "#8a6d00", 2, 0.75 if held and held.at == place else 0.35)
            )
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
            offers.cards += [Card(counters.card_face(card, side), f"{name}: {_intel(card)}") for card in hand]


def _hand(offers: Offers, decision: PlayCard) -> None:
    state, hand = offers.state, offers.state.hand(decision.side)
    held = next((card for card in hand if str(card.number) == offers.held), max(hand, key=lambda card: card.ops))
    offers.cards += [
        Card(counters.card_face(c, decision.side), _intel(c), offers.select(str(c.number)), c is held) for c in hand
    ]
    for order in decision.choices(state):
        if order.verb in ("ops", "china", "submarine") and order.words[0] == str(held.number):
            label = {"ops": f"Offensive, {counted(held.ops, 'op')}", "china": "Attack China"}.get(
                order.verb, "Torpedo Chitose"
            )
            offers.buttons.append(offers.button(label, order, order.verb == "ops"))
    for hq in state.of(decision.side, HQ):
        if hq.id in state.unsupplied or hq.at == offers.place:
            offers.tools.append(Button(f"Withdraw {hq.name}", Action.of("withdraw", hq.id, "with", held.number)))
    for hq in decision.away(state):
        for place in home_ports(state, hq):
            order = Action.of("recall", hq.id, "to", place, "with", held.number)
            offers.tools.append(Button(f"Recall {hq.name} to {state.board.name(place)}", order))
    offers.buttons += [
        Button("Discard", Action.of("discard", held.number)),
        *[Button("Pass", Action("pass"))] * bool(state.passes[decision.side]),
    ]
    offers.title, offers.hint = "Your hand", "Pick a card in the tray. Its value sets how many units move, and how far."


def _choose_hq(offers: Offers, decision: ChooseHQ) -> None:
    state = offers.state
    for hq in headquarters(state, decision.side):
        reach, order = command_area(state, hq), Action.of("hq", hq.id)
        count = sum(
            bool(reach & bit(u.at)) and u.kind != HQ and hq.counter.commands(u.counter) for u in state.of(hq.side)
        )
        activations = counted(hq.counter.efficiency + state.current.card.ops, "activation")
        what = f"{hq.name}: {activations}, and {counted(count, 'unit')} in range."
        offers.offer(hq.at, order, what, art.SELECTED)
        offers.tools.append(Button(hq.name, order, note=what))
    offers.buttons += [Button("Do not react", DONE)] * decision.reacting(state)
    offers.title, offers.hint = "Choose an HQ", "Click an HQ on the map, or in the tray."


def _moves(offers: Offers, decision: Manoeuvre, unit: Unit) -> None:
    state, reach = offers.state, Reach(offers.state, unit)
    for place in destinations(reach):
        (sortie, cost), order = reach.sortie(place), Action.of("move", unit.id, "to", place)
        fights = bool(reach.enemy & bit(place)) or place in state.current.battles
        may_fight = sortie.mode is Mode.AMPHIBIOUS and place in watched_landings(moved(reach, place))
        what = f"Click for {'an' if sortie.mode is Mode.AMPHIBIOUS else 'a'} {sortie.mode} move"
        if cost:
            what += f", for {counted(cost, 'ASP')}"
        if sortie.seen:
            what += ", seen by air reconnaissance"
        offers.offer(
            place,
            order,
            f"{what}.",
            art.TARGET if fights else _MOVES[sortie.mode],
            decision.odds(state, order) if fights or may_fight else None,
        )
    if may_stand_to(state, unit):
        offers.tools.append(offers.button("Strike from here", Action.of("activate", unit.id)))
    if offers.place not in (0, unit.at):
        try:
            reach.sortie(offers.place)
        except IllegalAction as refusal:
            offers.lines.append(str(refusal))
    offers.title, offers.hint = (
        unit.name,
        "Blue: move. Purple: amphibious. Green: strategic. Red: battle. Any other hex says why not.",
    )


def _manoeuvre(offers: Offers, decision: Manoeuvre) -> None:
    state, offensive = offers.state, offers.state.current
    offers.held = offers.held or decision.unit
    offers.buttons.append(offers.button("Done moving", DONE, True))
    offers.hint = "Click a yellow hex to pick up a unit. Moving it activates it."
    if offers.overlay == "airfields" and decision.side == offensive.side:
        for place in building_sites(state):
            what = (
                "Click to upgrade, for 1 activation."
                if built_at(state, place)
                else "Click to build, for 2 activations."
            )
            offers.offer(place, Action.of("build", place), what, "#14913d")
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
    offers.lines += [
        f"{u.name} will stay on patrol unless you move her."
        for u in decision.movers(state)
        if u.counter.type == "av" and decision.may_stay(state, u) and not state.ports(JAPAN) & bit(u.at)
    ]


def _reinforce(offers: Offers, decision: Reinforce) -> None:
    state = offers.state
    offers.buttons.append(Button("Place the rest for me", DONE, primary=True))
    offers.title, offers.hint = "Reinforcements", "Pick a unit in the tray, and click a base."
    if unit := offers.pick_from([*decision.arriving(state), *decision.movable_bases(state)]):
        for place in entry_points(state, unit):
            offers.offer(place, Action.of("place", unit.id, "in", place), f"Click to place {unit.name}.", art.FRIENDLY)
    offers.tools += [
        Button(f"{'Restore' if u.at else 'Rebuild'} {u.name}", Action.of("replace", u.id))
        for u in decision.repairable(state)
    ]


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
                cost = state.battle.defense(unit, decision.volley)
                label = f"{'Reduce' if unit.is_full else 'Destroy'} {unit.name}: {cost}"
                offers.tools.append(Button(label, Action.of("hit", unit.id)))
            offers.buttons += [
                Button("Place them for me", AUTO, primary=True),
                *[Button("Spare it", DONE)] * decision.may_stop(state),
            ]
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
        case Decision():
            for order in decision.choices(state):
                button = offers.button(
                    "Go on" if order == DONE else f"Torpedo {state.units[order.words[-1]].name}", order, order == DONE
                )
                (offers.buttons if order == DONE else offers.tools).append(button)


def _standing(state: State) -> list[str]:
    (points, needed), tracks, (taken, quota) = score(state), state.tracks, progress(state)
    hands = ", ".join(f"{name} {state.hand_sizes.get(side, 0)}" for side, name in SIDE_NAMES.items())
    shipping = ", ".join(
        f"{name} {tracks.shipping[side] - state.shipping_used[side]}" for side, name in SIDE_NAMES.items()
    )
    return [
        f"Japan scores {points} and needs {needed}. Will {tracks.will}." + f" Progress {taken}/{quota}." * bool(quota),
        f"Cards: {hands}. ASPs: {shipping}.",
    ]


def _look(state: State, side: str) -> list[int]:
    offensive = state.offensive
    if offensive and offensive.battles:
        return [*offensive.battles, *(state.units[each].at for each in offensive.sorties if state.units[each].at)]
    if offensive and (command := offensive.commands.get(offensive.side)):
        return [state.units[each].at for each in (command.hq, *command.eligible) if state.units[each].at]
    return [
        *state.goal.objectives,
        *(hq.at for s in (side, ENEMY[side]) for hq in state.of(s, HQ) if not state.goal.objectives),
    ]


def scene(state: State, decision: Decision | None, selected: str | None) -> Scene:
    offers = Offers(state, decision, selected)
    if overlay := OVERLAYS.get(offers.overlay):
        offers.marks += overlay.shapes(state, offers.side)
        offers.lines += [meaning for _, _, meaning in overlay.layers(state, offers.side)]
        offers.lines.append(
            overlay.explain(state, offers.side, offers.place) if offers.place else "Click any hex to ask why."
        )
    _offer(offers, decision)
    if offers.place and not offers.title:
        offers.title = picture.title(state.board, offers.place)
        offers.cards = [Card(counters.counter(unit), unit.name) for unit in state.stacks.get(offers.place, ())]
    if not offers.cards and not offers.place:
        _hands_in_view(offers)
    shown = (name for name in OVERLAYS if getattr(state.options, name, True))
    toggles = [
        Button(OVERLAYS[n].label, piece=f"{n * (n != offers.overlay)}|{offers.held}|", primary=n == offers.overlay)
        for n in shown
    ]
    in_hand = offers.held if offers.held in state.units else ""
    hqs = [hq.at for hq in headquarters(state, offers.side)] if isinstance(decision, ChooseHQ) else []
    own = {place: offers.plain(place) for place in state.stacks}
    # With a unit in hand, a click on the enemy asks why it cannot go there.
    own |= {
        p: replace(spot, piece=offers.select(in_hand, p))
        for p, spot in own.items()
        if in_hand and not state.at(p, offers.side)
    }
    return Scene(
        picture.bounds(state.board),
        art.SEA,
        picture.ground(state.board),
        (*picture.objectives(state), *offers.marks, *picture.marks(state)),
        (*picture.pieces(state), *offers.labels),
        tuple((own | offers.spots).values()),
        buttons=tuple(offers.buttons),
        selected=selected,
        hint=offers.hint,
        places=picture.places(state.board),
        probe=offers.select(in_hand),
        tray=Tray(
            offers.title or "The war",
            (*offers.lines, *_standing(state)),
            tuple(offers.cards),
            (*offers.tools,),
            tuple(toggles),
        ),
        keeps_selection=False,
        look=picture.around([*_look(state, offers.side), *hqs], 7),
    )
