"""Sends calls to a cluster and collects their answers. Dask schedules them; this only asks again after a failure."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any, Self
from uuid import uuid4

from distributed import Client, Future, KilledWorker
from distributed.comm.core import CommClosedError

_ATTEMPTS = 3
_SECONDS_BETWEEN_COUNTS = 2.0


class ClusterError(RuntimeError):
    """The scheduler is lost, or a task has failed again and again. A checkpoint has all that was proved."""


@dataclass
class _Call:
    number: int
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    failures: int = 0


class Dispatcher:
    """Leaving its `with` block cancels whatever is still out. What `passes_on` names is raised without a second try."""

    def __init__(self, client: Client, passes_on: tuple[type[Exception], ...] = (ValueError, TypeError)) -> None:
        if not isinstance(client, Client):
            raise TypeError(f"the first argument must be a distributed.Client, and not {type(client).__name__}")
        if client.asynchronous:
            raise ValueError("hstar needs a Client that is not asynchronous")
        self._client, self._name, self._keys = client, f"hstar-{uuid4().hex}", count()
        self._out: dict[Future[Any], _Call] = {}
        self._done: SimpleQueue[Future[Any]] = SimpleQueue()
        self._threads, self._counted_at, self._passes_on = 0, -float("inf"), passes_on

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self.keep_only(lambda _: False)
        # Dask tells of a lost scheduler by errors of many types.
        if isinstance(error, Exception) and (isinstance(error, CommClosedError) or self._client.status != "running"):
            raise ClusterError("the connection to the scheduler is lost") from error

    def __len__(self) -> int:
        return len(self._out)

    @property
    def threads(self) -> int:
        """Those of all the workers, which may come and go."""
        if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return self._threads

    def send(self, number: int, function: Callable[..., Any], *arguments: Any) -> None:
        """Calls with lower numbers go first."""
        self._submit(_Call(number, function, arguments))

    def _submit(self, call: _Call) -> None:
        key = (self._name, next(self._keys))
        future = self._client.submit(call.function, *call.arguments, key=key, priority=-call.number)
        self._out[future] = call
        future.add_done_callback(self._done.put)

    def receive(self, seconds: float) -> Iterator[tuple[int, Any]]:
        """The answers that have come, each with its call's number, after waiting so long for the first."""
        if self._client.status != "running":
            raise CommClosedError
        while True:
            try:
                future = self._done.get(timeout=seconds)
            except Empty:
                return
            seconds, call = 0, self._out.get(future)
            if call is None:
                continue
            try:
                # A finished task is pending again if its worker has died, and Dask then runs it anew.
                answer = future.result(timeout=0.5)
            except TimeoutError as error:
                if future.status == "error":
                    self._retry(future, error)
                else:
                    future.add_done_callback(self._done.put)
            except Exception as error:  # noqa: BLE001 - it is raised if asking again does not help
                self._retry(future, error)
            else:
                del self._out[future]
                future.release()
                yield call.number, answer

    def _retry(self, future: Future[Any], error: Exception) -> None:
        call = self._out.pop(future)
        call.failures += 1
        if isinstance(error, self._passes_on) and future.status == "error" and not isinstance(error, KilledWorker):
            raise error
        if call.failures == _ATTEMPTS:
            raise ClusterError(f"a task has failed {_ATTEMPTS} times, the last with {error!r}") from error
        self._submit(call)

    def keep_only(self, is_wanted: Callable[[int], bool]) -> None:
        for future in [future for future, call in self._out.items() if not is_wanted(call.number)]:
            del self._out[future]
            future.release()
