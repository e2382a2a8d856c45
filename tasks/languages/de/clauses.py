"""Finding the parts of a German sentence that several rules work on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, follows_pause, has_word, is_pause, next_pause, phrase, runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import Part, Piece, piece
from plainpress.tasks.languages.caching import once_per_sentence
from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.mentions import may_be_sie, subject_again
from plainpress.tasks.languages.de.verbs import final_verb, is_finite, is_verb_second, verb_second
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


WEAK_PRONOUNS = words("sich ihm ihn ihr ihnen uns")


_BOUND_PREPOSITIONS = words("für von vom über gegen zur zum")
_ONLY_OF_THE_PAST = words("nachdem bevor ehe")
_DEPENDENT_OPENERS = words("so sondern oder desto umso sonst andernfalls anderenfalls ansonsten")
# These make the clause after the comma a part of the main clause: "deshalb, weil", "nur, weil", "daran, was".
_AWAITS_CLAUSE = phrases(r"""
    deshalb, deswegen, darum, daher, grund, gründe, nur, erst, vor allem, da(?:r[aüu]\w+|von|für),
    (?:auch|so|dort)(?=\W*$)
""")
# The same, for a clause that starts with a question word: "fragte, wo", "alles, was".
_AWAITS_QUESTION = phrases(r"""
    frag\w*, gefragt, wiss\w+, wei(?:ß|ss), wusst\w+, (?:un)?klar, (?:un)?bekannt, offen, zeig\w+, erklär\w+, seh\w+,
    sieht, sag\w+, prüf\w+, untersuch\w+, versteh\w+, erfahr\w+, entscheid\w+, alles, etwas, nichts, vieles, einzige,
    dort, dahin, dorthin, überall, (?:da|das|\w+ste[nms]?)(?=\W*$)
