"""A game's tables and counters as data, each figure with its provenance, and an owner's corrections to them."""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic

from msgspec import Struct

from ..engine.errors import FileError, no_such
from ..engine.events import Event
from ..engine.frames import Play
from ..engine.rulebook import Provenance, Rule
from ..engine.settings import Setting
from ..engine.wording import capitalised, counted, folded, spoken
from .toml_reader import Record, parse_toml, to_record

_GROUPS = {provenance.name.lower(): provenance for provenance in Provenance}  # From the surest to the least sure.
_NAME = "The corrections"
CORRECTIONS = Setting("corrections", "", "A TOML file of house values to use in place of our figures.", from_file=True)


def check_rising(entry: object, lower: str, higher: str) -> None:
    if getattr(entry, lower) > (high := getattr(entry, higher)):
        raise ValueError(f"{lower} cannot be more than {higher}, which is {high}")


class Figure(Struct, frozen=True):
    key: str
    heading: str
    values: tuple[str, ...]
    provenance: Provenance
    usually: str = ""  # Where a house value has replaced it.


class Entry(Struct, frozen=True):
    """A table or a counter, in a player's words."""

    id: str
    name: str
    family: str  # Such as "Terrain". One that stands alone has none.
    kind: str
    figures: tuple[Figure, ...]
    note: str


