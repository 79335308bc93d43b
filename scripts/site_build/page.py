"""The page: the computer edition's files, and over them those that differ on a tablet.

Styles and scripts are bundled, because each file would have to pass through the service worker.
"""

import json
import re
import shutil
import tempfile
from pathlib import Path

from dinotable import texts

from .site import ESBUILD, PACKAGE, Site, run

FIRST_SCRIPT, MAIN_SCRIPT = "js/tablet/first.js", "js/main.js"
INLINE_SCRIPT = "js/tablet/inline.js"
INLINE_TEXTS = re.compile(
    r"offline\.(host\..*|cannot_start|incomplete|what_to_try)|page\.try_again"
)
WORKERS = ("app", "photos", "snapshot", "unpacking")
EXPORTS = 'export * from "./kit/transport.js"; export * from "./editor/unsaved.js";'
"""Through these the tests and benchmarks reach into the bundle."""


def write(site: Site) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch).resolve()
        for layer in (PACKAGE / "web", PACKAGE / "browser" / "web"):
            shutil.copytree(layer, sources, dirs_exist_ok=True)
        _bundle_styles(sources)
        _write_inline_script(sources)
        _bundle_scripts(sources)
        shutil.copytree(sources, site.folder)


def _bundle_styles(folder: Path) -> None:
    styles = folder / "css" / "page.css"
    pictures = ("--external:*.svg", "--external:*.woff2")
    run(*ESBUILD, styles, *pictures, "--allow-overwrite", f"--outfile={styles}")
    for part in (PACKAGE / "web" / "css").iterdir():
        if part.name != styles.name:
            styles.with_name(part.name).unlink()


def _write_inline_script(folder: Path) -> None:
    """It stands before the first address in the page, because it may change what that leads to."""
    script, page = folder / INLINE_SCRIPT, folder / "index.html"
    run(*ESBUILD, script, "--minify", "--target=es2022", "--allow-overwrite", f"--outfile={script}")
    catalogues = {
        language: {
            key: text
            for key, text in texts.catalogue(language).items()
            if INLINE_TEXTS.fullmatch(key)
        }
        for language in texts.LANGUAGES
    }
    code = f"const TEXTS = {json.dumps(catalogues)};\n{script.read_text(encoding='utf-8')}"
    html = page.read_text(encoding="utf-8")
    page.write_text(html.replace("<title>", f"<script>{code}</script>\n    <title>"), "utf-8")


def _bundle_scripts(folder: Path) -> None:
    """Each bundle takes the place of the module that it begins with, and all other modules go."""
    with (folder / MAIN_SCRIPT).open("a", encoding="utf-8") as main:
        main.write(EXPORTS)
    manner = ("--format=esm", "--minify", "--target=es2022", "--allow-overwrite")
    first, page = folder / FIRST_SCRIPT, folder / MAIN_SCRIPT
    workers = [folder / "workers" / f"{name}.js" for name in WORKERS]
    # The first script runs ahead of the page, which shares what it has started.
    run(*ESBUILD, *manner, page, f"--external:{first}", f"--outfile={page}")
    run(*ESBUILD, *manner, first, *workers, f"--outbase={folder}", f"--outdir={folder}")
    for module in set(folder.rglob("*.js")) - {first, page, *workers}:
        module.unlink()
    for emptied in sorted(folder.rglob("*/"), reverse=True):
        if not any(emptied.iterdir()):
            emptied.rmdir()
