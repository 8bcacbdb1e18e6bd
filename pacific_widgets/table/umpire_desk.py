"""The Umpire tab, and what a click on the board means while the umpire has stopped play."""

from collections.abc import Callable, Sequence
from copy import copy
from html import escape
from typing import Any

from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.errors import Error
from ..engine.geometry import Point, contains
from ..engine.umpire import Landmark, Umpire
from ..engine.umpire_orders import PAUSE, RESUME, UMPIRE
from ..model.game import Game
from ..model.history import History
from ..model.overruling import latest_rolls
from ..model.scenarios import HOUSE_OPTION
from ..scene.art import PICKED
from ..scene.scene import Scene, Spot
from ..scene.shapes import Polygon
from . import controls
from .layers import Layer, Sight, layered
from .markup import button
from .order_board import seat_parts, selection_parts
from .setup_files import is_scenario_name
from .shell_view import Parts

_MOST_ROLLS = 60


def decree_button(label: str, order: str, style: str = "") -> str:
    return button(label, {"do": "desk", "action": "order", "value": str(order)}, style)


class UmpireDesk:
    """`give` carries out one of the umpire's orders."""

    stage = "umpiring"

    def __init__(self, game: Game, give: Callable[[str], None], layers: Sequence[Layer] = ()) -> None:
        self._game, self._give, self._layers = game, give, layers
        self._tool = ""  # Add, paint or move.
        self._tool_word = ""  # What it adds or paints.
        self._selected = ""
        self._pile: list[str] = []

    @property
    def _umpire(self) -> Umpire:
        umpire = self._game.history.setup.definition.umpire
        assert umpire is not None
        return umpire

    @property
    def _state(self) -> Any:
        return self._game.history.position.state

    def _pieces(self) -> list[Landmark]:
        return sorted(self._umpire.pieces(self._state), key=lambda piece: piece.word == self._selected)

    @property
    def scene(self) -> Scene:
        game, pieces = self._game, self._pieces()
        still = layered(game.umpire.still(), self._layers, Sight(game.definition, game.history.position, None))
        chosen = [piece for piece in pieces if piece.word == self._selected]
        details = tuple(replace(spot, piece=None, order=None, refusal="") for spot in still.spots)
        handles = (Spot(piece.outline, piece.label, piece=piece.word) for piece in pieces if not self._tool)
        hint = {
            "add": f"Click the board to add: {self._umpire.kinds(self._state).get(self._tool_word)}.",
            "paint": f"Click the board to paint: {self._umpire.brushes(self._state).get(self._tool_word)}.",
            "move": "Click where it is to go.",
            "": "Click open ground to move it there, or change it in the Umpire tab."
            if chosen
            else "Click or drag any piece. The Umpire tab adds pieces and sets the phase.",
        }[self._tool]
        rings = tuple(Polygon(piece.outline, None, PICKED, 3) for piece in chosen)
        return replace(
            still, pieces=still.pieces + rings, spots=(*details, *handles), hint=hint, probe=None, tray=None, buttons=()
        )

    @property
    def _epoch(self) -> str:
        return f"umpire {self._game.revision} {[layer.key for layer in self._layers]}"

    def parts(self, live: bool) -> Parts:
        """The board while play is stopped. With a tool in hand a click selects nothing, so nothing is foreseen."""
        return {
            **seat_parts(self._game, self._game.umpire, self.scene, live),
            "orders": decree_button("Resume play", RESUME, "primary"),
            "legal": f'<option value="{RESUME}">',
            "stage": self.stage,
            "epoch": "" if self._tool else self._epoch,
        }

    def foresee(self, piece: str | None) -> Parts:
        trial = copy(self)
        trial.do_select(piece)
        scene = trial.scene
        offers = {"hint": escape(scene.hint), "umpire": trial.tab(), "epoch": self._epoch}
        return selection_parts(scene, self._game, None) | offers

    def do_order(self, text: str) -> None:
        self._give(text)

    def do_piece(self, sheet: str) -> None:
        self.do_select(sheet)

    def do_drag(self, piece: str, x: float, y: float) -> None:
        self.do_select(piece)
        self._drop(piece, (x, y))

    def do_select(self, piece: str | None) -> None:
        self._tool, self._selected = "", piece or ""
        self._pile = self._pile if piece in self._pile else []

    def do_click(self, x: float, y: float) -> None:
        pieces, point = self._pieces(), (x, y)
        pile = list(dict.fromkeys(piece.word for piece in pieces if contains(piece.outline, point)))
        if self._tool in ("add", "paint"):
            self._give(Action.of(UMPIRE, self._tool, self._tool_word, self._umpire.place_at(self._state, point)))
        elif self._tool or (not pile and any(piece.word == self._selected for piece in pieces)):
            self._drop(self._selected, point)
        else:
            self._selected = "" if not pile or self._selected in pile else pile[-1]
            self._pile = pile if self._selected else []

    def _drop(self, piece: str, point: Point) -> None:
        self._give(Action.of(UMPIRE, "move", piece, self._umpire.place_at(self._state, point)))
        self.do_select(None)

    def do_desk(self, action: str, value: Any = "", name: str = "") -> None:
        """A control's name says what it sets: a tool, the phase, or a trait of the game or the selected piece."""
        if action == "order":
            self._tool = ""
            self._give(value)
        elif action == "tool":
            self._tool, self._tool_word = name if value else "", value
            self._selected = self._selected if name == "move" else ""
        elif action in ("dice", "phase", "set", "change"):
            if action in ("set", "change"):
                self._check_trait(self._selected if action == "change" else None, name, str(value))
            words = {"dice": (), "phase": (), "set": (name,), "change": (self._selected, name)}[action]
            self._give(" ".join([UMPIRE, action, *words, str(value)]))
        else:
            raise Error("The umpire has no such control.")

    def tab(self, with_dice: bool = True) -> str:
        history = self._game.history
        if history.setup.definition.umpire is None:
            return ""
        if history.position.paused:
            return self._editing_tab(history)
        warning = " This shows both sides' secrets, and the log says so." if history.setup.has_secrets else ""
        return (
            f"<p>Add, move, damage or remove any piece, and set the phase.{warning}</p>"
            + decree_button("Stop play and edit the position", PAUSE, "primary")
            + (_dice_forms(history) if with_dice else "")
        )

    def _editing_tab(self, history: History) -> str:
        umpire, state = self._umpire, self._state
        own_name = history.setup.scenario_name
        in_use = {self._tool: self._tool_word}
        tools = "".join(
            controls.choice(name, name.capitalize(), [("", "(off)"), *offered.items()], in_use.get(name, ""), "tool")
            for name, offered in (("add", umpire.kinds(state)), ("paint", umpire.brushes(state)))
            if offered
        )
        return (
            tools
            + self._piece_section()
            + "<h4>The game</h4>"
            + controls.choice("phase", "Phase", umpire.phases(state).items(), umpire.phase(state), "phase")
            + decree_button("Start this phase afresh", f"{UMPIRE} phase {umpire.phase(state)}")
            + self._fields(None, "set")
            + _options_form(history)
            + "<h4>Keep the position</h4><small>As a scenario, which starts this phase afresh.</small>"
            + controls.file_form(
                "save_scenario", own_name if is_scenario_name(own_name) else "my_scenario.toml", "download_scenario"
            )
        )

    def _fields(self, piece: str | None, action: str) -> str:
        traits, sides = self._umpire.traits(self._state, piece), self._game.definition.side_names
        return "".join(controls.field(trait, trait.default, trait.name, action, sides) for trait in traits)

    def _check_trait(self, piece: str | None, name: str, text: str) -> None:
        """Before the order is given, since its refusal would speak of the notation."""
        if piece is not None and all(each.word != piece for each in self._pieces()):
            raise Error("Select a piece first.")
        for trait in self._umpire.traits(self._state, piece):
            if trait.name == name:
                controls.read_field(trait, text)

    def _piece_section(self) -> str:
        labels = {piece.word: piece.label for piece in self._pieces()}
        if self._selected not in labels:
            return ""
        others = "".join(
            button(labels[word], {"do": "select", "piece": word})
            for word in self._pile
            if word in labels and word != self._selected
        )
        return (
            f"<h4>{escape(labels[self._selected])}</h4>"
            + self._fields(self._selected, "change")
            + '<div class="row">'
            + button("Move it", {"do": "desk", "action": "tool", "name": "move", "value": self._selected})
            + decree_button("Remove it", f"{UMPIRE} remove {self._selected}")
            + "</div>"
            + (f'<small>Also here:</small><div class="row">{others}</div>' if others else "")
        )


