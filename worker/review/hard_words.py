"""A job's commonest hard words that nothing explains, as a glossary for the publisher to fill in."""

import csv
import io
from collections import Counter
from collections.abc import Iterable

from plainpress.tasks.analysis.lemmas import lemma
from plainpress.tasks.result import Result
from plainpress.tasks.text.passage import COMPOUND

_MOST_COUNTED = 200_000  # words. Beyond it the rarest half is forgotten, so that memory does not grow with the job


def glossary_to_fill_in(results: Iterable[Result], most: int) -> str:
    """CSV, by the number of articles that have a word. Words hold only letters, so no cell can be a formula."""
    counts: Counter[tuple[str, str]] = Counter()
    for result in results:
        words = filter(COMPOUND.fullmatch, result.measured.get("hard_words", ()))
        counts.update({(lemma(word, str(result.lang)), str(result.lang)) for word in words})
        if len(counts) > _MOST_COUNTED:
            counts = Counter(dict(counts.most_common(_MOST_COUNTED // 2)))
    written = io.StringIO()
    table = csv.writer(written)
    table.writerow(["term", "replacement", "explanation", "lang", "articles"])
    ranked = sorted(counts, key=lambda word: (-counts[word], word))[:most]
    table.writerows([term, "", "", code, counts[term, code]] for term, code in ranked)
    return written.getvalue()
