"""A resolver's panel: its inputs, a chart of its odds, and the working of a roll."""

from html import escape
from typing import Any, ClassVar

import panel as pn
import param
from bokeh.models import (
    CategoricalAxis,
    CategoricalScale,
    ColumnDataSource,
    Div,
    FactorRange,
    InlineStyleSheet,
    Plot,
    Range1d,
    Text,
    VBar,
)
from panel.custom import Child, JSComponent

from ..engine.events import Event
from ..engine.odds import Odds, percent
from ..engine.settings import Setting
from ..engine.wording import spoken
from ..model.reference import Reference
from ..model.resolver import Resolver, TooFewDice
from ..scene.art import BAR, TARGET
from ..table import markup
from ..table.frontend import bundle, static
from ..table.outbox import explain
from ..table.reference_view import ReferenceView
from ..table.shell_view import watch
from .bokeh_pane import BokehPane
from .notebook import Live, load
from .shell import hosted

_MID_GREY = "#7d8590"  # Reads on the light theme and the dark, which a canvas cannot tell apart.
_MOST_BARS = 16
# Bokeh's arrows are black, which the dark theme hides.
_ARROWS = f"""
.bk-spin-btn.bk-spin-btn-up:before {{ border-bottom-color: {_MID_GREY} !important }}
.bk-spin-btn.bk-spin-btn-down:before {{ border-top-color: {_MID_GREY} !important }}
select.bk-input {{ appearance: auto !important; background-image: none !important; padding-right: 2px !important }}
"""


class _Root(Live, pn.Column):
    controller: Any  # Kept alive by this, since the model holds its followers weakly.


class OwnEnter(JSComponent):
    """Keeps the Enter key for the fields inside it."""

    fields = Child()

    _esm = bundle("own_enter.js")


class Html(BokehPane):
    """Panel's own HTML pane asks a CDN for its style sheets again on every update."""

    def build(self) -> Any:
        style = InlineStyleSheet(css=static("common.css") + ".bk-clearfix { width: 100% }")
        return Div(
            text=self.object, disable_math=True, stylesheets=[style], sizing_mode="stretch_width", margin=(2, 10)
        )

    def _update(self, ref: str, model: Any) -> None:
        model.text = self.object


class OddsChart(BokehPane):
    """A bar chart of the odds that are its `object`, if any, in which the outcome that was rolled stands out."""

    rolled = param.Parameter()

    _rerender_params: ClassVar[list[str]] = ["object", "rolled"]

    def build(self) -> Any:
        plot = Plot(
            name="odds",
            x_range=FactorRange(),
            x_scale=CategoricalScale(),
            y_range=Range1d(0, 1.18),
            height=190,
            min_width=220,
            sizing_mode="stretch_width",
            toolbar_location=None,
            outline_line_color=None,
            background_fill_color=None,
            border_fill_color=None,
        )
        source = ColumnDataSource()
        plot.add_glyph(source, VBar(x="outcome", top="height", width=0.8, fill_color="colour", line_color=None))
        label = Text(
            x="outcome", y="height", y_offset=-2, text_align="center", text_font_size="12px", text_color=_MID_GREY
        )
        plot.add_glyph(source, label)
        axis = CategoricalAxis(major_label_text_color=_MID_GREY, major_label_text_font_size="13px")
        axis.update(axis_line_color=_MID_GREY, major_tick_line_color=None)
        plot.add_layout(axis, "below")
        self._update("", plot)
        return plot

    def _update(self, ref: str, model: Any) -> None:
        bars = {} if self.object is None else _bars(self.object)
        chances = [sum(self.object[outcome] for outcome in group) for group in bars.values()]
        model.x_range.factors = list(bars)
        model.renderers[0].data_source.data = {
            "outcome": list(bars),
            "height": [chance / max(chances) for chance in chances],
            "text": list(map(percent, chances)),
            "colour": [TARGET if self.rolled in group else BAR for group in bars.values()],
        }


def _bars(odds: Odds) -> dict[str, list[Any]]:
    """Each bar's name, and its outcomes. Long tails are gathered into the end bars."""
    groups = [[outcome] for outcome in odds]
    while len(groups) > _MOST_BARS and odds.mean is not None:
        first, last = (sum(odds[outcome] for group in pair for outcome in group) for pair in (groups[:2], groups[-2:]))
        at = 0 if first < last else len(groups) - 2
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    return {spoken(group[0]) if len(group) == 1 else f"{group[0]}-{group[-1]}": group for group in groups}


