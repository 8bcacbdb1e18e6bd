"""Rules as a player reads them. The rulebook names options and figures as a program or a file would."""

import re
from functools import lru_cache

from msgspec.structs import replace

from ..engine.rulebook import Rule
from ..engine.wording import capitalised, spoken
from ..games.definition import GameDefinition

_KEY = re.compile(r"`(\w+)`|\b(?:(\w+)\.)?([a-z]\w*_\w+)(?:='?(\w+)'?)?")


@lru_cache(maxsize=16)
def readable_rules(definition: GameDefinition) -> dict[str, Rule]:
    titles = {setting.name: setting.title for setting in definition.options}
    entries = {entry.id: entry for entry in definition.figures.entries()} if definition.figures else {}

    def in_words(found: re.Match[str]) -> str:
        quoted, table, key, value = found.groups()
        name = titles.get(quoted or key) or capitalised(spoken(quoted or key))
        if table in entries:
            name = next((figure.heading for figure in entries[table].figures if figure.key == key), name)
        return f"“{name}: {spoken(value)}”" if value else f"“{name}”"

    def readable(rule: Rule) -> Rule:
        if entry := entries.get(rule.id):
            figures = " ".join(f"{figure.heading}: {'/'.join(figure.values)}." for figure in entry.figures)
            return replace(rule, title=entry.name, text=f"{figures} {entry.note}".strip())
        return replace(rule, text=_KEY.sub(in_words, rule.text), gap=_KEY.sub(in_words, rule.gap))

    return {name: readable(rule) for name, rule in definition.rules_by_id.items()}
