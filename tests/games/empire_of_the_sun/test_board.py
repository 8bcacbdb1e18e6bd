"""The hex map."""

import pytest

from pacific_widgets.games.empire_of_the_sun.rules.board import board_of, distance, hexes_in


def test_our_board_has_the_published_numbers_and_every_port_reaches_the_sea():
    board = board_of("")
    assert sorted(hexes_in(board.resources)) == [
        1813,
        1916,
        2008,
        2014,
        2017,
        2220,
        2415,
        2517,
        2616,
        2813,
        3219,
        3302,
        3303,
        3305,
    ]
    assert {place for place, _ in board.around[4017]} == {4016, 4116, 4117, 4018, 3917, 3916}
    assert distance(2915, 3302) == 15
    assert not board.ports & ~board.coast


@pytest.mark.parametrize("radius", [1, 8, 29, 30])
def test_a_disc_is_a_plain_count_even_at_the_edges_of_the_map(radius):
    board = board_of("")
    for centre in (min(board.sites), 4017, max(board.sites)):
        assert {*hexes_in(board.disc(centre, radius))} == {p for p in board.sites if distance(p, centre) <= radius}
