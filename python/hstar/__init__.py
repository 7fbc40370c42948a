"""Fast heuristic search that explains itself.

>>> import hstar
>>> found = hstar.astar(1, lambda n: [(n + 1, 1), (n * 2, 1)], None, lambda n: n == 10)
>>> found.status, found.cost, found.path
('solved', 4, [1, 2, 4, 5, 10])
>>> hstar.tiles.solve("0 2 3/1 5 6/4 7 8").moves
'DDRR'
>>> hstar.Grid([[1, 9], [1, 1]], moves=4).solve((0, 0), (1, 1)).path
[(0, 0), (1, 0), (1, 1)]
"""

from . import local, plan, queens, tiles
from ._algorithms import (
    anytime,
    astar,
    beam,
    bfs,
    bidirectional,
    dfs,
    dijkstra,
    greedy,
    hill_climb,
    idastar,
    iddfs,
    random_search,
    ucs,
)
from ._audit import Audit
from ._compare import Comparison, compare
from ._exercise import Exercise, ExerciseOptions, Mark, Sheet, mark
from ._field import GridField
from ._figure import Figure
from ._graph import Graph
from ._graph_field import GraphField
from ._graph_result import Edge, GraphResult, Route, Snap
from ._grid import Grid
from ._grid_result import GridResult, GridSearch
from ._native import VERSION as __version__
from ._options import FormulaOptions, GridRules, Limits, Options, OwnOptions
from ._own import AllOptimalResult, Node, OwnResult, Steps, all_optimal, audit, search, steps, trace
from ._problem import Problem
from ._replanner import Replanner
from ._result import Result
from ._trace import Trace, Verdict
from ._world import World
from .tiles import TilesResult

__all__ = [
    "AllOptimalResult",
    "Audit",
    "Comparison",
    "Edge",
    "Exercise",
    "ExerciseOptions",
    "Figure",
    "FormulaOptions",
    "Graph",
    "GraphField",
    "GraphResult",
    "Grid",
    "GridField",
    "GridResult",
    "GridRules",
    "GridSearch",
    "Limits",
    "Mark",
    "Node",
    "Options",
    "OwnOptions",
    "OwnResult",
    "Problem",
    "Replanner",
    "Result",
    "Route",
    "Sheet",
    "Snap",
    "Steps",
    "TilesResult",
    "Trace",
    "Verdict",
    "World",
    "__version__",
    "all_optimal",
    "anytime",
    "astar",
    "audit",
    "beam",
    "bfs",
    "bidirectional",
    "compare",
    "dfs",
    "dijkstra",
    "greedy",
    "hill_climb",
    "idastar",
    "iddfs",
    "local",
    "mark",
    "plan",
    "queens",
    "random_search",
    "search",
    "steps",
    "tiles",
    "trace",
    "ucs",
]
