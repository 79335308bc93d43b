"""What a screen may say to its room, and what comes of it."""

from typing import Literal

from dinotable.app.requests import Forbidden, TooLarge
from dinotable.app.rooms.registry import Rooms
from dinotable.app.rooms.room import Room
from dinotable.app.rooms.screen import Screen, encode
from dinotable.core.errors import BadInput, DinotableError, check_one_of
from dinotable.core.game import Json
from dinotable.core.models import Integer, Model
from dinotable.core.reading import parse_json
from dinotable.table.company import Company
from dinotable.table.presenters import PRESENTER
from dinotable.table.seats import FREE, HOST
from dinotable.table.table import Table


class Command(Model):
    type: str

    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        raise NotImplementedError


class Turn(Command):
    """About the position that `seq` names."""

    seq: Integer
    move: str = ""

    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        holder, seq = screen.holder, self.seq
        match self.type:
            case "roll":
                await room.play(lambda table: table.roll(holder, seq))
            case "move":
                await room.play(lambda table: table.move(holder, seq, self.move))
            case "undo":
                await room.play(lambda table: table.undo(holder, seq))
            case "hint":
                room.table.check_turn(holder, seq)
                if room.table.position.next.is_chance:
                    raise DinotableError("nothing_to_advise")
                screen.wants_hint = room.table
                room.start_task("hints", lambda: _give_hints(room))
            case "seen":
                screen.seen = seq
                if seq == room.table.seq:
                    room.shown.set()


class Ping(Command):
    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        screen.post(encode({"type": "pong"}))


class GiveUp(Command):
    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        _check_host(screen)
        await room.play(Table.give_up)


class WatchOrPlay(Command):
    """For a game that is open on several of the host's devices."""

    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        _check_host(screen)
        (room.watch if self.type == "watch" else room.take_over)(screen)


class React(Command):
    picture: Literal["heart", "cheer", "laugh", "wow", "oops"]

    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        _show_gesture(room, screen, {"type": "reacted", "picture": self.picture})


class Point(Command):
    at: str

    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        if not PRESENTER.of(room.table.saved.game).may_point_at(room.table.position, self.at):
            raise DinotableError("nothing_to_point_at")
        _show_gesture(room, screen, {"type": "pointed", "at": self.at})


class ChangeSeat(Command):
    seat: Integer

    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        def change(company: Company, plies: int) -> Company:
            if not company.knows(screen.holder):
                raise company.party.refusal_of(screen.holder)
            act = company.sit if self.type == "sit" else company.stand
            return act(screen.holder, self.seat, plies)

        await room.rearrange(change)


class HostCommand(Command):
    """What the host alone may do. `guest` 0 is the host."""

    seat: Integer = -1
    guest: Integer = 0

    async def carry_out(self, rooms: Rooms, room: Room, screen: Screen) -> None:
        _check_host(screen)
        if self.type == "dismiss":
            await rooms.change_party(room, rooms.store.rooms.dismiss, self.guest)
        elif self.type == "close":
            await rooms.change_party(room, rooms.store.rooms.end_sharing)
        elif self.type in ("lock", "unlock"):
            await rooms.change_party(room, rooms.store.rooms.lock, self.type == "lock")
        else:
            await room.rearrange(self._change)

    def _change(self, company: Company, plies: int) -> Company:
        if self.type == "lend":
            return company.lend(self.seat)
        if self.type == "free":
            return company.hand(self.seat, FREE, plies)
        return company.hand(self.seat, company.guest(self.guest) if self.guest else HOST, plies)


COMMANDS: dict[str, type[Command]] = {
    **dict.fromkeys(("roll", "move", "undo", "hint", "seen"), Turn),
    **dict.fromkeys(("sit", "stand"), ChangeSeat),
    **dict.fromkeys(("hand", "free", "lend", "dismiss", "lock", "unlock", "close"), HostCommand),
    **dict.fromkeys(("watch", "take_over"), WatchOrPlay),
    **{"ping": Ping, "give_up": GiveUp, "react": React, "point": Point},
}


def read_command(text: str | None, limit: int) -> Command:
    if text is None:
        raise BadInput("wrong_type", where="command", expected="object")
    if len(text.encode()) > limit:
        raise TooLarge("message_too_large", kilobytes=limit // 1024)
    data = parse_json(text)
    name = Command.read(data, "command").type
    check_one_of("command.type", name, COMMANDS)
    return COMMANDS[name].read(data, "command")


async def _give_hints(room: Room) -> None:
    """One at a time, until no screen is waiting. Asking twice for the same gets one answer."""
    while waiting := [(each, each.wants_hint) for each in room.screens if each.wants_hint]:
        screen, table = waiting[0]
        try:
            advice = await room.coach.hint(screen.client, table)
            screen.post(encode({"type": "hint", "seq": table.seq, **advice}))
        except DinotableError as refusal:
            screen.post(encode({"type": "refused", "reason": refusal.reason.to_json()}))
        if screen.wants_hint and screen.wants_hint.seq == table.seq:
            screen.wants_hint = None


def _check_host(screen: Screen) -> None:
    if screen.holder != HOST:
        raise Forbidden("host_only")


def _show_gesture(room: Room, screen: Screen, gesture: Json) -> None:
    screen.gestures.spend()
    room.tell(gesture | {"by": room.table.company.numbers().get(screen.holder)})
