"""The board alone, for dashboards. It follows a game and reports clicks, and gives no orders."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ..engine.errors import Error, UnknownName, no_such
from ..engine.geometry import Point, contains
from ..engine.open_table import place_of
from ..engine.pieces import Piece
from ..engine.umpire import Landmark
from ..engine.wording import folded
from ..model.game import Game
from ..model.seat import Seat
from ..scene.scene import CURTAIN, Scene, Spot, ringed
from .picture import board_parts
from .playback import Playback
from .shading import Shading, shading_of
from .shell_view import ShellView, watch

_RING = "#ffd23f"


class BoardView(ShellView):
    """A game's board shows what a shared screen may, and a seat's what that side knows."""

    def __init__(self, game: Game, seat: Seat | None = None) -> None:
        super().__init__()
        self._game, self._fixed_seat = game, seat
        self._playback = Playback()
        self._identity = game.identity
        self._shading: Shading | None = None
        self.selected: str | None = None
        self.layers: tuple[str, ...] = ()  # The user's own, which the host writes and the page reads.
        self.report: Callable[..., None] = lambda **_: None  # Told the new `selected`, `clicked` or both.
        watch(seat or game, ("revision",), self.changed)

    @property
    def _seat(self) -> Seat | None:
        return self._fixed_seat or self._game.shown_seat

    def _pieces(self) -> dict[str, Piece]:
        seat, definition = self._seat, self._game.definition
        if seat is None:
            return {}
        return {piece.id: piece for piece in definition.pieces(definition.view(self._game.position.state, seat.side))}

    def _places(self) -> list[Landmark]:
        """Where they overlap, the last is on top. The map is no secret, so behind the curtain any side's will do."""
        game, definition = self._game, self._game.definition
        seat = self._seat or game.seat(game.sides[0])
        known = definition.view(game.position.state, seat.side)
        words, scene = set(definition.places(known)), seat.still()
        spots = scene.places or scene.spots
        drawn = [Landmark(spot.piece, spot.title, spot.outline) for spot in spots if spot.piece and spot.piece in words]
        if definition.umpire and {place.word for place in drawn} != words:
            return list(definition.umpire.places(known))
        return drawn

    def piece_called(self, name: object) -> str:
        with self._game.lock:
            pieces = self._pieces()
        if found := next((piece for piece in pieces if folded(piece) == folded(str(name))), None):
            return found
        raise UnknownName(no_such("piece called", name, pieces))

    def place_words(self) -> list[str]:
        with self._game.lock:
            return list(dict.fromkeys(place.word for place in self._places()))

    def shade(self, values: object, label: object, low: object, high: object) -> None:
        self._shading = shading_of(values, self.place_words(), label, low, high)
        self.redraw()

    def changed(self) -> None:
        if self._identity is not self._game.identity:
            self._identity, self._playback = self._game.identity, Playback()
        super().changed()
        if self.selected is not None and self.selected not in self._pieces():
            self.report(selected=None)

    def _scene(self, seat: Seat) -> Scene:
        scene, selected = seat.still(), self.selected
        tokens = tuple(
            replace(token, piece=None, ready=selected is not None and selected in (token.id, token.part_of))
            for token in scene.tokens
        )
        if selected is not None and not any(token.ready for token in tokens):
            scene = ringed(scene, (spot.outline for spot in scene.spots if selected in (spot.sheet, spot.piece)), _RING)
        return replace(scene, tokens=tokens, spots=tuple(map(_inert, scene.spots)), ruler=None)

    def still(self) -> Scene:
        with self._game.lock:
            if (seat := self._seat) is None:
                return CURTAIN
            scene = self._scene(seat)
            shaded = self._shading.shapes(self._places()) if self._shading else ()
            return replace(scene, marks=(*shaded, *scene.marks))

    def draw(self, live: bool) -> dict[str, Any]:
        with self._game.lock:
            seat, history = self._seat, self._game.history
            scene = self._scene(seat) if seat else CURTAIN
            parts = board_parts(scene) | {"look": scene.look, "shading": (), "bar": "", "layers": ()}
            # A step back is not played, and must end any playback.
            parts["heard"] = len(history.records_seen_by(seat.side)) if seat else 0
            if seat is None:
                self._playback.hide()
                return parts
            parts["layers"] = self.layers
            if self._shading:
                places = self._places()
                # Hexes have one outline each, and never overlap.
                overlapping = len({place.word for place in places}) < len(places)
                parts |= {"shading": tuple(self._shading.areas(places, overlapping)), "bar": self._shading.bar()}
            if live:
                parts |= self._playback.parts(history, seat.side, seat.is_acting or seat.to_act is None)
            return parts

    def do_click(self, x: float, y: float, token: str | None = None) -> None:
        """A click on an empty place keeps the selection, so that the two can make an order."""
        with self._game.lock:
            if (seat := self._seat) is None:
                return
            scene = seat.still()
            piece = self._piece_at(scene, (x, y), token)
            place = piece.place if piece and piece.place else self._place_at(scene, (x, y))
        if piece:
            self._tell(selected=piece.id, clicked=place)
        elif place:
            self._tell(clicked=place)
        else:
            self._tell(selected=None, clicked=None)

    def do_select(self, piece: str | None) -> None:
        self._tell(selected=piece)

    def _tell(self, **values: str | None) -> None:
        """What goes wrong here is the user's own code, and so may be quoted."""
        try:
            self.report(**values)
        except Error as error:
            self.outbox.warn(str(error))
        except Exception as error:
            self.outbox.warn(f"A function watching this board raised {type(error).__name__}: {error}"[:200])

    def _piece_at(self, scene: Scene, point: Point, token: str | None) -> Piece | None:
        """The page says which token it was, since it spreads piles out. A scene may have spots and no tokens."""
        names = [name for each in scene.tokens if each.id == token for name in (each.id, each.part_of)]
        if not scene.tokens:
            spots = (spot for spot in reversed(scene.spots) if contains(spot.outline, point))
            names = [name for spot in spots for name in (spot.sheet, spot.piece) if name]
        pieces = self._pieces()
        return next((pieces[name] for name in names if name in pieces), None)

    def _place_at(self, scene: Scene, point: Point) -> str | None:
        if places := self._places():
            return next((place.word for place in reversed(places) if contains(place.outline, point)), None)
        left, top, right, bottom = scene.bounds
        x, y = point
        return place_of((round(x, 1) + 0, round(y, 1) + 0)) if left <= x <= right and top <= y <= bottom else None


def _inert(spot: Spot) -> Spot:
    """It only explains."""
    return replace(spot, order=None, piece=None, refusal="")
