"""A closing infinitive that gives the aim of a deed.

Before: The town planted two hundred trees in an effort to cool the main square.
After:  The town planted two hundred trees. This was in an effort to cool the main square.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.grammar import GRAMMAR, NO_EVENTS
from plainpress.tasks.languages.en.verbs import lemma
from plainpress.tasks.languages.shared.clauses import main_clause, may_resume, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Token

_MARKED = phrases("in order to, in an? (?:bid|attempt|effort|move) to, as part of")
# A bare infinitive may be a result or a complement. These verbs nearly always tell an aim.
_AIMS = words("""
    help prevent protect reduce avoid ensure encourage boost improve tackle attract fund finance promote discuss
    combat curb celebrate raise counter highlight mark cut stop save support strengthen speed stimulate ease
    offset deter persuade
""")
# The infinitive completes these: "urged the town to reduce".
_TAKE_INFINITIVE = words("""
    urge ask tell order force allow want need expect use call encourage persuade invite require enable help take do
    leave give get make set have be agree work come go move pledge promise vow decide plan try seek fail offer
""")
_TAKE_INFINITIVE_NOUNS = phrases(r"""
    (?:plan|right|power|attempt|effort|bid|way|need|decision|proposal|chance|pledge|promise|call|move|measure|step
    |deal|campaign|scheme|time|agreement|commitment|offer|order|action|strategy|programme)s?, pressure, permission,
    ability, failure, enough, too, more
""")
_REGARD = words("see view regard describe present treat consider count accept include come recognise")  # "as part of"
_PROJECTS = words("campaign scheme programme initiative project strategy fund law bill taskforce drive")
_LEAST_TOKENS = 6


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None or main.head.lower_ in NO_EVENTS or main.head.pos_ != "VERB":
        return
    doc = main.doc
    for opener in doc[main.head.i + 2 : -_LEAST_TOKENS]:
        if any(token.pos_ in ("VERB", "AUX") for token in doc[main.head.i + 1 : opener.i]):
            return  # it may be that verb's aim
        if may_resume(GRAMMAR, opener) or doc[opener.i - 1].pos_ in ("ADV", "CCONJ", "ADJ"):
            continue
        be = "was" if main.finite.tag_ == "VBD" else "is"
        if _MARKED.match(doc[opener.i :].text) and opener.head == main.head and lemma(main.head.lower_) not in _REGARD:
            yield split_before(opener, ("this", be, doc[opener.i :]))
        elif opener.tag_ == "TO" and _is_aim(main, opener):
            yield split_before(opener, ("the aim", be, doc[opener.i :]))


def _is_aim(main: MainClause, to: Token) -> bool:
    verb = to.nbor()
    noun = to.nbor(-1)
    if any(token.ent_type_ in ("DATE", "TIME") for token in main.doc[to.i :]):  # it may date the deed
        return False
    if noun.lower_ in _PROJECTS and noun.left_edge.lower_ in ("a", "an") and noun.head == main.head:
        return runs_to_end(verb) and verb.tag_ == "VB"  # the project's aim is the deed's too
    if verb.lower_ not in _AIMS or GRAMMAR.role(verb) != "adverbial" or verb.head != main.head or not runs_to_end(verb):
        return False
    is_complement = lemma(main.head.lower_) in _TAKE_INFINITIVE
    return not is_complement and not _TAKE_INFINITIVE_NOUNS.search(main.doc[main.head.i + 1 : to.i].text)
