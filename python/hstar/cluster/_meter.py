import sys
import time

from ._proof import Progress


class Meter:
    """Progress on standard error: one line that changes on a terminal, and else a line now and then."""

    def __init__(self) -> None:
        self._shown_at = -float("inf")

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
        elif time.monotonic() - self._shown_at >= 10:
            print(text, file=sys.stderr, flush=True)
            self._shown_at = time.monotonic()

    def clear(self) -> None:
        if sys.stderr.isatty():
            self.show("")

    def proof(self, now: Progress) -> None:
        found = "" if now.best is None else f"{now.best} moves found, "
        threads = f"{now.threads} threads" if now.threads else "waiting for workers"
        self.show(
            f"{found}at least {now.lower_bound} needed; {now.expanded:,} expanded in {now.seconds:.0f} s; {threads}"
        )

    def batch(self, done: int, total: int) -> None:
        self.show(f"{done} of {total} boards")
