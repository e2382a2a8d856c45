"""A speaker and a verb of saying, before a clause with "dass" or in the subjunctive.

Before: Die Leiterin der Schule sagte am Montag, dass die Turnhalle zu klein sei.
After:  Die Leiterin der Schule sagte am Montag: Die Turnhalle sei zu klein.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Piece, piece
from plainpress.tasks.languages.de.clauses import main_verbs, subject_first
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.speech import is_liftable, is_one_statement, subject_words
from plainpress.tasks.languages.de.verbs import final_verb, is_finite, is_subjunctive, is_verb
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# With these the clause is not simply what was said: "warnte davor, dass", "zeigte sich froh, dass", "so laut, dass".
_NOT_ITS_OBJECT = phrases(r"""
    da(?:r[aüu]\w+|von|vor|für|mit|zu|durch|gegen)(?=\W*(?:\w+)?$)(?! hin| aus), sich, so, nur, wer, als
""")
_SECOND_CLAUSE = phrases(r"(?:und|oder|aber|sondern|sowie)(?: \w+)? dass, sondern")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for comma in doc[2:-4]:
        opening, said = doc[: comma.i], doc[comma.i + 1 : end_of(doc)]
        if comma.text != "," or (verb := _verb_of_saying(opening)) is None:
            continue
        is_whole = is_liftable(sentence, said, doc[:0]) and is_one_statement(said)
        statement = _with_verb_second(said) if said[0].lower_ == "dass" else _in_subjunctive(said)
        if is_whole and statement:
            yield Edit((piece(opening), statement), form="statement", speaker=subject_words(verb, comma.i))


def _verb_of_saying(opening: Span) -> Token | None:
    """The finite verb of the opening, if that is one main clause and still lacks what was said."""
    verbs = main_verbs(opening)
    if len(verbs) != 1 or verbs[0] == opening[0] or has_word(opening, (":",)):
        return None
    verb, doc = verbs[0], opening.doc
    if verb.nbor(-1).text == "," and verb.i > 0 and not subject_words(verb, verb.i):
        return None  # a tag in the middle of the statement
    rest = doc[verb.i : opening.end]
    is_perfect = verb.lower_ in ("hat", "haben", "hatte", "hatten")
    says = opening[-1] if is_perfect else verb
    if next_pause(doc, verb.i) < opening.end or _NOT_ITS_OBJECT.search(rest.text):
        return None
    if any(is_verb(token) and token not in (verb, says) for token in rest):
        return None
    has_object = any(child.dep_ == "oa" and child.i < opening.end and not child.ent_type_ for child in says.children)
    is_saying = CUES.asserting.match(doc[says.i : opening.end].text)
    return verb if is_saying and not has_object else None


def _with_verb_second(said: Span) -> Piece | None:
    if both := _two_clauses(said):
        return both
    verb = final_verb(said[1:])
    if verb is None or _SECOND_CLAUSE.search(said.text) or main_verbs(said.doc[verb.i + 1 : said.end]):
        return None
    # After a colon, "er kommt" would be said of somebody else.
    if not is_subjunctive(verb) and has_word(said.doc[said.start : verb.i], ("er", "sie", "ihm", "ihn")):
        return None
    return subject_first((), said[1:])


def _two_clauses(said: Span) -> Piece | None:
    """ "dass die Halle zu klein ist und das Dach leckt", where the second clause has a subject of its own."""
    doc = said.doc
    joint = next((token for token in said[3:-2] if token.text == "und" and is_finite(token.nbor(-1))), None)
    if joint is None or next_pause(doc, said.start) < said.end or has_word(said, ("er", "sie", "ihm", "ihn")):
        return None
    verb, last = joint.nbor(-1), said[-1]
    subject = GRAMMAR.subject_of(last)
    if not is_finite(last) or last.head != joint or subject is None or subject.i < joint.i:
        return None
    first = subject_first((), doc[said.start + 1 : joint.i])
    second = subject_first(joint, doc[joint.i + 1 : said.end])
    return first + second if first and second and not CUES.negation.search(doc[said.start : verb.i].text) else None


def _in_subjunctive(said: Span) -> Piece | None:
    verbs = main_verbs(said)
    if not verbs or verbs[0] in (said[0], said[-1]) or said[0].tag_ in ("KON", "KOUS", "KOUI", "PWAV", "PWS"):
        return None
    # An indicative is the writer's again: "sagte, der Saal sei zu klein und fordert einen Neubau".
    is_first = verbs[0] == next(filter(is_finite, said))
    return piece(said) if is_first and all(map(is_subjunctive, verbs)) else None
