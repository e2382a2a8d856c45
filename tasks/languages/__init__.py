"""The supported languages. Each is a folder, named by its code, that defines `LANGUAGE`."""

from functools import cache
from importlib import import_module

from plainpress.tasks.interfaces.language import Language


@cache
def get_language(code: str) -> Language:
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language
