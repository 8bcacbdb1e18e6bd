"""What units are called in a sentence."""

from collections.abc import Sequence

from ....engine.wording import series
from ..rules.figures import FIGURES
from ..rules.units import JAPAN, USA, Unit, label_of

ADJECTIVES = {JAPAN: "Japanese", USA: "Marine"}
SIDES = {JAPAN: "the Japanese", USA: "the Marines"}


def full_name(unit: Unit) -> str:
    """'Marine half-squad A', 'Sgt Stryker', 'M4A2 Sherman 1'."""
    name, label = unit.counter.name, unit.label
    if label.lower() in name.lower() and len(label) > 1:
        return name
    last = label.split()[-1]
    return f"{name} {last if last.isdigit() else label}"


def _title(unit_id: str) -> str:
    """A leader has his rank."""
    printed = FIGURES.corrected("").counter.get(unit_id)
    return printed.name if printed and printed.is_leader else label_of(unit_id)


def party(unit_ids: Sequence[str], side: str | None) -> str:
    """From ids alone, with the side said once: 'Sgt Stryker and Marine squads C and D'. A letter names a squad."""
    letters = [label_of(each) for each in unit_ids if len(each) == 1]
    others = [_title(each) for each in unit_ids if len(each) > 1]
    adjective = f"{ADJECTIVES[side]} " if side else ""
    if not letters:
        return adjective + series(others)
    return series([*others, f"{adjective}{'squads' if len(letters) > 1 else 'squad'} {series(letters)}"])
