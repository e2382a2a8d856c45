"""Text that the source does not support: invented, in another language, or said again and again."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from plainpress.tasks.checks.pair import Pair
from plainpress.tasks.checks.reading import Reading
from plainpress.tasks.detection import detect_language
from plainpress.tasks.result import Flag

_LEAST_NEW = 2  # content words, and more than half of the sentence's
_LEAST_NEW_IN_A_ROW = 4
_LEAST_FOR_LANGUAGE = 5  # terms
_LOOP = 3  # terms


def unsupported(pair: Pair) -> Flag | None:
    output = pair.output
    content = [at for at, term in enumerate(output.terms) if term.is_content]
    runs = [list(run) for is_new, run in groupby(content, lambda at: pair.is_new(output.terms[at])) if is_new]
    new, longest = sum(map(len, runs)), max(runs, key=len, default=[])
    if new >= _LEAST_NEW and 2 * new > len(content):
        code = detect_language(output.passage.text) if len(output.terms) >= _LEAST_FOR_LANGUAGE else None
        if code not in (None, output.language.code):
            return pair.flag("wrong-language", f"this sentence seems to be in {code!r}, not {output.language.code!r}")
        return pair.flag("unsupported", "most of this sentence is not in the source")
    if len(longest) >= _LEAST_NEW_IN_A_ROW:
        return pair.flag("unsupported", "these words are not in the source", None, range(longest[0], longest[-1] + 1))
    return None


def loops(pair: Pair) -> Iterator[Flag]:
    """The same words twice in a row, or three times in a sentence, where the source has them less often."""
    output = pair.output
    grams, given = _grams(output), Counter(_grams(pair.source))
    counts = Counter(grams)
    for at, gram in enumerate(grams):
        is_stutter = any(gram == later for later in grams[at + 1 : at + _LOOP + 1])
        if counts[gram] > given[gram] and (counts[gram] > 2 or is_stutter):
            last = max(place for place, other in enumerate(grams) if other == gram)
            yield pair.flag("repetition", "these words repeat themselves", None, range(at, last + _LOOP))
            return


def _grams(reading: Reading) -> list[tuple[str, ...]]:
    return [tuple(reading.keys[at : at + _LOOP]) for at in range(len(reading.keys) - _LOOP + 1)]
