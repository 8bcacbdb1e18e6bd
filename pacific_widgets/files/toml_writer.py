"""Writes TOML that a person would be glad to edit: a piece to a line, and prose as prose."""

from typing import Any

import msgspec

_SHORT_LINE, _SHORT_ITEM, _MOST_SECTIONS = 100, 24, 20


def plain_data(value: Any) -> Any:
    """A record as dicts and lists, with no None, which TOML lacks."""
    data = msgspec.to_builtins(value, str_keys=True)
    if isinstance(data, dict):
        return {key: plain_data(item) for key, item in data.items() if item is not None}
    if isinstance(data, list | tuple):
        return list(map(plain_data, data))
    return int(data) if isinstance(data, float) and data.is_integer() else data


def to_toml(data: dict[str, Any], comment: str = "", sections: tuple[str, ...] = ()) -> str:
    """What `sections` names always gets a [heading]; other lists of tables get a line to an entry."""
    import tomlkit  # Only writers pay for the import.

    def inline(value: Any) -> Any:
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update({key: inline(item) for key, item in value.items()})
            return table
        if isinstance(value, list):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array
        return tomlkit.item(value)

    def wrapped(values: list[Any]) -> Any:
        longest = max(len(str(value)) for value in values)
        if longest > _SHORT_ITEM or any(isinstance(value, str) and " " in value for value in values):
            return inline(values).multiline(True)
        array, across = tomlkit.array(), _SHORT_LINE // (longest + 4)
        for start in range(0, len(values), across):
            array.add_line(*map(inline, values[start : start + across]))
        array.add_line(indent="")
        return array

    def filled(table: Any, values: dict[str, Any], depth: int) -> Any:
        def is_section(key: str) -> bool:
            value = values[key]
            if isinstance(value, dict):
                return key in sections or (bool(value) and (depth == 0 or len(str(value)) > _SHORT_LINE))
            tables = isinstance(value, list) and 0 < len(value) <= _MOST_SECTIONS and isinstance(value[0], dict)
            return bool(value) and (key in sections or (tables and max(map(len, map(str, value))) > 3 * _SHORT_LINE))

        for key in sorted(values, key=is_section):
            value = values[key]
            if is_section(key) and isinstance(value, dict):
                table[key] = filled(tomlkit.table(), value, depth + 1)
            elif is_section(key):
                table[key] = tomlkit.aot()
                table[key].extend(filled(tomlkit.table(), entry, 0) for entry in value)
            elif isinstance(value, str) and "\n" in value and "\r" not in value:
                table[key] = tomlkit.string(value, multiline=True)
            elif isinstance(value, list) and len(str(value)) > _SHORT_LINE:
                table[key] = wrapped(value)
            else:
                table[key] = inline(value)
        return table

    document = tomlkit.document()
    if comment:
        document.add(tomlkit.comment(comment))
    return tomlkit.dumps(filled(document, data, 0))
