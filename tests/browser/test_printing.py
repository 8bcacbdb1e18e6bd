import re

import pytest

from pacific_widgets.table.printing import printable
from pacific_widgets.table.setup_files import usual_setup

from ..games.test_umpires import OURS

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("name", OURS)
def test_the_reference_prints_on_one_page(browser, name):
    page = browser.new_page()
    page.set_content(printable(usual_setup(name)))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    assert page.evaluate("document.body.scrollWidth <= document.body.clientWidth + 1")
    page.close()
