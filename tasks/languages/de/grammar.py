"""How German sentences come apart. The parser uses TIGER's labels, in which the finite verb heads its clause."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.mentions import may_be_sie, person_in, subject_again
from plainpress.tasks.languages.de.verbs import final_verb, is_finite, is_subjunctive, is_verb, verb_second
from plainpress.tasks.languages.language import phrases, word_map, words
from plainpress.tasks.splitting.grammar import Grammar
from plainpress.tasks.splitting.split import Part, Piece, Split, piece
from plainpress.tasks.splitting.syntax import (
    end_of,
    feature,
    follows_pause,
    full_name,
    has_word,
    is_pause,
    next_pause,
    phrase,
    runs_to_end,
    with_its_pauses,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    from plainpress.tasks.parsing import Parsed

# A conjunction after the main clause, and the adverb that opens its clause as a sentence.
_TRAILING = word_map("""
    weshalb=deshalb weswegen=deswegen sodass=deshalb wodurch=dadurch womit=damit woraufhin=daraufhin wobei=dabei
    wofür=dafür wo=dort was=das wohingegen=dagegen obwohl=dabei nachdem=zuvor bevor=danach ehe=danach
""")
_LEADING = word_map("weil=deshalb da=deshalb obwohl=trotzdem nachdem=danach")
_ONLY_OF_THE_PAST = words("nachdem bevor ehe")
# These make the clause after the comma a part of the main clause: "deshalb, weil", "nur, weil", "daran, was".
_AWAITS_CLAUSE = phrases(r"""
    deshalb, deswegen, darum, daher, grund, gründe, nur, erst, vor allem, da(?:r[aüu]\w+|von|für),
    (?:auch|so|dort)(?=\W*$)
""")
# And these do so where it opens like a question: "fragte, wo", "alles, was".
_AWAITS_QUESTION = phrases(r"""
    frag\w*, gefragt, wiss\w+, wei(?:ß|ss), wusst\w+, (?:un)?klar, (?:un)?bekannt, offen, zeig\w+, erklär\w+, seh\w+,
    sieht, sag\w+, prüf\w+, untersuch\w+, versteh\w+, erfahr\w+, entscheid\w+, alles, etwas, nichts, vieles, einzige,
    dort, (?:das|\w+ste[nms]?)(?=\W*$)
""")
# After these, "um … zu" gives a measure or a need, and no aim.
_NO_AIM = phrases(r"""
    zu (?!m\b)[a-zäöü]+, genug, genüg\w+, (?:aus)?reich\w+, brauch\w+, benötig\w+, nötig, notwendig, erforderlich,
    fehl\w+, m[uü]ss\w*, zeit, geld, grund, anlass,
    da(?:r[aüu]\w+|von|für), nutz\w+, genutzt, dien\w+, bleib\w+, alles, viel, mehr, was
