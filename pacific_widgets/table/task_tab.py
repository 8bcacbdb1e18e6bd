"""HTML for the editor's Task tab."""

from html import escape

from ..files.toml_writer import plain_data, to_toml
from ..teaching.compiled_lesson import CompiledLesson
from ..teaching.goal_wording import GoalWording
from ..teaching.task import Task
from ..teaching.task_data import MOST_TASK_ORDERS, TaskData
from . import controls
from .editor_fields import item, row, rule_choices, section, text
from .highlighter import Tool, tool_buttons
from .markup import button

ADVANCED = ("side", "orders", "reach", "keep", "odds", "free", "until", "at_end", "chance", "replies", "wrong")
_HOW = (
    "<p>A task hands the learner the board, with a goal. Play its solution in this step, with the dice and any reply. "
    "Then pick the goal.</p>"
)
_KEYS = (
    "<small>As in the lesson's file: <code>reach</code> and <code>keep</code> hold conditions, <code>replies</code> "
    "the orders that the other side prefers, and <code>until</code> the words of the status at which it ends. "
    "The manual's page on tasks has every key.</small>"
)


def _is_exact(goal: TaskData) -> bool:
    return not (goal.orders or goal.reach or goal.keep or goal.odds)


def _goal_list(compiled: CompiledLesson, offered: list[TaskData], adding: bool) -> str:
    groups = ""
    for side in dict.fromkeys(goal.side for goal in offered):
        listed = (
            (nth, f"Do just what I played: {goal.goal}" if _is_exact(goal) else goal.goal)
            for nth, goal in enumerate(offered)
            if goal.side == side and not (adding and _is_exact(goal))
        )
        buttons = "".join(button(label, {"do": "goal", "nth": nth, "adding": adding}) for nth, label in listed)
        groups += section(f"For a learner who plays {compiled.definition.side_names[side]}", buttons, opened=not groups)
    return f'<div class="goals">{groups}</div>{button("Cancel", {"do": "cancel_goal"})}'


def _state(problem: str, is_checked: bool) -> str:
    if problem:
        return f'<p class="problem">{escape(problem)}</p>'
    if is_checked:
        return '<p class="checked" role="status">✓ Your solution meets the goal.</p>'
    return item("It has not been checked as it now is.", button("Check", {"do": "check_task"}))


def _judging(compiled: CompiledLesson, index: int, data: TaskData, task: Task | None) -> str:
    html = ""
    if task:
        html += f"<small>The learner plays {escape(compiled.definition.side_names[task.side])}.</small>"
        for each in GoalWording(task).requirements():
            html += item(
                each.words, _remove(each.key, each.nth, len(getattr(data, each.key)) if each.key != "odds" else 1)
            )
    if _is_exact(data):
        html += "<small>They must come to the position that you did, by any orders.</small>"
    html += row(
        button("Pick another goal", {"do": "suggest_goals", "adding": False}),
        button("Also require…", {"do": "suggest_goals", "adding": True}),
    )
    limit = f'type="number" min="1" max="{MOST_TASK_ORDERS}"'
    within = text("word", "task.within", str(data.within or ""), index, "As many as I gave", 0, limit)
    html += f"<label>Most orders{within}</label>"
    if data.free:
        html += "<small>Clicks that only build up a move or a plan are not counted.</small>"
    rules = compiled.definition.rules_by_id
    for nth, rule in enumerate(data.rules):
        html += item(f"Teaches: {rules[rule].title if rule in rules else rule}", _remove("rules", nth, len(data.rules)))
    more = [
        ("", "Add a rule that it teaches"),
        *(each for each in rule_choices(compiled.definition) if each[0] not in data.rules),
    ]
    return html + f'<select data-do="teach" aria-label="Add a rule">{controls.options_of(more, "")}</select>'


def _remove(key: str, nth: int, count: int) -> str:
    return button("Remove", {"do": "drop", "key": key, "nth": nth, "of": count})


def _feedback(index: int, data: TaskData, task: Task | None) -> str:
    html = text("word", "task.hint", data.hint, index, "The first hint", 2)
    html += text("word", "task.failure", data.failure, index, "What any failed try is told", 2)
    wording = GoalWording(task) if task and data.wrong else None
    for nth, wrong in enumerate(data.wrong):
        order = wording.order(wrong.order) if wording else wrong.order
        html += item(f"Wrong: {order}", _remove("wrong", nth, len(data.wrong)))
        html += text("word", f"task.wrong.{nth}.says", wrong.says, index, "Why it is wrong", 2)
    tip = "Give it on the board, and say why it is wrong."
    return html + button("Play a wrong order", {"do": "play_wrong"}, tip=tip, enabled=task is not None)


def tab(
    compiled: CompiledLesson, index: int, offered: list[TaskData], adding: bool, checked: str | None, tool: Tool | None
) -> str:
    """`checked` is what the trial of its solution found, or None if there has been none."""
    data, task = compiled.data.steps[index].task, compiled.task(index)
    if offered:
        return _goal_list(compiled, offered, adding)
    if data is None:
        return _HOW + button("Make this step a task", {"do": "suggest_goals", "adding": False}, "primary")
    advanced = to_toml({key: value for key, value in plain_data(data).items() if key in ADVANCED})
    pointers = tool_buttons(tool, True, bool(data.highlight or data.arrows))
    return (
        _state(compiled.problem(index) or checked or "", checked is not None)
        + text("word", "task.goal", data.goal, index, "The goal, in one line", 2, 'class="goal-line"')
        + text("word", "task.brief", data.brief, index, "The brief: what they need to know, in Markdown", 6)
        + section("What counts", _judging(compiled, index, data, task))
        + section("Hint and feedback", _feedback(index, data, task))
        + section("Rings and arrows", f"<small>They are shown until the learner's first order.</small>{row(pointers)}")
        + section("Advanced", text("word", "advanced", advanced, index, "TOML", 8, 'spellcheck="false"') + _KEYS)
        + row(
            button("Try it", {"do": "edit", "value": False}, "primary", "As a learner will."),
            button("Remove the task", {"do": "remove_task"}),
        )
    )


def wrong_order_form(label: str) -> str:
    """Beside the board on which one is being played."""
    cancel = button("Cancel", {"do": "cancel_wrong"})
    if not label:
        return f'<div class="form"><p>Play the wrong order on the board, as a learner might.</p>{cancel}</div>'
    return (
        f'<form class="form" data-do="keep_wrong" data-stay><p>Wrong: <b>{escape(label)}</b></p>'
        '<textarea name="says" rows="2" required aria-label="Why it is wrong" placeholder="Why it is wrong"></textarea>'
        + row(
            '<button class="primary">Keep this feedback</button>', button("Start again", {"do": "play_wrong"}), cancel
        )
        + "</form>"
    )
