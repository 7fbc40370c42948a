"""The examples of the manual that need a cluster or a server."""

import json
import re
import shlex
import subprocess
import sys
import urllib.request
from pathlib import Path

from distributed import Client

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_clusters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example, on_loopback = blocks("cluster.md", "python")
    *imports, call = on_loopback.splitlines()
    names = {}
    exec("\n".join([*imports, f"local = {call}"]), names)  # noqa: S102
    with names["local"] as local:
        exec(example.replace("tcp://10.0.0.1:8786", local.scheduler_address), names)  # noqa: S102
        with names["client"] as client:
            assert isinstance(client, Client) and names["found"].optimal and len(names["runs"]) == 20
            assert [found.cost for found in names["results"]] == [30] * 10
        Path("hard.progress").unlink(missing_ok=True)
        for name in ("hard.txt", "boards.txt"):
            Path(name).write_text("867254301")
        for line in blocks("cluster.md", "sh")[1].splitlines():
            words = shlex.split(line.replace("tcp://10.0.0.1:8786", local.scheduler_address))
            subprocess.run([sys.executable, *words[1:]], check=True)
    assert "manhattan" in Path("report.html").read_text(encoding="utf-8")


def test_http(program):
    [line] = blocks("http.md", "sh")
    _, _, url, _, body = shlex.split(line)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([program, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with opener.open(address + url.partition("/")[2], body.encode()) as response:
                answer = json.load(response)
        finally:
            server.kill()
    assert answer["cost"] == 31
