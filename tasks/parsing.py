"""spaCy's analysis of single sentences."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.languages import get_language
from plainpress.tasks.text.passage import Passage

if TYPE_CHECKING:
    from spacy.language import Language as Spacy
    from spacy.tokens import Doc, Token

    from plainpress.tasks.result import Span

_SENTENCES_AT_ONCE = 32
_WORDS_KEPT = 6000

_in_use = threading.Lock()  # spaCy's memory zones serve one thread at a time


@dataclass(frozen=True)
class Parsed:
    passage: Passage
    doc: Doc

    @property
    def root(self) -> Token:
        return self.doc[:].root

    def quotation_at(self, token: Token) -> Span | None:
        return self.passage.quotation_at(token.idx)


@cache
def load_spacy(code: str) -> Spacy:
    import spacy

    language = get_language(code)
    nlp = spacy.load(language.pipeline.locate(), exclude=["lemmatizer", "senter"])
    if unknown := set(language.grammar.roles) - set(nlp.pipe_labels["parser"]):
        raise PlainpressError(f"the spaCy pipeline {language.pipeline.name} lacks the labels {sorted(unknown)}")
    return nlp


@contextmanager
def parser_in_use(code: str) -> Iterator[None]:
    """Parses are good only inside this block. Without its memory zone, spaCy would keep every new word for good.

    In a zone the tokeniser caches nothing, so the first words, among which are the commonest, are let in.
    """
    with _in_use, load_spacy(code).memory_zone() if len(load_spacy(code).vocab) > _WORDS_KEPT else nullcontext():
        yield


def parse(passages: Sequence[Passage], code: str) -> list[Parsed]:
    """Each passage as exactly one sentence."""
    nlp = load_spacy(code)
    docs = [nlp.make_doc(passage.text) for passage in passages]
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    return list(map(Parsed, passages, nlp.pipe(docs, batch_size=_SENTENCES_AT_ONCE)))
