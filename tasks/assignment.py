"""An article that an engine is to work on, and the result that any engine's work becomes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from plainpress.tasks.editing.hard_words import hard_words
from plainpress.tasks.languages.language import Language
from plainpress.tasks.layout import Line, as_html
from plainpress.tasks.levels import CEFR
from plainpress.tasks.measure import measure
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.text.sentences import SourceSentence


@dataclass(frozen=True)
class Assignment:
    blank: Result  # all that is known before the work
    language: Language
    settings: Settings  # with the article's own task and level

    def result(
        self,
        source: Sequence[SourceSentence],
        lines: Sequence[Line],
        text: str,
        doubts: Sequence[Flag],
        steps: Mapping[str, Any],
        explained: Mapping[str, str],
    ) -> Result:
        """Measures the text. Any doubt sends it to review."""
        blank, texts = self.blank, [line.sentence.text for line in lines]
        after = measure(texts, self.language)
        missed = _level_flags(after["level"], blank.level)
        return replace(
            blank,
            status="review" if doubts or (missed and self.settings.require_level) else "ok",
            text=text,
            html=as_html(text, one_on_each_line=blank.level == "A1") if self.settings.html else None,
            sentences=tuple(line.sentence for line in lines),
            measured={
                "before": measure([sentence.passage.text for sentence in source], self.language),
                "after": after,
                **steps,
                "hard_words": hard_words(texts, self.language, blank.level, explained),
            },
            flags=(*blank.flags, *doubts, *missed),
        )


def _level_flags(reached: str, level: str | None) -> list[Flag]:
    aim = "B1" if level == "simple" else level
    if aim is None or CEFR.index(reached) <= CEFR.index(aim):
        return []
    return [Flag("level-not-reached", f"the text is estimated at {reached}, and the aim was {aim}")]