""")
_PLACES = phrases(
    r"\w*(?:stadt|dorf|land|region|haus|klinik|spital|schule|platz|hafen|bahnhof|halle|zentrum|insel|lager)"
)
_NO_LONGER = phrases(r"starb, gestorben, tot, tod, getötet, verstorben\w*, damal\w+, 1\d{3}, zurückgetreten")
_DEPENDENT_OPENERS = words("so sondern oder desto umso sonst andernfalls anderenfalls ansonsten")
_BOUND_PREPOSITIONS = words("für von vom über gegen zur zum")
_WEAK_PRONOUNS = words("sich ihm ihn ihr ihnen uns")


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

    def is_sentence(self, piece: Parsed) -> bool:
        return super().is_sentence(piece) and _is_verb_second(piece.root, 0)

    def is_restrictive(self, pronoun: Token) -> bool:
        return relatives.is_restrictive(pronoun)

    def propose(self, sentence: Parsed) -> Iterator[Split]:
        doc, root = sentence.doc, sentence.root
        if not is_finite(root) or not _is_verb_second(root, 0):
            return
        yield from self._leading_clause(doc, root)
        yield from self._subject_aside(doc, root)
        yield from self._middle_clause(doc, root)
        for token in doc[root.i + 1 : -2]:
            if token.lower_ in CUES.coordinators:
                yield from self._coordination(doc, root, token)
            elif token.nbor(-1).text == ":" and any(map(is_finite, doc[token.i :])):
                yield Split("colon", (piece(doc[: token.i]), piece(doc[token.i :])))
            elif follows_pause(token):
                yield from self._after_pause(doc, root, token)

    def _coordination(self, doc: Doc, root: Token, joint: Token) -> Iterator[Split]:
        opening = () if joint.lower_ == "und" else piece(joint)
        first, rest = piece(doc[: joint.i]), doc[joint.i + 1 :]
        if joint.tag_ != "KON" or (opening and not follows_pause(joint)):
            return
        if self._is_main_clause(rest):
            if follows_pause(joint) or not _may_join_phrases(joint):
                yield Split("clauses", (first, piece(opening, rest)))
            return
        verbs = [verb for verb in (root, *_conjuncts(root)) if verb.i < joint.i]
        verb = max(verbs, key=lambda verb: verb.i)
        shares_subject = verb == root or not any(map(is_pause, doc[root.i : verb.i]))
        subject = self.subject_of(verb) or (self.subject_of(root) if shares_subject else None)
        if subject is None or subject.i > joint.i or any(map(is_finite, doc[verb.i + 1 : joint.i])):
            return
        if any(is_pause(token) and token.text != "," for token in doc[subject.i : verb.i]):
            return  # "Wien – Anna Berg war …": the subject may be a dateline
        again = piece("sie") if may_be_sie(subject, joint.i) else subject_again(subject, verb)
        if again is None or (len(verbs) > 1 and follows_pause(verb)):  # a list would lose its "und"
            return
        if is_finite(rest[0]):
            own = self.subject_of(rest[0])  # in "und erlaubt es, …" the parser takes "es" for one
            agrees = feature(rest[0], "Number") == feature(verb, "Number") and (own is None or own.i < joint.i)
            if agrees and joint.i > verb.i + 1 and rest[0].is_lower and rest[0].head in (joint, verb):
                yield Split("predicates", (first, piece(opening, again, rest)))
        elif verb == root and not opening and _shares_auxiliary(root, joint):
            yield Split("participles", (first, piece(again, root, rest)))

    def _is_main_clause(self, clause: Span) -> bool:
        """Whether it starts with one phrase and a finite verb that has its own subject."""
        doc, verb = clause.doc, next(filter(is_finite, clause), None)
        if verb is None or not _is_verb_second(verb, clause.start) or next_pause(doc, clause.start) < verb.i:
            return False
        subject = self.subject_of(verb)
        is_beside = verb in _conjuncts(doc[:].root) or doc[clause.start - 1].lower_ in ("aber", "doch", "denn")
        return is_beside and subject is not None and subject.i >= clause.start and verb.left_edge.i >= clause.start - 1

    def _after_pause(self, doc: Doc, root: Token, opener: Token) -> Iterator[Split]:
        rest = doc[opener.i :]
        if opener.nbor(-1).text == ";" or (self._is_main_clause(rest) and opener.lower_ not in _DEPENDENT_OPENERS):
            kind, second = (
                "side by side",
                None if _is_inside_dashes(opener) or _starts_report(root, rest) else piece(rest),
            )
        elif opener.lower_ in ("um", "darunter"):
            kind, second = opener.lower_, self._closing_phrase(root, opener)
        else:
            kind, second = "relative" if relatives.pronoun_of(rest) else opener.lower_, self._closing_clause(root, rest)
        if second:
            yield Split(kind, (piece(doc[: opener.i]), second))

    def _closing_phrase(self, root: Token, opener: Token) -> Piece | None:
        doc = opener.doc
        rest, is_past = doc[opener.i + 1 : end_of(doc)], self.is_past(root)
        if any(map(is_finite, doc[root.i + 1 :])) or len(rest) < 4:
            return None
        if opener.lower_ == "darunter":  # "…, darunter zwei Kinder und ein Polizist"
            nouns = [token for token in rest if token.tag_ in ("NN", "NE")]
            is_list = (
                has_word(rest, ("und", "sowie")) and not any(map(is_verb, rest)) and not has_word(rest, ("zwischen",))
            )
            is_nominative = not has_word(rest, ("den", "dem", "einen", "einem", "einer")) and rest[0].tag_ != "APPR"
            if not nouns or not is_list or not is_nominative or any(feature(n, "Case") == "Dat" for n in nouns[:1]):
                return None
            return piece(opener, "waren" if feature(root, "Tense") == "Past" else "sind", rest)
        is_infinitive = opener.tag_ == "KOUI" and (rest[-1].tag_ == "VVIZU" or rest[-2].tag_ == "PTKZU")
        is_sequel = has_word(rest, ("dann", "danach", "später", "schließlich", "anschließend", "können", "müssen"))
        if not is_infinitive or is_sequel or _NO_AIM.search(doc[: opener.i].text) or has_word(rest, ("sich", "um")):
            return None
        return piece("das Ziel", "war" if is_past else "ist", ",", rest)

    def _closing_clause(self, root: Token, rest: Span) -> Piece | None:
        doc, opener, verb = rest.doc, rest[0], final_verb(rest)
        if verb is None or not runs_to_end(verb) or not _continues_below(verb):
            return None
        if pronoun := relatives.pronoun_of(rest):
            noun = relatives.antecedent(pronoun)
            return relatives.as_sentence(rest, pronoun, noun) if noun else None
        before = doc[: opener.i].text
        is_question = opener.lower_.startswith(("wo", "wes", "was")) and _AWAITS_QUESTION.search(before)
        is_awaited = is_question or _AWAITS_CLAUSE.search(before) or verb.dep_ in ("oc", "sb", "re")
        if is_awaited or any(map(is_finite, doc[root.i + 1 : opener.i])):
            return None
        if opener.lower_ in ("weil", "da"):
            return self._subject_first("denn", rest[1:])
        if opener.lower_ in _TRAILING and self._fits(opener, root, verb):
            return verb_second(_TRAILING[opener.lower_], rest[1:])
        return None

    def _fits(self, conjunction: Token, root: Token, verb: Token) -> bool:
        if conjunction.lower_ == "wo":
            noun = next((token for token in reversed(root.doc[: conjunction.i]) if token.tag_ in ("NN", "NE")), root)
            return noun.ent_type_ == "LOC" or bool(_PLACES.fullmatch(noun.text))
        if conjunction.lower_ == "was" and verb.lower_.startswith(("betr", "angeh", "anging", "anbelang")):
            return False  # "was die Kosten betrifft"
        is_pluperfect = verb.lower_ in ("hatte", "hatten", "war", "waren") and verb.nbor(-1).tag_.endswith("PP")
        if conjunction.lower_ == "nachdem" and not is_pluperfect:
            return False  # with another tense it may give a reason, not a time
        return conjunction.lower_ not in _ONLY_OF_THE_PAST or (self.is_past(root) and self.is_past(verb))

    def _subject_first(self, opening: Part, clause: Span) -> Piece | None:
        """ "sich die Lage ändert" gives "die Lage ändert sich"."""
        doc, verb = clause.doc, final_verb(clause)
        subject = self.subject_of(verb) if verb is not None else None
        if verb is None or subject is None:
            return None
        named = phrase(subject)
        before = doc[clause.start : named.start]
        if any(child.dep_ == "mnr" and child.lower_ not in _BOUND_PREPOSITIONS for child in subject.children):
            return None  # the phrase may be no part of the subject, and then the verb belongs before it
        if has_word(named, ("von", "vom")) and doc[named.end].lower_ in ("zu", "bis", "nach", "auf"):
            return None  # "von Ort zu Ort"
        if named.end > verb.i or not all(token.lower_ in _WEAK_PRONOUNS for token in before):
            return None
        moved = verb_second((), doc[named.end : clause.end])
        return piece(opening, named, moved[0], before, moved[1:]) if moved else None

    def _leading_clause(self, doc: Doc, root: Token) -> Iterator[Split]:
        """Turns "Weil es regnete, fiel das Spiel aus" into "Es regnete. Deshalb fiel das Spiel aus"."""
        conjunction = doc[0]
        if conjunction.lower_ not in _LEADING or root.i < 4 or next_pause(doc, 0) != root.i - 1:
            return
        verb, first = final_verb(doc[1:]), self._subject_first((), doc[1 : root.i - 1])
        if verb and first and is_subjunctive(verb) == is_subjunctive(root) and self._fits(conjunction, root, verb):
            yield Split(f"leading {conjunction.lower_}", (first, piece(_LEADING[conjunction.lower_], doc[root.i :])))

    def _middle_clause(self, doc: Doc, root: Token) -> Iterator[Split]:
        """Turns "Heute hat Anna Berg, die den Laden führt, frei" into "Heute hat Anna Berg frei. Anna Berg führt …"."""
        for opener in doc[root.i + 2 : -4]:
            closes = next_pause(doc, opener.i)
            if opener.nbor(-1).text != "," or closes >= end_of(doc) - 1 or doc[closes].text != ",":
                continue
            clause, rest = doc[opener.i : closes], doc[closes + 1 :]
            pronoun, verb = relatives.pronoun_of(clause), final_verb(clause)
            if pronoun is None or verb is None or verb.right_edge.i > closes or is_verb(opener.nbor(-2)):
                continue
            # The main clause must plainly go on, and nothing in it may point into the clause that moves away.
            if any(map(is_finite, rest)) or rest[0].tag_ in ("KON", "KOUI") or has_word(rest, CUES.personal_pronouns):
                continue
            noun = relatives.antecedent(pronoun)
            if (
                noun is not None
                and relatives.is_name(noun)
                and (second := relatives.as_sentence(clause, pronoun, noun))
            ):
                yield Split("middle", (piece(doc[: opener.i - 1], rest), second))

    def _subject_aside(self, doc: Doc, root: Token) -> Iterator[Split]:
        """Turns "Anna Berg, die den Laden führt, war fort" into "Anna Berg führt den Laden. Anna Berg war fort"."""
        subject, opens = self.subject_of(root), next_pause(doc, 0)
        if subject is None or not subject.i < opens < root.i - 2 or next_pause(doc, opens + 1) != root.i - 1:
            return
        named, aside, again = doc[:opens], doc[opens + 1 : root.i - 1], subject_again(subject, root)
        is_current, first = not _NO_LONGER.search(doc.text), None
        if subject.left_edge.i:
            return
        if name := full_name(aside):  # "Die Leiterin des Instituts, Anna Berg, …"
            is_office = named[0].lower_ in ("der", "die") and subject.tag_ == "NN" and len(named) > 3
            first, again = piece(aside, "ist", named) if is_office and is_current else None, piece(name)
        elif aside[0] == relatives.pronoun_of(aside) and aside[0].dep_ == "sb":
            noun = relatives.antecedent(aside[0])
            is_subject = noun is not None and (noun == subject or (noun.head == subject and noun.dep_ == "nk"))
            first = verb_second(named, aside[1:]) if is_subject else None
        elif person_in(named, subject) and _describes(aside) and is_current:
            first = piece(named, "ist", aside)
        if first and again:
            spare = with_its_pauses(aside) if aside[0] == relatives.pronoun_of(aside) else None
            yield Split("aside", (first, piece(again, doc[root.i :])), spare)


def _starts_report(root: Token, clause: Span) -> bool:
    """ "Sie warnte, die Lage verschärfe sich": a subjunctive after an indicative is what somebody said."""
    return any(map(is_subjunctive, filter(is_finite, clause))) and not is_subjunctive(root)


def _is_inside_dashes(opener: Token) -> bool:
    return sum(is_pause(token) and token.text not in ",;" for token in opener.doc) > 1


def _conjuncts(verb: Token) -> list[Token]:
    """The tokens that are coordinated with this verb, after it."""
    found = []
    for child in verb.rights:
        if child.dep_ in ("cd", "cj"):
            found += [child, *_conjuncts(child)] if child.dep_ == "cj" else _conjuncts(child)
    return [token for token in found if is_finite(token)]


def _is_verb_second(verb: Token, start: int) -> bool:
    """Whether exactly one phrase stands between `start` and the verb, as in a main clause."""
    before = [
        child for child in verb.lefts if child.i >= start and not child.is_punct and child.dep_ not in ("ju", "cd")
    ]
    field = [token for token in verb.doc[start : verb.i] if not token.is_punct and token.tag_ != "KON"]
    if not field or any(child.dep_ == "cp" or child.tag_ in ("PRELS", "PWAV", "PWS") for child in before):
        return False
    return len(before) <= 1 or (verb.doc[start].tag_ != "KOUS" and any(map(is_pause, verb.doc[start : verb.i])))


def _may_join_phrases(joint: Token) -> bool:
    """In "A und B und C kamen", either "und" may be the one between the clauses."""
    doc = joint.doc
    verb = next(token for token in doc[joint.i :] if is_finite(token))
    return any(token.lower_ == "und" for token in doc[max(joint.i - 3, 0) : verb.i] if token != joint)


def _continues_below(verb: Token) -> bool:
    """Whether all that follows the verb's own clause is a clause that depends on it."""
    doc = verb.doc
    pause = next_pause(doc, verb.i)
    return pause >= end_of(doc) - 1 or doc[pause + 1].tag_ in ("KOUS", "KOUI", "PRELS")


