import json
import math
import pickle
import random
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import hstar

# It is not square, so a swap of rows and columns shows.
COSTS = [[1, 9, 1, 1], [1, 2, 1, 3]]


@pytest.mark.parametrize("kind", [np.uint8, np.int16, ">i4", np.int64, np.float16, np.float32, np.longdouble])
@pytest.mark.parametrize(
    "lay_out", [np.ascontiguousarray, np.asfortranarray, lambda array: np.repeat(array[::-1], 2, 1)[::-1, ::2]]
)
def test_a_cell_is_row_and_column_in_any_array(kind, lay_out):
    grid = hstar.Grid(lay_out(np.array(COSTS, kind)), moves=4)
    found = grid.solve((0, 0), np.array([0, 3]))
    assert (found.cost, found.path) == (6, [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2), (0, 3)])
    assert (grid.shape, grid.cost((1, 3)), grid.to_numpy().tolist()) == ((2, 4), 3, COSTS)
    assert np.array(COSTS)[tuple(found.array.T)][1:].sum() == 6


@pytest.mark.parametrize("seed", range(10))
def test_grids_agree_with_networkx(seed):
    chance = np.random.default_rng(seed)
    costs = np.where(chance.random((9, 14)) < 0.25, np.inf, chance.integers(1, 2 + 4 * (seed % 2), (9, 14)))
    graph = nx.grid_2d_graph(9, 14).to_directed().subgraph(map(tuple, np.argwhere(np.isfinite(costs)).tolist()))
    queries = [random.Random(at).sample(sorted(graph), 2) for at in range(20)]
    truth = dict(nx.shortest_path_length(graph, weight=lambda a, b, _: costs[b]))
    grid = hstar.Grid(costs, moves=4)
    for answers in (
        grid.solve_all(queries),
        grid.solve_all(queries, algorithm="astar"),
        [grid.prepare().solve(*query) for query in queries],
    ):
        assert [found.cost for found in answers] == [truth[start].get(goal) for start, goal in queries]
        assert all(graph.has_edge(*step) for found in answers for step in pairwise(found.path or []))


def test_walls_goals_and_edits():
    blocked = np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]])
    for grid in (
        hstar.Grid(blocked, wall=1),
        hstar.Grid(blocked == 0, wall=False),
        hstar.Grid(np.ma.masked_array(np.ones((3, 3)), blocked)),
        hstar.Grid.parse("S#G\n.#.\n..."),
    ):
        assert grid.solve((0, 0), (0, 2)).cost == 6
    assert (grid.start, grid.goals) == ((0, 0), ((0, 2),))
    assert grid.solve((0, 0), [(0, 2), (2, 0)]).path[-1] == (2, 0)
    grid.prepare().set_wall((2, 1))
    found = pickle.loads(pickle.dumps(grid)).solve((2, 0), (0, 2), nearest=True)
    assert (found.status, found.path, found.partial[-1]) == ("unsolvable", None, (0, 0))


def test_explanations_name_cells_by_row_and_column():
    grid = hstar.Grid(COSTS)
    assert grid.trace((0, 0), (0, 3)).to_dict()["path"][-1] == "(0, 3)"
    with pytest.warns(UserWarning, match="manhattan overestimates"):
        grid.solve((0, 0), (0, 3), heuristic="manhattan")
    assert grid.audit((0, 3), "manhattan").witnesses["overestimate"]["state"] == "1, 2"
    assert {run["problem"] for run in hstar.compare(grid, [((1, 0), (0, 3))])} == {"1, 0 to 0, 3"}


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_graphs_agree_with_networkx(kind):
    chance, nodes, graph = random.Random(1), [1, "1", (0, 1), frozenset(), 2.5, *"abcdefgh"], kind()
    graph.add_nodes_from((node, {"pos": (chance.random(), chance.random())}) for node in nodes)
    graph.add_weighted_edges_from((*chance.choices(nodes, k=2), chance.randrange(9)) for _ in range(22))
    queries, truth = [(a, b) for a in nodes for b in nodes], dict(nx.shortest_path_length(graph, weight="weight"))
    ours = hstar.Graph.from_networkx(graph)
    for answers in (
        ours.solve_all(queries),
        pickle.loads(pickle.dumps(ours.prepare())).solve_all(queries),
        ours.solve_all(queries, algorithm="astar"),
    ):
        assert [found.cost for found in answers] == [truth[a].get(b) for a, b in queries]
        assert all(nx.path_weight(graph, found.path, "weight") == found.cost for found in answers if found)


def test_files_give_the_commands_answer(tmp_path, command):
    edges, table = tmp_path / "edges.csv", tmp_path / "h.csv"
    edges.write_text("from;to;km\n1;Köln;1,5\nKöln;3;2\n1;3;4\n", encoding="cp1252")
    table.write_text("node,h\n1,0\nKöln,9\n3,0\n")
    found, printed = (
        hstar.Graph.load(edges).solve(1, "3"),
        json.loads(command("graph", "solve", edges, "--from", 1, "--to", 3, "--json")),
    )
    assert (found.path, found.cost, found.optimal) == (printed["path"], printed["cost"], printed["optimal"])
    guided = hstar.Graph.load(edges, estimates=table)
    with pytest.warns(UserWarning, match="not admissible"):
        assert (guided.solve(1, 3).cost, guided.solve(1, 3).optimal) == (4, False)
    assert guided.audit(3).witnesses["overestimate"]["state"] == "Köln"


