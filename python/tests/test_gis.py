"""What pandas, rasterio and Shapely hand over."""

import pickle
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import hstar

PLACES = pd.DataFrame({"x": [12.6, 12.5, 12.4], "y": [41.9] * 3}, index=[30, 20, 10])


@pytest.fixture
def roads():
    return hstar.Graph([(10, 20, 1), (20, 30, 2)], coordinates=PLACES, globe=True)


def test_a_series_goes_by_its_labels(roads):
    assert roads.field(to=PLACES.x > 12.55).costs.tolist() == [3, 2, 0]
    assert roads.field(pd.Series([False, True, False])).nodes == [20, 30]
    with pytest.raises(ValueError, match="could be nodes or places"):
        hstar.Graph([(1, 0, 1)]).field(pd.Series([True, False]))
    with pytest.raises(ValueError, match="could be nodes or places"):
        hstar.Graph([(1, 2, 1), (2, 3, 1)]).field(pd.Series([True, False], [1, 2]))
    with pytest.raises(ValueError, match="nor all places"):
        roads.field(pd.Series([True, False, False], [2, 1, 0]))
    with pytest.raises(ValueError, match="in their order"):
        roads.set_costs(9, pd.Series([True, False], [1, 0]))
    with pytest.raises(ValueError, match="in their order"):
        hstar.Graph([(1, 2, 5)] * 2).set_costs(pd.Series([5, 7], pd.MultiIndex.from_tuples([(1, 2, 1), (1, 2, 0)])))
    costs = pd.Series([5, 7], pd.MultiIndex.from_tuples([(10, 20, 0), (20, 30, 0)]))
    roads.set_costs(costs)
    with pytest.raises(ValueError, match="in their order"):
        roads.set_costs(costs[::-1])
    assert roads.costs.tolist() == [5, 7]


def test_points_snaps_and_frames_need_no_unpacking(roads):
    points = [SimpleNamespace(geom_type="Point", x=x, y=41.9) for x in (12.4, 12.6)]
    assert roads.matrix(roads.nearest_all(pd.Series(points))).tolist() == [[0, 3], [np.inf, 0]]
    found = roads.solve(*map(roads.nearest, points))
    assert (found.goal, found.geojson()["properties"]) == (30, {"cost": 3, "optimal": True})
    assert roads.solve_all(pd.DataFrame({"to": [30], "from": [10]}))[0].cost == 3
    assert hstar.Graph([(10, 20, 1)], coordinates=PLACES[["y", "x"]]).coordinates[0].tolist() == [12.4, 41.9]
    assert [own.cost for own in roads.solve_all(pd.DataFrame({"o": [10, 20], "d": [30, 30]}))] == [3, 2]
    roads.set_cost(20, 30, np.inf)
    assert found.geojson()["geometry"]["coordinates"] == PLACES.to_numpy()[::-1].tolist()


def test_the_line_between_two_rows_of_a_raster_belongs_to_the_lower(tmp_path):
    (tmp_path / "a.asc").write_text("ncols 2\nnrows 2\nxllcorner 100\nyllcorner 140\ncellsize 30\n1 1\n1 1\n")
    loaded = hstar.Grid.load(tmp_path / "a.asc", world=True)
    transform = SimpleNamespace(a=30, b=0, c=100, d=0, e=-30, f=200)
    for grid in (hstar.Grid(np.ones((2, 2)), world=transform), loaded, pickle.loads(pickle.dumps(loaded))):
        assert [grid.cell(at) for at in [(100, 200), (130, 170), (100, 140)]] == [(0, 0), (1, 1), (1, 0)]
    assert hstar.Grid(np.ones((2, 2)), world=hstar.World(30, (100, 140))).cell((130, 170)) == (0, 1)


def test_a_mask_marks_the_sources_of_a_field():
    costs = np.array([[1, 2, 1], [3, 4, 5]])
    assert hstar.Grid(costs, moves=4).field(costs == 1).nearest_sources[:, ::2].tolist() == [[0, 1], [0, 1]]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(20))
def test_an_array_means_what_its_file_does(seed, tmp_path):
    chance = np.random.default_rng(seed)
    array = chance.choice([0, 1, 2.5, 100, -1, np.inf, np.nan], (4, 5))
    wall = chance.choice([0, 1, 100])
    np.save(tmp_path / "a.npy", array)
    assert (hstar.Grid(array, wall=wall).to_numpy() == hstar.Grid.load(tmp_path / "a.npy", wall=wall).to_numpy()).all()


@pytest.mark.parametrize("legend", ["1=1,other=4", "1=1,2..=4"])
def test_no_legend_frees_an_infinite_cell_in_passing(legend):
    assert hstar.Grid([[1, 2, np.inf]], legend=legend).to_numpy().tolist() == [[1, 4, np.inf]]
