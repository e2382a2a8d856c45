"""One article from its source to its outcome, or to the requests that are due."""

from dataclasses import replace
from functools import partial

from plainpress.tasks.engines.faults import gravest
from plainpress.tasks.engines.llm.assembly import assemble
from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.dialogue import Dialogue, UnansweredError
from plainpress.tasks.engines.llm.draft import write_draft
from plainpress.tasks.engines.llm.forecast import checking_seconds, forecast
from plainpress.tasks.engines.llm.prompting import has_prompts
from plainpress.tasks.engines.llm.revision import revise
from plainpress.tasks.engines.mixing import edited
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate, Declined, Outcome
from plainpress.tasks.interfaces.llm import Known, Pending
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.result import Flag
from plainpress.tasks.settings import Settings

_LONGEST_SENTENCE = 6000  # characters. It cannot be halved, and is a table or a list more likely than prose


def rewrite_article(article: Analysis, profile: Profile, settings: Settings, known: Known) -> Outcome:
    brief, dialogue = Brief(article, profile, settings), Dialogue(settings, known)
    try:
        outcome, repairs = _outcome(brief, dialogue)
    except UnansweredError as due:
        return Pending(due.requests, dialogue.memo, forecast(due.requests, brief), checking_seconds(brief))
    if not isinstance(outcome, Candidate):
        return outcome
    return replace(outcome, statistics={**outcome.statistics, "llm": vars(dialogue.usage) | {"repairs": repairs}})


def _outcome(brief: Brief, dialogue: Dialogue) -> tuple[Outcome, int]:
    """With the rounds of repair that it took."""
    if not has_prompts(code := brief.article.language.code):
        return _without_model(brief, Flag("unsupported-language", f"there are no prompts for {code!r}")), 0
    if max(map(len, brief.texts)) > _LONGEST_SENTENCE:
        message = f"a sentence has more than {_LONGEST_SENTENCE:,} characters"
        return _without_model(brief, Flag("unchecked", message)), 0
    draft = write_draft(brief, dialogue)
    if not draft.sentences:
        cause = draft.unwritten[0][1] if draft.unwritten else "the answer had no text"
        return _without_model(brief, Flag("empty-output", f"the model did not rewrite it: {cause}")), 0
    revision = revise(draft, brief, dialogue)
    edit = partial(_edited, brief, replace(brief.settings, keep=1)) if brief.settings.fallback == "edit" else None
    if candidate := assemble(revision, brief, edit):
        return candidate, revision.repairs
    failed = Flag("fallback", f"the model's text failed its checks {gravest(revision.faults)}")
    return _without_model(brief, failed), revision.repairs


def _without_model(brief: Brief, cause: Flag) -> Outcome:
    if brief.settings.fallback == "none":
        return Declined("review", (cause,))
    candidate = _edited(brief, brief.settings)
    note = Flag("fallback", f"this is the edit engine's text, because {cause.message}", severity="note")
    return replace(candidate, flags=(note, *candidate.flags))


def _edited(brief: Brief, settings: Settings) -> Candidate:
    return edited([brief.article], brief.profile, settings)[0]
