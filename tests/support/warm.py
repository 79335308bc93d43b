"""A device that has the snapshot of Python's memory already, as every device has after one visit.

Making it takes longer than most tests of the tablet edition do, so one visit makes it for all.
"""

from base64 import b64decode
from functools import cache

from filelock import FileLock

from tests.support.browser import new_page
from tests.support.site import SNAPSHOT, Answer, FileServer, built_site

READ_SNAPSHOT = """async () => {
    let kept;
    while (!(kept = await caches.match("python/snapshot")))
        await new Promise((resume) => setTimeout(resume, 100));
    return (await kept.bytes()).toBase64();
}"""
STORE_SNAPSHOT = """async (version) => {
    const cache = await caches.open(`python ${new URL(".", location).pathname} ${version}`);
    await cache.put("python/snapshot", await fetch("earlier.snapshot", { cache: "no-store" }));
}"""


@cache
def _snapshot(browser):
    with FileServer(built_site()) as site, FileLock(f"{SNAPSHOT}.lock"):
        if not SNAPSHOT.exists():
            page = new_page(browser, service_workers="block")
            with page.context:
                page.goto(f"{site.url}/#/boards")
                page.locator(".beginning").first.wait_for(timeout=240_000)
                SNAPSHOT.write_bytes(b64decode(page.evaluate(READ_SNAPSHOT)))
        return SNAPSHOT.read_bytes()


def warmed(browser, page, site):
    """The page, with the snapshot in its cache. It has nothing else of the site yet."""
    site.unlisted |= {
        "earlier.html": Answer(200, {"Content-Type": "text/html"}),
        "earlier.snapshot": Answer(200, {}, _snapshot(browser)),
    }
    page.goto(f"{site.url}/earlier.html")
    page.evaluate(STORE_SNAPSHOT, (site.folder / "python" / "version.txt").read_text())
    page.goto("about:blank")
    return page


def warm_devices(browser, open_page, site):
    return lambda *given, **options: warmed(browser, open_page(*given, **options), site)
