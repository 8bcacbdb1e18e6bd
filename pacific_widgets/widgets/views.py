"""All that the model asks of the widgets. Importing this loads Panel."""

from typing import Any

from ..model.reference import Reference
from ..model.resolver import Resolver
from .notebook import as_ipywidget, load
from .reference_view import ReferenceView
from .resolver_panel import ResolverPanel
from .serving import Server
from .table import Table

__all__ = ["Server", "as_ipywidget", "load", "view_of"]


def view_of(subject: Any) -> Any:
    if isinstance(subject, Reference):
        return ReferenceView(subject).viewable
    return (ResolverPanel(subject) if isinstance(subject, Resolver) else Table(subject)).viewable
