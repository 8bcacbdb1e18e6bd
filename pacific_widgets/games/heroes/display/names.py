"""What units are called in a sentence."""

from collections.abc import Sequence

from ....engine.wording import series
from ..rules.figures import Kind
from ..rules.units import JAPAN, USA, Unit, label_of

ADJECTIVES = {JAPAN: "Japanese", USA: "Marine"}
SIDES = {JAPAN: "the Japanese", USA: "the Marines"}


def full_name(unit: Unit) -> str:
    """'Marine half-squad A', 'Sgt Stryker', 'Sherman 1'."""
    name, last = unit.counter.name, unit.label.split()[-1]
    if unit.is_leader:
        return name if unit.label in name else f"{name} ({unit.label})"
    if len(last) == 1 or last.isdigit():
        return name if name.endswith(last) or unit.label in name else f"{name} {last}"
    return name if unit.label.lower() in name.lower() or unit.kind is Kind.GUN else f"{name} {unit.label}"


def party(unit_ids: Sequence[str], side: str | None) -> str:
    """From ids alone, with the side said once: 'Stryker and Marine squads C and D'. A letter is a squad's name."""
    letters = [label_of(each) for each in unit_ids if len(each) == 1]
    others = [label_of(each) for each in unit_ids if len(each) > 1]
    adjective = f"{ADJECTIVES[side]} " if side else ""
    if letters:
        squads = f"{adjective}{'squads' if len(letters) > 1 else 'squad'} {series(letters)}"
        return (
            f"{series(others)} {'with' if len(others) > 1 or len(letters) > 1 else 'and'} {squads}"
            if others
            else squads
        )
    if not side or not others:
        return series(others)
    return f"{'Japan’s' if side == JAPAN else 'the Marines’'} {series(others)}"
