"""Writes a position and its best order down as a lesson of one task."""

from collections.abc import Sequence
from random import Random

from ..engine.actions import ROLL, Action
from ..engine.odds import whole_percent
from ..engine.position import Position
from ..engine.referee import Referee
from ..engine.search import chances_of
from ..games.definition import GameDefinition
from ..model.judgement import critic_of
from ..model.scenarios import Scenario
from .compiled_lesson import CompiledLesson
from .lesson_data import UMPIRES_VIEW, LessonData, StepData
from .puzzle_search import Finding
from .puzzle_start import Start
from .task_data import LONGEST_PATTERN, TaskData, WrongOrder

_MOST_WRONG = 4
_THROWS = 5
_LONGEST_SEQUEL = 24


def puzzle_lesson(start: Start, finding: Finding, margin: float, rules: Sequence[str] = ()) -> CompiledLesson:
    setup, decision, solution = start.setup, start.position.decision, finding.solution
    definition, critic = setup.definition, critic_of(setup.definition)
    assert decision is not None and critic is not None
    known, setter = definition.view(start.position.state, decision.side), definition.setter
    wording = setter.wording(known, decision, solution)
    tempting = [each for each in finding.refuted if each.fault and len(each.order) <= LONGEST_PATTERN][:_MOST_WRONG]
    wrong = [WrongOrder(str(each.order), each.fault) for each in tempting]
    if setter.shortcuts:
        wrong.append(WrongOrder(setter.shortcuts, "That leaves the choice to the computer. Make it yourself."))
    task = TaskData(
        wording.goal,
        wording.brief,
        rules=tuple(rules or dict.fromkeys(rule.id for rule in critic.rules(known, decision, solution))),
        orders=_as_pattern(finding.accepted),
        as_good=margin,
        wrong=tuple(wrong),
        hint=wording.hint,
        highlight=wording.highlight,
        difficulty=finding.difficulty,
    )

    def label(order: Action) -> str:
        return definition.narrator.order_label(known, order).rstrip(".")

    parts = label(solution).split("; ")
    best = "".join(f"- {part}\n" for part in parts) + "\n" if parts[1:] else f"**{parts[0]}.** "
    text = f"{best}{finding.merit}".strip()
    if tempting:
        rival = tempting[0]
        ours, theirs = whole_percent(finding.chances), whole_percent(max(0, finding.chances - rival.cost))
        text += (
            f"\n\nCompare: *{label(rival.order)}.* {rival.fault} "
            f"The coach puts your chance of winning at about {theirs} after that, and {ours} after the solution."
        )
    play = _usual_sequel(definition, setup.referee(narrate=False), start.position, solution)
    data = LessonData(
        wording.title,
        Scenario(setup.scenario_name, setup.scenario),
        (StepData(wording.title, text, play, look_at=wording.look_at, task=task),),
        dict(setup.options),
        decision.side if setup.has_secrets else UMPIRES_VIEW,
        seed=setup.referee().deal,
        prelude=tuple(map(str, start.prelude)),
        summary=f"{definition.side_names[decision.side]}. {wording.goal}",
    )
    return CompiledLesson(definition, data)


def _as_pattern(orders: Sequence[Action]) -> tuple[str, ...]:
    """As many as fit. The rest are weighed when they are given."""
    kept = list(orders)
    while len("|".join(kept)) > LONGEST_PATTERN:
        kept.pop()
    return ("|".join(kept),) if kept else ()


def _usual_sequel(definition: GameDefinition, referee: Referee, start: Position, solution: Action) -> tuple[str, ...]:
    """The solution, and the dice and replies that follow from it, with neither good luck nor bad."""
    critic, asked = critic_of(definition), start.decision
    assert critic is not None and asked is not None

    def sequel(random: Random) -> tuple[float, tuple[str, ...]]:
        orders, position = [solution], referee.act(start, solution).position
        while position.stack and (position.wanted or len(orders) < _LONGEST_SEQUEL):
            if (decision := position.decision) is None:
                order = random_roll(position, random)
            elif decision.side == asked.side or critic.at_a_glance.far_enough(start.state, position.state, decision):
                break
            else:
                known = definition.view(position.state, decision.side)
                order = Action.parse(definition.opponent(known, decision, random))
            orders.append(order)
            position = referee.act(position, order).position
        return chances_of(definition, position.state, over=not position.stack), tuple(map(str, orders))

    return sorted(sequel(Random(f"{solution} {throw}")) for throw in range(_THROWS))[_THROWS // 2][1]


def random_roll(position: Position, random: Random) -> Action:
    wanted = position.wanted
    assert wanted is not None
    return Action.of(ROLL, *random.choices(wanted.die.faces, k=wanted.count))
