"""How the server was started."""

from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path


@dataclass(frozen=True)
class Config:
    data: Path
    host: str = "127.0.0.1"

    @property
    def on_network(self) -> bool:
        return not is_loopback(self.host)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
