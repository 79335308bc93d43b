"""Many rooms in one server process, beside a bare echo server and the last release.

Usage: python benchmarks/rooms.py [--rooms N] [--seconds N] [--stored N] [--plies N]
"""

import argparse
import asyncio
import gc
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from itertools import count, islice
from pathlib import Path
from random import Random
from zipfile import ZipFile

import httpx
import move_cost
import psutil
from crowd import DEVICES, NEW_GAMES, RALLYE, Device, Party, new_game_of, public_server, web_client

from dinotable.app import limits
from dinotable.core.game import Json
from dinotable.server.network import allow_connections

ROOT = Path(__file__).parents[1]
MOST_MILLISECONDS = 100
MOST_MEGABYTES = 500
MOST_TIMES_THE_ECHOS_CPU = 8
RELEASE = "4dc8235"
LEAST_THINKING = 0.95
LEAST_PACE = 0.99
BEAT_SECONDS = 2.0
MOST_MOVES_BEFOREHAND = 40
EXPERT_ROOMS = 12
ASKING_ROOMS = 4
ARRIVING_AT_ONCE = 8
COMPILING_SECONDS = 900
SAMPLE_SECONDS = 0.1

Turn = Callable[[], Awaitable[float]]
"""Makes one room's next move, and returns the seconds from the command to its last screen."""


@dataclass
class Figures:
    latencies: list[float] = field(default_factory=list)
    megabytes: float = 0
    cpu_seconds: float = 0
    thinking: list[bool] = field(default_factory=list)
    hints: int = 0

    def milliseconds(self, percentile: int) -> float:
        return 1000 * statistics.quantiles(self.latencies, n=100)[percentile - 1]

    @property
    def cpu_milliseconds(self) -> float:
        return 1000 * self.cpu_seconds / len(self.latencies)

    def __str__(self) -> str:
        times = (self.milliseconds(50), self.milliseconds(99), 1000 * max(self.latencies))
        cpu = self.cpu_milliseconds
        columns = "".join(f"{each:8.1f} ms" for each in times)
        return f"{len(self.latencies):7}{columns}{cpu:8.2f} ms{self.megabytes:8.0f} MB"


async def measure(pid: int, turns: Sequence[Turn], seconds: float) -> Figures:
    figures, server, random = Figures(), psutil.Process(pid), Random(0)
    gc.collect()
    gc.disable()  # A pause of this process would count as the server's.
    began, cpu_before = time.monotonic(), sum(server.cpu_times()[:2])

    async def keep_beat(turn: Turn, due: float) -> None:
        while max(due, time.monotonic()) < began + seconds:
            await asyncio.sleep(due - time.monotonic())
            figures.latencies.append(await turn())
            due += BEAT_SECONDS

    beats = (keep_beat(turn, began + random.uniform(0, BEAT_SECONDS)) for turn in turns)
    await asyncio.gather(observe(server, figures, began + seconds), *beats)
    figures.cpu_seconds = sum(server.cpu_times()[:2]) - cpu_before
    gc.enable()
    return figures


async def observe(server: psutil.Process, figures: Figures, until: float) -> None:
    children = server.children(recursive=True)
    while time.monotonic() < until:
        resident = sum(process.memory_info().rss for process in (server, *children))
        figures.megabytes = max(figures.megabytes, resident / 1e6)
        figures.thinking.append(any(each.status() == psutil.STATUS_RUNNING for each in children))
        await asyncio.sleep(SAMPLE_SECONDS)


async def take_turn(party: Party, sizes: list[int]) -> float:
    device, command = party.choose()
    began = time.perf_counter()
    await party.play(device, command)
    latency = time.perf_counter() - began
    sizes.append(len(json.dumps(party.state, separators=(",", ":"))))
    if party.is_over:
        await party.play_again()
    return latency


async def arrive(party: Party, arriving: asyncio.Semaphore) -> None:
    """Each room is at another point of its game when the clock starts."""
    async with arriving:
        await party.gather()
        for _ in range(party.random.randrange(MOST_MOVES_BEFOREHAND)):
            await take_turn(party, [])


async def ask_for_hint(party: Party) -> Json:
    while party.state["view"]["next"] != "move":
        await take_turn(party, [])
    device: Device = party.devices[party.state["view"]["seat"]]
    await device.say({"type": "hint", "seq": party.state["seq"]})
    return await device.hear("hint")


async def await_expert(party: Party) -> None:
    """Until it is compiled, another player gives its hints."""
    await party.gather()
    async with asyncio.timeout(COMPILING_SECONDS):
        while (await ask_for_hint(party))["by"] != "expert":  # noqa: ASYNC110
            await asyncio.sleep(1)


async def pester_expert(party: Party, hints: list[str]) -> None:
    """Expert seats pause so that people can follow. Hints, the same work, fill the pauses."""
    await party.gather()
    while True:
        hints.append((await ask_for_hint(party))["move"])


async def watch_experts(web: httpx.AsyncClient, number: int) -> None:
    device = Device(web, number)
    new_game = new_game_of(number) | {"players": ["expert"] * DEVICES}
    while True:
        state = await device.enter((await device.post("/api/games", new_game))["id"])
        while state["view"]["next"] != "over":
            state = await device.hear("update")
        await device.socket.close()


