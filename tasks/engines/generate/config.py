"""What a generator reads and writes. Its manifest holds this, so it is known without loading the model."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

from plainpress.tasks.stored import known_fields

# The same in BART and mBART, and never trimmed.
START, PAD, END, UNKNOWN = 0, 1, 2, 3

TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class Search:
    """A checkpoint's generation settings, as transformers means them. Lengths count the prompt and the end token."""

    max_length: int = 1024
    min_length: int = 0
    length_penalty: float = 1.0
    no_repeat_ngram_size: int = 0
    early_stopping: bool | Literal["never"] = False


@dataclass(frozen=True, kw_only=True)
class GeneratorConfig:
    frames: dict[str, list[list[int]]]  # by language: the tokens before a source's pieces, and those after them
    prompts: dict[str, dict[str, list[int]]]  # by language and level: the tokens that the decoder starts with
    window: int  # on each side of a token
    input_tokens: int
    trained_tokens: int  # the longest source that it has learnt on. Given more at once, it mixes the parts up
    usual_pieces: int | None = None  # nine in ten of those sources were no longer. Sections aim at this length
    is_careful: bool = False  # its sentences must pass the tests of caution.py too
    search: Search = field(default_factory=Search)

    def framed(self, pieces: Sequence[int], code: str) -> list[int]:
        before, after = self.frames[code]
        return [*before, *pieces, *after]

    def room(self, code: str) -> int:
        """The most pieces of text in one source."""
        return self.input_tokens - len(self.framed([], code))

    def section_room(self, code: str) -> int:
        """The most pieces of text per section at inference: no more than the model was trained on."""
        return self.room(code) - (self.input_tokens - self.trained_tokens)

    def prompt(self, code: str | None, level: str | None) -> list[int] | None:
        levels = self.prompts.get(code or "", {})
        if level == "simple" and len(levels) == 1:
            return next(iter(levels.values()))
        return levels.get(level or "")

    def lacks(self, code: str | None, level: str) -> str | None:
        """Why it cannot write at this level in this language. With no language, any of its own will do."""
        if any(self.prompt(each, level) for each in ([code] if code else self.prompts)):
            return None
        served = "; ".join(f"{each} at {', '.join(levels)}" for each, levels in self.prompts.items())
        return f"the model does not write {f'{code} ' if code else ''}at the level {level}. It writes {served}"

    def to_manifest(self) -> dict[str, Any]:
        levels = {code: list(levels) for code, levels in self.prompts.items()}
        return {"languages": list(levels), "levels": levels, "card": asdict(self)}

    @classmethod
    def from_manifest(cls, manifest: dict[str, Any]) -> Self:
        stored = known_fields(cls, manifest["card"])
        stored["search"] = Search(**known_fields(Search, stored["search"]))
        return cls(**stored)
