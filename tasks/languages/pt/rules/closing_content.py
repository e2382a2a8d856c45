"""A closing clause that tells what is in a text or a meeting.

Before: A diretora da escola gravou um vídeo em que pede calma aos pais dos alunos.
After:  A diretora da escola gravou um vídeo. Nesse vídeo, pede calma aos pais dos alunos.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import follows_pause, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Word
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.clauses import finites, is_run_on, only_verb, own_verb
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import may_resume, split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for pronoun in filter(relatives.is_content, doc[4:-4]):
        link, rest = pronoun.nbor(-1), doc[pronoun.i + 1 :]
        noun, verb = link.nbor(-1 - follows_pause(link)), own_verb(rest)
        own = only_verb(doc[: link.i])
        if own is None or verb is None or own.i > noun.i or own.lower_ in ("é", "era") or noun.i - own.i > 8:
            continue
        resumes = any(follows_pause(token) for token in finites(rest)) or may_resume(GRAMMAR, link)
        if not resumes and not is_run_on(doc) and not is_pause(rest[0]) and rest[0].lower_ != "se":
            this = Word("nessa" if noun.lower_ in relatives.FEMININE_TEXTS else "nesse", link)
            yield split_before(link, (this, noun, ",", rest))
