import numpy as np
import pytest

import hstar


def rough(chance, shape):
    return np.where(chance.random(shape) < 0.15, np.inf, chance.integers(1, 6, shape))


@pytest.mark.parametrize("is_prepared", [False, True])
def test_an_agent_a_field_and_tables_follow_patches(is_prepared):
    chance = np.random.default_rng(1)
    costs = rough(chance, (60, 90))
    costs[0, 0] = costs[59, 89] = 1
    grid = hstar.Grid(costs).prepare(live=True) if is_prepared else hstar.Grid(costs)
    planner, flow = grid.replanner(), grid.field(to=(59, 89))
    here = (0, 0)
    for _ in range(40):
        row, column = here[0] + 2, here[1] + 2
        costs[row : row + 2, column : column + 3] = patch = rough(chance, (2, 3))
        grid.patch((row, column), patch)
        expected = hstar.Grid(costs).field(to=(59, 89))
        np.testing.assert_allclose(flow.mend().costs, expected.costs)
        assert (flow.reached, flow.max_cost) == pytest.approx((expected.reached, expected.max_cost))
        answers = [planner.solve(here, (59, 89)), grid.solve(here, (59, 89))]
        answers.append(grid.solve(here, (59, 89), algorithm="dstar-lite"))
        assert [found.cost for found in answers] == pytest.approx([expected.cost(here)] * 3)
        here = answers[0].path[1]
    assert answers[1].heuristic == "landmarks" if is_prepared else answers[0].algorithm == "dstar-lite"


def test_arrays_that_were_taken_outlast_mending():
    grid = hstar.Grid(np.ones((1, 4)))
    field = grid.field((0, 0))
    before = field.costs[0]
    grid.set_cost((0, 2), 5)
    assert field.mend().costs.tolist() == [[0, 1, 6, 7]] and before.tolist() == [0, 1, 2, 3]
    grid.set_wall((0, 0))
    with pytest.raises(ValueError, match=r"source \(0, 0\) is blocked"):
        field.mend()
    assert field.cost((0, 3)) == 7


def test_a_patch_means_what_a_grid_does_and_a_bad_one_changes_nothing():
    grid = hstar.Grid(np.ones((3, 4)))
    grid.patch((1, 2), np.array([[0, 1]]), wall=1)
    with pytest.raises(ValueError, match="which value is a wall"):
        grid.patch((0, 0), [[0, 1]])
    with pytest.raises(ValueError, match=r"shape \(1, 2\) at \(0, 3\) reaches past .* shape is \(3, 4\)"):
        grid.patch((0, 3), [[2, 2]])
    with pytest.raises(ValueError, match=r"the cell \(0, 1\)"):
        grid.patch((0, 0), [[2, 1e200]])
    assert grid.to_numpy().tolist() == [[1, 1, 1, 1], [1, 1, 1, np.inf], [1, 1, 1, 1]]


@pytest.mark.parametrize("options", [{"wall": 1}, {"legend": {0: "floor", 1: "wall"}}])
def test_a_patch_is_read_as_its_grid_was(options):
    grid = hstar.Grid([[1, 0, 0]], **options)
    grid.patch((0, 0), [[0, 1]])
    assert grid.to_numpy().tolist() == [[1, np.inf, 1]]
