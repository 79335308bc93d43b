"""Write the page's types, and the name of the release, from the declarations of the contract."""

import inspect
import json
import re
import shutil
import subprocess
import tomllib
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, TypeAdapter, WithJsonSchema
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue

import dinotable.app.application  # noqa: F401 (importing it declares the routes)
from dinotable.app.routes import ROUTES
from dinotable.contract import boards, expedition, family, games
from dinotable.contract.boards import Tracing
from dinotable.contract.family import Refusal
from dinotable.contract.games import NewGame
from dinotable.contract.room import Command, Message
from dinotable.contract.table import BaseLayout, BaseView
from dinotable.core.rulebook import Section

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "dinotable"
TYPES = PACKAGE / "web" / "platform" / "contract.d.ts"
NOTICE = "Written by scripts/write_contract.py. Change the declarations, and run it again."
CONFIG = ConfigDict(use_attribute_docstrings=True)

Blob = Annotated[bytes, WithJsonSchema({"tsType": "Blob"})]

Created = family.Created
DECLARED: dict[str, tuple[Any, Any]] = {
    "list_texts": (None, dict[str, str]),
    "list_rules": (None, list[Section]),
    "restore_backup": (Blob, family.Restored),
    "count_belongings": (None, family.Belongings),
    "list_bin": (None, games.BinPage),
    "list_boards": (None, boards.BoardList),
    "open_blank": (None, boards.OpenedBoard),
    "import_board": (Blob, boards.ImportedBoard),
    "copy_board": (None, Created),
    "open_board": (None, boards.OpenedBoard),
    "save_board": (boards.BoardChange, boards.CheckedBoard),
    "list_children": (None, family.Children),
    "list_looks": (None, family.Looks),
    "add_child": (family.Look, family.Child),
    "change_child": (family.Look, family.Child),
    "join_children": (family.Joining, family.Child),
    "show_expedition": (None, expedition.Expedition),
    "begin_stop": (expedition.WhoPlays, Created),
    "show_try": (None, expedition.TryOutcome),
    "check_start": (Blob, None),
    "offer": (None, games.Offer),
    "list_games": (None, games.GameList),
    "start_game": (NewGame, Created),
    "start_lesson": (None, Created),
    "play_again": (None, Created),
    "play_from": (games.Fork, Created),
    "import_record": (Blob, games.ImportedGame),
    "show_house_rules": (None, games.HouseRules),
    "save_house_rules": (games.HouseRules, None),
    "invite": (None, games.Invitation),
    "show_invitation": (None, games.Invitation),
    "preview": (games.JoinRequest, games.Admitted | games.RoomPreview),
    "join": (games.JoinRequest, games.Admitted),
    "come_back": (games.ReturnRequest, Created),
    "show_map_layout": (None, expedition.MapLayout),
    "prepare_photo": (Blob, Blob),
    "begin_tracing": (Blob, Created),
    "show_corners": (None, boards.MarkedCorners),
    "save_corners": (boards.CornersChange, boards.CheckedBoard),
    "describe_board": (None, boards.StandIn),
    "run": (boards.Launch, boards.ToyRun),
    "invent": (boards.Surprise, Created),
    "try_out": (None, boards.Trial),
    "list_figures": (None, games.Figures),
    "list_scenes": (None, games.Replay),
    "review_game": (None, games.GameReview),
}


class ForTypeScript(GenerateJsonSchema):
    """Leaves out what would give the page's types needless names and shapes."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A default is optional for the sender, but the application always sends it."""
        is_sent = self.mode == "serialization" and field["type"] != "typed-dict-field"
        return is_sent or super().field_is_required(field, total)

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """json2ts knows tuples only as the earlier drafts of JSON Schema wrote them."""
        described = super().tuple_schema(schema)
        if "prefixItems" in described:
            described["items"] = described.pop("prefixItems")
        return described

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


def schema() -> JsonSchemaValue:
    """One JSON Schema of everything. What the page sends is described as it is validated."""
    wanted: dict[str, tuple[JsonSchemaMode, Any]] = {
        "Command": ("validation", Command),
        "Message": ("serialization", Message),
        "Refusal": ("serialization", Refusal),
        "Tracing": ("validation", Tracing),
        "BaseView": ("serialization", BaseView),
        "BaseLayout": ("serialization", BaseLayout),
    }
    parameters = {}
    for route in ROUTES:
        if route.use_case.__name__ == "begin_board":
            continue
        name, signature = f"{route.method} {route.path}", inspect.signature(route.use_case)
        plain = None if signature.return_annotation is None else Blob
        body, answer = DECLARED.get(route.use_case.__name__, (None, plain))
        parameters[name] = list(signature.parameters.values())[2:]
        wanted[f"{name} body"] = ("validation", body)
        wanted[f"{name} answer"] = ("serialization", answer)
        for each in parameters[name]:
            wanted[f"{name} ?{each.name}"] = ("validation", each.annotation)
    adapters = [(key, mode, _adapter(kind)) for key, (mode, kind) in wanted.items()]
    described, whole = TypeAdapter.json_schemas(adapters, schema_generator=ForTypeScript)
    found = {key: each["items"] for (key, _), each in described.items()}

    def describe(name: str) -> JsonSchemaValue:
        given = {each.name: found[f"{name} ?{each.name}"] for each in parameters[name]}
        optional = [each.name for each in parameters[name] if each.default is not each.empty]
        path = {key: given.pop(key) for key in re.findall(r"\{(\w+)\}", name)}
        parts = {"path": _object(path), "query": _object(given, optional)}
        return _object(parts | {part: found[f"{name} {part}"] for part in ("body", "answer")})

    routes = _object({name: describe(name) for name in sorted(parameters)})
    named = {"Command": found["Command"], "Message": found["Message"], "Routes": routes}
    return {"title": "Contract", "$defs": whole["$defs"] | named} | _object(
        {
            name.lower(): {"$ref": f"#/$defs/{name}"}
            for name in (*named, "Refusal", "Tracing", "BaseView", "BaseLayout")
        }
    )


def _adapter(kind: Any) -> TypeAdapter[Any]:
    """A class takes no configuration from outside, but a list of it does."""
    return TypeAdapter(list[kind], config=CONFIG)


def _object(properties: JsonSchemaValue, optional: Any = ()) -> JsonSchemaValue:
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required}


def _node(*command: str, text: str) -> str:
    npx = shutil.which("npx") or "npx"
    return subprocess.check_output(
        [npx, "--no", "--", *command], input=text, cwd=ROOT, encoding="utf-8"
    )


def files() -> dict[Path, str]:
    """The release is the version and a digest of the contract, since either may change alone."""
    described = json.dumps(schema())
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    release = f"{version}+{sha256(described.encode()).hexdigest()[:12]}"
    manner = ("--additionalProperties=false", "--unknownAny=false", "--maxItems=0")
    style = (f"--bannerComment=// {NOTICE}", "--style.printWidth=100", "--style.bracketSpacing")
    return {
        TYPES: _node("json2ts", *manner, *style, "--style.trailingComma=all", text=described),
        TYPES.with_name("release.js"): f'// {NOTICE}\n\nexport const RELEASE = "{release}";\n',
        PACKAGE / "contract" / "release.py": f'"""{NOTICE}"""\n\nRELEASE = "{release}"\n',
    }


if __name__ == "__main__":
    for file, content in files().items():
        file.write_text(content, encoding="utf-8", newline="\n")
