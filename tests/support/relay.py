"""A bad line between a browser and the server, on loopback."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server_port):
        self._server_port, self._lines = server_port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)
        self.cut()

    def cut(self):
        """Close every connection."""
        for ends, _ in self._lines:
            _hang_up(*ends)

    def go_dead(self):
        """Every connection stays open and carries nothing more. New ones work."""
        for _, dead in self._lines:
            dead.set()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._server_port))
                except OSError:
                    near.close()
                    continue
                dead = threading.Event()
                self._lines.append(((near, far), dead))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=_carry, args=(*ends, dead), daemon=True).start()


def _carry(source, goal, dead):
    with suppress(OSError):
        while data := source.recv(65536):
            if not dead.is_set():
                goal.sendall(data)
    if not dead.is_set():
        _hang_up(source, goal)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
