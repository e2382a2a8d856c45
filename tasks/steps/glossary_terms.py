"""The explanations that go beside a text: the publisher's own, and then those of the language's shipped glossary."""

from collections.abc import Iterable
from functools import cache

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.analysis.terms import InflectedTerms
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.languages import get_language
from plainpress.tasks.languages.data import TERMS, read_rows
from plainpress.tasks.result import Explanation
from plainpress.tasks.text.passage import LONGEST_SENTENCE


@cache
def _shipped(code: str) -> tuple[dict[str, str], InflectedTerms]:
    explanations = {row[0]: row[1] for row in read_rows(code, TERMS, 2)}
    return explanations, InflectedTerms(explanations, code, capitalises_nouns=get_language(code).capitalises_nouns)


def shipped_explanations(
    sentences: Iterable[str], code: str, profile: Profile, taken: Iterable[str]
) -> dict[str, Explanation]:
    """By each form that the text has, in its order. `taken` are terms that the publisher's glossary explains."""
    (explanations, terms), own, found = _shipped(code), {term.casefold() for term in taken}, {}
    for text in sentences if profile.explains_below_zipf else ():
        for start, end, term in terms.find(text[:LONGEST_SENTENCE]):
            is_hard = " " in term or zipf(term, code) < profile.explains_below_zipf
            if is_hard and term.casefold() not in own:
                found[text[start:end]] = Explanation(term, explanations[term])
    return found
