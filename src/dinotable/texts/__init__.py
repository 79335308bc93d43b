"""Every text and reason, in each language: one folder a language, one JSON file a topic.

A text names its values in braces. `{who:name}` is looked up in turn, as `name.<value>`.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "de", "fr", "it")
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")


@cache
def catalogue(language: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for topic in sorted((files(__name__) / language).iterdir(), key=lambda topic: topic.name):
        texts |= json.loads(topic.read_text(encoding="utf-8"))
    return texts


def say(key: str, values: Mapping[str, object] | None = None, language: str = "en") -> str:
    texts = catalogue(language)

    def fill(placeholder: re.Match[str]) -> str:
        name, topic = placeholder.groups()
        value = str((values or {})[name])
        return texts.get(f"{topic}.{value}", value) if topic else value

    return PLACEHOLDER.sub(fill, texts[key])
