"""Finding the parts of a German sentence that several rules work on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import (
    end_of,
    feature,
    follows_pause,
    has_word,
    is_dash,
    is_pause,
    next_pause,
    phrase,
    runs_to_end,
)
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import Part, Piece, piece
from plainpress.tasks.languages.caching import once_per_sentence
from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.mentions import may_be_sie, subject_again
from plainpress.tasks.languages.de.verbs import (
    final_verb,
    is_finite,
    is_subjunctive,
    is_verb,
    is_verb_second,
    verb_chain,
    verb_second,
)
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


WEAK_PRONOUNS = words("sich ihm ihn ihr ihnen uns")
_DAY = r"(?:(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend)\w*"
_HOUR = r"(?:morgen|vormittag|mittag|nachmittag|abend|wochenende|vortag|vorabend|neujahrstag)"
_MONTH = r"(?:januar|jänner|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember)"
TIME = phrases(rf"""
    am (?:(?:frühen|späten|vergangenen|letzten|gestrigen|heutigen|selben) )?(?:{_DAY}|{_HOUR})(?: {_HOUR}| früh)?,
    am \d\d?\. {_MONTH}(?: \d{{4}})?, in der nacht (?:(?:von|vom) {_DAY} )?(?:auf|zum|zu) (?:den )?{_DAY},
    (?:kurz (?:nach|vor)|gegen|um) \d\d?(?:[.:]\d\d)? uhr, (?:im|anfang|mitte|ende) {_MONTH} (?:\d{{4}}
    |(?:des )?(?:vergangenen|letzten|dieses) jahres), in der (?:vergangenen|letzten) (?:woche|nacht)
""")
# These point to the sentence before, so no new sentence may be put in between.
_POINTING_ADVERBS = words(
    "damit somit dabei dadurch deshalb deswegen daher darum daraufhin danach dagegen hingegen also demnach dort dies"
)
_FREE_ADVERBS = words(
    "zudem außerdem derzeit bisher bislang inzwischen mittlerweile zunächst dort dabei damals künftig"
)
_WHEN = phrases(rf"bis, seit, im (?:{_MONTH}|frühjahr|frühling|sommer|herbst|winter)")
_GENITIVES = words("der des einer eines")
_AFTER_NOUN = words("dort hier draußen draussen drinnen oben unten der einer")
_BOUND_PREPOSITIONS = words("für von vom über zur zum")
_ONLY_OF_THE_PAST = words("nachdem bevor ehe als")
_WAITING = phrases(r"(?:ge)?dauert\w*, verging(?:en)?, verstrich\w*, (?:ge)?braucht\w*, benötigt\w*, (?:ge)?warte\w+")
_MEANWHILE = phrases(r"""
    bis(?! zu), vorübergehend, solange, derweil, vorerst, läuft, laufen, (?:an)?dauer[nt], statt(?:finde[nt])?,
    schläft, schlafen, warte[nt], ruh(?:t|en), geschlossen, gesperrt
""")
_SAYS_CONTRAST = words("dagegen hingegen aber jedoch gleichzeitig zugleich auch")
_DEPENDENT_OPENERS = words("so sondern oder desto umso sonst andernfalls anderenfalls ansonsten")
# These make the clause after the comma a part of the main clause: "deshalb, weil", "nur, weil", "daran, was".
_AWAITS_CLAUSE = phrases(r"""
    deshalb, deswegen, darum, daher, grund, gründe, nur, erst, vor allem, hauptsächlich, vorwiegend, lediglich,
    da(?:r[aüu]\w+|von|für),
    (?:auch|so|dort|es|das)(?=\W*$)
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
    if any(token.text == ";" or (token.dep_ == "sb" and token != subject) for token in doc[verb.i : joint.i]):
        return None  # another subject may have taken over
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


def awaits_question(clause: Span) -> bool:
    return bool(_AWAITS_QUESTION.search(clause.text))


def fits_tense(conjunction: Token, root: Token, verb: Token) -> bool:
    """A conjunction of time becomes "zuvor" or "danach" only in a story about the past."""
    if conjunction.lower_ == "während":
        return _is_contrast(root, verb)
    if conjunction.lower_ in ("ehe", "bevor") and _WAITING.search(root.doc[: conjunction.i].text):
        return False  # it means "until"
    is_pluperfect = verb.lower_ in ("hatte", "hatten", "war", "waren") and verb.nbor(-1).tag_.endswith("PP")
    if conjunction.lower_ == "nachdem" and not is_pluperfect:
        return False  # with another tense it may give a reason, not a time
    return conjunction.lower_ not in _ONLY_OF_THE_PAST or (GRAMMAR.is_past(root) and GRAMMAR.is_past(verb))


