"""An infinitive with "um … zu", before or after the main clause.

Before: Die Stadt baut eine neue Brücke, um den Verkehr zu entlasten.
After:  Die Stadt baut eine neue Brücke. Das Ziel ist, den Verkehr zu entlasten.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import closing_phrases, main_verb
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_finite
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# After these, "um … zu" gives a measure or a need, and no aim.
_NO_AIM = phrases(r"""
    zu (?!m\b)[a-zäöü]+, genug, genüg\w+, (?:aus)?reich\w+, brauch\w+, benötig\w+, nötig, notwendig, erforderlich,
    fehl\w+, m[uü]ss\w*, zeit, geld, grund, anlass, möglichkeit, gelegenheit,
    chance, mittel, (?:richtige|beste|einzige)[nr]?,
    da(?:r[aüu]\w+|von|für), nutz\w+, genutzt, dien\w+, bleib\w+, alles, viel, mehr, was,
    \w*kosten, kostet\w*, (?:ge)?st(?:ei|ie)g\w*
""")
_LASTING = phrases(r"""
    \w*(?:gesetz|entwurf|plan|programm|konzept|projekt|strategie)\w*, künftig\w*, langfristig\w*, beschlossen,
    diskutiert, vorgeschlagen, gestartet, eingeführt, gegründet
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    if root is None or _may_be_present(root):
        return
    is_perfect = root.lower_ in ("hat", "haben") or (root.lower_ in ("ist", "sind") and GRAMMAR.is_past(root))
    if is_perfect and _LASTING.search(doc.text):
        return  # the deed is past, but its aim is not
    verb = "war" if GRAMMAR.is_past(root) else "ist"
    for opener, aim in closing_phrases(sentence, "um"):
        if _is_aim(opener, aim, doc[: opener.i]):
            yield Edit((piece(doc[: opener.i]), piece("das Ziel", verb, ",", aim)), refers_back=True)
    if doc[0].lower_ == "um" and next_pause(doc, 0) == root.i - 1 > 4:
        aim, main = doc[1 : root.i - 1], doc[root.i :]
        if has_word(main, ("für", "fürs")):
            return  # it would clash with "dafür"
        if _is_aim(doc[0], aim, main) and not any(map(is_finite, aim)) and not CUES.negation.search(main.text):
            yield Edit((piece("das Ziel", verb, ",", aim), piece("dafür", main)), refers_back=True)


def _may_be_present(verb: Token) -> bool:
    """The tagger takes "statten" or "testen" for a past, but they are their own infinitives."""
    import simplemma

    looks_past = verb.lower_.endswith("ten") and GRAMMAR.is_past(verb)
    return looks_past and simplemma.lemmatize(verb.lower_, "de", low_memory=True).lower() == verb.lower_


def _is_aim(opener: Token, aim: Span, main: Span) -> bool:
    is_infinitive = opener.tag_ == "KOUI" and (aim[-1].tag_ == "VVIZU" or aim[-2].tag_ == "PTKZU")
    is_sequel = has_word(aim, ("dann", "danach", "später", "schließlich", "anschließend", "müssen"))
    return is_infinitive and not is_sequel and not _NO_AIM.search(main.text) and not has_word(aim, ("sich", "um"))
