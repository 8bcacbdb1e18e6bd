"""All that the model and the lessons ask of the widgets. Importing this loads Panel."""

from typing import Any

from ..model.reference import Reference
from ..model.resolver import Resolver
from ..model.seat import Seat
from ..table.board_view import BoardView
from ..table.drill_view import DrillView
from ..table.reference_view import ReferenceView
from ..table.table import Table
from ..teaching.drill import Drill
from . import jupyter_host, marimo_host
from .board_panel import BoardPanel
from .notebook import as_ipywidget, load
from .resolver_panel import ResolverPanel
from .serving import serve
from .shell import hosted

__all__ = ["as_ipywidget", "board_of", "load", "serve", "view_of"]
_VIEWS = {Reference: ReferenceView, Drill: DrillView}


def board_of(game: Any, seat: Seat | None, layout: dict[str, Any]) -> BoardPanel:
    return BoardPanel(seat or game, BoardView(game, seat), **layout)


def view_of(subject: Any, seat: Seat | None = None) -> Any:
    if isinstance(subject, Resolver):
        return ResolverPanel(subject).viewable
    view = next((view(subject) for kind, view in _VIEWS.items() if isinstance(subject, kind)), None)
    cell = jupyter_host.running_cell() or marimo_host.running_cell()
    return hosted(view or Table(subject, seat, cell=cell), seat or subject)
