"""Bokeh models of our own in a Panel layout."""

from typing import Any

from panel.pane import Pane


class BokehPane(Pane):
    """Builds a new model for each display, because a Bokeh model can belong to only one document."""

    priority = False
    _updates = True

    def build(self) -> Any:
        raise NotImplementedError

    def _get_model(self, doc: Any, root: Any = None, parent: Any = None, comm: Any = None) -> Any:
        model = self.build()
        self._models[(root or model).ref["id"]] = (model, parent)
        return model
