"""HTML for a game's figures as charts. Entries that have much the same figures are rows of one chart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape

from ..engine.rulebook import Provenance
from ..engine.wording import series, spoken
from ..files.figures import Entry, Figure, house_values
from . import markup

_MARKS = {Provenance.SOURCE: "", Provenance.BASE_GAME: "*", Provenance.UNCONFIRMED: "?", Provenance.HOUSE: "†"}
_LARGE_FAMILY = 20  # It is parted by kind.
_MOST_LEVEL_HEADINGS = 4  # More than this stand on end, to fit the side panel.


def _keys(entry: Entry) -> set[str]:
    return {figure.key for figure in entry.figures}


def _has_rows(entry: Entry) -> bool:
    return any(len(figure.values) > 2 for figure in entry.figures)


def _grouped(entries: Sequence[Entry]) -> list[list[Entry]]:
    sizes = Counter(entry.family for entry in entries)

    def belongs(entry: Entry, first: Entry) -> bool:
        if not entry.family or entry.family != first.family or _has_rows(entry) or _has_rows(first):
            return False
        if sizes[entry.family] > _LARGE_FAMILY:
            return entry.kind == first.kind
        return 3 * len(_keys(entry) & _keys(first)) >= len(_keys(entry) | _keys(first))

    groups: list[list[Entry]] = []
    for entry in entries:
        if group := next((group for group in groups if belongs(entry, group[0])), None):
            group.append(entry)
        else:
            groups.append([entry])
    return groups


def _cell(figure: Figure, value: str, unmarked: Provenance, span: int = 1) -> str:
    wide = f' colspan="{span}"' if span > 1 else ""
    if figure.usually:
        return f'<td class="changed"{wide}>{markup.unbroken(value)}</td>'
    mark = "" if figure.provenance is unmarked else f"<i>{_MARKS[figure.provenance]}</i>"
    return f"<td{wide}>{markup.unbroken(value)}{mark}</td>"


def _one_entry(entry: Entry, unmarked: Provenance) -> str:
    """A row for each figure."""
    columns = max(len(figure.values) for figure in entry.figures)

    def cells(figure: Figure) -> str:
        if len(figure.values) == 1:
            return _cell(figure, figure.values[0], unmarked, columns)
        blanks = "<td></td>" * (columns - len(figure.values))
        return "".join(_cell(figure, value, unmarked) for value in figure.values) + blanks

    return "".join(f'<tr><th scope="row">{escape(each.heading)}</th>{cells(each)}</tr>' for each in entry.figures)


def _many_entries(entries: Sequence[Entry], unmarked: Provenance) -> str:
    """A row for each entry, and a column for each figure."""
    headings = {figure.key: figure.heading for entry in entries for figure in entry.figures}

    def row(entry: Entry) -> str:
        cells = {each.key: _cell(each, "/".join(each.values), unmarked) for each in entry.figures}
        return (
            f'<tr data-id="{escape(entry.id)}"><th scope="row">{escape(entry.name)}</th>'
            f"{''.join(cells.get(key, '<td>–</td>') for key in headings)}</tr>"
        )

    style = ' class="on-end"' if len(headings) > _MOST_LEVEL_HEADINGS else ""
    head = "".join(f'<th scope="col"><span>{escape(heading)}</span></th>' for heading in headings.values())
    return f"<thead{style}><tr><td></td>{head}</tr></thead><tbody>{''.join(map(row, entries))}</tbody>"


def _notes(entries: Sequence[Entry]) -> Iterable[str]:
    if changes := house_values(entries):
        yield f'<small class="changed">House values in this game: {escape("; ".join(changes))}.</small>'
    for note in dict.fromkeys(entry.note for entry in entries if entry.note):
        names = [entry.name for entry in entries if entry.note == note]
        yield f"<small>{escape(note if len(names) == len(entries) else f'{series(names)}: {note}')}</small>"


def _chart(entries: Sequence[Entry], is_whole_family: bool) -> str:
    first = entries[0]
    found = {figure.provenance for entry in entries for figure in entry.figures}
    surest, *others = (kind for kind in Provenance if kind in found)
    key = markup.provenance(surest) + "".join(f" {markup.provenance(kind, _MARKS[kind])}" for kind in others)
    if len(entries) == 1:
        title, anchor, rows = first.name, f' data-id="{escape(first.id)}"', _one_entry(first, surest)
    else:
        kinds = series(dict.fromkeys(spoken(entry.kind) for entry in entries if entry.kind))
        title = f"{first.family}: {kinds}" if kinds and not is_whole_family else first.family
        anchor, rows = "", _many_entries(entries, surest)
    return (
        f'<section class="rule chart"{anchor}><b>{escape(title)}</b> {key}'
        f'<div class="grid"><table>{rows}</table></div>{"".join(_notes(entries))}</section>'
    )


def charts(entries: Sequence[Entry]) -> str:
    sizes = Counter(entry.family for entry in entries)
    return "".join(_chart(group, len(group) == sizes[group[0].family]) for group in _grouped(entries))