def house_values(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(
        f"{entry.name}, {figure.heading}: {'/'.join(figure.values)}, in place of {figure.usually}"
        for entry in entries
        for figure in entry.figures
        if figure.usually
    )


class Figures(Generic[Record]):
    """Reads a TOML file whose entries group their figures by provenance, such as `source = { cover = 0 }`.

    An entry's other keys, such as its name, say what it is and cannot be corrected. A `note` is shown with it.
    headings.toml, beside the file, words the keys that do not read as they are, and may put them in order.
    Its `styles` name the lists that are shown as bands of a roll, or as quarters.
    """

    def __init__(self, path: Path, record: type[Record]) -> None:
        self._record, self._headings_path = record, path.with_name("headings.toml")
        self._provenance: dict[str, dict[str, Provenance]] = {}
        self._notes: dict[str, str] = {}
        self._entries: dict[str, dict[str, Any]] = {}
        self._data = self._ungrouped(tomllib.loads(path.read_text(encoding="utf-8")), "")
        self.corrected = lru_cache(maxsize=8)(self._corrected)

    def _ungrouped(self, table: dict[str, Any], where: str) -> dict[str, Any]:
        if not _GROUPS.keys() & table.keys():
            return {key: self._ungrouped(inner, f"{where}.{key}".lstrip(".")) for key, inner in table.items()}
        entry = {key: value for key, value in table.items() if key not in _GROUPS}
        self._notes[where] = entry.pop("note", "")
        self._entries[where], self._provenance[where] = entry, {}
        for group, provenance in _GROUPS.items():
            entry |= table.get(group, {})
            self._provenance[where] |= dict.fromkeys(table.get(group, {}), provenance)
        return entry

    def _corrected(self, corrections: str) -> Record:
        data = deepcopy(self._data)
        for entry, figure, value in self._read(house_table(corrections), self._data, ""):
            table = data
            for key in entry.split("."):
                table = table[key]
            table[figure] = value
        return to_record(data, self._record, _NAME)

    def _read(self, given: Any, ours: dict[str, Any], where: str) -> Iterator[tuple[str, str, Any]]:
        known = self._provenance.get(where, ours)
        if not isinstance(given, dict):
            raise FileError(f"{_NAME}: {where} is a table of {', '.join(known)}, not a single value.")
        for spelt, value in given.items():
            if (key := folded(spelt)) not in known:
                at = f" (at {where})" if where else ""
                raise FileError(f"{_NAME}: {no_such('figure or table', spelt, known)}{at}")
            if where in self._provenance:
                yield where, key, value
            else:
                yield from self._read(value, ours[key], f"{where}.{key}".lstrip("."))

    def with_tables(self, rule: Callable[..., Any]) -> Callable[..., Any]:
        """A rule that takes the tables after any dice, as a resolver calls it: with house values as text."""
        return lambda *dice, corrections, **inputs: rule(*dice, self.corrected(corrections), **inputs)

    def changes(self, corrections: str) -> tuple[str, ...]:
        return house_values(self.entries(corrections)) if corrections else ()

    def report_changes(self, play: Play, corrections: str, rule: Rule) -> None:
        if changes := self.changes(corrections):
            text = f"Played with {counted(len(changes), 'house value')}, which the Rules tab lists."
            play.report(lambda: Event(text, (rule.id,), working=changes))

    def unsure(self, entry: str) -> list[str]:
        """The figures of an entry that are not known to be the author's."""
        doubtful = Provenance.UNCONFIRMED, Provenance.HOUSE
        return [spoken(name) for name, found in self._provenance.get(entry, {}).items() if found in doubtful]

    def entries(self, corrections: str = "") -> list[Entry]:
        path, found = self._headings_path, []
        words = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        house = {(where, key): value for where, key, value in self._read(house_table(corrections), self._data, "")}
        for where, provenances in self._provenance.items():
            entry, family = self._entries[where], where.rpartition(".")[0]
            headings = words.get(where) or words.get(family, {})
            figures = []
            for key in (key for key in headings | provenances if key in provenances):
                heading = headings.get(key) or capitalised(spoken(key))
                in_words = _STYLES[style] if (style := words.get("styles", {}).get(key)) else _in_words
                if (value := house.get((where, key), entry[key])) == entry[key]:
                    figures.append(Figure(key, heading, in_words(value), provenances[key]))
                else:
                    usually = "/".join(in_words(entry[key]))
                    figures.append(Figure(key, heading, in_words(value), Provenance.HOUSE, usually))
            titles, kind = words.get("titles", {}), entry.get("kind", "")
            title = titles.get(family, capitalised(spoken(family)))
            found.append(Entry(where, entry["name"], title, titles.get(kind, kind), tuple(figures), self._notes[where]))
        return found

    def rules(self) -> Iterator[Rule]:
        """Each entry under the keys that house values use, labelled as its least sure figure is."""
        for where, figures in self._provenance.items():
            entry, kinds = self._entries[where], list(dict.fromkeys(figures.values()))
            groups = (
                f"{kind.capitalize()}: "
                + ", ".join(f"{name} {_shown(entry[name])}" for name in figures if figures[name] is kind)
                for kind in kinds
            )
            yield Rule(
                where, f"{entry['name']} [{where}]", f"{'. '.join(groups)}. {self._notes[where]}".strip(), kinds[-1]
            )


def house_table(corrections: str) -> Any:
    """The same lines may stand under [house], as they do in a scenario."""
    given = parse_toml(corrections, _NAME)
    return next(iter(given.values())) if [folded(key) for key in given] == ["house"] else given


def _in_words(value: Any) -> tuple[str, ...]:
    return tuple(spoken(_shown(each).strip()) for each in (value if isinstance(value, list) else [value]))


def _as_bands(limits: list[int]) -> tuple[str, ...]:
    """From the highest roll of each column but the last."""
    if not limits:
        return ("Any",)
    between = (f"{low + 1}–{high}" if high > low + 1 else str(high) for low, high in pairwise(limits))
    return (f"{limits[0]} or less", *between, f"{limits[-1] + 1} or more")


def _as_quarters(quarters: list[int]) -> tuple[str, ...]:
    return tuple(f"{each // 4 or ''}{('', '¼', '½', '¾')[each % 4]}" or "0" for each in quarters)


_STYLES: dict[str, Callable[[Any], tuple[str, ...]]] = {"bands": _as_bands, "quarters": _as_quarters}


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)
