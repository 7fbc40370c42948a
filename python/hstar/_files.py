from collections.abc import Callable, Mapping
from os import PathLike

from . import _native


def save(path: str | PathLike[str], writers: Mapping[str, Callable[[], str | bytes]]) -> None:
    """`writers` has, for each ending of a file's name, a function that gives its content. The first that fits counts."""
    for ending, write in writers.items():
        if str(path).lower().endswith(ending):
            content = write()
            _native.write_bytes(path, content.encode() if isinstance(content, str) else content)
            return
    raise ValueError(f"the name of the file must end in one of {', '.join(writers)}")
