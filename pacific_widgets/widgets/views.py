"""All that the model and the lessons ask of the widgets. Importing this loads Panel."""

from typing import Any

from ..lessons.drill import Drill
from ..lessons.drill_view import DrillView
from ..lessons.editor import LessonEditor
from ..lessons.lesson import Lesson
from ..model.post_mortem import PostMortem
from ..model.reference import Reference
from ..model.resolver import Resolver
from ..model.seat import Seat
from .coached_table import CoachedTable
from .notebook import as_ipywidget, load
from .reference_view import ReferenceView
from .resolver_panel import ResolverPanel
from .review import ReviewView
from .serving import serve
from .shell import hosted

__all__ = ["as_ipywidget", "load", "serve", "view_of"]
_VIEWS = {PostMortem: ReviewView, Reference: ReferenceView, Lesson: LessonEditor, Drill: DrillView}


def view_of(subject: Any, seat: Seat | None = None) -> Any:
    if isinstance(subject, Resolver):
        return ResolverPanel(subject).viewable
    view = next((view(subject) for kind, view in _VIEWS.items() if isinstance(subject, kind)), None)
    return hosted(view or CoachedTable(subject, seat), seat or subject)
