"""Engines, rules and checks are modules. Each is registered by one line, which names it in a list."""

from importlib import import_module
from typing import Any


def load_modules(package: str, *names: str) -> list[Any]:
    """The names are relative to the package, as in an import: ".names" or "..shared.semicolon"."""
    return [import_module(name, package) for name in names]
