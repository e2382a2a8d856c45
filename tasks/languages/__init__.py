"""The supported languages: each is a folder here, named by its code, that defines `LANGUAGE`."""

from __future__ import annotations

import pkgutil
import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plainpress.tasks.languages.language import Language


@cache
def supported_codes() -> tuple[str, ...]:
    return tuple(sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg))


def language_code(tag: str) -> str:
    """`de` for `DE`, `de-CH`, `de_AT`, `deu` and `German`."""
    code = re.split("[-_ ]", tag.strip().lower())[0]
    return next((each for each in supported_codes() if len(code) > 2 and code in get_language(each).names), code)


@cache
def get_language(code: str) -> Language:
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language
