"""German grammar for the guard. In this parser's annotation scheme, the finite verb heads its clause."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word
from plainpress.tasks.interfaces.grammar import Grammar
from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.verbs import is_finite, is_verb_second, verb_chain
from plainpress.tasks.languages.word_lists import word_map

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


class GermanGrammar(Grammar):
    roles = word_map("""
        sb=subject ep=subject oa=object da=object pd=predicate cj=conjunct cd=coordinator rc=relative oc=complement
        app=apposition cp=subordinator pnc=name nk=modifier mo=adverb ng=adverb mnr=preposition op=preposition
        ag=oblique punct=punctuation
    """)
    in_english = word_map("""
        er=he sie=they es=it das=this und=and aber=but doch=but oder=or weil=because obwohl=although während=while
        wenn=if dass=that nachdem=after wo=where ist=is sind=are war=was waren=were auch=also nicht=not dann=then
    """)
    cues = CUES

    def is_finite(self, token: Token) -> bool:
        return is_finite(token)

    def is_past(self, finite: Token) -> bool:
        is_perfect = finite.lower_ in ("hat", "haben", "ist", "sind") and any(
            c.tag_.endswith("PP") for c in finite.children
        )
        return is_perfect or (feature(finite, "Tense") == "Past" and feature(finite, "Mood") != "Sub")

    def is_reported(self, token: Token) -> bool:
        """The tagger misses many subjunctives. With a subject other than "ich", only they and the past end in -e."""
        if not is_finite(token):
            return False
        word, subject = token.lower_, self.subject_of(token)
        has_ending = word.endswith("e") and not word.endswith(("te", "rde"))
        return word in ("sei", "seien", "werde") or (has_ending and subject is not None and subject.lower_ != "ich")

    def is_sentence(self, piece: Doc) -> bool:
        root = piece[:].root
        # "Gegen ihn wird ermittelt" needs no subject.
        is_impersonal = is_finite(root) and self.subject_of(root) is None and _is_passive(root)
        return (is_impersonal or super().is_sentence(piece)) and is_verb_second(root, 0)

    def is_restrictive(self, pronoun: Token) -> bool:
        return relatives.is_restrictive(pronoun)


def _is_passive(finite: Token) -> bool:
    chain = verb_chain(finite)
    is_singular = feature(finite, "Number") == "Sing"
    return is_singular and chain[-1].tag_ == "VVPP" and has_word(chain, ("wird", "werde", "wurde", "werden", "worden"))


GRAMMAR = GermanGrammar()
