"""Wraps an engine: articles that it declines, or whose output fails the checks, go to a second engine."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from plainpress.tasks.checks import checked
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate, Declined, Engine, Outcome, Resources
from plainpress.tasks.interfaces.llm import Pending
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.result import Flag, risk_of
from plainpress.tasks.settings import Device


class FallbackEngine(Engine):
    def __init__(self, first: Engine, second: Engine, device: Device = "cpu") -> None:
        self._device = device  # the checker's
        self.name, self._first, self._second = first.name, first, second
        self.rewrites_freely = first.rewrites_freely or second.rewrites_freely
        self.needs_whole_glossary = first.needs_whole_glossary or second.needs_whole_glossary

    def fingerprint(self) -> Mapping[str, Any]:
        return {**self._second.fingerprint(), **self._first.fingerprint()}

    def resources(self) -> Resources:
        return self._first.resources()

    def validate(self) -> None:
        self._first.validate()

    def load(self) -> None:
        self._second.load()
        self._first.load()

    def rewrite(self, articles: Sequence[Analysis], profile: Profile) -> list[Outcome]:
        outcomes = checked(self._first.rewrite(articles, profile), self._device)
        causes = {at: cause for at, outcome in enumerate(outcomes) if (cause := _cause(outcome))}
        redone = self._second.rewrite([articles[at] for at in causes], profile) if causes else []
        for (at, cause), outcome in zip(causes.items(), redone, strict=True):
            if isinstance(outcome, Candidate):
                message = f"this is the {self._second.name} engine's text, because {cause}"
                outcomes[at] = replace(outcome, flags=(Flag("fallback", message, severity="note"), *outcome.flags))
        return outcomes


def _cause(outcome: Outcome) -> str | None:
    """Why the fallback is needed, or None if it is not."""
    if isinstance(outcome, Declined) and outcome.status == "skipped":
        return outcome.causes[0].message
    if isinstance(outcome, Pending) or (isinstance(outcome, Candidate) and not outcome.needs_review):
        return None
    faults = outcome.causes if isinstance(outcome, Declined) else outcome.flags
    kinds = ", ".join(dict.fromkeys(flag.kind for flag in faults))
    return f"the generated text failed its checks ({kinds}): {max(faults, key=lambda flag: risk_of([flag])).message}"
