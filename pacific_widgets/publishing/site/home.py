"""A site's front page, which needs no engine."""

from collections.abc import Callable, Iterable
from html import escape

from ... import games
from ...engine.wording import capitalised, counted
from ...games.definition import GameDefinition
from ...model.scenarios import scenario_title
from ...model.starting import new_game
from ...scene.scene import Scene
from ...table import quiz
from ...teaching.course import Course
from ...teaching.lesson import example
from .contents import Contents
from .routes import COURSE, EXAMPLE, PLAY, PUZZLES, TWO_PLAYERS, route

Picture = Callable[[Scene], str]  # Stores it, and gives its address.
_WELCOME = "You make the moves, see the odds before you choose, and are told why. There is nothing to install."
_LAST_GAME = '<button type="button" class="last-game" hidden></button>'


def _link(label: str, target: str, style: str = "") -> str:
    return f'<a class="{style}" href="#/{escape(target)}">{escape(label)}</a>'


def _folded(summary: str, rows: Iterable[str]) -> str:
    return f"<details><summary>{summary}</summary><ul>{''.join(f'<li>{row}</li>' for row in rows)}</ul></details>"


def _card(title: str, picture: str, body: str) -> str:
    return f'<article><img src="{picture}" alt="" loading="lazy"><div><h2>{escape(title)}</h2>{body}</div></article>'


def _course_part(key: str, course: Course) -> str:
    """The page turns Start into Go on, for someone who has been here."""
    stages, tasks = len(course.lessons), sum(len(lesson.compiled.goals) for lesson in course.lessons)
    start = _link("Start learning", route(COURSE, key, course.stems[0], 1), "main start")
    size = f"{counted(tasks, 'task')} in {counted(stages, 'stage')}"
    return f'{quiz.prose(course.front.text)}<p class="ways">{start}{_link(size, route(COURSE, key), "stages")}</p>'


def _scenario_row(definition: GameDefinition, scenario: str) -> str:
    players = {**{side: f"As {name}" for side, name in definition.side_names.items()}, TWO_PLAYERS: "Two players"}
    links = (_link(label, route(PLAY, definition.name, scenario, side)) for side, label in players.items())
    return f'<b>{escape(scenario_title(definition, scenario))}</b><span class="ways">{"".join(links)}</span>'


def _game_part(definition: GameDefinition, whole: bool) -> str:
    name = definition.name
    html = _folded("Play a game", (_scenario_row(definition, scenario) for scenario in definition.scenarios))
    if whole and definition.examples:
        titles = {each: example(each).title for each in definition.examples}
        html += _folded("Worked examples", (_link(titles[each], route(EXAMPLE, name, each, 1)) for each in titles))
    puzzles = _link("Puzzles", route(PUZZLES, name)) if whole and definition.puzzles else ""
    return (
        f'{html}<p class="ways">{puzzles}<a href="tablet/{name}.html#rules">Rules</a>'
        f'<a href="tablet/{name}.html">Dice and charts</a></p><small>{escape(capitalised(definition.credit))}</small>'
    )


def _board(definition: GameDefinition) -> Scene:
    return new_game(definition.name, seed=0, opponent=definition.sides[-1]).still()


def home(contents: Contents, courses: dict[str, Course], picture: Picture) -> str:
    cards = []
    if not contents.is_ours:
        cards = [
            _card(each.title, picture(each.lessons[0].still()), _course_part(key, each))
            for key, each in courses.items()
        ]
    for definition in map(games.definition, contents.games):
        course = courses.get(definition.name) if contents.is_ours else None
        body = (_course_part(definition.name, course) if course else "") + _game_part(definition, contents.is_ours)
        cards.append(_card(definition.title, picture(_board(definition)), body))
    heading = f"<header><h1>{escape(contents.title)}</h1><p>{_WELCOME}</p>{_LAST_GAME}</header>"
    return f'{heading}<div class="cards">{"".join(cards)}</div>'
