"""The page uses only relative addresses, so a proxy may serve it in a sub-folder."""

from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from dinotable.store.database import Database
from dinotable.store.family import HOUSEHOLD
from tests.support.nginx import Nginx
from tests.support.players import Mouse
from tests.support.server import Server

FOLDER = "/family/dinos/"


class NginxWithFolder(Nginx):
    def _site(self, server):
        site = super()._site(server).replace("location / {", f"location {FOLDER} {{")
        return site.replace(f"proxy_pass {server.url};", f"proxy_pass {server.url}/;")


def expect_loaded(image):
    expect(image).to_have_js_property("complete", True)
    expect(image).not_to_have_js_property("naturalWidth", 0)


def test_a_game_is_played_in_a_sub_folder(device, tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        key = f"?key={database.secret(HOUSEHOLD)}"
    with (
        NginxWithFolder(tmp_path) as proxy,
        Server(tmp_path / "data", "--public-url", proxy.url) as server,
    ):
        proxy.stand_before(server)
        home = proxy.url + FOLDER
        page, asked = device(ignore_https_errors=True), []
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url))
        page.goto(home + key)
        expect(page).to_have_url(home)

        player = Mouse(page)
        player.press(page.get_by_role("link", name="Dino-Rallye", exact=True))
        player.press(page.get_by_role("button", name="Play!"))
        assert player.await_turn() == "roll"
        before = player.seq
        player.press(page.locator(".roll"))
        player.await_turn(after=before)
        expect_loaded(page.locator(".landscape"))
        for screen in ("shelf", "boards"):
            page.goto(f"{home}#/{screen}")
            expect_loaded(page.locator(".shelf-cover img").first)

        found = page.context.new_cdp_session(page).send("Page.getAppManifest")["manifest"]
        assert (found["startUrl"], found["scope"]) == (home + key, home)
        asked += [icon["url"] for icon in found["icons"]]
        asked += page.locator("link").evaluate_all("links => links.map((link) => link.href)")
        assert [url for url in asked if not urlsplit(url).path.startswith(FOLDER)] == []
        page.close()
