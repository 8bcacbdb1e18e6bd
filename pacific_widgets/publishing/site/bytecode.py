"""Bytecode for the browser, which otherwise spends most of its start in compiling.

Only the pinned Pyodide is sure to write bytecode that it can read, and outside a browser it needs Node.js.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from .parts import Files, pyodide_files

_PATIENCE = 600
# Other people's docstrings, and everybody's column numbers, would add a megabyte to the first download.
_COMPILE = """
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in Path("/sources").rglob("*.py"):
    name = "/".join(source.parts[3:])
    optimize = 0 if "pacific_widgets" in source.parts else 2
    compile(source, f"{source}c", name, True, optimize, PycInvalidationMode.UNCHECKED_HASH)
"""
_RUN = """
const env = {PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1"}
require("./pyodide.js").loadPyodide({indexURL: process.cwd(), env}).then((pyodide) => {
  pyodide.mountNodeFS("/sources", "sources")
  pyodide.runPython(require("node:fs").readFileSync("compile.py", "utf8"))
})
"""


def compiled(node: str, groups: list[Files]) -> list[Files] | None:
    """The same groups, with bytecode in place of each source. None if this Node.js cannot run Pyodide."""
    with TemporaryDirectory() as scratch:
        runtime = ("pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
        files = pyodide_files(*runtime) | {"run.cjs": _RUN.encode(), "package.json": b"{}"}
        files["compile.py"] = _COMPILE.encode()
        for number, group in enumerate(groups):
            files |= {f"sources/{number}/{name}": data for name, data in group.items() if name.endswith(".py")}
        for name, data in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        try:
            subprocess.run([node, "run.cjs"], cwd=scratch, capture_output=True, check=True, timeout=_PATIENCE)
            return [_with_bytecode(group, Path(scratch, "sources", str(number))) for number, group in enumerate(groups)]
        except (OSError, subprocess.SubprocessError):
            return None


def _with_bytecode(group: Files, folder: Path) -> Files:
    others = {name: data for name, data in group.items() if not name.endswith(".py")}
    return others | {f"{name}c": (folder / f"{name}c").read_bytes() for name in group if name not in others}
