"""Small lessons with a task, for tests."""

import pacific_widgets as pw

# X's machine gun covers the southern rows. The wall of jungle hides the northern two.
LANE = """
[boards.lane]
format = 1
title = "Lane"
turns = 2
attacker = "usa"
objectives = ["G1"]
units = [
  { id = "a", counter = "marine_squad", at = "A2" },
  { id = "b", counter = "marine_squad", at = "G5", weapons = ["m1919a6"] },
  { id = "c", counter = "marine_squad", at = "A7" },
  { id = "x", counter = "japanese_squad", at = "E6", weapons = ["type_96"] },
]
[boards.lane.map]
terrain = [
  ". . . . . . .",
  ". . . . . . .",
  ". . . . . . .",
  "f f f f f f f",
  ". . . . . . .",
  ". . . . . . .",
  ". . . . . . .",
]
"""


def step(task, play='["move a to c2"]', title="A task"):
    return (
        f'[[steps]]\ntitle = "{title}"\ntext = "Well **done**."\nboard = "lane"\nprelude = ["roll 1", "roll 6"]\n'
        f'play = {play}\n[steps.task]\ngoal = "Do it."\n{task}\n'
    )


def written(path, *steps, title="Tasks"):
    path.write_text(f'format = 2\ngame = "heroes"\ntitle = "{title}"\n' + "".join(steps) + LANE)
    return path


def lesson_with(folder, *arguments, **keywords):
    return pw.load_lesson(written(folder / "lesson.toml", step(*arguments, **keywords)))


def tried(lesson, *orders, index=0):
    attempt = lesson.attempt(index)
    for order in orders:
        attempt.act(order)
    return attempt


def moving_to(place):
    return step(f'rules = ["moving"]\nreach = [{{ piece = "a", place = "{place}" }}]', f'["move a to {place}"]', place)
