"""The templates of the desk and the report, and their words in each language."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

import jinja2

LANGUAGES = ("en", "de", "pt")

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    trim_blocks=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
)


@cache
def texts_in(ui: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "texts" / f"{ui}.toml").read_text("utf-8"))


def static(*names: str) -> str:
    return "\n".join((files(__package__) / "static" / name).read_text("utf-8") for name in names)


def preferred_language(accepted: str) -> str:
    """From an Accept-Language header, which browsers write with the best first."""
    return next((code for code in re.findall(r"(?:^|,)\s*([a-z]+)", accepted.lower()) if code in LANGUAGES), "en")


def address(page: str, query: dict[str, Any] | None = None, /, **more: Any) -> str:
    """It is relative, so that the desk works under any path of a proxy."""
    written = urlencode(
        {name: value for name, value in ((query or {}) | more).items() if value}, errors="backslashreplace"
    )
    return f"./{page}{'?' * bool(written)}{written}"


def _language_tag(code: str | None) -> str:
    """An article may name anything as its language."""
    return code if code and re.fullmatch("[a-z]{2}", code) else ""


def render(template: str, ui: str, **values: Any) -> bytes:
    texts = texts_in(ui)

    def number(value: float, decimals: int = 0) -> str:
        return f"{value:,.{decimals}f}".translate(str.maketrans(",.", texts["separators"]))

    shared = {"t": texts, "ui": ui, "number": number, "address": address, "texts_in": texts_in, "languages": LANGUAGES}
    return (
        _TEMPLATES.get_template(f"{template}.html").render(shared | values, tag=_language_tag).encode(errors="replace")
    )
