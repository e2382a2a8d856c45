"""Which language a text is in."""

from functools import cache
from typing import Any

from plainpress.tasks.language_codes import supported_codes

_SAMPLE_CHARACTERS = 3000
# Detection favours the supported languages by this factor: short Portuguese text is easily mistaken for Galician.
_SUPPORTED_ODDS = 3


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def detect_language(text: str) -> str:
    ranked: list[tuple[str, float]] = _identifier().rank(text[:_SAMPLE_CHARACTERS])
    return max(ranked, key=lambda guess: guess[1] * (_SUPPORTED_ODDS if guess[0] in supported_codes() else 1))[0]
