import gc
import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

# Games make millions of small records and few cycles, and the collector would take a seventh of the tests' time.
gc.set_threshold(50_000, 20, 20)

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

# The live view differs on every run. Its text and figures are compared instead.
_LIVE_VIEW = (
    "text/html",
    "application/javascript",
    "application/vnd.holoviews_load.v0+json",
    "application/vnd.holoviews_exec.v0+json",
)
_RUN_BY_BINDER_SH = "test_a_lesson_is_set_up_recorded_published_and_answered"


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")


def pytest_collection_modifyitems(config, items):
    """A slow test runs with --all, or when its file is named. Other environments take longest, so they start first."""
    items.sort(key=lambda item: "environments" not in item.path.parts)
    if config.getoption("--all"):
        items[:] = [item for item in items if item.name != _RUN_BY_BINDER_SH]
    if config.args_source is not config.ArgsSource.ARGS and not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += _LIVE_VIEW


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Notebook kernels inherit this, so that no test leaves an autosave in the checkout."""
    scratch = TemporaryDirectory()
    session.config.add_cleanup(scratch.cleanup)
    os.environ["PACIFIC_WIDGETS_AUTOSAVE"] = scratch.name
    os.environ["TQDM_DISABLE"] = "1"  # Whether a progress bar appears depends on the machine's speed.
