"""Run the server until it is told to stop, and tell the family where it is."""

import sys
import threading
import webbrowser
from contextlib import closing, suppress

import uvicorn

from dinotable.records.database import Database
from dinotable.server import limits
from dinotable.server.app import create_app
from dinotable.server.config import Config
from dinotable.server.network import address, home_network_hosts, is_everywhere, listen
from dinotable.server.visitors import HOUSEHOLD


def launch(config: Config, port: int, open_browser: bool) -> None:
    with listen(config.host, port) as listener, closing(Database(config.data)) as database:
        own_address = _announce(config, listener.getsockname()[1], database.secret(HOUSEHOLD))
        settings = uvicorn.Config(
            create_app(config, database),
            log_level="warning",
            ws_max_size=limits.FRAME_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=15,
            ws_ping_timeout=15,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        if open_browser:
            # The socket listens already, so an early request simply waits its turn.
            threading.Thread(target=webbrowser.open, args=[own_address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])


def _announce(config: Config, port: int, key: str) -> str:
    everywhere = is_everywhere(config.host)
    loopback = "::1" if ":" in config.host else "127.0.0.1"
    own_address = address(loopback if everywhere else config.host, port) + "/"
    if config.on_network and not everywhere:
        own_address += f"?key={key}"
    print(f"dinotable is at {own_address}")
    if config.on_network:
        hosts = home_network_hosts() if everywhere else [config.host]
        _show_to_tablet(hosts, port, key)
    print(f"Games are saved in {config.data}\nCtrl-C stops it.", flush=True)
    return own_address


def _show_to_tablet(hosts: list[str], port: int, key: str) -> None:
    import segno

    if not hosts:
        print("This computer seems to be on no network. Once it is, open this on the tablet:")
        print(f"  http://THIS-COMPUTER:{port}/?key={key}")
        return
    links = [f"{address(host, port)}/?key={key}" for host in hosts]
    print("On the family's tablet, in the same network, scan this:")
    code = segno.make_qr(links[0])
    code.terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
    print("or open " + "\n     or ".join(links))
    print("The link is the key to your saved games. This computer must stay on.")
