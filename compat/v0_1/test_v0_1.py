"""Programs written against release 0.1. Nothing here may be changed."""

import json
import shutil
from pathlib import Path

import numpy as np

import hstar
from hstar import tiles

FILES = Path(__file__).parent / "files"
PARTS = (1, lambda n: [(m, 1) for m in (n + 1, n * 2) if m <= 10], lambda n: int(n != 10), lambda n: n == 10)


def test_a_space_of_ones_own():
    found = hstar.astar(*PARTS, claim="admissible", ties="fifo", node_limit=99, time_limit=60, cost_limit=9)
    assert (found.status, found.cost, found.optimal, found.lower_bound) == ("solved", 4, True, 4)
    assert (found.path, found.partial, found.reason) == ([1, 2, 4, 5, 10], None, None)
    assert {"expanded", "generated", "reopened", "seconds", "algorithm"} < found.to_dict().keys()
    problem = hstar.Problem(start=PARTS[0], successors=PARTS[1], heuristic=PARTS[2], is_goal=PARTS[3])
    informed = (hstar.greedy, hstar.idastar, hstar.beam, hstar.anytime)
    assert all(search(problem) for search in (*informed, hstar.bfs, hstar.dfs, hstar.iddfs, hstar.ucs, hstar.dijkstra))
    assert hstar.hill_climb(problem, lookahead=4) and hstar.random_search(problem, seed=1)
    assert hstar.search(problem, algorithm="astar", weight=2)
    run = hstar.steps(problem)
    assert (next(run).state, run.frontier(1)[0].g, run.result.status) == (1, 1, "limit")
    assert hstar.trace(problem, steps=2, entries=1).to_dict()["cut_after"] == 2
    assert hstar.audit(problem, against=lambda n: 0).consistent is True


def test_tiles(tmp_path):
    found = tiles.solve([[0, 2, 3], [1, 5, 6], [4, 7, 8]], goal="blank-last", optimal=True)
    assert (found.moves, found.straight_runs, found.path[-1].rows[2]) == ("DDRR", 2, (7, 8, 0))
    assert [own.cost for own in tiles.solve_all(tiles.load(FILES / "boards.txt")[:1])] == [4]
    assert tiles.Board("283164705", goal="spiral").apply("UULDR").tiles == (1, 2, 3, 8, 0, 4, 7, 6, 5)
    assert tiles.scramble("3x2", moves=5, seed=1).is_solvable()
    assert tiles.audit("manhattan", size="3x2", against="misplaced").against[0]["dominates"]
    assert json.loads(tiles.trace("023156478").json)["version"] == 1
    checkpoint = shutil.copy(FILES / "checkpoint.txt", tmp_path)
    assert tiles.solve("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", checkpoint=checkpoint).cost == 52


def test_grids():
    grid = hstar.Grid(np.array([[0, 1, 0], [0, 0, 0]]), wall=1, moves=4, corners="never").prepare()
    assert grid.solve((0, 0), (0, 2)).array.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    grid.set_cost((0, 1), 2.5)
    grid.set_wall((1, 1))
    assert [found.cost for found in grid.solve_all([((0, 0), (0, 2))])] == [3.5]
    assert (grid.shape, grid.cost((0, 1)), grid.audit((0, 0), "manhattan").admissible) == ((2, 3), 2.5, True)
    assert hstar.Grid.load(FILES / "map.txt").goals == hstar.Grid.parse("S#G/...").goals == ((0, 2),)


def test_graphs():
    graph = hstar.Graph([("a", "b", 2)], undirected=True, coordinates={"a": (0, 0), "b": (1, 0)})
    assert graph.prepare().solve("b", "a").path == ["b", "a"]
    graph = hstar.Graph.load(FILES / "edges.csv", cost="km", estimates=FILES / "estimates.csv")
    assert (graph.solve("a", "c").cost, graph.audit("c").admissible) == (5.5, True)
    assert "Sibiu" in hstar.Graph.example("romania").trace("Arad", "Bucharest").table


def test_comparisons(tmp_path):
    runs = hstar.compare(["023156478"], algorithm=["astar", "greedy"], heuristic="manhattan", node_limit=99)
    assert [(run["line"], run["status"], run["optimal_cost"]) for run in runs] == [(1, "solved", 4)] * 2
    assert [method["solved"] for method in runs.summary] == [1, 1]
    runs.save(tmp_path / "report.html")