def test_the_textbook_example(command):
    romania = pickle.loads(pickle.dumps(hstar.Graph.example("romania")))
    assert romania.solve("Arad", "Bucharest", algorithm="greedy").cost == 450
    assert romania.trace("Arad", "Bucharest").table == command("graph", "trace", "romania")
    assert all(method["solved"] == 19 for method in hstar.compare(romania).summary)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: hstar.Grid([[0, 1]]), ValueError, "wall=0 or wall=1"),
        (lambda: hstar.Grid([[True]]), ValueError, "wall=True"),
        (lambda: hstar.Grid([[1, 1, 1e200]]), ValueError, r"\(0, 2\) has 1e200"),
        (lambda: hstar.Grid([1, 1]), ValueError, "two dimensions"),
        (lambda: hstar.Grid(np.ones((0, 3))), ValueError, "shape"),
        (lambda: hstar.Grid([[1j]]), TypeError, "real numbers"),
        (lambda: hstar.Grid(COSTS, moves=2**32 + 4), ValueError, "8, 4 or any"),
        (lambda: hstar.Grid(COSTS, wall=[1, 2]), TypeError, "one number"),
        (lambda: hstar.Grid(COSTS).solve((0, 0), np.where(np.array(COSTS) > 2)), TypeError, "argwhere"),
        (lambda: hstar.Grid([[0, 255]], wall=1), UserWarning, "no cell is 1"),
        (lambda: hstar.Graph(np.array([[0, 1, 4], [1, 0, 2], [4, 2, 0]])), UserWarning, "matrix"),
        (lambda: hstar.Graph.from_networkx(nx.Graph([(1, 2, {"km": 5})])), UserWarning, "cost='km'"),
        (lambda: hstar.Grid(COSTS, moves=6), ValueError, "8, 4 or any"),
        (lambda: hstar.Grid(COSTS).solve((0, 0), (3, 0)), ValueError, r"\(3, 0\) is off the grid.*shape is \(2, 4\)"),
        (lambda: hstar.Grid(COSTS).solve((-1, 0), (10**30, 0)), ValueError, "off the grid"),
        (lambda: hstar.Grid(COSTS).solve((0, 0), (0.5, 1)), TypeError, "pair of integers"),
        (lambda: hstar.Grid(COSTS, wall=9).solve((0, 0), (0, 1)), ValueError, r"the goal \(0, 1\) is blocked"),
        (lambda: hstar.Grid(COSTS).solve((0, 0), (1, 1), algorithm="jps"), ValueError, "weighted"),
        (lambda: hstar.Grid.load("no-such.map"), FileNotFoundError, "no-such"),
        (lambda: hstar.Graph([("a", "b", -1)]), ValueError, '"a" to "b" costs -1'),
        (lambda: hstar.Graph([("a", "b", "1")]), TypeError, "not a number"),
        (lambda: hstar.Graph(["ab"]), TypeError, "an edge is"),
        (lambda: hstar.Graph([("a", "b")], coordinates={"a": (0, 0)}), ValueError, "none for the node 'b'"),
        (lambda: hstar.Graph([(1, 2)]).solve("1", 2), ValueError, "did you mean 1"),
        (lambda: hstar.Graph.example("romania").solve("Arad", "Bucarest"), ValueError, "Bucharest"),
        (lambda: hstar.Graph.from_networkx(nx.path_graph(2), cost="lenght"), ValueError, "no edge has"),
    ],
)
def test_bad_input_names_its_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_results_pickle_and_draw():
    on_grid, in_graph = hstar.Grid(COSTS).solve((0, 0), (0, 3)), hstar.Graph([("<i>", "b")]).solve("<i>", "b")
    assert "data:image/png" in on_grid._repr_html_()
    assert "<svg" in in_graph._repr_html_()
    assert "<i>" not in in_graph._repr_html_()
    for found in (on_grid, in_graph):
        copy = pickle.loads(pickle.dumps(found))
        assert (copy, copy.path) == (found, found.path)
        assert "cost" in copy._repr_html_()
        assert pd.DataFrame([found]).to_dict("records") == [found.to_dict()]
        assert {"path", "partial"} < found.to_dict().keys()


def test_near_misses_are_taken():
    assert pickle.loads(pickle.dumps(hstar.Grid(COSTS, moves=4.0))).solve((0, 0), (1, 1)).cost == 3
    assert hstar.Grid(np.array([[1, 0.1]], np.float32), wall=np.float64(0.1)).cost((0, 1)) == math.inf
    assert hstar.Graph(nx.path_graph(3).edges).solve(0, 2).cost == 2
