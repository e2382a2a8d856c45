"""Fills in the prompts: the engine's own for each purpose, and a language's for each level."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path

from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.language_codes import LANGUAGES_FOLDER
from plainpress.tasks.style import Style

_OWN = Path(__file__).with_name("prompts")


def has_prompts(code: str) -> bool:
    return _folder(code).is_dir()


@cache
def prompts_checksum() -> str:
    files = [*sorted(_OWN.glob("*.txt")), *sorted(LANGUAGES_FOLDER.glob("*/prompts/*.txt"))]
    return hashlib.sha256("\0".join(file.read_text("utf-8") for file in files).encode()).hexdigest()[:16]


@lru_cache(maxsize=128)
def instructions(purpose: str, code: str, profile: Profile, style: Style, *, shortens: bool) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader([_OWN, _folder(code)])
    prompts = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    return prompts.get_template(f"{purpose}.txt").render(profile=profile, style=style, shortens=shortens).strip()


@cache
def control_sentences(code: str) -> list[str]:
    """Inventions, by which a judge shows that it reads."""
    return (_folder(code) / "controls.txt").read_text("utf-8").splitlines()


def _folder(code: str) -> Path:
    return LANGUAGES_FOLDER / code / "prompts"
