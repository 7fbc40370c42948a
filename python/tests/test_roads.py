import itertools
import json
import math
import pickle
import random
import threading

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import hstar

TIED = [("S", "A", 1), ("S", "B", 5), ("S", "B", 2), ("A", "G", 3), ("B", "G", 2), ("A", "B", 4), ("X", "S", 1)]


def plain(graph):
    twin = nx.MultiDiGraph()
    twin.add_nodes_from(graph.nodes)
    twin.add_weighted_edges_from(edge[:3] for edge in graph.edges if edge.cost < math.inf)
    return twin


@pytest.mark.filterwarnings("ignore:a query has only")
@pytest.mark.parametrize("seed", range(12))
def test_everything_agrees_with_networkx_through_edits(seed):
    chance = random.Random(seed)
    nodes = [(n, "tuple") if seed % 2 else n for n in range(12)]
    edges = [(chance.choice(nodes), chance.choice(nodes), chance.randrange(4)) for _ in range(28)]
    graph = hstar.Graph(edges, nodes=nodes)
    graph = graph.prepare(live=seed % 3 == 2) if seed % 3 else graph
    for _ in range(4):
        twin = plain(graph)
        truth = nx.floyd_warshall_numpy(twin, graph.nodes)
        assert np.array_equal(graph.matrix(graph.nodes), truth)
        assert np.array_equal(graph.field(nodes[0]).costs, truth[0])
        assert np.array_equal(graph.field(to=nodes[:2]).costs, truth[:, :2].min(axis=1))
        start, goal = chance.sample(nodes, 2)
        every = sorted(
            nx.path_weight(twin, path, "weight") for path in nx.all_simple_paths(nx.DiGraph(twin), start, goal)
        )
        routes = graph.solve(start, goal, routes=6).routes
        assert [route.cost for route in routes] == every[:6]
        for cost, path, taken in routes:
            assert [graph.edges[edge][:2] for edge in taken] == list(itertools.pairwise(path))
            assert graph.costs[taken].sum() == cost
        tied = graph.solve(start, goal, all_optimal=True)
        assert tied.count == len(set(map(tuple, tied.all_paths()))) == every.count(min(every, default=0))
        starts, ends = zip(*chance.sample(list(dict.fromkeys(edge[:2] for edge in edges)), 3), strict=True)
        graph.set_cost(starts, ends, [chance.choice([0, 7, math.inf]) for _ in starts])
        graph = pickle.loads(pickle.dumps(graph))
        assert graph.prepared == ("live" if seed % 3 else False)


def test_a_result_and_a_field_outlast_edits():
    graph = hstar.Graph(TIED)
    found, field = graph.solve("S", "G", via="B"), graph.field("S", cost_limit=2)
    graph.set_costs(9, [2])
    assert (found.edges, pickle.loads(pickle.dumps(found)).edges, graph.solve("S", "B").path) == (
        [2, 4],
        [2, 4],
        ["S", "B"],
    )
    assert (field.nodes, field.path("B"), field.cost("G")) == (["S", "A", "B"], ["S", "B"], math.inf)
    assert (field.neighbours.tolist(), field.nearest_sources.tolist()) == ([-1, 0, 0, -1, -1], [0, 0, 0, -1, -1])
    assert graph.edges[2] == hstar.Edge("S", "B", 9, False, None)


def test_a_refused_edit_changes_nothing():
    graph = hstar.Graph(TIED)
    for error, edit in [
        (ValueError, lambda: graph.set_cost(["S", "A"], ["A", "S"], 1e3)),
        (ValueError, lambda: graph.set_cost(["S", "A"], ["A", "G"], [5, math.nan])),
        (ValueError, lambda: graph.set_cost(["S", "A"], ["A"], 5)),
        (TypeError, lambda: graph.set_cost("S", "A", "5")),
        (TypeError, lambda: graph.set_cost("S", "A", None)),
        (ValueError, lambda: graph.set_costs([1, 2])),
        (ValueError, lambda: graph.set_costs(1, [-1])),
        (TypeError, lambda: graph.set_costs(1, [0.5])),
    ]:
        with pytest.raises(error):
            edit()
    assert graph.costs.tolist() == [cost for *_, cost in TIED]
    graph.set_costs(math.inf, graph.costs > 2)
    assert graph.solve("S", "G", all_optimal=True).count == 1
    with pytest.raises(ValueError, match="cannot tell parallel edges apart"):
        graph.set_cost(["S", "S"], ["B", "B"], [1, 2])


