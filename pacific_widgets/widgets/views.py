"""All that the model asks of the widgets. Importing this loads Panel."""

from typing import Any

from ..model.post_mortem import PostMortem
from ..model.reference import Reference
from ..model.resolver import Resolver
from .coached_table import CoachedTable
from .notebook import as_ipywidget, load
from .reference_view import ReferenceView
from .resolver_panel import ResolverPanel
from .review import ReviewView
from .serving import serve

__all__ = ["as_ipywidget", "load", "serve", "view_of"]


def view_of(subject: Any) -> Any:
    if isinstance(subject, PostMortem):
        return ReviewView(subject).viewable
    if isinstance(subject, Reference):
        return ReferenceView(subject).viewable
    return (ResolverPanel(subject) if isinstance(subject, Resolver) else CoachedTable(subject)).viewable
