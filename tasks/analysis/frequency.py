"""How common a word is, by wordfreq's lists."""

import math
from functools import cache

RAREST = 2.5  # the Zipf value for unlisted words; the lists stop at 3


def zipf(word: str, code: str) -> float:
    """The logarithm of the word's count in a billion words: 7 for "the", 4 for "levy" and its like."""
    return _scale(code).get(word.casefold(), RAREST)


@cache
def _scale(code: str) -> dict[str, float]:
    from wordfreq import get_frequency_dict  # late: it is slow to import

    return {word: round(math.log10(share) + 9, 2) for word, share in get_frequency_dict(code, "small").items()}
