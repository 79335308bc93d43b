"""From the command to the first page, and the memory then, beside an empty FastAPI app.

Usage: python benchmarks/startup.py
"""

import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil

ROUNDS = 5
MOST_TIMES_THE_PEER = 4
MOST_MEGABYTES = 150
PATIENCE_SECONDS = 60
EMPTY_APP = """
import sys, fastapi, uvicorn
app = fastapi.FastAPI()
app.get("/")(lambda: "")
uvicorn.run(app, port=int(sys.argv[-1]), log_level="warning")
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def serves_page(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    with suppress(ConnectionError), closing(connection):
        connection.request("GET", "/")
        response = connection.getresponse()
        return response.status == 200 and bool(response.read())
    return False


def measure(*arguments: str) -> tuple[float, float]:
    """Seconds until the page is there, and resident megabytes at that moment."""
    port, began = free_port(), time.perf_counter()
    command = [sys.executable, *arguments, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while not serves_page(port):
                if server.poll() is not None or time.perf_counter() - began > PATIENCE_SECONDS:
                    sys.exit(f"No page came from {command}")
                time.sleep(0.005)
            return time.perf_counter() - began, psutil.Process(server.pid).memory_info().rss / 1e6
        finally:
            server.terminate()


def report(name: str, rounds: list[tuple[float, float]]) -> tuple[float, float]:
    seconds, megabytes = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name:20}{seconds:6.2f} s{megabytes:6.0f} MB   (median of {len(rounds)})")
    return seconds, megabytes


def main() -> int:
    ours, peers = [], []
    for _ in range(ROUNDS):
        peers.append(measure("-c", EMPTY_APP))
        with tempfile.TemporaryDirectory() as data:
            ours.append(measure("-m", "dinotable", "--no-browser", "--data", data))
    peer_seconds, _ = report("empty FastAPI app", peers)
    seconds, megabytes = report("dinotable", ours)
    met = seconds <= MOST_TIMES_THE_PEER * peer_seconds and megabytes < MOST_MEGABYTES
    print(
        f"{seconds / peer_seconds:.2f} times the peer. Target: at most {MOST_TIMES_THE_PEER} times,"
        f" and below {MOST_MEGABYTES} MB: {'ok' if met else 'MISSED'}"
    )
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
