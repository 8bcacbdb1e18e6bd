"""Runs each tutorial on one core, and reports its time and the most memory that its processes held. Linux only."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryDirectory

import psutil

from pacific_widgets.cli import packaged_tutorials

from .table import Row, show

LIMIT = 1e9
RUN = "import sys, nbclient, nbformat; nbclient.NotebookClient(nbformat.read(sys.argv[1], 4)).execute()"


def rows() -> Iterator[Row]:
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for path in packaged_tutorials():
        with TemporaryDirectory() as scratch:
            start, peak = time.monotonic(), 0
            run = psutil.Popen([sys.executable, "-c", RUN, path], cwd=scratch, stderr=subprocess.DEVNULL)
            while run.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, sum(each.memory_info().rss for each in run.children(recursive=True)))
                time.sleep(0.1)
        measured = f"{peak / 1e6:.0f} MB, {time.monotonic() - start:.0f} s"
        yield Row(path.stem, "1 GB on one core", measured, run.returncode == 0 and peak < LIMIT)


if __name__ == "__main__":
    show(rows())
