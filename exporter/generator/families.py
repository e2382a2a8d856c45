"""How BART, mBART and mBART-50 mark a source's language and start an output, and what a level tag is called."""

from dataclasses import dataclass
from typing import Literal, get_args

from transformers.models.mbart50.tokenization_mbart50 import FAIRSEQ_LANGUAGE_CODES

from plainpress.tasks.engines.generate.config import END, START
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.settings import Level

_LEVELS = {level.lower(): level for level in get_args(Level)} | {"si": "simple"}  # DEplain's name for it


@dataclass(frozen=True)
class Family:
    name: Literal["BART", "mBART", "mBART-50"]
    pieces: int  # the vocabulary size; the ids of mBART's language tags start here

    @property
    def tags(self) -> int:
        return {"BART": 0, "mBART": 25, "mBART-50": 52}[self.name]

    @property
    def language_tags(self) -> dict[str, int]:
        """The tag's token id for each supported language. BART is English only, and uses <s> as its tag."""
        if self.name == "BART":
            return {"en": START}
        codes = enumerate(FAIRSEQ_LANGUAGE_CODES[: self.tags], self.pieces)
        return {code[:2]: token for token, code in codes if code[:2] in supported_codes()}

    def frame(self, language_tag: int) -> list[list[int]]:
        return [[], [END, language_tag]] if self.name == "mBART" else [[language_tag], [END]]

    def prompt(self, tag: int) -> list[int]:
        return [tag] if self.name == "mBART" else [END, tag]


def language_and_level(tag: str) -> tuple[str, str | None]:
    """`de_A2` is German at A2. The level is None if it is none of ours."""
    code, _, level = tag.strip().lower().partition("_")
    return code, _LEVELS.get(level)
