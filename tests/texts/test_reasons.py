"""Every reason in the source has an English text, and is given the values that the text names."""

import ast
from pathlib import Path

import dinotable
from dinotable import texts
from dinotable.core.errors import DinotableError
from dinotable.core.models import _BOUNDS

SOURCE = Path(dinotable.__file__).parent
NODES = [
    node for file in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(file.read_text("utf-8")))
]
REASONS = {
    key.removeprefix("reason."): {name for name, _ in texts.PLACEHOLDER.findall(text)}
    for key, text in texts.catalogue("en").items()
    if key.startswith("reason.")
}
CHOSEN_AT_RUN_TIME = [
    *((code, {"where", "limit"}) for code, _ in _BOUNDS.values()),
    *((code, {"field"}) for code in ("footprint_twice", "nest_twice")),
    ("in_line", {"line", "cause"}),
]


def error_names():
    names = {DinotableError.__name__}
    classes = [node for node in NODES if isinstance(node, ast.ClassDef)]
    while more := {c.name for c in classes if names & set(map(ast.unparse, c.bases))} - names:
        names |= more
    return names


def codes_in(node):
    if isinstance(node, ast.IfExp):
        return codes_in(node.body) + codes_in(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def reasons_given():
    errors = error_names()
    for call in (node for node in NODES if isinstance(node, ast.Call) and node.args):
        maker = ast.unparse(call.func)
        if maker in errors:
            values = {keyword.arg for keyword in call.keywords}
        elif maker == "Reason":
            keys = (key for given in call.args[1:] for key in getattr(given, "keys", []))
            values = {key.value for key in keys if key}
        elif maker == "_fault":
            values = {"field"}
        else:
            continue
        yield from ((code, values) for code in codes_in(call.args[0]))


def test_every_reason_has_a_text_and_its_values():
    given = [*reasons_given(), *CHOSEN_AT_RUN_TIME]
    assert {"stale", "no_room", "port_taken", "nest_unreachable"} <= dict(given).keys()
    for code, values in given:
        assert code in REASONS
        assert REASONS[code] <= values, code
