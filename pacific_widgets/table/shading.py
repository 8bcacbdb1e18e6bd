"""A heat map by place, and its colour bar."""

from collections.abc import Collection, Iterable, Mapping
from html import escape
from math import isfinite, isnan
from numbers import Real
from typing import Any

from msgspec import Struct

from ..engine.errors import Error, UnknownName, brief, no_such
from ..engine.umpire import Landmark
from ..engine.wording import folded
from ..scene.shapes import Polygon
from .picture import short

OPACITY = 0.7
# It darkens all the way, so it reads without colour vision, and it has none of a map's greens and blues.
_SCALE = ("#fff7c2", "#fdc35f", "#f2703f", "#bd2760", "#4d0f6b")


class Shading(Struct, frozen=True):
    values: Mapping[str, float]
    low: float
    high: float
    label: str

    def colour(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 1
        along = min(max(share, 0), 1) * (len(_SCALE) - 1)
        stop = min(int(along), len(_SCALE) - 2)
        lighter, darker = (bytes.fromhex(colour[1:]) for colour in _SCALE[stop : stop + 2])
        return "#" + bytes(round(a + (b - a) * (along - stop)) for a, b in zip(lighter, darker, strict=True)).hex()

    def shapes(self, places: Iterable[Landmark]) -> tuple[Polygon, ...]:
        """For a still picture."""
        shaded = (place for place in places if place.word in self.values)
        return tuple(Polygon(each.outline, self.colour(self.values[each.word]), opacity=OPACITY) for each in shaded)

    def areas(self, places: Iterable[Landmark], overlapping: bool) -> list[dict[str, Any]]:
        """For the page, from the bottom up. Where places overlap, one with no value is a hole, as an island is."""
        areas = []
        for place in places:
            if (value := self.values.get(place.word)) is not None:
                tip = f"<p><b>{escape(self.label or 'Shading')}: {_written(value)}</b></p>"
                areas.append({"outline": list(map(short, place.outline)), "colour": self.colour(value), "tip": tip})
            elif overlapping and areas:
                areas.append({"outline": list(map(short, place.outline))})
        return areas

    def bar(self) -> str:
        colours = _SCALE if self.high > self.low else (_SCALE[-1], _SCALE[-1])
        ramp = f'<i style="background: linear-gradient(to right, {", ".join(colours)}); opacity: {OPACITY}"></i>'
        return f"<b>{escape(self.label)}</b><span>{_written(self.low)}</span>{ramp}<span>{_written(self.high)}</span>"


def _written(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.3g}"


def _plain(value: Any) -> Any:
    """One of numpy's scalars, as Python's own."""
    return value.item() if getattr(value, "shape", None) == () else value


def _number(what: str, value: Any) -> float:
    try:
        if isinstance(_plain(value), Real) and isfinite(value):
            return float(value)
    except OverflowError:
        pass
    raise Error(f"{what} must be a finite number, not {brief(value)}.")


def shading_of(given: Any, places: Collection[str], label: object, low: object, high: object) -> Shading | None:
    """None if there is nothing to shade. A place whose value is None or NaN is left clear."""
    if given is None:
        return None
    if not hasattr(given, "items"):
        raise Error(f"shade takes a dict or a pandas Series, from places to numbers, not {brief(given)}.")
    words, values = {folded(word): word for word in places}, {}
    for place, value in given.items():
        if not places:
            raise Error("This board has no places to shade. Draw on it with add_glyph, in board units.")
        if (word := words.get(folded(str(place)))) is None:
            raise UnknownName(no_such("place called", place, places))
        if value is not None and not (isinstance(_plain(value), float) and isnan(value)):
            values[word] = _number(f"The value for {word!r}", value)
    if not values:
        return None
    ends = [_number(name, end) for name, end in {"low": low, "high": high}.items() if end is not None]
    least = min([*values.values(), *ends]) if low is None else ends[0]
    most = max(*values.values(), least) if high is None else ends[-1]
    if least > most:
        raise Error(f"low must not be above high, but {least:g} is above {most:g}.")
    return Shading(values, least, most, str(label))
