import re
from collections import Counter

import pytest

from pacific_widgets.table.frontend import FOLDER, bundle

MODULES = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.js"))
DECLARATION = re.compile(r"^(?:export )?(?:async )?(?:function\*?|class|const|let|var) +([\w$]+)", re.MULTILINE)
FURTHER_VARIABLE = re.compile(r", ([\w$]+) = ")
BRACKETED = re.compile(r"\([^()]*\)|\{[^{}]*\}")


def top_level_names(script):
    names = DECLARATION.findall(script)
    for line in re.findall(r"^(?:export )?(?:const|let|var) .*", script, re.MULTILINE):
        while BRACKETED.search(line):
            line = BRACKETED.sub("", line)
        names += FURTHER_VARIABLE.findall(line)
    return names


def test_every_kind_of_top_level_name_is_found():
    script = "const a = (b, c = 1) => b, d = 2\nexport class E {\n  const f = 1\n}\nasync function g() {}"
    assert sorted(top_level_names(script)) == ["E", "a", "d", "g"]


@pytest.mark.parametrize("module", MODULES)
def test_a_bundle_has_no_top_level_name_twice_and_no_import_left(module):
    script = bundle(module)
    assert [name for name, count in Counter(top_level_names(script)).items() if count > 1] == []
    assert re.findall(r"^import .*[{*\"].*", script, re.MULTILINE) == []
