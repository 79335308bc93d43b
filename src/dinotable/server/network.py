"""The listening socket, and the addresses under which it is reached."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from dinotable.core.errors import DinotableError, quote

EVERYWHERE = "0.0.0.0"
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "hyper-v")
SPARE_FILES = 100


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise DinotableError("port_taken", port=port) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise DinotableError("cannot_listen", host=quote(host), port=port, cause=cause) from None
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


def address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_everywhere(host: str) -> bool:
    return host in (EVERYWHERE, "::")


def home_network_hosts() -> list[str]:
    """This computer's own addresses, the likeliest to be the home network first."""
    found = [
        (any(kind in adapter.nice_name.lower() for kind in VIRTUAL_ADAPTERS), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    found.sort(key=lambda entry: (entry[0], not entry[1].startswith("192.168.")))
    return [host for _, host in found]