def _is_contrast(root: Token, verb: Token) -> bool:
    """Whether "während" compares two things. With a person or in a story, it may mean "at the same time"."""
    subjects = [GRAMMAR.subject_of(each) for each in (root, verb)]
    if any(subject is None or subject.lower_ in ("er", "sie", "man", "ich", "wir") for subject in subjects):
        return False
    is_passive = [each.lower_ in ("wird", "werden") for each in (root, verb)]
    if is_passive == [False, True] or _MEANWHILE.search(root.doc.text):
        return False
    pause = next_pause(root.doc, min(root.i, verb.i))
    if all(any(token.tag_ == "CARD" for token in side) for side in (root.doc[:pause], root.doc[pause:])):
        return not has_word(root.doc, _SAYS_CONTRAST)
    if any(subject.left_edge.lower_ in ("ein", "eine") for subject in filter(None, subjects)):
        return False  # "ein Motor …, ein zweiter …" may work side by side
    return not (GRAMMAR.is_past(root) or GRAMMAR.is_past(verb) or has_word(root.doc, _SAYS_CONTRAST | {"noch"}))


def subject_with_aside(sentence: ParsedSentence) -> tuple[Token, Span, Span] | None:
    """The subject that opens the sentence, its phrase, and the words between two commas after that."""
    doc, root = sentence.doc, main_verb(sentence)
    if root is None or (subject := GRAMMAR.subject_of(root)) is None or subject.left_edge.i:
        return None
    opens = next_pause(doc, 0)
    if not subject.i < opens < root.i - 2 or next_pause(doc, opens + 1) != root.i - 1:
        return None
    if points_back(root):
        return None
    return subject, doc[:opens], doc[opens + 1 : root.i - 1]


def points_back(verb: Token) -> bool:
    """Whether the rest of the verb's clause has a word like "damit"."""
    return has_word(verb.doc[verb.i : next_pause(verb.doc, verb.i)], _POINTING_ADVERBS)


def is_main_clause(clause: Span) -> bool:
    """Whether it starts with one phrase and a finite verb that has its own subject."""
    doc, verb = clause.doc, next(filter(is_finite, clause), None)
    if verb is None or not is_verb_second(verb, clause.start) or next_pause(doc, clause.start) < verb.i:
        return False
    subject = GRAMMAR.subject_of(verb)
    is_beside = verb in conjuncts(doc[:].root) or doc[clause.start - 1].lower_ in ("aber", "doch", "denn")
    is_beside |= is_dash(doc[clause.start - 1]) and verb.dep_ not in ("rc", "mo") and clause[0].tag_ != "KOUS"
    return is_beside and subject is not None and subject.i >= clause.start and verb.left_edge.i >= clause.start - 1


def subject_first(opening: Part, clause: Span) -> Piece | None:
    """Gives a subordinate clause the order of a main one: "sich die Lage ändert" becomes "die Lage ändert sich"."""
    doc, verb = clause.doc, final_verb(clause)
    front = first_phrase(verb, clause.start) if verb is not None else None
    if verb is None or front is None or front.end > verb.i:
        return None
    if front.end == verb.i and verb.tag_ == "VAFIN":
        return None  # the parser took the predicate for a part of the subject
    moved = verb_second((), doc[front.end : clause.end])
    return piece(opening, front, moved[0], doc[clause.start : front.start], moved[1:]) if moved else None


def refilled(verb: Token, end: int) -> Piece | None:
    """The clause without what stood before its verb: "bleibt das Bad zu" becomes "das Bad bleibt zu"."""
    doc, front = verb.doc, first_phrase(verb, verb.i + 1)
    if front is None or front.end > end:
        return None
    return piece(front, verb, doc[verb.i + 1 : front.start], doc[front.end : end])


def first_phrase(verb: Token, start: int) -> Span | None:
    """The phrase at `start`, if it can stand before the verb. No other phrase is passed, so no scope changes."""
    doc, subject = verb.doc, GRAMMAR.subject_of(verb)
    while doc[start].lower_ in WEAK_PRONOUNS and doc[start].tag_ in ("PRF", "PPER"):
        start += 1
    if subject is None or subject.i < start:
        return None
    if subject.left_edge.i == start:
        return _movable_subject(subject)
    opener = doc[start + (doc[start].lower_ == "auch" and doc[start].head.i == start + 1)]
    is_free = opener.dep_ == "mo" and opener.head in verb_chain(verb) and opener.left_edge.i == start
    if not is_free or not (opener.tag_ in ("APPR", "APPRART") or opener.lower_ in _FREE_ADVERBS):
        return None
    found = phrase(opener)
    return found if found.end <= subject.left_edge.i and _is_unbroken(found) else None


