"""The public API only grows. After adding to it and to the manual: python -m tests.test_public_api"""

import inspect
import re
from pathlib import Path

import param
import pytest

import pacific_widgets as pw
from pacific_widgets import cli, games

PROMISED = Path(__file__).with_name("public_api.txt")
DOCS = Path(__file__).parent.parent / "docs"


def call(name, function):
    """The arguments by place, and then each by name, so that a new one adds a line and changes none."""
    yield f"{name}()"
    arguments = [each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")]
    for place, each in enumerate(arguments):
        where = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
        yield f"{name}({where}{each.replace(annotation=each.empty, default=each.empty)})"


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pacific_widgets")]
    own = {member for base in ours for member in (*vars(base), *vars(base).get("__annotations__", ()))}
    yield name
    for member in sorted(own - {"name", "param"} if issubclass(kind, param.Parameterized) else own):
        if not member.startswith("_"):
            value = getattr(kind, member, None)
            yield from (
                call(f"{name}.{member}", value)
                if inspect.isroutine(value) and callable(value)
                else [f"{name}.{member}"]
            )


def surface():
    for prefix, module in (("pw", pw), ("kit", pw.kit)):
        for name in module.__all__:
            value, name = getattr(module, name), f"{prefix}.{name}"
            if inspect.isclass(value):
                yield from members(name, value)
            else:
                yield from call(name, value) if callable(value) else [name]
    for game in filter(games.is_ours, pw.available_games()):
        definition = games.definition(game)
        yield from (f"{game} side {side}" for side in definition.sides)
        yield from (f"{game} scenario {scenario}" for scenario in definition.scenarios)
        yield from (f"{game} example {example}" for example in definition.examples)
        yield from (f"{game} option {option.name}" for option in definition.options)
        yield from (f"{game} rule {rule.id}" for rule in definition.rules)
        yield from (f"{game} frame {frame.__struct_config__.tag}" for frame in definition.frame_types)
        for procedure in definition.procedures:
            yield from (f"{game} resolver {procedure.name} {each.name}" for each in procedure.inputs)
    yield from (f"command {name}" for name in cli._COMMANDS)


def public():
    """A member of a class is public once the manual shows it. The others serve the library's own views."""
    manual = "".join((DOCS / page).read_text() for page in ("api.md", "experiments.md", "new_game.md"))
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    promised = set(PROMISED.read_text().splitlines())
    for line in surface():
        member = re.match(r"(?:pw|kit)\.\w+\.(\w+)", line)
        if line in promised or not member or member[1] in shown:
            yield line


def test_all_that_was_promised_is_there_and_all_that_the_manual_shows_is_promised():
    promised, present = set(PROMISED.read_text().splitlines()), set(public())
    assert sorted(promised - present) == [], "This would break users' programs or files."
    assert sorted(present - promised) == [], __doc__


def test_a_misspelt_name_is_answered_with_the_nearest():
    with pytest.raises(pw.Error, match="Did you mean 'new_game'"):
        pw.newgame  # noqa: B018


if __name__ == "__main__":
    PROMISED.write_text("\n".join(public()) + "\n")
