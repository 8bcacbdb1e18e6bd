"""The terms under which a site passes on other people's software."""

import re
from pathlib import Path
from zipfile import ZipFile

from .runtime import PYODIDE, WHEELS

# Pyodide's package holds no licence's text, so these are kept here.
_IN_PYODIDE = {
    "pyodide.txt": f"Pyodide {PYODIDE.version}, whose source is published at https://github.com/pyodide/pyodide",
    "python.txt": "Python, which is part of Pyodide",
    "emscripten.txt": "Emscripten's run-time library, which is part of Pyodide",
}
_LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E).*(?<!/)$")


def licences() -> str:
    folder = Path(__file__).with_name("licence_texts")
    texts = {title: (folder / file).read_text("utf-8") for file, title in _IN_PYODIDE.items()}
    for pin in WHEELS.values():
        with ZipFile(pin.path) as wheel:
            found = (wheel.read(name).decode(errors="replace") for name in wheel.namelist() if _LICENCE.search(name))
            texts[f"{pin.name} {pin.version}"] = "\n\n".join(found)
    return "\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}" for title, text in texts.items())