@pytest.mark.parametrize("step", [1, 3])
@pytest.mark.parametrize("is_saved", [False, True])
def test_long_arrays_of_integers_find_their_nodes(tmp_path, step, is_saved):
    nodes = np.random.default_rng(0).permutation(1500) * step - 7
    graph = hstar.Graph(list(itertools.pairwise(nodes.tolist())))
    if is_saved:
        graph.save(tmp_path / "chain.hstar")
        graph = hstar.Graph.load(tmp_path / "chain.hstar")
    graph.set_cost(pd.Series(nodes[:-1]), nodes[1:].astype(np.int32), np.arange(1499))
    assert graph.costs.tolist() == list(range(1499))
    with pytest.raises(ValueError, match="there is no node"):
        graph.matrix(nodes + 1)


def test_a_saved_graph_is_prepared_and_a_damaged_one_refused(tmp_path):
    file = tmp_path / "roads.hstar"
    hstar.Graph(TIED).prepare().save(file)
    assert hstar.Graph.load(file).solve("S", "G").algorithm == "contraction"
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut short"):
        hstar.Graph.load(file)
    with pytest.raises(FileNotFoundError):
        hstar.Graph(TIED).save(tmp_path / "missing" / "roads.hstar")


def test_points_snap_and_a_multigraph_keeps_its_keys(tmp_path):
    streets = nx.MultiDiGraph([(1, 2, "slow", {"weight": 9}), (1, 2, "fast", {"weight": 2})], crs="epsg:4326")
    nx.set_node_attributes(streets, {1: (12.49, 41.89), 2: (12.5, 41.89)}, "pos")
    graph = hstar.Graph.from_networkx(streets)
    assert [graph.edges[edge].id for edge in graph.solve(1, 2).edges] == ["fast"]
    assert graph.nearest((12.5, 41.8901)) == (2, pytest.approx(11.12, abs=0.01))
    assert [snap.node for snap in graph.nearest_all(graph.coordinates)] == [1, 2]
    with pytest.warns(UserWarning, match="longitude first"):
        graph.nearest((41.89, 12.5))
    graph.field(1).save(tmp_path / "reach.geojson")
    assert json.loads((tmp_path / "reach.geojson").read_text())["features"][1]["properties"]["cost"] == 2


def test_a_matrix_that_is_stopped_says_so():
    with pytest.warns(UserWarning, match="NaN"):
        assert np.isnan(hstar.Graph(TIED).matrix(["S"], ["G"], node_limit=1)).all()
    assert hstar.Graph(TIED).matrix([], ["G"]).shape == (0, 1)


def test_threads_see_an_edit_whole_or_not_at_all():
    graph = hstar.Graph([(n, n + 1, 1) for n in range(200)]).prepare(live=True)
    editor = threading.Thread(target=lambda: [graph.set_costs(1 + turn % 2) for turn in range(200)])
    editor.start()
    costs = {graph.solve(0, 200).cost for _ in range(200)}
    editor.join()
    assert costs <= {200, 400}


def test_the_cheapest_paths_of_an_own_space_are_counted_without_listing():
    def steps(at):
        return [((at[0] + 1, at[1]), 1), ((at[0], at[1] + 1), 1)]

    found = hstar.all_optimal((0, 0), steps, None, (70, 70).__eq__)
    assert (found.optimal, found.count, found.path[-1]) == (True, math.comb(140, 70), (70, 70))
    assert len(set(map(tuple, itertools.islice(found.all_paths(), 50)))) == 50
    assert not hstar.all_optimal((0, 0), steps, lambda _: 0, (2, 2).__eq__).optimal
    stopped = hstar.all_optimal((0, 0), steps, None, lambda _: False, node_limit=50)
    assert (stopped.status, stopped.count, list(stopped.all_paths())) == ("limit", None, [])
    with pytest.raises(ZeroDivisionError):
        hstar.all_optimal(0, lambda n: [(n + 1, 1 / (3 - n))], None, lambda _: False)


def test_masks_name_nodes_and_lists_keep_their_order():
    graph = hstar.Graph([(0, 1, 1), (1, 2, 1), (2, 3, 1)], undirected=True)
    mask = [False, False, True, False]
    assert graph.field(np.array(mask)).costs.tolist() == graph.matrix(mask, range(4))[0].tolist() == [2, 1, 0, 1]
    with pytest.raises(ValueError, match="a mask needs"):
        graph.field(mask[1:])
    with pytest.raises(ValueError, match="out of order"):
        graph.set_costs(pd.Series([30, 20, 10], index=[2, 1, 0]))
    with pytest.raises(TypeError, match="a set has no order"):
        graph.set_cost({0, 1}, [1, 2], 5)
    with pytest.raises(ValueError, match="a two-way edge has one"):
        graph.set_cost([0, 1], [1, 0], [math.inf, 1])
    assert graph.costs.tolist() == [1, 1, 1]


def test_a_missing_file_is_the_usual_error(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        hstar.Graph.load(tmp_path / "none.hstar")
    assert caught.value.filename == str(tmp_path / "none.hstar")
