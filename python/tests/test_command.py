import json
import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "hstar"]


def test_the_package_has_the_command():
    solved = subprocess.run(
        [*COMMAND, "tiles", "solve", "0 2 3/1 5 6/4 7 8", "--json"], capture_output=True, check=True
    )
    assert json.loads(solved.stdout)["moves"] == "DDRR"
    refused = subprocess.run([*COMMAND, "plan", "solv"], capture_output=True, text=True, check=False)
    assert (refused.returncode, "Usage: hstar plan" in refused.stderr) == (2, True)


def test_ctrl_c_ends_it_without_a_traceback():
    words = [*COMMAND, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        assert "http://" in server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate()[1]
    assert server.returncode == 130
