"""Parsing single sentences with spaCy."""

from __future__ import annotations

import gc
import re
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.text.passage import Passage

if TYPE_CHECKING:
    from spacy.language import Language as Spacy
    from spacy.tokens import Doc

_SENTENCES_AT_ONCE = 32
_MOST_KNOWN_WORDS = 50_000
_WORD_WITH_COLON = re.compile(r"\b[^\W\d_]++:[a-z]{1,6}\b(?![:/])")

_pipelines: dict[Language, Spacy] = {}
_in_use = threading.RLock()


def load_spacy(language: Language) -> Spacy:
    """spaCy's vocabulary grows with each new word, so the pipeline is reloaded when that gets too large.

    spaCy's memory zones would limit it too, but using a Doc after its zone has closed crashes the process.
    """
    import spacy

    with _in_use:
        if language in _pipelines and len(_pipelines[language].vocab) > _MOST_KNOWN_WORDS:
            del _pipelines[language]
            gc.collect()  # a pipeline has reference cycles
        if language not in _pipelines:
            nlp = spacy.load(language.pipeline.locate(), exclude=["lemmatizer", "senter"])
            if unknown := set(language.grammar.roles) - set(nlp.pipe_labels["parser"]):
                raise PlainpressError(f"the spaCy pipeline {language.pipeline.name} lacks the labels {sorted(unknown)}")
            _pipelines[language] = nlp
        return _pipelines[language]


class Parser:
    """Parses each text once, and remembers it for as long as this parser is kept: usually for one batch."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._docs: dict[str, Doc] = {}

    def parse(self, passages: Sequence[Passage]) -> list[ParsedSentence]:
        """Each passage as exactly one sentence. Many in one call are much faster than one at a time."""
        if texts := list(dict.fromkeys(passage.text for passage in passages if passage.text not in self._docs)):
            with _in_use:
                self._parse(texts)
        return [ParsedSentence(passage, self._docs[passage.text], self._language.grammar) for passage in passages]

    def _parse(self, texts: Sequence[str]) -> None:
        nlp = load_spacy(self._language)
        docs = (_as_one_sentence(_tokenised(text, nlp)) for text in texts)
        for text, doc in zip(texts, nlp.pipe(docs, batch_size=_SENTENCES_AT_ONCE), strict=True):
            doc.tensor = doc.tensor[:0].copy()  # most of a parse's memory, and only spaCy's own components read it
            self._docs[text] = doc


def _tokenised(text: str, nlp: Spacy) -> Doc:
    """spaCy cuts "Lehrer:innen" into three tokens, and then takes the colon for the end of a clause."""
    doc = nlp.make_doc(text)
    words = [span for word in _WORD_WITH_COLON.finditer(text) if (span := doc.char_span(*word.span()))]
    if words:
        with doc.retokenize() as retokenizer:
            for word in words:
                retokenizer.merge(word, {"NORM": word.text.replace(":", "").lower()})
    return doc


def _as_one_sentence(doc: Doc) -> Doc:
    for token in doc[1:]:
        token.is_sent_start = False
    return doc
