"""A word's dictionary form, from simplemma's lists. It needs no parse."""

from functools import lru_cache

_LONGEST = 60  # letters


@lru_cache(maxsize=50_000)
def lemma(word: str, code: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, code, low_memory=True) if 0 < len(word) <= _LONGEST else word
