"""Which languages are supported, known without importing any of them.

A language is a folder in `languages/`, named by its code. Its `names.txt` lists what else a spreadsheet or a CMS may
call it.
"""

import re
from functools import cache
from pathlib import Path

LANGUAGES_FOLDER = Path(__file__).with_name("languages")


@cache
def supported_codes() -> tuple[str, ...]:
    return tuple(sorted(set(_codes_by_name().values())))


def language_code(tag: str) -> str:
    """`de` for `DE`, `de-CH`, `de_AT`, `deu` and `German`."""
    name = re.split("[-_ ]", tag.strip().lower())[0]
    return _codes_by_name().get(name, name)


@cache
def _codes_by_name() -> dict[str, str]:
    files = LANGUAGES_FOLDER.glob("*/names.txt")
    return {name: file.parent.name for file in files for name in file.read_text(encoding="utf-8").split()}
