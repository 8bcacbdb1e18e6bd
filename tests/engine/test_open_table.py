import pytest

import pacific_widgets as pw
from pacific_widgets.engine.open_table import place_of, point_on_table


@pytest.mark.parametrize(("place", "written"), [("20 14.50", "20 14.5"), ("-0 36", "0 36"), ("1.234 0", "1.23 0")])
def test_a_place_is_read_and_written_to_a_hundredth(place, written):
    assert place_of(point_on_table((72, 36), place)) == written


@pytest.mark.parametrize(("place", "cause"), [("72.1 3", "72 by 36"), ("3", "two numbers"), ("nan 3", "not a number")])
def test_a_bad_place_is_refused_with_its_cause(place, cause):
    with pytest.raises(pw.Error, match=cause):
        point_on_table((72, 36), place)
