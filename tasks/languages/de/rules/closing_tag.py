"""A speech tag after the statement: ", sagte X", ", teilte X mit", ", so X" or ", hieß es in …".

Before: Das Freibad bleibe bis zum Sommer geschlossen, teilte die Stadt am Montag mit.
After:  Die Stadt teilte am Montag mit: Das Freibad bleibe bis zum Sommer geschlossen.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, has_word, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Piece, piece
from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.clauses import is_time
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.speech import can_speak, is_liftable, keeps_references, may_go_on, speaker_at
from plainpress.tasks.languages.de.verbs import is_finite, is_subjunctive, is_verb

if TYPE_CHECKING:
    from spacy.tokens import Span

_ONLY_TAGS = ("sagt", "sagte", "teilt", "teilte", "erklärte", "betonte")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for comma in doc[4:-2]:
        if comma.text != "," or sentence.quotation_at(comma.nbor()):
            continue
        said, tag = doc[: comma.i], doc[comma.i + 1 : end_of(doc)]
        if len(tag) < 2 or not any(map(is_finite, said)):
            continue
        if not (found := _opening(tag)) or may_go_on(sentence, said, found[1]):
            continue
        if is_liftable(sentence, said, tag) and keeps_references(sentence, said, found[1]):
            yield Edit((found[0], piece(said)), form="statement", speaker=tuple(found[1]))


def _opening(tag: Span) -> tuple[Piece, Span] | None:
    doc, verb = tag.doc, tag[0]
    end = next_pause(doc, tag.start)
    resumes = min(next_pause(doc, end + 1), tag.end) if end < tag.end else end
    aside, after = doc[end:resumes], doc[resumes + 1 : tag.end]
    is_perfect = verb.text in ("hat", "hatte", "hatten") and tag[-1].text in ("gesagt", "erklärt", "mitgeteilt")
    says = verb.text == "so" or is_perfect or CUES.asserting.match(tag.text)
    is_relative = len(aside) > 3 and not after and _is_about_speaker(aside[1:])
    if (
        not says
        or any(map(is_finite, doc[tag.start + 1 : end if is_relative else tag.end]))
        or any(map(is_pause, after))
    ):
        return None
    if tag[1].lower_ == "es":
        is_plain = verb.lower_.startswith(("hie", "hei")) and not aside
        return _impersonal(tag) if is_plain else None
    named = speaker_at(tag[1], end)
    if named is None or (aside and not (named.end == end and (is_relative or _describes(aside)))):
        return None
    rest = after or doc[named.end : end]
    is_resumed = not after or (doc[resumes].text == "," and after[0].tag_ not in ("KON", "KOUI", "KOUS", "ART"))
    if not is_resumed or any(map(is_verb, rest[: len(rest) - is_perfect])):
        return None
    if verb.text != "so":
        # In "Sie lobten die Stadt, kritisierten das Land aber", the verb is a second one of the same subject.
        subject = GRAMMAR.subject_of(verb)
        is_own = verb.text in _ONLY_TAGS or (subject is not None and subject in named)
        if not is_own or has_word(rest, ("aber", "jedoch", "allerdings")):
            return None
        return piece(named, (aside, ",") if aside else (), verb, rest), named
    if not can_speak(named) or named.text == "sie":
        return None
    head = next((token for token in named if token.tag_ in ("NN", "NE")), named[0])
    is_plural = named[0].lower_ == "die" and feature(head, "Number") == "Plur"
    if has_word(named, ("und",)):
        return None
    return piece(named, (aside, ",") if aside else (), "sagten" if is_plural else "sagte", rest), named


def _impersonal(tag: Span) -> tuple[Piece, Span] | None:
    """ "hieß es in einem Brief" gives "in einem Brief hieß es"."""
    rest = tag[2:]
    is_one_phrase = len(rest) > 1 and rest[0].tag_ in ("APPR", "APPRART") and rest[0].right_edge == rest[-1]
    if is_one_phrase and not any(token.tag_.startswith("APPR") for token in rest[1:]):
        return piece(rest, tag[:2]), rest
    return piece(tag[1], tag[0], rest), tag[1:2]


def _is_about_speaker(clause: Span) -> bool:
    """Whether it is a relative clause on a person, as in "sagte Berg, die den Laden führt"."""
    pronoun = relatives.pronoun_of(clause)
    noun = relatives.antecedent(pronoun) if pronoun is not None and pronoun.dep_ == "sb" else None
    return noun is not None and noun.ent_type_ == "PER" and not any(map(is_subjunctive, filter(is_finite, clause)))


def _describes(aside: Span) -> bool:
    """Whether it is ", Leiterin des Museums", and not more of the statement."""
    words = aside[1:]
    is_plain = not any(is_verb(token) or is_pause(token) or token.text in '":' for token in words)
    if any(map(is_time, words)) or has_word(words, ("anlässlich", "gegenüber")):
        return False  # these belong to the verb
    return aside[0].text == "," and len(words) > 1 and is_plain and words[0].tag_ in ("NN", "NE", "ART", "ADJA")
