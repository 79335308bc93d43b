"""Backups travel between the tablet edition and a server."""

from playwright.sync_api import expect

from dinotable.store.backup import back_up
from tests.released.sample import noted, unpack_database
from tests.support.backups import backup_of, restore, rows_in
from tests.support.browser import new_page
from tests.support.picture import moves_of
from tests.support.players import Mouse
from tests.support.server import Server

NOTES = noted("notes")
GAME = NOTES["games"]["rallye-unfinished"]


def open_settings(page, site):
    page.goto(f"{site.url}/#/settings")
    Mouse(page).pass_grown_up_step()


def save_on(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a backup").click()
    return download.value.path().read_bytes()


def restore_on(page, content, words):
    page.set_input_files("input[type=file]", {"name": "b", "mimeType": "", "buffer": content})
    expect(page.locator(".backup-outcome")).to_contain_text(words, timeout=60_000)


def test_a_backup_goes_from_the_release_to_the_tablet_to_a_server_and_back(browser, site, tmp_path):
    unpack_database(tmp_path)
    back_up(tmp_path, tmp_path / "released")
    page = new_page(browser, service_workers="block")
    with page.context, Server(tmp_path) as server:
        open_settings(page, site)
        restore_on(page, (tmp_path / "released").read_bytes(), "Added 5 games and 2 boards.")
        before = moves_of(server, GAME)
        page.goto(f"{site.url}/#/play/{GAME}")
        Mouse(page).play(most_commands=1)

        page.reload()
        open_settings(page, site)
        assert restore(server, save_on(page)) == {"updated": 1, "present": 6}
        assert len(moves_of(server, GAME)) > len(before)

        server.new_game(game="dizzy")
        restore_on(page, backup_of(server), "Added 1 game and 0 boards.7 games or boards were here")
        on_tablet, on_server = rows_in(save_on(page)), rows_in(backup_of(server))
        for table in ("moves", "boards", "photos", "played_boards"):
            assert on_tablet[table] == on_server[table]
        assert page.errors == []
