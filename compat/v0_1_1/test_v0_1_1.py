"""Programs written against release 0.1.1. Nothing here may be changed."""

import math
from pathlib import Path

import numpy as np

import hstar
from hstar import tiles

FILES = Path(__file__).parent / "files"


def test_a_space_of_ones_own():
    ties = hstar.all_optimal((0, 0), lambda at: [(at[0] + 1, at[1]), (at[0], at[1] + 1)], None, lambda at: at == (2, 2))
    assert (ties.count, len(list(ties.all_paths()))) == (6, 6)
    assert hstar.bfs(0, lambda n: [(n + 1, "up", 1)], lambda n: n == 2).actions == ["up", "up"]
    found = hstar.local.search(0, lambda x: x * (42 - x), lambda x: [x - 1, x + 1], maximize=True, seed=1)
    assert (found.best, found.value, found.optimal) == (21, 441, False)
    assert hstar.queens.solve(50, seed=1).optimal and hstar.queens.conflicts([1, 3, 0, 2])[1] == [0, 2, 2, 3]


def test_tiles():
    assert tiles.solve("023156478", metric="multi").cost == 2
    assert tiles.solve("023156478", goal="1 2 3/? ? ?/? ? ?").moves == "D"
    found = tiles.solve("867254301", all_optimal=True, list=2)
    assert (found.solutions, len(found.listed)) == (40, 2)
    checked = tiles.verify("023156478", "RLDDRR", notation="blank")
    assert (checked.valid, checked.optimal, checked.shorter_cost) == (True, False, 4)
    assert tiles.solve("023156478", heuristic=lambda board: 0).cost == 4


def test_grids(tmp_path):
    grid = hstar.Grid([[1, 7, 1], [1, 1, 1]], legend={7: 5}, moves=4).prepare(live=True)
    field, planner = grid.field((0, 0)), grid.replanner()
    assert (grid.prepared, field.costs[0, 2], field.reached, field.nearest_sources[0, 2]) == ("live", 4, 6, 0)
    assert grid.field(to=(0, 2)).direction((0, 0)) == (1, 0) and grid.field((0, 0), to=(0, 2), slack=0).least_cost == 4
    grid.patch((1, 1), [[math.inf]])
    assert planner.solve((0, 0), (0, 2)).cost == field.mend().cost((0, 2)) == 6
    assert grid.search((0, 0), (0, 2)).advance(time_limit=9).goal == (0, 2)
    field.save(tmp_path / "field.npy", values="direction")
    assert np.load(tmp_path / "field.npy")[0, 1] == 16
    plane = hstar.Grid(np.ones((5, 4)), moves="any", ends_at="centres")
    assert plane.solve((0, 0), (4, 3)).cost == 5 and plane.has_line_of_sight((0, 0), (4, 3))
    raster = hstar.Grid.load(FILES / "raster.asc", world=True, moves=4, step_cost="mean")
    assert raster.world == hstar.World(10, (100, 200)) and raster.position(raster.cell((121, 211))) == (125, 215)
    assert raster.solve((105, 215), (125, 215)).geojson()["properties"]["cost"] == 135


def test_saved_graphs(tmp_path):
    assert hstar.Graph.load(FILES / "fixed.hstar").prepared is True
    roads = hstar.Graph.load(FILES / "live.hstar")
    assert (roads.prepared, roads.nodes, roads.edges[3].id) == ("live", ("a", "b", "c", "d"), "r4")
    assert roads.matrix(["a", "d"]).tolist() == [[0, 6.5], [9, 0]]
    assert roads.field("a", cost_limit=5).nodes == ["a", "b", "c"] and roads.field(to="d").path("c") == ["c", "d"]
    found = roads.solve(roads.nearest((12.4, 41.9)).node, "d", routes=2)
    assert ([route.cost for route in found.routes], found.edges, found.goal) == ([6.5, 9], [0, 1, 3], "d")
    assert found.geojson()["geometry"]["coordinates"][0] == [12.4, 41.9]
    roads.set_cost("b", "c", math.inf)
    roads.set_costs([1], edges=[0])
    roads.save(tmp_path / "roads.hstar")
    assert hstar.Graph.load(tmp_path / "roads.hstar").solve("a", "d", via="b").cost == 8


def test_planning():
    task = hstar.plan.Task(FILES / "lamps.pddl")
    found = task.solve()
    assert (found.plan, found.optimal, task.verify(found).valid) == (["(light a b)", "(light b c)"], True, True)
    assert (task.explain().estimates["hmax"], task.without("lit").solve().cost) == (2, 1)
    assert [run["problem"] for run in hstar.compare({"mine": task}, heuristic="hmax")] == ["mine"]


def test_the_classroom(tmp_path):
    trace = hstar.Trace.load(FILES / "trace.json")
    assert trace.check("a b c") and [own.step for own in trace.check_all({"Bo": ["a", "c"]})] == [2]
    marks = hstar.mark(FILES / "exercise.json", FILES / "class.csv")
    assert [(mark.sheet, mark.correct) for mark in marks[::3]] == [(1, True), (2, False)]
    exercise = hstar.Exercise("grid", count=2, seed=1, algorithms=["astar"])
    assert all(sheet.trace("astar").check(sheet.keys["astar"]["expanded"]) for sheet in exercise.sheets)
    exercise.save(tmp_path / "keys.tex", pages="keys")
    tiles.figure("023156478", solved=True).save(tmp_path / "boards.svg")
