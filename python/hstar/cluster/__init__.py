"""Hard searches on a Dask cluster that you bring. It needs the extra `cluster`, and hstar on every worker.

from distributed import Client
from hstar import cluster

found = cluster.solve(Client("tcp://scheduler:8786"), "867254301", checkpoint="board.progress")
"""

try:
    import distributed  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hstar.cluster needs Dask: pip install distributed", name=error.name) from error

from ._batches import compare, solve_all
from ._dispatch import ClusterError
from ._proof import Progress, solve

__all__ = ["ClusterError", "Progress", "compare", "solve", "solve_all"]
