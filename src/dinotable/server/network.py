"""Where the server listens, and the addresses and names under which it is reached."""

import asyncio
import errno
import re
import socket
import sys
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import ifaddr
from pydantic import HttpUrl, ValidationError

from dinotable.core.errors import BadInput, DinotableError, quote

T = TypeVar("T")

EVERYWHERE = "0.0.0.0"
VPN_ADAPTERS = re.compile(
    r"\b(u?tun|tap|wg|ppp|ipsec|zt|feth|ham\d|cscotun|gpd)|vpn|tunnel|wintun|wireguard|tailscale"
    r"|zerotier|hamachi|nordlynx|mullvad|proton|warp|anyconnect|fortinet|pangp|juniper",
    re.IGNORECASE,
)
VIRTUAL_ADAPTERS = re.compile(
    r"\b(br-|bridge\d|veth|virbr|vnic|lx[cd]|incus|cni)|docker|podman|vmnet|vmware|vbox|virtual"
    r"|hyper-v|parallels|bluetooth|loopback",
    re.IGNORECASE,
)
SPARE_FILES = 100
ERROR_NETNAME_DELETED = 64


@dataclass(frozen=True)
class Config:
    """How the server was started."""

    data: Path
    address: str = "127.0.0.1"
    """To listen on. It may also be a name."""
    public_url: str | None = None
    """Written as a browser writes its `Origin`."""

    @property
    def on_network(self) -> bool:
        return not is_loopback(self.address)

    @property
    def is_everywhere(self) -> bool:
        return self.address in (EVERYWHERE, "::")

    def home_addresses(self) -> list[str]:
        """Where a tablet may find the server, the likeliest first."""
        return rank_addresses(ifaddr.get_adapters()) if self.is_everywhere else [self.address]


def read_public_url(text: str) -> str:
    with suppress(ValidationError):
        url = HttpUrl(text.strip())
        if url.path == "/" and not (url.username or url.password or url.query or url.fragment):
            return str(url).rstrip("/?#")
    raise BadInput("bad_public_url", found=quote(text))


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def is_loopback(address: str) -> bool:
    try:
        ip = ip_address(address)
    except ValueError:
        return address == "localhost"
    # A socket that serves both families gives IPv4 clients as ::ffff:127.0.0.1.
    return ((isinstance(ip, IPv6Address) and ip.ipv4_mapped) or ip).is_loopback


def local_name() -> str:
    """The name under which multicast DNS announces this computer."""
    return socket.gethostname().partition(".")[0].lower() + ".local"


def names_this_computer(host_header: str) -> bool:
    """A site that points its own name at this computer has none of these names."""
    try:
        hostname = urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return False
    return is_loopback(hostname) or hostname.removesuffix(".") == local_name()


def rank_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """A VPN is left out. A virtual adapter comes last: in a virtual machine it is the only one."""
    ranks = {}
    for adapter in adapters:
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue
            # On Windows, the one is the driver's description and the other the connection's name.
            names, own = f"{adapter.nice_name} {ip.nice_name}", ip_address(ip.ip)
            if not (own.is_loopback or own.is_link_local or VPN_ADAPTERS.search(names)):
                ranks[ip.ip] = (
                    bool(VIRTUAL_ADAPTERS.search(names)),
                    ip.network_prefix > 30 or not own.is_private,
                    ip.ip.endswith(".1"),  # At home that is the router's.
                    not ip.ip.startswith("192.168."),
                )
    return sorted(ranks, key=ranks.__getitem__)


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server(
            (address, port), family=family, backlog=2048, dualstack_ipv6=address == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise DinotableError("port_taken", port=port) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise DinotableError(
            "cannot_listen", address=quote(address), port=port, cause=cause
        ) from None
    # Else the second of two small writes waits 40 ms. asyncio does not do it for this socket.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_connections(wanted: int) -> int:
    """Raise the limit on open files, often 1,024 or 256. Returns how many connections fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    needed = 2 * wanted  # Beside the WebSockets there are the requests.
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (needed if limit == resource.RLIM_INFINITY else limit for limit in limits)
    if allowed < (raised := min(needed, most)):
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, limits[1]))
            allowed = raised
    return min(wanted, allowed - SPARE_FILES)


async def accept_next(accept: Callable[[], Awaitable[T]]) -> T:
    """Passes over clients that have hung up already."""
    while True:
        try:
            return await accept()
        except OSError as error:
            is_gone = getattr(error, "winerror", None) == ERROR_NETNAME_DELETED
            if not (is_gone or isinstance(error, ConnectionResetError)):
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """asyncio closes the listener for good when a client hangs up while it is being accepted.

        See https://github.com/python/cpython/issues/93821. Its other loop ends at 512 sockets.
        """

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.create_task(accept_next(partial(super().accept, listener)))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:
    new_event_loop = asyncio.new_event_loop
