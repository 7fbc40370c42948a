import gc
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import ndimage
from skimage.graph import MCP_Geometric

import hstar


def terrain(seed, shape=(40, 55)):
    chance = np.random.default_rng(seed)
    costs = np.where(chance.random(shape) < 0.15, np.inf, 0.1 + 9 * chance.random(shape))
    costs[3, 4] = costs[30, 50] = 1
    return costs


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rule", [{"moves": 4}, {"corners": "always"}])
def test_the_mean_rule_matches_scikit_image(seed, rule):
    costs = terrain(seed)
    sources = [(3, 4), (30, 50)][: 1 + seed % 2]
    expected, _ = MCP_Geometric(costs, fully_connected="corners" in rule).find_costs(sources)
    grid = hstar.Grid(costs, step_cost="mean", **rule)
    np.testing.assert_allclose(grid.field(sources).costs, expected, rtol=1e-13)
    np.testing.assert_allclose(grid.field(to=np.array(sources)).costs, expected, rtol=1e-13)
    far = np.unravel_index(np.where(np.isinf(expected), 0, expected).argmax(), costs.shape)
    assert grid.solve(far, sources).cost == pytest.approx(expected[far], rel=1e-10)


def test_a_radius_matches_scipys_distance_transform():
    costs = np.where(np.random.default_rng(1).random((50, 70)) < 0.01, np.inf, 1)
    distances = ndimage.distance_transform_edt(np.isfinite(costs))
    np.testing.assert_array_equal(hstar.Grid(costs).clearances(), distances)
    for grid in (hstar.Grid(costs, radius=3), hstar.Grid(costs, radius=0.3, world=hstar.World(0.1))):
        np.testing.assert_array_equal(np.isfinite(grid.to_numpy()), distances > 3)
    with pytest.raises(ValueError, match="radius has made this map"):
        pickle.loads(pickle.dumps(grid)).set_wall((0.05, 0.05))


def test_the_arrays_of_a_field_agree_and_outlive_it(tmp_path):
    grid = hstar.Grid(terrain(5))
    for limit in (None, 6):
        field = grid.field(to=[(3, 4), (30, 50)], cost_limit=limit)
        assert (
            field
            and field.reached
            == len(field.cells)
            == np.isfinite(field.costs).sum()
            == (field.nearest_sources >= 0).sum()
        )
        for cell in map(tuple, field.cells[::7].tolist()):
            path = field.path(cell)
            assert path[-1] == [(3, 4), (30, 50)][field.nearest_sources[cell]]
            assert field.cost(cell) == field.costs[cell] == pytest.approx(grid.solve(cell, path[-1]).cost)
            assert tuple(field.directions[cell]) == (field.direction(cell) or (0, 0))
            assert path[:2][-1] == tuple(field.directions[cell] + np.array(cell))
        field.save(tmp_path / "f.npy")
        field.save(tmp_path / "f.csv")
        costs = field.costs
        del field
        gc.collect()
        np.testing.assert_array_equal(np.load(tmp_path / "f.npy"), costs)
        np.testing.assert_array_equal(np.loadtxt(tmp_path / "f.csv", delimiter=","), costs)
    corridor = grid.field((3, 4), to=(30, 50), slack=0)
    assert sorted(map(tuple, corridor.cells.tolist())) == sorted(grid.solve((3, 4), (30, 50)).path)
    assert corridor._repr_html_().startswith("<img")


def test_a_world_changes_places_and_costs(tmp_path):
    (tmp_path / "r.asc").write_text("ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n1 3 -9999\n5 1 1\n")
    transform = SimpleNamespace(a=10, b=0, c=100, d=0, e=-10, f=220)
    loaded = hstar.Grid.load(tmp_path / "r.asc", world=True, moves=4)
    made = hstar.Grid(loaded.to_numpy(), world=transform, moves=4)
    path = [(105, 215), (115, 215), (115, 205), (125, 205)]
    for grid in (loaded, made, pickle.loads(pickle.dumps(made))):
        found = pickle.loads(pickle.dumps(grid.solve((101, 219), (125, 205))))
        assert (grid.world, found.cost, found.path, found.goal) == (hstar.World(10, (100, 200)), 50, path, path[-1])
        assert found.array.tolist() == [[0, 0], [0, 1], [1, 1], [1, 2]]
        assert grid.field(path[0], cost_limit=40).costs.tolist() == [[0, 30, np.inf], [np.inf, 40, np.inf]]
        assert grid.field(path[0]).path(path[-1]) == path
        assert grid.field(to=path[-1]).direction(path[1]) == (0, -10)
    in_cells = hstar.Grid.load(tmp_path / "r.asc", moves=4)
    assert (in_cells.cell((115, 205)), in_cells.position((1, 1))) == ((1, 1), (115, 205))
    assert in_cells.solve((0, 0), (1, 2)).geojson()["geometry"]["coordinates"] == list(map(list, path))
    with pytest.raises(ValueError, match="corner cells"):
        loaded.solve((0, 0), (1, 2))


@pytest.mark.parametrize("is_weighted", [False, True])
def test_a_search_goes_on_after_a_limit_on_the_map_that_it_began_with(is_weighted):
    costs = terrain(2) if is_weighted else np.where(np.isinf(terrain(2)), np.inf, 1)
    grid = hstar.Grid(costs)
    whole = grid.solve((3, 4), (30, 50))
    search = grid.search((3, 4), (30, 50))
    grid.set_wall((30, 50))
    slices = [search.advance(node_limit=5)]
    while not search.done:
        slices.append(search.advance(node_limit=5))
    assert len(slices) > 5 and {part.status for part in slices[:-1]} == {"limit"}
    assert slices[-1].optimal and slices[-1].cost == pytest.approx(whole.cost)
    assert slices[-1].expanded < 1.5 * whole.expanded


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda grid: grid.field(), ValueError, "a source or a goal"),
        (lambda grid: grid.field((0, 1)), ValueError, r"the source \(0, 1\) is blocked"),
        (lambda grid: grid.field((5, 0)), ValueError, "off the grid"),
        (lambda grid: grid.field((0, 0), slack=0.1), ValueError, "corridor"),
        (lambda grid: grid.field((0, 0), algorithm="astar"), TypeError, "no option"),
        (lambda grid: grid.field((0, 0), memory_limit=1), ValueError, "needs about 1 MB"),
        (lambda grid: grid.field((0, 0)).save("f.tif"), ValueError, ".npy"),
        (lambda grid: grid.position((0, 0)), ValueError, "no world"),
        (lambda _: hstar.Grid([[1]], hex="odd"), ValueError, "odd-r"),
        (lambda _: hstar.Grid([[1]], world=True), TypeError, "hstar.World"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call(hstar.Grid([[1, -1], [1, 1]]))
