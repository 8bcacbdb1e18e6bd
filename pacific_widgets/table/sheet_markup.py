"""HTML for data sheets: whole, and as one strip of boxes each."""

from functools import lru_cache
from html import escape

from ..games.definition import GameDefinition
from ..scene.panels import Sheet
from .markup import sends


def _column_state(sheet: Sheet, column: int) -> str:
    if column < sheet.crossed:
        return "crossed fresh" if column >= sheet.crossed - sheet.just_crossed else "crossed"
    return "current" if column == sheet.crossed else ""


@lru_cache(maxsize=256)
def full_sheet(sheet: Sheet) -> str:
    rows = "".join(
        f"<tr><th>{escape(name)}</th>"
        + "".join(f'<td class="{_column_state(sheet, column)}">{value}</td>' for column, value in enumerate(values))
        + "</tr>"
        for name, values in sheet.rows
    )
    return (
        f'<section class="sheet"><h4>{escape(sheet.label)}: {escape(sheet.title)}</h4>'
        f'<div data-sheet="{escape(sheet.piece)}"><table>{rows}</table>'
        f"<small>{escape(sheet.note)}</small></div></section>"
    )


@lru_cache(maxsize=256)
def _strip(sheet: Sheet) -> str:
    """A sheet's last row alone, which is enough to count its columns."""
    _, values = sheet.rows[-1]
    boxes = "".join(f'<i class="{_column_state(sheet, column)}">{value}</i>' for column, value in enumerate(values))
    request = sends({"do": "piece", "sheet": sheet.piece})
    label = escape(f"{sheet.title}: {len(values) - sheet.crossed} of {len(values)} columns left")
    return (
        f'<button type="button" class="strip" {request} data-of="{escape(sheet.piece)}" aria-label="{label}">'
        f"<b>{escape(sheet.label)}</b>{boxes}</button>"
    )


def strips(sheets: tuple[Sheet, ...], definition: GameDefinition) -> str:
    return "".join(
        f'<div><h4 style="border-color:{escape(definition.side_colours.get(side, "gray"))}">{escape(name)}'
        f" <small>{escape(sheets[0].rows[-1][0])} by column</small></h4>"
        + "".join(_strip(sheet) for sheet in sheets if sheet.side == side)
        + "</div>"
        for side, name in definition.side_names.items()
        if sheets
    )
