"""What can be clicked, at each kind of decision."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.frames import Decision
from ....engine.wording import counted
from ....scene import art
from ....scene.panels import Button, Card, Tray
from ....scene.scene import Scene
from ..rules.casualties import ALWAYS, AUTO, NEVER, Casualties, Group, fighting, order_for
from ..rules.hits import EXTRA, Force, kind_in, losses_text
from ..rules.income import earnings
from ..rules.move_phases import Moving
from ..rules.placement import Placement, capacity, fits, sites
from ..rules.purchase import Purchase, catalogue
from ..rules.scramble import Scramble
from ..rules.sight import believed
from ..rules.units import CHINA, DOMAIN, NAMES, SIDE_NAMES, in_order, listed, of_domain, tally, title, written
from ..rules.victory import cities, goals, land_value
from ..state import State
from . import counters
from .layout import scale_of
from .map import MARGIN, bounds, ground, unseen
from .marks import around, marks, theatre
from .move_offers import offer_moves
from .offers import Hand, Offers, as_many_as_fit
from .order_labels import order_label
from .spots import handling, spots
from .tooltips import account, heading, places

_MOST_BUTTONS = 4  # More go in the tray.
_GUESSES_AT_SEA = ("destroyer", "submarine", "transport", "battleship", "carrier", "fighter")
_GUESSES_ON_LAND = ("infantry", "artillery", "tank", "fighter")


def _cities(state: State) -> str:
    return "Victory cities: " + ", ".join(f"{name} {len(cities(state, side))}" for side, name in SIDE_NAMES.items())


def _purchase(offers: Offers, decision: Purchase) -> None:
    state, money = offers.state, offers.state.money[offers.state.power]
    offers.buttons.append(Button("Done buying", DONE, primary=True))
    asking = decision.side not in state.unasked
    note = "Whether to be asked which units to lose, and whether to submerge."
    label, order = ("Casualties: I choose", ALWAYS) if asking else ("Casualties: cheapest first", NEVER)
    offers.buttons.append(Button(label, order, note=note))
    offers.hint = "Buy units in the tray. You place them at the end of the turn."
    if offers.hand.place:
        return
    offers.title = f"{counted(money, 'IPC')} to spend"
    income = sum(part.value for part in earnings(state, state.power))
    offers.lines.append(f"{_cities(state)}. You will collect {income:g}.")
    if state.power != CHINA:
        room = sum(capacity(state, place) for place in state.owners)
        offers.lines.append(f"Your factories can build {counted(room, 'unit')}.")
    for kind, count in in_order(Counter(state.notes.bought)):
        fewer = Button("−", Action.of("return", 1, kind))
        offers.cards.append(Card(counters.chip(kind, state.power, str(count)), title(kind), steps=(fewer,)))
    for kind in catalogue(state):
        if state.cost(kind) <= money:
            label = f"{title(kind).replace('mechanized', 'mech.')} {state.cost(kind)}"
            offers.tools.append(Button(label, Action.of("buy", 1, kind), note=counters.factors(state.tables, kind)))
    offers.tools += [
        Button(order_label(state, order), order) for order in decision.choices(state) if order.verb == "repair"
    ]


def _placement(offers: Offers) -> None:
    state, hand, available = offers.state, offers.hand, Counter(offers.state.notes.bought)
    domain = DOMAIN[in_order(available)[0][0]]
    picked = (hand.counts or Counter()) & available or of_domain(available, domain)
    offers.title, offers.hint = "To place", "Click a marked space to place the units picked in the tray."
    offers.cards += replace(hand, place="").cards(state.tables, state.power, available, picked)
    offers.buttons.append(Button("Place the rest for me", DONE, primary=True))
    for place in dict.fromkeys(site for kind in picked for site in sites(state, kind)):
        going = as_many_as_fit(picked, lambda counts, place=place: fits(state, counts.elements(), place))  # type: ignore[misc]
        order = Action(f"place {written(going)} in {place}")
        offers.offer(place, order, f"Click to place {listed(going)}.", art.FRIENDLY)


def _casualties(offers: Offers, decision: Casualties) -> None:
    state, hand = offers.state, offers.hand
    default, *others = decision.options(state)
    force = decision.force(state)

    def label(lost: Force) -> str:
        text, stranded = losses_text(lost), decision.stranding(state, lost)
        return f"{text}, leaving {listed(Counter(stranded))} with nowhere to land" if stranded else text

    offers.buttons.append(Button(label(default), order_for(default), primary=True))
    offers.buttons.append(Button("Cheapest for this battle", AUTO))
    picked = Counter(map(kind_in, default)) if hand.counts is None else hand.counts
    power = fighting(state, decision.place, decision.group)[0].power
    offers.cards = replace(hand, place="").cards(state.tables, power, Counter(map(kind_in, force)), picked)
    sound = {kind: force.count(kind + EXTRA) for kind in picked}
    lost = tuple(kind + EXTRA if n < sound[kind] else kind for kind, count in picked.items() for n in range(count))
    if fault := decision.fault(force, lost):
        offers.lines.append(fault)
    else:
        offers.tools.append(Button(label(lost), order_for(lost), primary=True))
    offers.tools += [Button(label(each), order_for(each)) for each in others[:3] if sorted(each) != sorted(lost)]
    offers.hint = "Take the default losses, or choose others in the tray."


def _scramble(offers: Offers, decision: Scramble) -> None:
    state = offers.state
    offers.title = "Scramble" if decision.blips else "Radar"
    if state.options.fog and any(decision.sorties(state)):
        offers.hint = "Choose a flight in the tray. You commit before you see what is there."
    for flight in decision.sorties(state):
        against = f", against the {flight.against}" if flight.against else ""
        label = f"{listed(flight.planes)}: {state.name(flight.base)} to {state.name(flight.zone)}{against}"
        offers.tools.append(Button(label, flight.order))
    for blip in decision.blips:
        offers.shade(blip.zone, art.TARGET)
    offers.buttons.append(Button("Hold the rest" if offers.tools else "Noted", DONE, primary=True))


def _any_other(offers: Offers, decision: Decision) -> None:
    state = offers.state
    buttons = [
        Button(order_label(state, each), each, odds=decision.odds(state, each)) for each in decision.choices(state)
    ]
    if len(buttons) > _MOST_BUTTONS:
        offers.tools += [button for button in buttons if button.order != DONE]
        buttons = [button for button in buttons if button.order == DONE]
    offers.buttons += [replace(button, primary=index == 0) for index, button in enumerate(buttons)]


def _battle(offers: Offers) -> None:
    state = offers.state
    offers.title = f"Battle in {state.name(state.battle)}"
    for group in (Group.ATTACKERS, Group.DEFENDERS):
        units = fighting(state, state.battle, group)
        offers.lines.append(f"{group.title()}: {listed(counts := tally(units))}.")
        for kind, count in in_order(counts):
            offers.cards.append(Card(counters.chip(kind, units[0].power, str(count)), title(kind)))


def _inspect(offers: Offers, side: str | None) -> None:
    state, place = offers.state, offers.hand.place
    offers.title = heading(state, place)
    offers.shade(place, art.SELECTED, 0.5)
    if offers.cards:
        return
    offers.lines += account(state, place)
    unfriendly = place in state.board.seas or place in state.hostile
    if side and state.viewer and unfriendly and not any(unit.side == side for unit in state.at(place)):
        guess = tally(believed(state, place, side))
        for kind in _GUESSES_AT_SEA if place in state.board.seas else _GUESSES_ON_LAND:
            order = Action(f"guess {written(guess + Counter([kind]))} in {place}")
            offers.tools.append(Button(f"Guess +1 {title(kind)}", order))
        offers.tools.append(Button("Guess empty", Action(f"guess nothing in {place}")))
        if place in state.guesses[side]:
            offers.tools.append(Button("Drop my guess", Action.of("forget", place)))


def _standings(offers: Offers) -> None:
    state = offers.state
    offers.title = _cities(state)
    if aims := goals(state):
        offers.lines.append(aims)
    for power in state.board.powers:
        cash = f", {state.money[power]} in hand" if power in state.money else ""
        bonus = sum(part.value for part in earnings(state, power)) - land_value(state, power)
        peace = "" if power == "japan" or power in state.politics.wars else ", at peace"
        extra = f" +{bonus:g}" if bonus else ""
        offers.lines.append(f"{NAMES[power]}: land {land_value(state, power)}{extra}{cash}{peace}")


def scene(state: State, decision: Decision | None, selected: str | None) -> Scene:
    hand = Hand.read(state, selected or (decision.origin if isinstance(decision, Moving) else ""))
    offers = Offers(state, hand)
    if state.battle:
        _battle(offers)
    match decision:
        case Purchase():
            _purchase(offers, decision)
        case Moving():
            offer_moves(offers, decision)
        case Placement():
            _placement(offers)
        case Casualties():
            _casualties(offers, decision)
        case Scramble():
            _scramble(offers, decision)
        case Decision():
            _any_other(offers, decision)
    if hand.place and not offers.title:
        _inspect(offers, decision.side if isinstance(decision, Moving | Purchase) else None)
    elif not offers.title:
        _standings(offers)
    zones = [blip.zone for blip in decision.blips] if isinstance(decision, Scramble) else []
    board, owners, fog = state.board, tuple(state.owners.items()), unseen(state)
    return Scene(
        bounds(board),
        MARGIN,
        ground(board, owners, fog),
        (*offers.marks, *marks(state)),
        tuple(offers.labels),
        spots(offers),
        buttons=tuple(offers.buttons),
        selected=hand.but() if hand.place else None,
        hint=offers.hint,
        places=places(board, owners, fog),
        probe="",
        keeps_selection=False,
        tray=Tray(offers.title, tuple(offers.lines), tuple(offers.cards), tuple(offers.tools)),
        look=around(state, zones, 20) or theatre(state),
        tokens=offers.chips.tokens(partial(handling, offers)),
        reading_scale=scale_of(board).reading,
        battle=offers.battle,
        shop=offers.shop,
    )
