"""Every Python example in the docs runs, and so do the commands of the pages that a pipe can."""

import re
import runpy
import shlex
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.command import dinotable

ROOT = Path(__file__).parents[1]
FILES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]
PAGES = {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in FILES}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def write_modules(page):
    """An example that begins with a file's name is that file."""
    for code in blocks(page, "python"):
        if name := re.match(r"# (\w+\.py)\n", code):
            Path(name[1]).write_text(code)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("mybots", None)


@pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(page, "python")))
def test_the_python_examples_run(page):
    write_modules(page)
    names = {}
    for code in blocks(page, "python"):
        exec(compile(code, page, "exec"), names)


def test_the_examples_import_public_names_alone():
    public = {"dinotable", "dinotable.envs", "dinotable.envs.openspiel"}
    code = "".join(block for page in PAGES for block in blocks(page, "python"))
    assert set(re.findall(r"^(?:from|import) (dinotable\S*)", code, re.MULTILINE)) <= public
    for module, names in re.findall(r"^from (dinotable\S*) import (.*)", code, re.MULTILINE):
        assert set(names.split(", ")) <= set(import_module(module).__all__)


@pytest.mark.parametrize("page", ["docs/programmers/python.md", "docs/families/boards.md"])
def test_the_commands_run(page):
    write_modules(page)
    commands = "".join(blocks(page, "sh")).splitlines()
    assert commands
    for command in commands:
        words, _, output = command.partition(" > ")
        _, *arguments = shlex.split(words)
        done = dinotable(*arguments, *(["--data", "saved"] if arguments[0] == "play" else []))
        assert done.returncode == 0, (command, done.stderr)
        if output:
            Path(output).write_text(done.stdout, "utf-8")


@pytest.mark.parametrize("page", sorted(PAGES))
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        goal = (ROOT / page).parent / file if file else ROOT / page
        assert goal.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", goal.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"]] == ["README.md"]


def test_the_files_that_a_contributor_is_sent_to_exist():
    files = [
        f"/{file.relative_to(ROOT).as_posix()}{'/' * file.is_dir()}"
        for folder in ("src", "tests", "scripts")
        for file in (ROOT / folder).rglob("*")
    ]
    for page in ("architecture", "contributing"):
        names = re.findall(
            r"`([\w/-]+(?:/|\.(?:py|js|json|css)))`", PAGES[f"docs/programmers/{page}.md"]
        )
        assert names
        assert [name for name in names if not any(f.endswith(f"/{name}") for f in files)] == []


def test_the_rules_page_says_what_the_game_says():
    written = runpy.run_path(ROOT / "scripts" / "write_rules.py")["page"]()
    assert PAGES["docs/families/rules.md"] == written
