"""Rooms of three devices on a public server. Like pages, they know only what they are told."""

import asyncio
import json
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from dinotable.core.game import Json
from dinotable.server.access import DEVICE_COOKIE, DEVICE_KEY_LETTERS

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.server import Server as Server

DEVICES = 3
PATIENCE_SECONDS = 60
DIZZY: Json = {"game": "dizzy", "options": {"colours": ["red", "blue", "green"]}}
RALLYE: Json = {"game": "rallye", "options": {"players": DEVICES}}
NEW_GAMES = (DIZZY, RALLYE)


def new_game_of(number: int) -> Json:
    return NEW_GAMES[number % len(NEW_GAMES)]


def public_server(data: Path, source: Path | None = None) -> Any:
    """It takes us for its proxy, and so believes the address that each room claims.

    `source` is the folder with another version's code.
    """
    env = {"PYTHONPATH": str(source)} if source else None
    return Server(data, "--public-url", "https://dinotable.example", env=env)


def web_client(url: str) -> httpx.AsyncClient:
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.AsyncClient(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS, limits=limits)


class Device:
    socket: ClientConnection

    def __init__(self, web: httpx.AsyncClient, home: int) -> None:
        self._web = web
        self._headers = {
            "Cookie": f"{DEVICE_COOKIE}={secrets.token_hex(DEVICE_KEY_LETTERS // 2)}",
            "X-Forwarded-For": f"10.0.{home // 256}.{home % 256}",
        }

    async def get(self, path: str) -> str:
        return (await self._web.get(path, headers=self._headers)).raise_for_status().text

    async def post(self, path: str, body: Json | None = None) -> Json:
        response = await self._web.post(path, json=body, headers=self._headers)
        return dict(response.raise_for_status().json())

    async def connect(self, game_id: str) -> None:
        self.socket = await connect(
            str(self._web.base_url.copy_with(scheme="ws", path=f"/api/games/{game_id}/socket")),
            additional_headers=self._headers,
            proxy=None,
            ping_interval=None,
            open_timeout=PATIENCE_SECONDS,
        )

    async def enter(self, game_id: str) -> Json:
        await self.connect(game_id)
        return await self.hear("table")

    async def say(self, command: Json) -> None:
        await self.socket.send(json.dumps(command))

    async def hear(self, *kinds: str) -> Json:
        """The next message of one of these kinds. A refusal that was not expected is a fault."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (message := json.loads(await self.socket.recv()))["type"] not in kinds:
                if message["type"] in ("refused", "closed"):
                    raise RuntimeError(f"The server refused: {message['reason']}")
        return dict(message)


class Party:
    """The host and two invited guests, each with one seat."""

    game_id: str
    state: Json

    def __init__(self, web: httpx.AsyncClient, number: int, new_game: Json) -> None:
        self.devices = [Device(web, number) for _ in range(DEVICES)]
        self.host = self.devices[0]
        self.new_game, self.random = new_game, Random(number)

    @property
    def is_over(self) -> bool:
        return bool(self.state["view"]["next"] == "over")

    async def gather(self) -> None:
        self.game_id = (await self.host.post("/api/games", self.new_game))["id"]
        link = (await self.host.post(f"/api/games/{self.game_id}/invitation"))["link"]
        for seat, guest in enumerate(self.devices[1:], start=1):
            joining = {"token": link.rpartition("/")[2], "seat": seat}
            await guest.post("/api/invitations/join", joining)
        await self.enter()

    async def enter(self) -> None:
        for device in self.devices:
            self.state = await device.enter(self.game_id)

    async def leave(self) -> None:
        for device in self.devices:
            await device.socket.close()

    async def play_again(self) -> None:
        self.game_id = (await self.host.post(f"/api/games/{self.game_id}/rematch"))["id"]
        await self.leave()
        await self.enter()

    def choose(self) -> tuple[Device, Json]:
        """Whose turn it is, and one of the commands that the prompt offers."""
        view, command = self.state["view"], {"type": "roll", "seq": self.state["seq"]}
        if view["next"] != "roll":
            move = CHOOSERS[self.new_game["game"]](view, self.state["prompt"], self.random)
            command |= {"type": "move", "move": move}
        return self.devices[view["seat"]], command

    async def play(self, device: Device, command: Json) -> None:
        """Returns when all screens have the outcome."""
        await device.say(command)
        for each in self.devices:
            self.state = await each.hear("update")
            if self.state["seq"] != command["seq"] + 1:
                raise RuntimeError(f"{command} led to seq {self.state['seq']}")


def _choose_in_dizzy(view: Json, prompt: Json, random: Random) -> str:
    if view["next"] == "aim":
        return f"aim {random.randrange(360)}"
    return str(random.choice([each["move"] for each in prompt["advances"] if "move" in each]))


def spelt_out(driver: Json, route: str) -> str:
    return " ".join(driver["fields"][int(step.rstrip("*"))] for step in route.split())


def _choose_in_rallye(view: Json, prompt: Json, random: Random) -> str:
    """They drive about and collect nothing, until the Spinosaurus ends the game."""
    card = random.choice(view["open"])
    drives = [
        f"{'joker ' * (card == 'joker')}{driver} {spelt_out(prompt['drivers'][driver], route)}"
        for driver in prompt["cards"][card]["drivers"]
        for route in prompt["drivers"][driver]["routes"]
    ]
    return str(random.choice(drives or [card]))


CHOOSERS: dict[str, Callable[[Json, Json, Random], str]] = {
    "dizzy": _choose_in_dizzy,
    "rallye": _choose_in_rallye,
}