class ResolverPanel:
    def __init__(self, resolver: Resolver) -> None:
        load()
        self._resolver = resolver
        procedure = resolver.procedure
        self._settings = {setting.name: setting for setting in procedure.inputs}
        self.inputs = {setting.name: self._input(setting) for setting in procedure.inputs if not setting.from_file}
        self.caption = Html("")
        self.working = Html("")
        self.chart = OddsChart()
        self.faces = pn.widgets.TextInput(placeholder="Or type your own faces, then Enter", width=260)
        self.roll = pn.widgets.Button(label="Roll", color="primary", width=90)
        self.roll.on_click(lambda _: self._resolve(None))
        self.faces.param.watch(lambda _: self._resolve(self.faces.value or self.faces.value_input), "enter_pressed")
        self.look_up = pn.widgets.Button(label="Look it up", width=110)
        self.look_up.on_click(lambda _: self._toggle_rules())
        # Hidden, not added later: inside ipywidgets, a latecomer would ask a CDN for its style sheets.
        reference = Reference(resolver.definition, "")
        self.rules = ReferenceView(reference)
        self.rules_pane = hosted(self.rules, reference)
        self.rules_pane.visible = False
        self._cited = ""
        fields = pn.FlexBox(*self.inputs.values(), align_items="flex-end", sizing_mode="stretch_width")
        self.viewable = _Root(
            Html(f'<h3 class="pw">{escape(procedure.title)}</h3>'),
            OwnEnter(fields=fields, sizing_mode="stretch_width", margin=0),
            self.caption,
            self.chart,
            pn.FlexBox(self.roll, self.faces, self.look_up, sizing_mode="stretch_width"),
            self.working,
            self.rules_pane,
            sizing_mode="stretch_width",
            max_width=860,
        )
        self.viewable.subject, self.viewable.controller = resolver, self
        self._inputs_changed()
        watch(resolver, list(resolver.inputs), self._inputs_changed)
        watch(resolver, ["last"], self._resolved)

    def _value(self, setting: Setting) -> Any:
        value = getattr(self._resolver, setting.name)
        return setting.show(value) if setting.parse else value

    def _input(self, setting: Setting) -> Any:
        label = self._resolver.param[setting.name].label
        common = {"label": label, "value": self._value(setting), "width": 112, "margin": (4, 10)}
        common["stylesheets"] = [_ARROWS]
        if isinstance(setting.default, bool):
            widget = pn.widgets.Checkbox(**common | {"width": 130, "margin": (4, 10, 12, 10)})
        elif setting.choices:
            options = {spoken(choice): choice for choice in setting.choices}
            widget = pn.widgets.Select(options=options, description=setting.doc, **common | {"width": 140})
        elif setting.parse or isinstance(setting.default, str):
            widget = pn.widgets.TextInput(description=setting.doc, **common | {"width": 260})
        else:
            # Given the bounds, the field would drop a number outside them without a word.
            kind = pn.widgets.IntInput if isinstance(setting.default, int) else pn.widgets.FloatInput
            widget = kind(description=setting.doc, **common)
        widget.param.watch(lambda event: self._set(setting.name, event.new), "value")
        return widget

    def _set(self, name: str, value: Any) -> None:
        try:
            setattr(self._resolver, name, value)
        except Exception as error:
            self.inputs[name].value = self._value(self._settings[name])
            self._show(
                (), markup.alert(self._refusal(name, value) if isinstance(error, ValueError) else explain(error))
            )

    def _refusal(self, name: str, value: Any) -> str:
        label, bounds = self.inputs[name].label, self._settings[name].bounds
        refusal = f"{label} cannot be {'empty' if value is None else value}."
        return f"{refusal} It runs from {bounds[0]:g} to {bounds[1]:g}." if bounds else refusal

    def _inputs_changed(self) -> None:
        for name, widget in self.inputs.items():
            widget.value = self._value(self._settings[name])
        try:
            odds = self._resolver.odds()
        except Exception as error:
            self.caption.object, self.chart.object = "", None
            self._show((), markup.alert(explain(error)))
            return
        average = "" if odds.mean is None else f" Average {odds.mean:.2f}."
        self.caption.object = f'<div class="pw"><b>{escape(odds.caption)}.</b>{average} {escape(odds.assumes)}</div>'
        self.chart.param.update(object=odds, rolled=None)
        self.working.object = ""

    def _resolve(self, faces: str | None) -> None:
        try:
            self._resolver.resolve(faces)
            self._resolved()
        except Exception as error:
            self.chart.rolled = None
            self._show(error.log if isinstance(error, TooFewDice) else (), markup.alert(explain(error)))

    def _resolved(self) -> None:
        last = self._resolver.last
        self.chart.rolled = last.outcome
        self._show(last.log, markup.outcome(self._resolver.procedure.measures, last.outcome))

    def _toggle_rules(self) -> None:
        """Opens the searchable rules at the one that the working last cited."""
        self.rules_pane.visible = opening = not self.rules_pane.visible
        self.rules.search(self._cited)
        self.look_up.label = "Hide the rules" if opening else "Look it up"

    def _show(self, log: tuple[Event, ...], ending: str) -> None:
        rules = self._resolver.definition.rules_by_id
        self._cited = next((rules[name].title for event in log[::-1] for name in event.rules if name in rules), "")
        working = "".join(markup.event(event, self._resolver.definition, len(log) == 1, linked=False) for event in log)
        self.working.object = f'<div class="pw">{working}{ending}</div>'