""")


@lru_cache(maxsize=1)
def main_verb(sentence: ParsedSentence) -> Token | None:
    """The root, if it is the finite verb of a main clause. No rule trusts any other parse."""
    root = sentence.root
    return root if is_finite(root) and is_verb_second(root, 0) else None


def words_after_main_verb(sentence: ParsedSentence) -> Iterable[Token]:
    """The words at which a second sentence could begin."""
    root = main_verb(sentence)
    return () if root is None else sentence.doc[root.i + 1 : -2]


@once_per_sentence
def coordinators(sentence: ParsedSentence) -> Iterator[tuple[Token, Piece]]:
    """Each "und", and each "aber", "doch" or "denn" after a comma, with the word to keep (none for "und")."""
    for joint in words_after_main_verb(sentence):
        if joint.lower_ in CUES.coordinators and joint.tag_ == "KON":
            if joint.lower_ == "und":
                yield joint, ()
            elif follows_pause(joint):
                yield joint, piece(joint)


def shared_subject(root: Token, joint: Token) -> tuple[Token, Piece] | None:
    """For "X sperrte … und befragte …": the verb before the conjunction, and the words that repeat its subject."""
    doc = root.doc
    if is_main_clause(doc[joint.i + 1 :]):
        return None
    verbs = [verb for verb in (root, *conjuncts(root)) if verb.i < joint.i]
    verb = max(verbs, key=lambda verb: verb.i)
    shares_subject = verb == root or not any(map(is_pause, doc[root.i : verb.i]))
    subject = GRAMMAR.subject_of(verb) or (GRAMMAR.subject_of(root) if shares_subject else None)
    if subject is None or subject.i > joint.i or any(map(is_finite, doc[verb.i + 1 : joint.i])):
        return None
    if any(is_pause(token) and token.text != "," for token in doc[subject.i : verb.i]):
        return None  # "Wien – Anna Berg war …": the subject may be a dateline
    again = piece("sie") if may_be_sie(subject, joint.i) else subject_again(subject, verb)
    is_list = len(verbs) > 1 and follows_pause(verb)  # it would lose its "und"
    return None if again is None or is_list else (verb, again)


@once_per_sentence
def parts_after_pause(sentence: ParsedSentence) -> Iterator[tuple[Span, bool]]:
    """Each part from a comma, semicolon or dash to the end of the sentence, and whether it can stand alone."""
    for opener in words_after_main_verb(sentence):
        if opener.lower_ not in CUES.coordinators and follows_pause(opener):
            rest = sentence.doc[opener.i :]
            stands_alone = opener.nbor(-1).text == ";" or (
                is_main_clause(rest) and opener.lower_ not in _DEPENDENT_OPENERS
            )
            yield rest, stands_alone


def closing_phrases(sentence: ParsedSentence, word: str) -> Iterator[tuple[Token, Span]]:
    """Closing phrases such as ", um … zu …": `word`, and the four or more words after it, with no finite verb."""
    for part in _dependent_parts(sentence):
        rest = part.doc[part.start + 1 : end_of(part.doc)]
        if part[0].lower_ == word and len(rest) >= 4 and not any(map(is_finite, part.doc[sentence.root.i + 1 :])):
            yield part[0], rest


@once_per_sentence
def closing_clauses(sentence: ParsedSentence) -> Iterator[tuple[Span, Token]]:
    """Each subordinate clause that runs to the end of the sentence, with its verb."""
    for clause in _dependent_parts(sentence):
        verb = None if clause[0].lower_ in ("um", "darunter") else final_verb(clause)
        if verb is not None and runs_to_end(verb) and _continues_below(verb):
            yield clause, verb


def is_loosely_attached(root: Token, clause: Span, verb: Token) -> bool:
    """Whether the closing clause is no relative clause, and the main clause is complete without it."""
    before = root.doc[: clause.start].text
    is_question = clause[0].lower_.startswith(("wo", "wes", "was")) and _AWAITS_QUESTION.search(before)
    is_awaited = is_question or _AWAITS_CLAUSE.search(before) or verb.dep_ in ("oc", "sb", "re")
    follows_other_clause = any(map(is_finite, root.doc[root.i + 1 : clause.start]))
    return not (relatives.pronoun_of(clause) or is_awaited or follows_other_clause)


def fits_tense(conjunction: Token, root: Token, verb: Token) -> bool:
    """A conjunction of time becomes "zuvor" or "danach" only in a story about the past."""
    is_pluperfect = verb.lower_ in ("hatte", "hatten", "war", "waren") and verb.nbor(-1).tag_.endswith("PP")
    if conjunction.lower_ == "nachdem" and not is_pluperfect:
        return False  # with another tense it may give a reason, not a time
    return conjunction.lower_ not in _ONLY_OF_THE_PAST or (GRAMMAR.is_past(root) and GRAMMAR.is_past(verb))


def subject_with_aside(sentence: ParsedSentence) -> tuple[Token, Span, Span] | None:
    """The subject that opens the sentence, its phrase, and the words between two commas after that."""
    doc, root = sentence.doc, main_verb(sentence)
    if root is None or (subject := GRAMMAR.subject_of(root)) is None or subject.left_edge.i:
        return None
    opens = next_pause(doc, 0)
    if not subject.i < opens < root.i - 2 or next_pause(doc, opens + 1) != root.i - 1:
        return None
    return subject, doc[:opens], doc[opens + 1 : root.i - 1]


def is_main_clause(clause: Span) -> bool:
    """Whether it starts with one phrase and a finite verb that has its own subject."""
    doc, verb = clause.doc, next(filter(is_finite, clause), None)
    if verb is None or not is_verb_second(verb, clause.start) or next_pause(doc, clause.start) < verb.i:
        return False
    subject = GRAMMAR.subject_of(verb)
    is_beside = verb in conjuncts(doc[:].root) or doc[clause.start - 1].lower_ in ("aber", "doch", "denn")
    return is_beside and subject is not None and subject.i >= clause.start and verb.left_edge.i >= clause.start - 1


def subject_first(opening: Part, clause: Span) -> Piece | None:
    """Gives a subordinate clause the order of a main one: "sich die Lage ändert" becomes "die Lage ändert sich"."""
    doc, verb = clause.doc, final_verb(clause)
    subject = GRAMMAR.subject_of(verb) if verb is not None else None
    if verb is None or subject is None:
        return None
    named = phrase(subject)
    before = doc[clause.start : named.start]
    if any(child.dep_ == "mnr" and child.lower_ not in _BOUND_PREPOSITIONS for child in subject.children):
        return None  # the phrase may be no part of the subject, and then the verb belongs before it
    if has_word(named, ("von", "vom")) and doc[named.end].lower_ in ("zu", "bis", "nach", "auf"):
        return None  # "von Ort zu Ort"
    if named.end > verb.i or not all(token.lower_ in WEAK_PRONOUNS for token in before):
        return None
    moved = verb_second((), doc[named.end : clause.end])
    return piece(opening, named, moved[0], before, moved[1:]) if moved else None


def conjuncts(verb: Token) -> list[Token]:
    """The tokens that are coordinated with this verb, after it."""
    found = []
    for child in verb.rights:
        if child.dep_ in ("cd", "cj"):
            found += [child, *conjuncts(child)] if child.dep_ == "cj" else conjuncts(child)
    return [token for token in found if is_finite(token)]


def _dependent_parts(sentence: ParsedSentence) -> list[Span]:
    return [part for part, stands_alone in parts_after_pause(sentence) if not stands_alone]


def _continues_below(verb: Token) -> bool:
    """Whether all that follows the verb's own clause is a clause that depends on it."""
    doc = verb.doc
    pause = next_pause(doc, verb.i)
    return pause >= end_of(doc) - 1 or doc[pause + 1].tag_ in ("KOUS", "KOUI", "PRELS")
