"""Each release's recorded calls of the command and the HTTP routes. An answer may gain fields, but must keep its own."""

import json
import re
import shlex
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import pytest

# These are words for people, or depend on the machine or on how a search is tuned. Only their types are promised.
UNSETTLED = re.compile(
    r"reason|notes|setting|method|movement|heuristic|algorithm|problem|.*seconds|.*expanded|.*generated|iterations"
    r"|peak_frontier|branching_factor|running"
)


def recorded(name):
    files = sorted(Path(__file__).parent.glob(f"*/{name}"))
    return [
        pytest.param(file.parent, json.loads(line), id=f"{file.parent.name}-{number}")
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
    ]


def assert_kept(old, new, name=""):
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{key} has gone from {name}"
            assert_kept(value, new[key], key)
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_kept(*pair, name)
    elif UNSETTLED.fullmatch(name) and old is not None:
        assert isinstance(new, str if isinstance(old, str) else int | float), name
    else:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), name


@pytest.mark.parametrize(("folder", "call"), recorded("command.jsonl"))
def test_the_command(folder, call, program):
    ended = subprocess.run([program, *shlex.split(call["words"])], cwd=folder, capture_output=True, check=False)
    assert ended.returncode == call["status"], ended.stderr
    if "csv" in call:
        assert ended.stdout.decode().startswith(call["csv"])
    else:
        stored = [json.loads((folder / call["file"]).read_bytes())] if "file" in call else call["objects"]
        assert_kept(stored, list(map(json.loads, ended.stdout.splitlines())))


@pytest.fixture(scope="module")
def address(program):
    with subprocess.Popen([program, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.kill()


@pytest.mark.parametrize(("folder", "call"), recorded("http.jsonl"))
def test_the_routes(folder, call, address):
    body = json.dumps(call["body"]).encode() if "body" in call else None
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address + call["route"], body)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        assert response.status == call["status"]
        assert_kept(call["answer"], json.load(response))