def _movable_subject(subject: Token) -> Span | None:
    doc, named = subject.doc, phrase(subject)
    if subject.lower_ == "es":
        return doc[subject.i : subject.i + 1]
    if named.end == len(doc) or not _is_unbroken(named) or any(map(is_time, named[1:])):
        return None
    if has_word(named[1:], ("ab", "seit")):
        return None  # the time goes with the verb
    if any(word.tag_ == "ART" and word.nbor(-1).is_title and word.lower_ not in _GENITIVES for word in named[1:]):
        return None  # the parser took an object for a part of the subject
    if named[0].lower_.startswith("ein") and doc[named.end].lower_ == "aus":
        return None  # "ein Team aus Fachleuten"
    loose = [child for child in subject.children if child.dep_ == "mnr" and child.lower_ not in _BOUND_PREPOSITIONS]
    if loose and (doc[named.end].tag_ not in ("ADV", "ART", "ADJD") or not has_word(loose, ("in", "im", "aus"))):
        return None  # the phrase may be no part of the subject, and then the verb belongs before it
    is_passive = any(
        verb.lower_.startswith(("werd", "wird", "wurde", "würde", "worden")) for verb in verb_chain(subject.head)
    )
    if is_passive and has_word(named, ("von", "vom", "für")):
        return None  # it may tell who did it, or for how long
    if has_word(named, ("für",)) and doc[named.end].tag_ in ("VVPP", "ADJD"):
        return None  # "für Kinder gedacht"
    if has_word(named, ("von", "vom")) and doc[named.end].lower_ in ("zu", "bis", "nach", "auf"):
        return None  # "von Ort zu Ort"
    return named


def _is_unbroken(found: Span) -> bool:
    """Whether it holds no clause, and the word after it cannot be a part of it."""
    after = found.doc[min(found.end, len(found.doc) - 1)]
    goes_on = after.text in ("(", ",", "des", "und", "oder", "sowie") or (after.tag_ == "NE" and found[-1].is_title)
    goes_on |= found[-1].is_title and after.tag_ == "NN" and after.i + 1 < len(found.doc) and after.nbor().text == "("
    goes_on |= found[-1].tag_ != "PPER" and _may_describe_noun(after)
    return not goes_on and not any(is_pause(token) or is_verb(token) for token in found)


def _may_describe_noun(opener: Token) -> bool:
    """The parser cannot tell "Gäste mit Hund" from "mit Hund kommen". A time or a direction goes with the verb."""
    if is_time(opener) or _WHEN.match(opener.doc[opener.i : opener.i + 2].text):
        return False
    if opener.lower_ == "in" and opener.dep_ == "mo" and any(feature(c, "Case") == "Acc" for c in opener.rights):
        return False
    return opener.tag_ in ("APPR", "APPRART", "PROAV", "KOKOM") or opener.lower_ in _AFTER_NOUN


def is_time(opener: Token) -> bool:
    """Whether a phrase for a day or an hour starts here."""
    return bool(TIME.match(opener.doc[opener.i : opener.i + 8].text))


def is_subordinate(verb: Token) -> bool:
    """Whether the finite verb is that of a subordinate clause, or is coordinated with one."""
    if verb.dep_ == "cj":
        partner = verb.head.head if verb.head.dep_ == "cd" else verb.head
        is_last = verb.i + 1 == len(verb.doc) or verb.nbor().is_punct
        if is_last and is_subordinate(partner):
            return True
    start = max((token.i + 1 for token in verb.doc[: verb.i] if is_pause(token)), default=0)
    after = verb.doc[min(verb.i + 1, len(verb.doc) - 1)]
    if verb.doc[start].tag_ == "PRELS" and after.tag_ in ("ART", "APPR", "ADV") and is_subjunctive(verb):
        return False  # the tagger took an article for a relative pronoun
    has_opener = any(token.tag_ in ("KOUS", "PRELS", "PRELAT", "PWAV", "PWS") for token in verb.doc[start : verb.i][:2])
    return has_opener or verb.dep_ == "rc" or any(child.dep_ == "cp" for child in verb.lefts)


def main_verbs(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if is_finite(token) and not is_subordinate(token)]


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
