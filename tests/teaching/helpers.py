import json
import re
from html import unescape

import pacific_widgets as pw

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(1)>"

LESSON = """format = 1
game = "truk_raid"
title = "Bombs"
scenario = "turn_3"

[options]
points_per_marker = 10

[[steps]]
title = "The launch"
text = "Five planes go **up**."
play = ["roll 21", "roll 50", "roll 45", "roll 78", "roll 91", "roll 83"]
highlight = ["dock"]
exercise = { kind = "click", order = "attack {} bomber" }

[[steps]]
title = "The strike"
play = ["attack dock 2 fighters 1 bomber", "guard cv1 2 fighters", "done",
        "guard jbb all", "roll 9 9 9", "roll 1 1", "roll 1"]
expect = [["anti_aircraft", 0]]
exercise = { kind = "predict", rule = "bombing" }

[[steps]]
title = "Bombs"
play = ["roll 3 6 2 9 1 4 4"]
expect = [["bombing", 6]]
"""
JAPANESE = ("af1", "af2", "dock", "jbb", "jca", "jdd")


def written(folder, text=LESSON, name="bombs.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def bombs(folder):
    return pw.load_lesson(written(folder))


def requests_of(page, part, label):
    """What each button with this label would send."""
    return [json.loads(unescape(each)) for each in re.findall(f'data-send="([^"]*)"[^>]*>{label}<', page.parts[part])]


def press(page, part, label, nth=0):
    return page.send(**requests_of(page, part, label)[nth])
