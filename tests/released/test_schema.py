"""What a save may hold only grows. At a release: python -m tests.released.test_schema > tests/released/schema.txt"""

from pathlib import Path

from msgspec import inspect

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.engine.position import Position
from pacific_widgets.model.lines import Record

RELEASED = Path(__file__).with_name("schema.txt")
REQUIRED = " is required"


def described(shape, where, within=()):
    """One line for each value that may stand at a place in the JSON. Python's own names are no part of it."""
    if isinstance(shape, inspect.Metadata):
        yield from described(shape.type, where, within)
    elif isinstance(shape, inspect.UnionType):
        for each in shape.types:
            yield from described(each, where, within)
    elif isinstance(shape, inspect.StructType | inspect.NamedTupleType):
        if shape.cls not in within:
            by_place = getattr(shape, "array_like", True)
            for place, field in enumerate(shape.fields):
                inner = f"{where}[{place}]" if by_place else f"{where}.{field.encode_name}"
                if field.required:
                    yield inner + REQUIRED
                yield from described(field.type, inner, (*within, shape.cls))
    elif isinstance(shape, inspect.CollectionType):
        yield from described(shape.item_type, f"{where}[]", within)
    elif isinstance(shape, inspect.TupleType):
        for place, item in enumerate(shape.item_types):
            yield from described(item, f"{where}[{place}]", within)
    elif isinstance(shape, inspect.DictType):
        yield from described(shape.key_type, f"{where}{{key}}", within)
        yield from described(shape.value_type, f"{where}{{}}", within)
    elif isinstance(shape, inspect.EnumType):
        yield from (f"{where} = {member.value!r}" for member in shape.cls)
    elif isinstance(shape, inspect.LiteralType):
        yield from (f"{where} = {value!r}" for value in shape.values)
    else:
        yield f"{where}: {type(shape).__name__.removesuffix('Type').lower()}"


def schema():
    roots = {"record": Record, "position": Position}
    for name in filter(games.is_ours, pw.available_games()):
        definition = games.definition(name)
        roots |= {f"{name} state": definition.state_type, f"{name} scenario": definition.scenario_type}
        roots |= {f"{name} frame {frame.__struct_config__.tag}": frame for frame in definition.frame_types}
    lines = [line for where, kind in roots.items() for line in (where, *described(inspect.type_info(kind), where))]
    return list(dict.fromkeys(lines))


def test_all_that_a_released_save_may_hold_can_still_be_read():
    released = [line for line in RELEASED.read_text().splitlines() if not line.endswith(REQUIRED)]
    assert sorted(set(released) - set(schema())) == []


def test_nothing_is_required_that_a_released_save_lacks():
    released = RELEASED.read_text()
    for line in sorted(set(schema()) - set(released.splitlines())):
        if line.endswith(REQUIRED):
            holder = line.removesuffix(REQUIRED)[: max(line.rfind("."), line.rfind("["))]
            assert f"\n{holder}." not in released, line
            assert f"\n{holder}[0]" not in released, line


if __name__ == "__main__":
    print(*schema(), sep="\n")