def _shares_auxiliary(auxiliary: Token, joint: Token) -> bool:
    """ "wurde im Park gefunden und in eine Klinik gebracht": two participles or infinitives under one finite verb."""
    doc = auxiliary.doc
    first, second = doc[joint.i - 1], doc[end_of(doc) - 1]
    if (
        first.tag_ not in ("VVPP", "VVINF")
        or second.tag_ != first.tag_
        or first.head != auxiliary
        or second.head != joint
    ):
        return False
    middle = doc[auxiliary.i + 1 : second.i]
    if any(is_pause(token) or (is_verb(token) and token != first) for token in middle) or has_word(
        middle, _WEAK_PRONOUNS
    ):
        return False
    first_has_object, second_has_object = (
        any(c.dep_ in ("oa", "da") for c in verb.children) for verb in (first, second)
    )
    return (second_has_object or not first_has_object) and not any(token.dep_ == "sb" for token in doc[joint.i :])


def _describes(aside: Span) -> bool:
    """Whether it is an apposition such as "Leiterin des Instituts"."""
    head = aside.root
    is_office = head == aside[0] and len(aside) > 2 and aside[1].tag_ in ("ART", "APPR", "APPRART")
    return head.dep_ == "app" and head.tag_ == "NN" and is_office and not any(map(is_verb, aside))
