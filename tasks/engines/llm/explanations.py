"""Which of the model's explanations may be shown. One may hold general knowledge, but nothing of the story."""

import re
from collections.abc import Iterator

from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.draft import Draft
from plainpress.tasks.engines.llm.rules import ADDRESS_OR_TAG, holds
from plainpress.tasks.result import Explanation
from plainpress.tasks.text.passage import COMPOUND

_FIGURE = re.compile(r"\d[\d.,]*\d")
_ROUND = re.compile(r"1[0.,]+")  # "out of 100" explains a per cent


def in_use(draft: Draft, brief: Brief) -> Iterator[Explanation]:
    """Those whose term the text has, and the glossary does not explain."""
    text = " ".join(sentence.text for sentence in (*draft.sentences, draft.headline) if sentence)
    terms = brief.terms(range(len(brief.texts)))
    explained = {form.casefold() for term in terms if term.explanation for form in (term.term, term.replacement)}
    return (each for each in draft.explanations if holds(text, each.term) and each.term.casefold() not in explained)


def objection(explanation: Explanation, brief: Brief) -> str | None:
    text = f"{explanation.term}: {explanation.text}"
    if ADDRESS_OR_TAG.search(text):
        return "it holds an address or markup"
    figures = set(_FIGURE.findall(explanation.text)) - set(_FIGURE.findall(explanation.term))
    for figure in sorted(figures & set(_FIGURE.findall(brief.article.article.text))):
        if not _ROUND.fullmatch(figure):
            return f"it has a figure of the story, {figure}"
    names = (word for word in COMPOUND.findall(text) if word[0].isupper())
    return next((f"it names a person of the story, {name}" for name in names if brief.is_person(name)), None)
