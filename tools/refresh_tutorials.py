"""Run tutorials and store them slim: text and pictures stay, and the megabytes of script go.

python tools/refresh_tutorials.py [notebook ...]
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

KEPT = ("text/plain", "image/png", "image/svg+xml")


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as scratch:
        os.environ |= {"PACIFIC_WIDGETS_AUTOSAVE": scratch, "TQDM_DISABLE": "1"}
        client = NotebookClient(notebook, store_widget_state=False, record_timing=False)
        client.execute(cwd=scratch)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                if "data" in output:
                    output.data = {kind: output.data[kind] for kind in KEPT if kind in output.data}
                    output.metadata = {}
            cell.outputs = [output for output in cell.outputs if output.get("data", True)]
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(notebook, path)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted((Path(__file__).parent.parent / "tutorials").glob("*.ipynb")):
        refresh(Path(name))
