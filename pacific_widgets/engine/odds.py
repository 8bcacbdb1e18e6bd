"""A distribution over outcomes, as players are shown it."""

from collections.abc import Hashable, Iterator, Mapping
from html import escape
from types import MappingProxyType
from typing import Any

from .wording import capitalised, spoken


class Odds(Mapping[Any, float]):
    """A read-only mapping from outcome to probability. A number that cannot come up has probability 0.

    `of` says what the outcomes are, and `assumes` any choice that they take for granted. `details` holds related
    figures. Odds that are not `exact` were sampled, and each is within `margin` with 95% confidence.
    """

    __slots__ = ("_assumes", "_chances", "_details", "_margin", "_of")

    def __init__(
        self,
        chances: Mapping[Any, float],
        of: str = "",
        assumes: str = "",
        details: Mapping[str, Any] | None = None,
        margin: float = 0.0,
    ) -> None:
        numeric = all(isinstance(outcome, int) for outcome in chances)
        self._chances = dict(sorted(chances.items()) if numeric else chances.items())
        self._of, self._assumes, self._margin = of, assumes, margin
        self._details = MappingProxyType(dict(details or {}))

    @property
    def of(self) -> str:
        return self._of

    @property
    def assumes(self) -> str:
        return self._assumes

    @property
    def details(self) -> Mapping[str, Any]:
        return self._details

    @property
    def margin(self) -> float:
        return self._margin

    @property
    def exact(self) -> bool:
        return not self._margin

    @property
    def mean(self) -> float | None:
        """The expected outcome, or None if the outcomes are not numbers."""
        if not all(isinstance(outcome, int) for outcome in self):
            return None
        return float(sum(outcome * chance for outcome, chance in self._chances.items()))

    def at_least(self, outcome: int) -> float:
        return sum(chance for other, chance in self._chances.items() if other >= outcome)

    def __getitem__(self, outcome: Hashable) -> float:
        return self._chances.get(outcome, 0.0) if isinstance(outcome, int) else self._chances[outcome]

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._chances

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    @property
    def caption(self) -> str:
        accuracy = "exact" if self.exact else f"sampled, ±{self.margin:.1%}"
        return f"{capitalised(self.of)} ({accuracy})" if self.of else f"Odds ({accuracy})"

    def in_a_line(self, names: Mapping[str, str]) -> str:
        """Any chance in `details` that has one of the `names` comes first."""
        if (mean := self.mean) is not None:
            return f"On average {mean:.2f} {self.of}."
        likely = ((names.get(name, spoken(name)), chance) for name, chance in self.items() if chance)
        lead = "".join(f"{capitalised(names[key])} {percent(p)}. " for key, p in self.details.items() if key in names)
        return f"{lead}{capitalised(self.of)}: {', '.join(f'{name} {percent(chance)}' for name, chance in likely)}."

    def __repr__(self) -> str:
        return f"{self.caption}: " + ", ".join(f"{outcome}: {percent(chance)}" for outcome, chance in self.items())

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{escape(str(outcome))}</th><td>{escape(percent(chance))}</td>"
            f'<td style="width:200px"><div style="width:{chance:.1%};height:10px;background:#3f83b5"></div></td></tr>'
            for outcome, chance in self.items()
        )
        return f"<b>{escape(self.caption)}</b><table>{rows}</table><small>{escape(self.assumes)}</small>"


def whole_percent(chance: float) -> str:
    """As `percent`, short enough for a tag on the board."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 - 1e-12 else f"{chance:.0%}"


def percent(chance: float) -> str:
    """A probability that never rounds to a false 0% or 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")