def _options_form(history: History) -> str:
    setup = history.setup
    house = (
        "<label>House values</label>"
        f'<textarea name="house" rows="5" spellcheck="false">{escape(setup.options[HOUSE_OPTION])}</textarea>'
        "<small>TOML that names only the figures to replace. The Rules tab gives each entry's [name].</small>"
        if HOUSE_OPTION in setup.options
        else ""
    )
    return (
        '<details><summary>Options and house values</summary><form data-do="set_options" data-stay>'
        f"{controls.option_fields(setup)}{house}<button>Start again from here with these</button></form></details>"
    )


def _dice_forms(history: History) -> str:
    if history.position.manual:
        return "<h4>The dice</h4><small>You are typing the faces. To overrule a roll, undo it and type others.</small>"
    # On a screen that a player looks at, a secret roll must not be listed.
    rolls = [(n, str(event)) for n, event in enumerate(latest_rolls(history)) if event.known_to is None][-_MOST_ROLLS:]
    faces = '<input name="{}" autocomplete="off" placeholder="Faces, such as 3 5" aria-label="{}"{}>'
    overrule = (
        f'<form data-do="overrule" class="wide">{controls.choice("roll", "", rolls, rolls[-1][0])}'
        f"{faces.format('faces', 'Faces in their place', ' required')}<button>Overrule</button></form>"
        if rolls
        else "<small>The latest order rolled no dice. Undo to reach one that did.</small>"
    )
    return (
        f'<h4>Overrule a roll</h4>{overrule}<h4>Fix the next dice</h4><form data-do="desk" class="wide">'
        f'<input type="hidden" name="action" value="dice">{faces.format("value", "The next faces", "")}'
        "<button>Fix them</button></form><small>With no faces, the dice are free again.</small>"
    )
