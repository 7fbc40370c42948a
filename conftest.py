import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Workers and subprocesses inherit it."""
    os.environ["HSTAR_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    return Path(os.environ["HSTAR_CACHE_DIR"])


@pytest.fixture(scope="session")
def program():
    return os.environ.get("HSTAR", Path(__file__).parent / "target/debug/hstar")


@pytest.fixture(scope="session")
def command(program):
    """Runs the hstar command of a debug build, and gives its output."""
    return lambda *words: (
        subprocess.run([program, *map(str, words)], capture_output=True, text=True, check=False).stdout
    )
