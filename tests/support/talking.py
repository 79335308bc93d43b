"""A screen's side of the WebSocket."""

import json


def hear(socket):
    return json.loads(socket.recv(timeout=30))


def ask(socket, **command):
    socket.send(json.dumps(command))
    return hear(socket)


def standing(server, game_id):
    """What a page that opened now would be told."""
    with server.socket(game_id) as socket:
        table = hear(socket)
    return {key: table[key] for key in ("seq", "view", "prompt")}
