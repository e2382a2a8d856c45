"""An engine rewrites articles. The pipeline checks, measures and renders what it gives, in the same way for all."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.interfaces.llm import Known, Pending
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.result import REVIEW_FROM, Explanation, Flag, Span, Status
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.rendering import Line, as_text


@dataclass(frozen=True, kw_only=True)
class Resources:
    """An engine's hardware needs. The pool and the fleet use only this, so they need no engine-specific code."""

    device: Literal["cpu", "cuda"] = "cpu"  # where it runs best. `--device auto` takes a GPU only for "cuda"
    threads: int = 1  # the cores that one process can keep busy
    time_factor: float = 1  # multiplies the time limit of a batch
    loads_at_start: bool = False  # a worker loads its models before it takes a batch


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """An engine's text for one article."""

    engine: str
    source: Analysis
    profile: Profile
    lines: Sequence[Line]
    edited_source: Sequence[Passage] = ()  # the source's sentences with the listed edits, if the engine made any
    is_free_rewrite: bool = False
    easy_title: str | None = None
    explanations: tuple[Explanation, ...] = ()
    explained: Collection[str] = ()  # terms that do not count as hard words
    statistics: Mapping[str, Any] = field(default_factory=dict)  # the engine's own, for the record's `measured`
    flags: tuple[Flag, ...] = ()  # the engine's own, and then the checks'
    risk: float = 0  # set by the checks
    is_checked: bool = False

    @property
    def needs_review(self) -> bool:
        return self.risk >= REVIEW_FROM

    @property
    def text(self) -> str:
        return self._typed[0]

    @property
    def spans(self) -> list[Span]:
        """Of each line in the text."""
        return [passage.span for passage in self._typed[1]]

    def aligned_pair(self) -> AlignedPair:
        own = [(line, passage) for line, passage in zip(self.lines, self._typed[1], strict=True) if line.piece]
        source = self.edited_source or [sentence.passage for sentence in self.source.sentences]
        output, alignment = [passage for _, passage in own], [line.made_from for line, _ in own]
        return AlignedPair(self.source, source, output, alignment, self.is_free_rewrite)

    @cached_property
    def _typed(self) -> tuple[str, list[Passage]]:
        return as_text(self.lines, one_on_each_line=self.profile.one_sentence_per_line)


@dataclass(frozen=True)
class Declined:
    """An engine has no text for the article: `skipped` if it did not try, and `review` if it did."""

    status: Status
    causes: tuple[Flag, ...]


Outcome: TypeAlias = Candidate | Declined | Pending


class Engine(ABC):
    """Only `load` and `rewrite` may load a model."""

    name: str  # as the result record gives it
    rewrites_freely = False  # its results then depend on the checker too
    needs_whole_glossary = False  # it applies the glossary to words of its own, which the article need not hold

    @abstractmethod
    def rewrite(self, articles: Sequence[Analysis], profile: Profile) -> list[Outcome]:
        """One outcome for each article. They are all of one language, and none depends on the others."""

    def knowing(self, known: Known) -> "Engine":
        """This engine with a language model's answers at hand, if it has a use for them."""
        return self

    def fingerprint(self) -> Mapping[str, Any]:
        """The checksums of its models, for the signature."""
        return {}

    def resources(self) -> Resources:
        return Resources()

    def validate(self) -> None:  # noqa: B027
        """Raises PlainpressError if it cannot do a job with its settings at all."""

    def load(self) -> None:  # noqa: B027
        """Loads its models now, so that a fault shows before there is work."""