async def load_dinotable(
    rooms: int, seconds: float, sizes: list[int], source: Path | None = None
) -> Figures:
    with tempfile.TemporaryDirectory() as data, public_server(Path(data), source) as server:
        async with web_client(server.url) as web, asyncio.TaskGroup() as group:
            parties = [Party(web, number, new_game_of(number)) for number in range(rooms)]
            arriving = asyncio.Semaphore(ARRIVING_AT_ONCE)
            await asyncio.gather(*(arrive(party, arriving) for party in parties))
            spare = count(rooms)
            for new_game in NEW_GAMES:
                await await_expert(Party(web, next(spare), new_game))
            askers = [Party(web, number, RALLYE) for number in islice(spare, ASKING_ROOMS)]
            hints: list[str] = []
            thinking = [group.create_task(pester_expert(party, hints)) for party in askers]
            for number in islice(spare, EXPERT_ROOMS):
                thinking.append(group.create_task(watch_experts(web, number)))
            await asyncio.sleep(2 * BEAT_SECONDS)
            turns = [partial(take_turn, party, sizes) for party in parties]
            hints.clear()
            figures = await measure(server.process.pid, turns, seconds)
            figures.hints = len(hints)
            for task in thinking:
                task.cancel()
            await asyncio.gather(*(party.leave() for party in parties))
            return figures


async def load_echo(rooms: int, seconds: float, size: int) -> Figures:
    message = {"type": "update", "filling": "x" * size}

    async def turn(devices: list[Device]) -> float:
        began = time.perf_counter()
        await devices[0].say(message)
        for device in devices:
            await device.hear("update")
        return time.perf_counter() - began

    command = [sys.executable, str(Path(__file__).with_name("echo.py"))]
    server = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    assert server.stdout
    try:
        async with web_client(f"http://127.0.0.1:{int(await server.stdout.readline())}") as web:
            everybody = [[Device(web, number) for _ in range(DEVICES)] for number in range(rooms)]
            for number, devices in enumerate(everybody):
                for device in devices:
                    await device.connect(str(number))
            return await measure(server.pid, [partial(turn, each) for each in everybody], seconds)
    finally:
        server.terminate()
        await server.wait()


def load_release(rooms: int, seconds: float) -> Figures:
    """Its folder lasts, so that its kernels are compiled only once."""
    folder = ROOT / ".release_cache" / RELEASE
    if not folder.exists():
        archive = ["git", "archive", "--format=zip", RELEASE, "src"]
        ZipFile(BytesIO(subprocess.check_output(archive, cwd=ROOT))).extractall(folder)
    return asyncio.run(load_dinotable(rooms, seconds, [], folder / "src"))


def judge_load(rooms: int, seconds: float) -> dict[str, bool]:
    sizes: list[int] = []
    ours = asyncio.run(load_dinotable(rooms, seconds, sizes))
    released = load_release(rooms, seconds)
    echo = asyncio.run(load_echo(rooms, seconds, round(statistics.mean(sizes))))
    print(f"{rooms} rooms of {DEVICES} devices, a move every {BEAT_SECONDS:g} s for {seconds:g} s")
    headings = "".join(
        f"{each:>11}" for each in ("median", "99 %", "longest", "CPU each", "memory")
    )
    print(f"{'moves':>19}{headings}\n{'echo server':12}{echo}\n{'dinotable':12}{ours}")
    print(f"{RELEASE:12}{released}")
    print(f"Our CPU time includes {ours.hints / len(ours.latencies):.2f} hints for each move.")
    pace = len(ours.latencies) / (rooms * seconds / BEAT_SECONDS)
    thinking = statistics.mean(ours.thinking)
    cpu = ours.cpu_milliseconds / echo.cpu_milliseconds
    since = ours.cpu_milliseconds / released.cpu_milliseconds
    return {
        f"{since:.2f} times the release's CPU a move, at most 1": since <= 1,
        f"{cpu:.2f} times the echo's CPU a move, at most {MOST_TIMES_THE_ECHOS_CPU}": (
            cpu <= MOST_TIMES_THE_ECHOS_CPU
        ),
        f"99 % under {MOST_MILLISECONDS} ms": ours.milliseconds(99) < MOST_MILLISECONDS,
        f"under {MOST_MEGABYTES} MB, with the worker": ours.megabytes < MOST_MEGABYTES,
        f"{pace:.1%} of the moves due were made, at least {LEAST_PACE:.0%}": pace >= LEAST_PACE,
        f"the worker was busy {thinking:.1%} of the time, at least {LEAST_THINKING:.0%}": (
            thinking >= LEAST_THINKING
        ),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--stored", type=int, default=100_000, help="games in the full store")
    parser.add_argument("--plies", type=int, default=20_000, help="moves in the long game")
    sizes = parser.parse_args()
    allow_connections(limits.CONNECTIONS)
    targets = judge_load(sizes.rooms, sizes.seconds) | move_cost.judge(sizes.stored, sizes.plies)
    for target, met in targets.items():
        print(f"{'ok' if met else 'MISSED':8}{target}")
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
