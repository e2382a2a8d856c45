"""What an article is likely to cost from where its exchange stands. docs/llm.md says where the figures come from."""

from collections.abc import Sequence

from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.interfaces.llm import Request, Usage, estimate_tokens
from plainpress.tasks.models.checker import checker_identity

# How many calls of each purpose follow on average, for each section, by the purpose of the call that is due.
_JUDGINGS_AFTER = {"draft": 1.1, "repair": 1.1, "judge": 0.1}
_REPAIRS_AFTER = {"draft": 0.25, "repair": 0.1, "judge": 0.1}
# Tokens for each token of the source.
_JUDGE_PROMPT, _JUDGE_ANSWER = 3.4, 0.3
_REPAIR_PROMPT, _REPAIR_ANSWER = 0.3, 0.1
# Seconds of one core, for each word of the source that is told.
_EXACT_CHECKS_S, _CHECKER_S = 0.0005, 0.01


def checking_seconds(brief: Brief) -> float:
    return brief.share * brief.words(brief.statements) * (_EXACT_CHECKS_S + _CHECKER_S * bool(checker_identity()))


def forecast(due: Sequence[Request], brief: Brief) -> Usage:
    source, sections, purpose = estimate_tokens(" ".join(brief.texts)), len(brief.sections), due[0].purpose

    def calls(of: str, prompt: float, answer: float) -> Usage:
        return Usage(sections, sections * estimate_tokens(brief.instructions(of)) + prompt * source, answer * source)

    judging = calls("judge", 1 + (_JUDGE_PROMPT - 1) * brief.share, _JUDGE_ANSWER * brief.share)
    repairing = calls("repair", _REPAIR_PROMPT * brief.share, _REPAIR_ANSWER * brief.share)
    later = judging * _JUDGINGS_AFTER[purpose] + repairing * _REPAIRS_AFTER[purpose]
    return sum((request.expected_usage for request in due), later)
