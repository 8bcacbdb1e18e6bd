import pytest


@pytest.fixture(autouse=True)
def no_site_unless_asked(request, monkeypatch):
    """Building one takes seconds, which most tests of `publish` have no use for."""
    if "site" not in request.node.name:
        monkeypatch.setattr("pacific_widgets.publishing.binder.write_local_copy", lambda folder: "")
