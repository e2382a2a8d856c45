"""What goes in."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from plainpress.tasks.result import Block

MAX_ARTICLE_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Article:
    """One text. `lang`, `level` and `task` override the settings; `title`, `meta` and `blocks` pass through."""

    text: str
    _: KW_ONLY
    id: str = ""  # left empty, it derives from the title and the text
    title: str | None = None
    lang: str | None = None
    level: str | None = None
    task: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    blocks: tuple[Block, ...] | None = None  # their spans point into `text`

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"an article's text must be a str, not {type(self.text).__name__}")
        if not self.id:
            content = json.dumps([self.title or "", self.text]).encode()
            object.__setattr__(self, "id", hashlib.sha256(content).hexdigest()[:16])
