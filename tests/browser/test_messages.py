"""What the page makes of its room's messages, when they come late or from another release."""

import json

from playwright.sync_api import expect

from tests.support.cases import shipped_record
from tests.support.players import Mouse


class Line:
    """Lies between a page and its room. It can hold commands back, and change the release."""

    def __init__(self, page, holds=(), release=None):
        self.holds, self.release, self.held, self.connections = holds, release, [], 0
        page.route_web_socket("**/socket", self._connect)

    def let_through(self):
        for text in self.held:
            self._room.send(text)

    def _connect(self, screen):
        self.connections += 1
        room = self._room = screen.connect_to_server()

        def to_room(text):
            (self.held.append if json.loads(text)["type"] in self.holds else room.send)(text)

        def to_screen(text):
            message = json.loads(text)
            if self.release and "release" in message:
                message["release"] = self.release
            screen.send(json.dumps(message))

        screen.on_message(to_room)
        room.on_message(to_screen)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def test_a_command_is_settled_by_its_own_answer_alone(device, server):
    game = server.import_record(shipped_record("dizzy", "roll 5"))
    page = device()
    line = Line(page, holds=["give_up"])
    page.goto(f"{server.url}/#/play/{game}")
    Mouse(page).await_turn()
    button(page, "Menu").click()
    button(page, "Give up this game").click()
    Mouse(page).pass_grown_up_step()
    button(page, "Yes").click()
    expect(page.locator(".pending")).to_contain_text("Waiting")

    server.http("POST", f"/api/games/{game}/invitation")
    expect(page.locator(".reactions")).to_be_visible()
    expect(page.locator(".pending")).to_contain_text("Waiting")
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()

    line.let_through()
    expect(page.locator(".verdict")).to_contain_text("put away")
    expect(page.locator(".pending")).to_be_empty()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_page_of_another_release_reloads_once_and_then_says_so(device, server):
    game = server.import_record(shipped_record("dizzy", "roll 5"))
    page = device()
    line = Line(page, release="0.1.0")
    page.goto(f"{server.url}/#/play/{game}", wait_until="commit")
    expect(page.locator(".sheet [role=alert]")).to_contain_text("different versions")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
    assert line.connections == 2

    line.release = None
    button(page, "Try again").click()
    assert Mouse(page).await_turn() == "roll"
    assert line.connections == 3


def test_a_watcher_is_offered_no_move_before_the_room_has_heard_of_it(device, server):
    game = server.import_record(shipped_record("dizzy", "roll 5"))
    player, watcher = device(), device()
    player.goto(f"{server.url}/#/play/{game}")
    Mouse(player).await_turn()
    Line(watcher, holds=["watch"])
    watcher.goto(player.url)
    button(watcher, "Watch").click()

    server.http("POST", f"/api/games/{game}/invitation")
    expect(watcher.locator(".reactions")).to_be_visible()
    expect(watcher.locator(".table")).to_have_attribute("data-phase", "waiting")
