"""A game's play aid as a page to print."""

from html import escape

from msgspec.structs import replace

from ..engine.errors import Error
from ..engine.rulebook import Provenance
from ..engine.wording import spoken
from ..model.scenarios import HOUSE_OPTION, find_scenario
from ..model.setup import Setup
from ..scene.play_aid import Chart, Cutout, PlayAid
from ..scene.shapes import in_drawing_order, transformed
from ..scene.svg import shapes_to_svg
from .frontend import static
from .markup import provenance
from .sheet_markup import full_sheet


def _chart(chart: Chart) -> str:
    rows = "".join(
        "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row) + "</tr>"
        for row, tag in zip(chart.rows, ["th"] + ["td"] * len(chart.rows), strict=False)
    )
    return (
        f'<section class="chart"><h2>{escape(chart.title)} {provenance(chart.provenance)}</h2>'
        f"<table>{rows}</table><small>{escape(chart.note)}</small></section>"
    )


def _cutout(cutout: Cutout) -> str:
    left, top, right, bottom = cutout.bounds
    # Browsers misplace text that is a fraction of a unit high, so it is drawn a hundred times as large.
    shapes = shapes_to_svg(in_drawing_order(transformed(cutout.shapes, (-100 * left, -100 * top), 100)))
    width, height = right - left, bottom - top
    return (
        f'<figure><svg width="{width:g}in" height="{height:g}in" viewBox="0 0 {100 * width:g} {100 * height:g}">'
        f"{shapes}</svg><figcaption>{escape(cutout.title)}</figcaption></figure>"
    )


def _aid(setup: Setup) -> PlayAid:
    """A chart that house values have changed is no longer the author's."""
    definition = setup.definition
    if definition.aid is None:
        raise Error(f"{definition.title} has no page to print.")
    aid = definition.aid(setup.scenario, setup.options)
    if not setup.options.get(HOUSE_OPTION):
        return aid
    # The first scenario, since another may not be playable without its house values.
    usual = definition.aid(find_scenario(definition, None).record, {**setup.options, HOUSE_OPTION: ""}).charts
    charts = (chart if chart in usual else replace(chart, provenance=Provenance.HOUSE) for chart in aid.charts)
    return replace(aid, charts=tuple(charts))


def departures(setup: Setup) -> str:
    """The options and house values in which a game differs from the usual one."""
    lines = []
    for setting in setup.definition.options:
        value = setup.options[setting.name]
        if value != setting.default and not setting.from_file:
            lines.append(f"{setting.title}: {spoken(value)}. {setting.doc}")
    if setup.definition.figures:
        lines += setup.definition.figures.changes(setup.options.get(HOUSE_OPTION, ""))
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<section><h2>Options and house values in this game</h2><ul>{items}</ul></section>" if lines else ""


def printable(setup: Setup) -> str:
    definition = setup.definition
    aid, title = _aid(setup), escape(definition.title)
    sequence = "".join(f"<li>{escape(line)}</li>" for line in aid.sequence)
    scale = " Print at 100%, so that what you cut out is true to size." if aid.cutouts else ""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{static('print.css')}</style><h1>{title}</h1>"
        f'<div class="columns">{departures(setup)}<section><h2>Sequence of play</h2><ol>{sequence}</ol></section>'
        f"{''.join(map(_chart, aid.charts))}</div>"
        f'<div class="sheets">{"".join(map(full_sheet, aid.sheets))}</div>'
        f'<div class="cutouts">{"".join(map(_cutout, aid.cutouts))}</div>'
        f"<footer>{escape(definition.credit)}{scale}</footer></html>"
    )
