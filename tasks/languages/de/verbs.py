"""Moving the finite verb from the end of a German subordinate clause to second place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, is_pause, next_pause
from plainpress.tasks.interfaces.rule import Part, Piece, Word, piece
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SEPARABLE = words("""
    ab an auf aus bei dar ein fest fort frei her hin los mit nach vor weg zu zurück zusammen weiter statt teil hoch
    heraus herein herab heran herauf herbei herum herunter hervor hinaus hinein hinzu hinweg voran voraus vorbei
    entgegen gegenüber nieder bereit bekannt fehl fern heim wahr offen sicher kennen nahe stand preis empor einher
    auseinander zurecht
""")
_EITHER = ("durch", "über", "unter", "um", "wider", "wieder", "voll", "hinter")  # "umfährt" is two verbs
_NEVER_SEPARATE = (
    *(
        "überrasch",
        "überzeug",
        "übern",
        "überleb",
        "überwach",
        "überprüf",
        "überwies",
        "überweis",
        "übertr",
        "überfiel",
    ),
    *("übergab", "übersah", "überhol", "unterstütz", "untersuch", "unterschr", "unterzeich", "unterlag", "unterlieg"),
    *("umfass", "wiederhol", "widersp", "hinterl", "durchsuch", "offenbar", "beinhalt", "antwort", "einigt", "hindert"),
)
_ALWAYS_SEPARATE = ("umsetz", "umzog", "umzieh", "umkam", "umstell", "durchführ", "durchsetz")
_INSEPARABLE = ("be", "ge", "er", "ver", "zer", "ent", "emp", "miss")
_ENDINGS = words("ten tet test ete eten est")  # "fehlten" is not "fehl" and "ten"
_PASSIVE = words("wird werde wurde würde werden worden")
_LEAST_ZIPF = 2.5  # if what follows a prefix is rarer than this, it is assumed not to be a verb


def is_finite(token: Token) -> bool:
    return token.tag_.endswith("FIN")


def is_verb(token: Token) -> bool:
    return token.tag_.startswith("V")


def verb_chain(finite: Token) -> list[Token]:
    """The finite verb, and the participles and infinitives under it: "ist", "worden", "verletzt"."""
    below = (child for child in finite.children if child.dep_ in ("oc", "pd") and child.tag_.endswith(("PP", "INF")))
    return [finite, *(verb for child in below for verb in verb_chain(child))]


def is_subjunctive(finite: Token) -> bool:
    """The tagger misses many subjunctives, so also accept a final -e, except in the past tense and after "ich"."""
    is_mine = any(child.lower_ == "ich" for child in finite.children)
    ends_in_e = finite.lower_.endswith("e") and not finite.lower_.endswith(("te", "wurde")) and not is_mine
    return ends_in_e or feature(finite, "Mood") == "Sub"


def final_verb(clause: Span) -> Token | None:
    """The finite verb before the clause's first pause, if only other verbs stand after it. Of two, the first."""
    joint = _second_predicate(clause)
    return _only_verb(clause) if joint is None else _only_verb(clause[: joint.i - clause.start])


def _second_predicate(clause: Span) -> Token | None:
    """The "und" in "der im Mai beginnt und zwei Jahre dauert", if the two verbs share nothing but their subject."""
    doc = clause.doc
    part = doc[clause.start : min(next_pause(doc, clause.start), clause.end)]
    joint = next((token for token in part[1:-3] if token.text == "und" and is_finite(token.nbor(-1))), None)
    second = _only_verb(doc[joint.i + 1 : part.end]) if joint is not None else None
    if joint is None or second is None or part.end < min(clause.end, end_of(doc)):
        return None
    first = joint.nbor(-1)
    roles = [{child.dep_ for verb in verb_chain(each) for child in verb.children} for each in (first, second)]
    may_be_subject = (
        joint.nbor().tag_ not in ("APPR", "APPRART", "ADV", "PROAV", "PRF") and joint.nbor().text != "einen"
    )
    has_own_subject = may_be_subject or roles[1] & {"sb", "ep"}
    shares_object = "oa" in roles[0] and "oa" not in roles[1]
    is_relative_object = any(child.tag_ == "PRELS" and child.dep_ != "sb" for child in first.subtree)
    is_negated = any(token.lower_.startswith(("nicht", "kein")) for token in doc[part.start : joint.i])
    # "… und nach ihm gesucht wurde" has no subject at all.
    may_be_impersonal = any(token.lower_ in _PASSIVE for token in doc[joint.i : part.end])
    if has_own_subject or shares_object or is_relative_object or is_negated or may_be_impersonal:
        return None
    return joint if feature(first, "Number") == feature(second, "Number") else None


