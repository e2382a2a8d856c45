"""A long speech tag that cannot come first, mostly because its quotation began in an earlier sentence.

Before: "A ponte vai fechar em junho", disse o prefeito em um vídeo que gravou na obra.
After:  "A ponte vai fechar em junho". Foi o que disse o prefeito em um vídeo que gravou na obra.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.clauses import finites, is_run_on, own_verb
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.pt.speech import says, unquoted
from plainpress.tasks.languages.shared.clauses import split_before

_LEAST_TAG_WORDS = 5


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    own = unquoted(sentence, doc[: end_of(doc)])
    if len(own) < 2 or own[0].i < 4 or own[0].text != "," or not says(verb := own[1]):
        return
    tag = doc[verb.i : end_of(doc)]
    if len(own) != len(tag) + 1 or sum(not token.is_punct for token in tag) < _LEAST_TAG_WORDS:
        return
    resumes = any(t.lower_ in ("e", "mas") and finites(doc[t.i :]) for t in tag) or has_word(tag, [":", ";"])
    resumes |= own_verb(tag[1:]) is not None  # the full stop before a further sentence is missing
    if not resumes and not is_run_on(tag.as_doc()):
        yield split_before(verb, ("foi o que" if GRAMMAR.is_past(verb) else "é o que", tag))
