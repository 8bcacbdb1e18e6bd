"""A game's play aid as a page to print."""

from html import escape

from ..engine.aid import Chart, Cutout
from ..engine.definition import GameDefinition
from ..engine.errors import Error
from ..engine.scene import in_drawing_order, transformed
from ..engine.svg import shapes_to_svg
from ..model.game import make_setup
from .markup import full_sheet, provenance, static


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


def printable(definition: GameDefinition) -> str:
    if definition.aid is None:
        raise Error(f"{definition.title} has no page to print.")
    setup = make_setup(definition.name, None, None, None, None, {})
    aid, title = definition.aid(setup.scenario, setup.options), escape(definition.title)
    sequence = "".join(f"<li>{escape(line)}</li>" for line in aid.sequence)
    scale = " Print at 100%, so that what you cut out is true to size." * bool(aid.cutouts)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{static('print.css')}</style><h1>{title}</h1>"
        f'<div class="columns"><section><h2>Sequence of play</h2><ol>{sequence}</ol></section>'
        f"{''.join(map(_chart, aid.charts))}</div>"
        f'<div class="sheets">{"".join(map(full_sheet, aid.sheets))}</div>'
        f'<div class="cutouts">{"".join(map(_cutout, aid.cutouts))}</div>'
        f"<footer>{escape(definition.credit)}{scale}</footer></html>"
    )