def _only_verb(clause: Span) -> Token | None:
    first_part = clause.doc[clause.start : min(next_pause(clause.doc, clause.start), clause.end)]
    verbs = [token for token in first_part if is_verb(token)]
    is_mistagged = len(verbs) == 1 and verbs[0].tag_ == "VVINF" and any(c.dep_ == "sb" for c in verbs[0].children)
    finite = verbs if is_mistagged else list(filter(is_finite, verbs))  # a plural looks like the infinitive
    if len(finite) != 1 or not all(map(is_verb, clause.doc[finite[0].i : first_part.end])):
        return None
    verb = finite[0]
    follows_other_verb = any(token.tag_ == "KON" and is_verb(token.nbor(-1)) for token in first_part[1:])
    # The "und" right after the clause is the caller's business.
    has_partner = follows_other_verb or any(c.dep_ in ("cd", "cj") and c.i != clause.end for c in verb.children)
    return None if has_partner or not verb.is_lower else verb


def verb_second(opening: Part, clause: Span) -> Piece | None:
    """ "Deshalb" and "er heute aufhört" give "Deshalb hört er heute auf". None if that is not sure."""
    if (joint := _second_predicate(clause)) is not None:
        doc = clause.doc
        first = _moved(opening, doc[clause.start : joint.i], final_verb(clause))
        rest = doc[joint.i + 1 : clause.end]
        second = _moved(joint, rest, _only_verb(rest))
        return first + second if first and second else None
    return _moved(opening, clause, final_verb(clause))


def _moved(opening: Part, clause: Span, verb: Token | None) -> Piece | None:
    if verb is None or (parts := separate(verb.text)) is None:
        return None
    prefix, stem = parts
    doc = clause.doc
    left_behind = Word(prefix, verb) if prefix else ()
    return piece(opening, Word(stem, verb), doc[clause.start : verb.i], left_behind, doc[verb.i + 1 : clause.end])


def separate(form: str) -> tuple[str, str] | None:
    """("auf", "hört") for "aufhört", ("", "bezahlt") for "bezahlt", and None where it cannot be told."""
    from wordfreq import zipf_frequency

    def is_word(text: str, least: float = _LEAST_ZIPF) -> bool:
        return len(text) >= 3 and zipf_frequency(text, "de") >= least

    if form.startswith(_NEVER_SEPARATE):
        return "", form
    prefixes = _SEPARABLE | (set(_EITHER) if form.startswith(_ALWAYS_SEPARATE) else set())
    for length in range(len(form) - 3, 1, -1):
        if form[:length] in prefixes and form[length:] not in _ENDINGS and is_word(form[length:]):
            return form[:length], form[length:]
    if form.startswith(_EITHER):
        return None
    if form.startswith(_INSEPARABLE) and not form.startswith(("bei", "bereit", "bekannt", "gegen", "entgegen")):
        return "", form
    is_compound = any(is_word(form[:at], 4) and is_word(form[at:], 3.5) for at in range(3, len(form) - 2))
    has_rare_stem = form.startswith(tuple(_SEPARABLE)) and not is_word(form, 4)
    return None if is_compound or has_rare_stem else ("", form)


def is_verb_second(verb: Token, start: int) -> bool:
    """Whether exactly one phrase stands between `start` and the verb, as in a main clause."""
    before = [
        child for child in verb.lefts if child.i >= start and not child.is_punct and child.dep_ not in ("ju", "cd")
    ]
    field = [token for token in verb.doc[start : verb.i] if not token.is_punct and token.tag_ != "KON"]
    if not field or any(child.dep_ == "cp" or child.tag_ in ("PRELS", "PWAV", "PWS") for child in before):
        return False
    # The parser often hangs a noun's own prepositional phrase on the verb.
    is_one = all(child.tag_ in ("APPR", "APPRART") for child in before[1:]) and not any(map(is_verb, field))
    return (
        len(before) <= 1 or is_one or (verb.doc[start].tag_ != "KOUS" and any(map(is_pause, verb.doc[start : verb.i])))
    )
