"""Puts a published folder's site on GitHub Pages."""

import re
from pathlib import Path

from ..engine.errors import Error
from ..files.text import write_text
from .site import site

SITE_FOLDER = "_site"
WORKFLOW = ".github/workflows/pacific-widgets-site.yml"
_OURS = "# Written by pacific-widgets publish. Delete this line to keep changes of your own.\n"
_STEPS = """name: Site
on: [push, workflow_dispatch]
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages-${{ github.ref }}
jobs:
  site:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r binder/requirements.txt
      - run: pacific-widgets site _site .
      - uses: actions/upload-pages-artifact@v3
      - id: deployment
        uses: actions/deploy-pages@v4
"""


def pages_address(launch_address: str) -> str:
    """Where GitHub will serve the repository that Binder launches. Empty if it is elsewhere."""
    if not (found := re.search(r"/v2/gh/([\w-]+)/([^/]+)/", launch_address)):
        return ""
    host, repository = f"{found[1].lower()}.github.io", found[2]
    return f"https://{host}/" if repository.lower() == host else f"https://{host}/{repository}/"


def write_workflow(folder: Path) -> None:
    file = folder / WORKFLOW
    if not file.exists() or _OURS.strip().encode() in file.read_bytes():
        file.parent.mkdir(parents=True, exist_ok=True)
        write_text(file, _OURS + _STEPS)


def write_local_copy(folder: Path) -> str:
    """Gives the reason if it cannot. The rest of a publication needs no network, and the workflow builds its own."""
    try:
        site(folder / SITE_FOLDER, folder, report=lambda news: None)
    except Error as error:
        return str(error)
    return ""
