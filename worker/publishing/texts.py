"""What an edition says to its readers, in their language."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def texts_in(lang: str | None) -> dict[str, Any]:
    languages = tomllib.loads((files(__package__) / "texts.toml").read_text("utf-8"))
    return dict(languages.get(lang or "", languages["en"]))
