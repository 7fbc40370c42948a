import math
import pickle

import numpy as np
import pytest

import hstar

HOOK = "S...#...G\n....#....\n....#....\n........."


def test_points_are_rows_and_columns():
    grid = hstar.Grid.parse(HOOK, moves="any")
    for own in grid, pickle.loads(pickle.dumps(grid.prepare())):
        found = own.solve((0, 0), (0, 8))
        assert found.path == pickle.loads(pickle.dumps(found)).path == [(0.5, 0.5), (3, 4), (3, 5), (0.5, 8.5)]
        assert found.optimal and found.cost == pytest.approx(1 + 2 * math.hypot(2.5, 3.5)) and found.goal == (0, 8)
        assert found.heuristic == "landmarks"
    assert found.array.tolist() == [list(point) for point in found.path]
    assert found.geojson()["geometry"]["coordinates"][1] == [4, 3]
    assert "<img" in grid.solve((0, 0), (0, 8))._repr_html_()
    assert "(3, 4)" in str(grid.trace((0, 0), (0, 8)))


def test_corners_worlds_and_the_other_methods():
    corners = pickle.loads(pickle.dumps(hstar.Grid.parse(HOOK, moves="any", ends_at="corners")))
    assert corners.solve((0, 0), (0, 8)).path == [(0, 0), (3, 4), (3, 5), (0, 8)]
    assert [corners.solve((0, 0), (3, 0), algorithm=name).optimal for name in ("theta", "smooth")] == [False, False]
    placed = hstar.Grid(corners.to_numpy(), moves="any", world=hstar.World(10, (100, 200)))
    assert placed.solve((105, 235), (185, 235)).path == [(105, 235), (140, 210), (150, 210), (185, 235)]
    with pytest.warns(UserWarning, match="weighted"):
        assert not hstar.Grid([[1, 9, 1], [1, 1, 1]], moves="any").solve((0, 0), (0, 2)).optimal


def test_line_of_sight():
    grid = hstar.Grid(np.array([[0, 0, 0], [0, 1, 0], [0, 0, 0]]), wall=1)
    assert grid.has_line_of_sight((0, 1), (1, 2)) and not grid.has_line_of_sight((0, 0), (1, 2))
    with pytest.raises(ValueError, match="off the grid"):
        grid.has_line_of_sight((0, 0), (3, 0))


@pytest.mark.parametrize(
    "call",
    [
        lambda grid: grid.field((0, 0)),
        lambda grid: grid.search((0, 0), (0, 8)),
        lambda grid: grid.replanner(),
        lambda grid: grid.solve((0, 0), (0, 8), heuristic=lambda cell: 0),
        lambda grid: hstar.Grid([[1]], moves="all"),
    ],
)
def test_what_needs_steps_is_refused(call):
    with pytest.raises(ValueError, match=r"moves|any"):
        call(hstar.Grid.parse(HOOK, moves="any"))
